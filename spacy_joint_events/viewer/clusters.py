"""One story or finding as HTML, with its mentions in the order of their dates."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ..alignment.items import ARGUMENT, PREDICATE
from ..graph.stances import stance
from ..linking.dates import iso_date
from ..linking.listing import Listing, Row
from ..text.offsets import Offsets
from .excerpts import as_text, excerpt, marked

_HEADINGS = {PREDICATE: "Events", ARGUMENT: "People, places and things"}
# The most rows that a list has, and how many of those show at first.
_MOST, _OPEN = 200, 6
_WORDINGS = 6


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


class ClusterWriter:
    def __init__(self, listing: Listing) -> None:
        self._listing, self._store = listing, listing.store
        self._content = lru_cache(1_000)(listing.store.content)

    def story(self, story: int) -> str:
        """Its articles, and then what several of them mention."""
        documents = self._listing.rows(story)
        counts = Counter(c for row in documents for c in {*self._store.labels(row.number)[:-1]})
        shared = {c: self._listing.rows(c) for c, count in counts.most_common(_MOST) if count > 1}
        spans: dict[int, list[tuple[int, int, str]]] = {row.number: [] for row in documents}
        blocks: dict[str, list[str]] = {kind: [] for kind in _HEADINGS}
        for cluster, rows in shared.items():
            kind = self._store.kind_of(cluster)
            blocks[kind].append(self._cluster(cluster, rows, counts[cluster], not blocks[kind]))
            for row in rows:
                tag = f'a class="{kind}" href="#{cluster}"'
                spans[row.number] += [(*span, tag) for span in _spans(row)]
        articles = (_line(row, self._article(row, spans[row.number])) for row in documents[:_MOST])
        sections = "".join(
            f"<h3>{_HEADINGS[kind]}</h3>{_folded(own, len(own))}"
            for kind, own in blocks.items()
            if own
        )
        return (
            f'<article id="{story}"><h2>{as_text(self._listing.title(documents[0].number))}</h2>'
            f"<p>{counted(len(documents), 'article')}{_period(documents)}</p>"
            f"{_folded(articles, len(documents))}{sections}</article>"
        )

    def _article(self, row: Row, spans: Sequence[tuple[int, int, str]]) -> str:
        text = self._content(row.number, "text")
        return (
            f"<details><summary>{as_text(self._listing.title(row.number))}</summary>"
            f"<blockquote>{''.join(marked(text, 0, len(text), spans))}</blockquote></details>"
        )

    def _cluster(self, cluster: int, rows: Sequence[Row], documents: int, is_open: bool) -> str:
        counts = Counter(m["text"] for row in rows for m in row.mentions[:1])
        first, *others = (as_text(text) for text, _ in counts.most_common(_WORDINGS))
        lines = (
            _line(row, excerpt(self._content(row.number, "text"), _spans(row)[0], _spans(row)))
            for row in rows[:_MOST]
        )
        return (
            f'<details class="cluster"{" open" * is_open}><summary><b>{first}</b> '
            f"<span>{', '.join(others)}</span> <small>{counted(documents, 'article')}</small>"
            f'</summary><div id="{cluster}">{_folded(lines, len(rows))}</div></details>'
        )

    def finding(self, cluster: int) -> str:
        rows = self._listing.rows(cluster)
        record = self._listing.finding(cluster, rows)
        lines = []
        for row in rows[:_MOST]:
            claim, labels = row.claim, self._store.labels(row.number)
            own = stance(claim["sign"], claim["negated"], claim["speculated"], record["sign"])
            places = self._content(row.number, "places")
            entities = [(a, b) for a, b, place in places if labels[place] in record["entities"]]
            context = excerpt(self._content(row.number, "record")["text"], _spans(row)[0], entities)
            lines.append(_line(row, f'<small class="{own}">{own}</small> {context}'))
        documents = counted(len({row.number for row in rows}), "document")
        badges = " ".join(
            f'<small class="{name}">{len(own):,} {name}</small>'
            for name, own in record["evidence"].items()
            if own
        )
        return (
            f'<article id="{cluster}"><h2>{as_text(record["label"])}</h2>'
            f"<p>{documents}{_period(rows)} {badges}</p>"
            f"{_folded(lines, len(rows))}</article>"
        )


def _spans(row: Row) -> list[Offsets]:
    return [(mention["start"], mention["end"]) for mention in row.mentions]


def _day(date: str | None) -> str:
    return as_text(iso_date(date)[:10] or date or "")


def _period(rows: Sequence[Row]) -> str:
    days = [_day(row.date) for row in rows if iso_date(row.date)]
    return f", {' to '.join(dict.fromkeys((days[0], days[-1])))}" if days else ""


def _line(row: Row, content: str) -> str:
    source = f"<time>{_day(row.date)}</time> <cite>{as_text(row.doc)}</cite>"
    return f'<div class="line"><div>{source}</div><div>{content}</div></div>'


def _folded(blocks: Iterable[str], total: int) -> str:
    """The first few, with the rest behind a click. `total` counts those left out too."""
    shown = list(blocks)
    if total <= _OPEN + 2:
        return "".join(shown)
    rest = f"<p>And {total - len(shown):,} that this page leaves out.</p>" * (total > len(shown))
    return (
        f'{"".join(shown[:_OPEN])}<details class="more"><summary>{total - _OPEN:,} more</summary>'
        f"{''.join(shown[_OPEN:])}{rest}</details>"
    )
