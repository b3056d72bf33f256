"""What the page of a store shows: its largest stories or findings."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

from ..alignment.documents.items import PREDICATE
from ..biology.signs import stance
from ..data.dates import iso_date
from ..viewer.markup import Mark
from ..viewer.reports import collection_page
from .store.contents import STORY, Store
from .store.listing import Listing, Record, Row

LIMIT = 200
_MOST_LINES, _MOST_WORDINGS = 200, 6


def format_collection(store: Store, limit: int = LIMIT, ids: Sequence[str] | None = None) -> str:
    """Those with most documents, of all or of those that the documents with `ids` are in."""
    query = """SELECT id FROM clusters JOIN items ON cluster = id WHERE kind = ?
        GROUP BY id ORDER BY count(DISTINCT document) DESC, id"""
    with store.reading():
        overview = _Overview(store)
        ranked = store.column(query, PREDICATE if overview.has_findings else STORY)
        wanted = {label for name in ids or () for label in store.labels_of(name)}
        shown = [cluster for cluster in ranked if not ids or cluster in wanted][:limit]
        return collection_page(
            has_findings=overview.has_findings,
            counts={"documents": store.size(), "clusters": len(ranked), "shown": len(shown)},
            clusters=map(
                overview.of_finding if overview.has_findings else overview.of_story, shown
            ),
        )


class _Overview(Listing):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._content = lru_cache(1_000)(store.content)

    def of_finding(self, cluster: int) -> Record:
        rows = self.rows(cluster)
        finding, shown = self.finding(cluster, rows), _cluster(cluster, rows)
        for row, line in zip(rows, shown["lines"], strict=False):
            claim, labels = row.claim, self.store.labels(row.number)
            places = self._content(row.number, "places")
            line.update(
                text=self._content(row.number, "record")["text"],
                others=[(a, b) for a, b, place in places if labels[place] in finding["entities"]],
                stance=stance(
                    claim["sign"], claim["negated"], claim["speculated"], finding["sign"]
                ),
            )
        return finding | shown

    def of_story(self, story: int) -> Record:
        """Its articles, and the clusters that several of them mention."""
        articles = self.rows(story)
        counts = Counter(c for row in articles for c in {*self.store.labels(row.number)[:-1]})
        marks: dict[int, list[Mark]] = defaultdict(list)
        shared = []
        for cluster in (c for c, count in counts.most_common(_MOST_LINES) if count > 1):
            rows, kind = self.rows(cluster), self.store.kind_of(cluster)
            wordings = Counter(row.mentions[0]["text"] for row in rows).most_common(_MOST_WORDINGS)
            shared.append(_cluster(cluster, rows) | {"kind": kind, "wordings": [*dict(wordings)]})
            for row, line in zip(rows, shared[-1]["lines"], strict=False):
                line.update(text=self._content(row.number, "text"), others=line["spans"])
            for row in rows:
                marks[row.number] += [(m["start"], m["end"], (kind, cluster)) for m in row.mentions]
        shown = _cluster(story, articles)
        for (number, *_), line in zip(articles, shown["lines"], strict=False):
            text = self._content(number, "text")
            line.update(text=text, title=self.title(number), marks=marks[number])
        return shown | {"label": shown["lines"][0]["title"], "shared": shared}


def _cluster(cluster: int, rows: Sequence[Row]) -> Record:
    lines = [
        {
            "doc": row.doc,
            "day": iso_date(row.date)[:10] or row.date or "",
            "spans": [(mention["start"], mention["end"]) for mention in row.mentions],
        }
        for row in rows[:_MOST_LINES]
    ]
    days = [day for row in rows if (day := iso_date(row.date)[:10])]
    counts = {"total": len(rows), "documents": len({row.number for row in rows})}
    return {"id": cluster, "lines": lines, "period": days[:1] + days[-1:], **counts}
