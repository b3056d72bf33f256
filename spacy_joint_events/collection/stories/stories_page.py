"""What the page of a store of news shows."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

from ...data.dates import iso_date
from ...viewer.markup import Mark
from ...viewer.reports import collection_page
from ..store.contents import Store
from ..store.listing import Listing, Record, Row

_MOST_WORDINGS = 6


def stories_page(store: Store, stories: Sequence[int], most_lines: int, total: int) -> str:
    """No list has more than `most_lines` entries. `total` counts the store's stories."""
    counts = {"documents": store.size(), "clusters": total, "shown": len(stories)}
    return collection_page(counts, map(_Overview(store, most_lines).of_story, stories))


class _Overview(Listing):
    def __init__(self, store: Store, most_lines: int) -> None:
        super().__init__(store)
        self._text, self._most_lines = lru_cache(1_000)(store.text), most_lines

    def of_story(self, story: int) -> Record:
        """Its articles, and the clusters that several of them mention."""
        articles = self.rows(story)
        counts = Counter(c for row in articles for c in {*self.store.labels(row.number)[:-1]})
        marks: dict[int, list[Mark]] = defaultdict(list)
        shown: Record = self._cluster(story, articles) | {"shared": []}
        for cluster in (
            c for c, count in counts.most_common(max(self._most_lines, 20)) if count > 1
        ):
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
        for row in rows[: self._most_lines]:
            spans = [(mention["start"], mention["end"]) for mention in row.mentions]
            day, text = iso_date(row.date)[:10] or row.date or "", self._text(row.number)
            lines.append(row._asdict() | {"day": day, "text": text, "spans": spans})
        days = [day for row in rows if (day := iso_date(row.date)[:10])]
        counts = {"total": len(rows), "documents": len({row.number for row in rows})}
        return {"id": cluster, "lines": lines, "period": days[:1] + days[-1:], **counts}
