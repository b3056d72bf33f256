"""The store's clusters and stories as records. docs/reference/linking.md has the fields."""

import json
from collections.abc import Iterator, Sequence
from functools import lru_cache

from ...alignment.documents.items import ARGUMENT
from ...biology.claims import describe, entities_in
from ...biology.identity import Sense
from ...biology.signs import STANCES, leading_sign, stance
from ..findings.finding_linker import senses_of
from ..stories.cluster_records import ClusterRecords
from ..stories.headlines import title_of
from ..stories.story_records import Story, story_label
from .contents import STORY, Store
from .rows import Record, Row, commonest, rows_of


class Listing:
    """For use within one transaction, since it remembers names."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.has_findings = store.has_findings()
        self.entity = lru_cache(100_000)(self._entity)
        self.news = ClusterRecords(store)

    def clusters(self) -> Iterator[Record]:
        rows = self.store.execute("SELECT id FROM clusters WHERE kind != ? ORDER BY id", [STORY])
        return filter(None, (self.cluster(cluster) for (cluster,) in rows))

    def stories(self) -> Iterator[Record]:
        rows = self.store.execute("SELECT id FROM clusters WHERE kind = ? ORDER BY id", [STORY])
        return (self.story(story) for (story,) in rows)

    def cluster(self, cluster: int) -> Record | None:
        """None if it has no mentions, as an alias that no document has used."""
        store, rows = self.store, self.rows(cluster)
        if not (mentions := [mention for row in rows for mention in row.mentions]):
            return None
        record: Record = {"id": cluster, "kind": store.kind_of(cluster), "mentions": mentions}
        if not self.has_findings:
            record |= self._of_news(cluster, record["kind"])
        elif record["kind"] == ARGUMENT:
            record["label"], record["db_ids"] = self.entity(cluster)
        else:
            record |= self.finding(cluster, rows)
        return record | {"absorbed": self._absorbed(cluster)}

    def _of_news(self, cluster: int, kind: str) -> Record:
        news = self.news
        story = {"story": news.labels(news.rows(cluster)[0].number)[-1]}
        if kind == ARGUMENT:
            return story | news.entity(cluster)
        event = news.event(cluster)
        own = {"label": news.label(cluster), "participants": news.participants(event)}
        return story | own | news.described(event)

    def story(self, story: int) -> Record:
        return {"id": story, **Story(self.news, story).record(), "absorbed": self._absorbed(story)}

    def headline(self, story: int) -> str:
        """A story's label, which costs far less than its record."""
        return story_label(self.news, story)

    def title(self, number: int) -> str:
        return title_of(self.store, number)

    def rows(self, cluster: int) -> list[Row]:
        return rows_of(self.store, cluster) if self.has_findings else self.news.rows(cluster)

    def _absorbed(self, cluster: int) -> list[int]:
        return self.store.column("SELECT id FROM forwards WHERE target = ? ORDER BY id", cluster)

    def _entity(self, cluster: int) -> tuple[str, list[str]]:
        """Its commonest name, and its database ids."""
        sense = Sense.union(senses_of(self.store, cluster).values())
        ids = sorted({each for _, joined in sense.ids for each in joined.split("|")})
        return commonest(self.rows(cluster)) or min(sense.names), ids

    def finding(self, cluster: int, rows: Sequence[Row]) -> Record:
        key = self.store.value("SELECT key FROM clusters WHERE id = ?", cluster)
        shape = json.loads(key) if key else rows[0].claim["shape"]
        sign = leading_sign(
            (row.number, row.claim["sign"], not (row.claim["negated"] or row.claim["speculated"]))
            for row in rows
        )
        evidence: dict[str, list[Record]] = {name: [] for name in STANCES}
        for row in rows:
            claim = row.claim
            fields = {name: claim.get(name) for name in ("sign", "score", "sentence")}
            own = evidence[stance(claim["sign"], claim["negated"], claim["speculated"], sign)]
            own.append({**row.mentions[0], "date": row.date, **fields})
        return {
            "label": describe(shape, sign, lambda entity: self.entity(entity)[0]),
            "sign": sign,
            "entities": list(dict.fromkeys(entities_in(shape))),
            "evidence": evidence,
        }
