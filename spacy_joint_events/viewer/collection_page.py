"""A store's stories or findings as one page, which needs no other file and runs no script."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from html import escape
from importlib.resources import files

from ..alignment.documents.items import ARGUMENT, PREDICATE
from ..biology.signs import stance
from ..collection.store.contents import STORY, Store
from ..collection.store.listing import Listing, Row
from ..data.dates import iso_date
from ..text.offsets import Offsets

_REACH = 160
# Not after "Mr." or "U.S.", but after "IL-2."
_BOUNDARY = re.compile(r"\n|(?:(?<=[^A-Z]{3}[.!?])|(?<=\d[.!?]))\s+(?=[A-Z\"“])")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")


def as_text(value: object) -> str:
    return escape(_UNPRINTABLE.sub("\ufffd", str(value)))


def excerpt(text: str, mention: Offsets, others: Iterable[Offsets] = ()) -> str:
    """The mention's sentence, or the part of it that is near. `others` are set in bold."""
    start, end = max(mention[0] - _REACH, 0), min(mention[1] + _REACH, len(text))
    opening = closing = ""
    if before := [*_BOUNDARY.finditer(text, start, mention[0] + 1)]:
        start = min(before[-1].end(), mention[0])
    elif start:
        start, opening = text.find(" ", start, mention[0]) + 1 or start, "… "
    if after := _BOUNDARY.search(text, mention[1], end):
        end = after.start()
    elif end < len(text):
        space = text.rfind(" ", mention[1], end)
        end, closing = end if space < 0 else space, " …"
    apart = ((a, b) for a, b in others if b <= mention[0] or mention[1] <= a)
    spans = [(*mention, "mark"), *((a, b, "b") for a, b in apart)]
    return opening + "".join(marked(text, start, end, spans)).strip() + closing


def marked(text: str, start: int, end: int, spans: Iterable[tuple[int, int, str]]) -> Iterator[str]:
    """A part of the text with a tag around each span. Of two that overlap, the first shows."""
    for first, last, tag in sorted(spans):
        if start <= first and last <= end:
            yield as_text(text[start:first])
            yield f"<{tag}>{as_text(text[first:last])}</{tag.partition(' ')[0]}>"
            start = last
    yield as_text(text[start:end])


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


LIMIT = 200


def format_collection(store: Store, limit: int = LIMIT, ids: Sequence[str] | None = None) -> str:
    """Those with most documents, of all or of those that the documents with `ids` are in."""
    with store.reading():
        listing = Listing(store)
        writer = ClusterWriter(listing)
        kind, write = (PREDICATE, writer.finding) if listing.has_findings else (STORY, writer.story)
        names = ("finding", "findings") if listing.has_findings else ("story", "stories")
        query = """SELECT id FROM clusters JOIN items ON cluster = id WHERE kind = ?
            GROUP BY id ORDER BY count(DISTINCT document) DESC, id"""
        ranked = store.column(query, kind)
        summary = f"{counted(len(ranked), *names)} in {counted(store.size(), 'document')}."
        shown = ranked
        if ids:
            wanted = {label for name in ids for label in store.labels_of(name)}
            shown = [cluster for cluster in ranked if cluster in wanted]
        if len(shown := shown[:limit]) < len(ranked):
            summary += f" This page has {len(shown):,}, those with most documents first."
        articles = "\n".join(map(write, shown))
    style = files(__package__).joinpath("collection.css").read_text(encoding="utf-8")
    title = names[1].title()
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">'
        f'<meta name="viewport" content="width=device-width"><title>{title}</title>'
        f"<style>{style}</style><body><header><h1>{title}</h1><p>{summary}</p></header>\n"
        f"{articles}</body></html>\n"
    )
