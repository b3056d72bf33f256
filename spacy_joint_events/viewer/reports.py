"""The pages that quote text: a scorer's mistakes, an alignment, and a collection."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..alignment.documents.items import Link
from ..evaluation.counts import Table
from ..evaluation.mistakes import Mistake, Mistakes, mention_of
from ..formats.link_lines import Side, chief_reasons
from ..text.offsets import Offsets
from .markup import Mark, Run, disjoint, fill, mark_spans

# For each page that quotes sentences: where one ends, and the most characters on either side.
_MISTAKE_BREAK = re.compile(
    r"(?<=[.!?])(?<!Fig\.)(?<!\.[ge]\.)\s+(?=[a-z]*[A-Z0-9])|(?<=[.!?]) *\r?\n|\n\s*\n"
)
# Not after "Mr." or "U.S.", but after "IL-2."
_MENTION_BREAK = re.compile(r"\n|(?:(?<=[^A-Z]{3}[.!?])|(?<=\d[.!?]))\s+(?=[A-Z\"“])")
_MISTAKE_REACH, _MENTION_REACH = 240, 160


def mistakes_page(table: Table, documents: Mapping[str, Mistakes], warnings: Sequence[str]) -> str:
    mistakes = [mistake for document in documents.values() for mistake in document.found]
    return fill(
        "mistakes.html",
        table=table,
        documents=documents,
        warnings=warnings,
        causes=Counter(mistake.difference.cause.value for mistake in mistakes),
        types=Counter(kind for mistake in mistakes for kind in dict(mistake.items)),
        mention_of=mention_of,
        quote=_quote_mistake,
    )


def _quote_mistake(mistake: Mistake, document: Mistakes) -> Iterator[Run]:
    """The sentences of its triggers and arguments. The labels are CSS classes."""
    text, marks = document.text, list[Mark]()
    for side, item in ("gold", mistake.missed), ("answer", mistake.wrong):
        if item:
            _, node = item
            mentions = [mention_of(target, document.entities) for _, target in node.arguments]
            marks += [(each.start, each.end, side) for each in (node.trigger, *mentions)]
            marks.append((node.trigger.start, node.trigger.end, "trigger"))
    passages: list[Offsets] = []
    for start, end in sorted(_sentence(text, start, end) for start, end, _ in marks):
        if passages and start <= passages[-1][1] + 2:
            start, earlier_end = passages.pop()
            end = max(end, earlier_end)
        passages.append((start, end))
    for number, (start, end) in enumerate(passages):
        yield " … " if number else "…" * (start > 0 and not text[start - 1].isspace()), []
        yield from mark_spans(text, start, end, marks)
    yield "…" * (end < len(text) and not _MISTAKE_BREAK.match(text, end)), []


def _sentence(text: str, start: int, end: int) -> Offsets:
    first, last = max(start - _MISTAKE_REACH, 0), min(end + _MISTAKE_REACH, len(text))
    before = [match.end() for match in _MISTAKE_BREAK.finditer(text, first, start + 1)]
    after = _MISTAKE_BREAK.search(text, end, last)
    return min(max(before, default=first), start), after.start() if after else last


def alignment_page(source: Side, target: Side, links: Sequence[Link]) -> str:
    groups, columns = _groups(links), []
    for (name, text, items), own in zip((source, target), groups, strict=True):
        linked = (key for key in items.mentions if key in own)
        marks = [(a, b, (key[0], own[key])) for key in linked for a, b in items.mentions[key]]
        marks.sort(key=lambda mark: mark[1] - mark[0])  # Of two that overlap, the shorter shows.
        columns.append((name, mark_spans(text, 0, len(text), marks)))
    rows = [(groups[0][link.kind, link.source], link, chief_reasons(link)) for link in links]
    return fill("alignment.html", source=source, target=target, columns=columns, rows=rows)


def _groups(links: Sequence[Link]) -> list[dict[tuple[str, object], int]]:
    """For each side, the number of each linked item's connected component."""
    neighbours = defaultdict(list)
    for link in links:
        a, b = (0, (link.kind, link.source)), (1, (link.kind, link.target))
        neighbours[a].append(b)
        neighbours[b].append(a)
    groups: list[dict[tuple[str, object], int]] = [{}, {}]
    number = 0
    for start in neighbours:
        number += start[1] not in groups[start[0]]
        queue = [start]
        for side, item in queue:
            if item not in groups[side]:
                groups[side][item] = number
                queue += neighbours[side, item]
    return groups


def collection_page(**overview: object) -> str:
    """The template's first comment says what it is given."""
    html = fill("collection.html", **overview, quote=_quote_mention, whole=_quote_article)
    return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]", "\ufffd", html)


def _quote_article(text: str, marks: Iterable[Mark]) -> list[Run]:
    return mark_spans(text, 0, len(text), disjoint(sorted(marks), 0, len(text)))


def _quote_mention(text: str, mention: Offsets, others: Iterable[Offsets]) -> list[Run]:
    """Its sentence, or the part of that which is near. The labels are HTML tags."""
    start, end = max(mention[0] - _MENTION_REACH, 0), min(mention[1] + _MENTION_REACH, len(text))
    opening = closing = ""
    if before := [*_MENTION_BREAK.finditer(text, start, mention[0] + 1)]:
        start = min(before[-1].end(), mention[0])
    elif start:
        start, opening = text.find(" ", start, mention[0]) + 1 or start, "… "
    if after := _MENTION_BREAK.search(text, mention[1], end):
        end = after.start()
    elif end < len(text):
        space = text.rfind(" ", mention[1], end)
        end, closing = end if space < 0 else space, " …"
    apart = ((a, b, "b") for a, b in others if b <= mention[0] or mention[1] <= a)
    marks = disjoint(sorted([(*mention, "mark"), *apart]), start, end)
    return [(opening, []), *mark_spans(text, start, end, marks), (closing, [])]
