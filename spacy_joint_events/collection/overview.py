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
        gather = overview.of_finding if overview.has_findings else overview.of_story
        wanted = {label for name in ids or () for label in store.labels_of(name)}
        shown = [cluster for cluster in ranked if not ids or cluster in wanted][:limit]
        counts = {"documents": store.size(), "clusters": len(ranked), "shown": len(shown)}
        return collection_page(overview.has_findings, counts, map(gather, shown))


class _Overview(Listing):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._text, self._content = lru_cache(1_000)(store.text), lru_cache(1_000)(store.content)

    def of_finding(self, cluster: int) -> Record:
        rows = self.rows(cluster)
        finding, shown = self.finding(cluster, rows), self._cluster(cluster, rows)
        for line in shown["lines"]:
            claim, labels = line["claim"], self.store.labels(line["number"])
            places = self._content(line["number"], "places")
            line["bold"] = [(a, b) for a, b, at in places if labels[at] in finding["entities"]]
            doubts = claim["negated"], claim["speculated"]
            line["stance"] = stance(claim["sign"], *doubts, finding["sign"])
        return finding | shown

    def of_story(self, story: int) -> Record:
        """Its articles, and the clusters that several of them mention."""
        articles = self.rows(story)
        counts = Counter(c for row in articles for c in {*self.store.labels(row.number)[:-1]})
        marks: dict[int, list[Mark]] = defaultdict(list)
        shown: Record = self._cluster(story, articles) | {"shared": []}
        for cluster in (c for c, count in counts.most_common(_MOST_LINES) if count > 1):
            rows, kind = self.rows(cluster), self.store.kind_of(cluster)
            texts = Counter(row.mentions[0]["text"] for row in rows).most_common(_MOST_WORDINGS)
            more = {"kind": kind, "wordings": [text for text, _ in texts]}
            shown["shared"].append(self._cluster(cluster, rows) | more)
            for row in rows:
                marks[row.number] += [(m["start"], m["end"], (kind, cluster)) for m in row.mentions]
        for line in shown["lines"]:
            line |= {"title": self.title(line["number"]), "marks": marks[line["number"]]}
        return shown | {"label": shown["lines"][0]["title"]}

    def _cluster(self, cluster: int, rows: Sequence[Row]) -> Record:
        lines = []
        for row in rows[:_MOST_LINES]:
            spans = [(mention["start"], mention["end"]) for mention in row.mentions]
            day, text = iso_date(row.date)[:10] or row.date or "", self._text(row.number)
            lines.append(row._asdict() | {"day": day, "text": text, "spans": spans})
        days = [day for row in rows if (day := iso_date(row.date)[:10])]
        counts = {"total": len(rows), "documents": len({row.number for row in rows})}
        return {"id": cluster, "lines": lines, "period": days[:1] + days[-1:], **counts}
