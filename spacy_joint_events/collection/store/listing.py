"""The store's clusters and stories as records. docs/reference/linking.md has the fields."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ...alignment.documents.items import ARGUMENT
from ...biology.claims import describe, entities_in
from ...biology.identity import Sense
from ...biology.signs import STANCES, leading_sign, stance
from ...data.dates import date_order
from ...text.characters import one_line
from ..findings.finding_linker import senses_of
from ..stories.story_linker import story_of
from .contents import FINDINGS, LINKING, STORY, Store

Record = dict[str, Any]

_TITLE = 160


class Row(NamedTuple):
    """An item with its document."""

    number: int
    doc: str | int
    date: str | None
    mentions: list[Record]
    claim: Any


class Listing:
    """For use within one transaction, since it remembers names."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.has_findings = store.settings().get(LINKING) == FINDINGS
        self.entity = lru_cache(100_000)(self._entity)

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
            record |= {"label": _commonest(rows), "story": story_of(store, rows[0].number)}
        elif record["kind"] == ARGUMENT:
            record["label"], record["db_ids"] = self.entity(cluster)
        else:
            record |= self.finding(cluster, rows)
        return record | {"absorbed": self._absorbed(cluster)}

    def story(self, story: int) -> Record:
        rows = self.rows(story)
        return {
            "id": story,
            "label": self.title(rows[0].number),
            "documents": [{"doc": row.doc, "date": row.date} for row in rows],
            "absorbed": self._absorbed(story),
        }

    def title(self, number: int) -> str:
        """The first line of an article, or the first sentence of that."""
        line = self.store.content(number, "text").strip().partition("\n")[0]
        first = one_line(re.split(r"(?<=[^A-Z]{3}[.!?])\s+(?=[A-Z])", line[: 2 * _TITLE])[0])
        return first.strip() if len(first) <= _TITLE else first[:_TITLE].rsplit(" ", 1)[0] + " …"

    def rows(self, cluster: int) -> list[Row]:
        """By date, and then in the order of arrival."""
        query = """SELECT number, id, date, mentions, claim FROM items
            JOIN documents ON document = number WHERE cluster = ? ORDER BY number, place"""
        rows = []
        for number, name, date, mentions, claim in self.store.execute(query, [cluster]):
            doc, fields = json.loads(name), ("doc", "item", "start", "end", "text")
            own = [dict(zip(fields, (doc, *each), strict=True)) for each in json.loads(mentions)]
            rows.append(Row(number, doc, date, own, claim and json.loads(claim)))
        return sorted(rows, key=lambda row: date_order(row.date))

    def _absorbed(self, cluster: int) -> list[int]:
        return self.store.column("SELECT id FROM forwards WHERE target = ? ORDER BY id", cluster)

    def _entity(self, cluster: int) -> tuple[str, list[str]]:
        """Its commonest name, and its database ids."""
        sense = Sense.union(senses_of(self.store, cluster).values())
        ids = sorted({each for _, joined in sense.ids for each in joined.split("|")})
        return _commonest(self.rows(cluster)) or min(sense.names), ids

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


def _commonest(rows: Iterable[Row]) -> str:
    """The wording that most items have. A pronoun is short, so of equals the longest wins."""
    counts = Counter(text for row in rows for text in {m["text"] for m in row.mentions})
    return one_line(max(sorted(counts), key=lambda text: (counts[text], len(text)), default=""))
