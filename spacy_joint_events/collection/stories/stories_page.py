"""What the page of a store of news shows."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

from ...alignment.documents.items import ARGUMENT
from ...data.dates import shown_day
from ...viewer.markup import Mark
from ...viewer.reports import collection_page
from ..store.contents import Store
from ..store.listing import Listing, Record, Row
from ..store.rows import extent_of
from .headlines import headline_of

_MOST_WORDINGS, _MOST_NEW = 6, 3


def stories_page(store: Store, stories: Sequence[int], most_lines: int, total: int) -> str:
    """No list has more than `most_lines` entries. `total` counts the store's stories."""
    counts = {"documents": store.size(), "clusters": total, "shown": len(stories)}
    return collection_page(counts, map(_Overview(store, most_lines).of_story, stories))


class _Overview(Listing):
    def __init__(self, store: Store, most_lines: int) -> None:
        super().__init__(store)
        self._text, self._most_lines = lru_cache(1_000)(store.text), most_lines
        self._headline = lru_cache(1_000)(lambda number: headline_of(store, number))

    def of_story(self, story: int) -> Record:
        """Its record, with its articles' texts and the mentions of its events and entities."""
        record, articles, most = self.story(story), self.rows(story), self._most_lines
        shown = self._cluster(story, articles)
        timeline = [each | {"day": shown_day(each["date"])} for each in record["timeline"][:most]]
        summaries = {each["id"]: each["summary"] for each in (*record["events"][:most], *timeline)}
        listed = dict.fromkeys(summaries)
        counts = Counter(c for row in articles for c in {*self.news.labels(row.number)[:-1]})
        named = [each["id"] for each in record["entities"]]
        shared = (c for c, n in counts.most_common() if n > 1 and self.store.kind_of(c) == ARGUMENT)
        listed |= dict.fromkeys([*dict.fromkeys([*named, *shared])][:most])
        marks: dict[int, list[Mark]] = defaultdict(list)
        clusters = []
        for cluster in listed:
            rows, kind = self.rows(cluster), self.store.kind_of(cluster)
            label = summaries.get(cluster) or self.news.label(cluster)
            texts = Counter(row.mentions[0]["text"] for row in rows).most_common(_MOST_WORDINGS)
            wordings = [text for text, _ in texts if text.lower() not in label.lower()]
            more = {"kind": kind, "label": label, "wordings": wordings}
            clusters.append(self._cluster(cluster, rows) | more)
            for row in rows:
                marks[row.number] += [(m["start"], m["end"], (kind, cluster)) for m in row.mentions]
        for line, article in zip(shown["lines"], record["documents"], strict=False):
            line |= {"title": self.title(line["number"]), "marks": marks[line["number"]]}
            line |= {"new": article["new"][: min(most, _MOST_NEW)], "figures": article["figures"]}
        return shown | {"label": record["label"], "timeline": timeline, "shared": clusters}

    def _cluster(self, cluster: int, rows: Sequence[Row]) -> Record:
        lines = []
        for row in rows[: self._most_lines]:
            spans = [(mention["start"], mention["end"]) for mention in row.mentions]
            headline = self._headline(row.number)
            url = headline["url"] if re.match("https?://", headline["url"] or "", re.I) else None
            own = {"day": shown_day(row.date), "text": self._text(row.number), "spans": spans}
            lines.append(row._asdict() | own | {"source": headline["source"], "url": url})
        return {"id": cluster, "lines": lines, **extent_of(rows)}
