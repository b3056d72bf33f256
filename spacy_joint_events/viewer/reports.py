"""The pages that quote text: a scorer's mistakes, an alignment, and a collection."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from ..alignment.documents.items import Link
from ..evaluation.counts import EventTable, Table
from ..evaluation.exact import Miss
from ..evaluation.mistakes import Mistake, Mistakes, mention_of
from ..formats.link_lines import Side, chief_reasons, sentence_around
from ..learning.average_linkage import components
from ..text.breaks import sentence_within
from ..text.offsets import Offsets
from .markup import Mark, Run, disjoint, fill, mark_spans

# Where a quoted sentence of a paper ends.
_MISTAKE_BREAK = re.compile(
    r"(?<=[.!?])(?<!Fig\.)(?<!\.[ge]\.)\s+(?=[a-z]*[A-Z0-9])|(?<=[.!?]) *\r?\n|\n\s*\n"
)
_MISTAKE_REACH = 240


def mistakes_page(
    tables: Sequence[Table],
    documents: Mapping[str, Mistakes],
    misses: Mapping[str, Sequence[Miss]],
    warnings: Sequence[str],
) -> str:
    """By document: the mistakes in its events, and the `misses` of its entities and relations."""
    mistakes = [mistake for document in documents.values() for mistake in document.found]
    others = [miss for own in misses.values() for miss in own]
    return fill(
        "mistakes.html",
        title="Event errors" if [*map(type, tables)] == [EventTable] else "Errors",
        tables=tables,
        documents=documents,
        misses=misses,
        warnings=warnings,
        causes=Counter(
            [*(each.difference.cause.value for each in mistakes), *(m.cause for m in others)]
        ),
        types=Counter(
            [*(k for m in mistakes for k in dict(m.items)), *(k for m in others for k in m.types)]
        ),
        mention_of=mention_of,
        quote=_quote_mistake,
        quote_miss=_quote_miss,
    )


def _quote_mistake(mistake: Mistake, document: Mistakes) -> Iterator[Run]:
    marks = list[Mark]()
    for side, item in ("gold", mistake.missed), ("answer", mistake.wrong):
        if item:
            _, node = item
            mentions = [mention_of(target, document.entities) for _, target in node.arguments]
            marks += [(each.start, each.end, side) for each in (node.trigger, *mentions)]
            marks.append((node.trigger.start, node.trigger.end, "trigger"))
    return _quote_marks(document.text, marks)


def _quote_miss(miss: Miss, text: str) -> Iterator[Run]:
    sides = ("gold", miss.gold), ("answer", miss.answer)
    return _quote_marks(
        text, [(s.start, s.end, n) for n, own in sides if own for _, s in own.spans]
    )


def _quote_marks(text: str, marks: Sequence[Mark]) -> Iterator[Run]:
    """The sentences that have the marks, whose labels are CSS classes."""
    passages: list[Offsets] = []
    for start, end in sorted(
        sentence_within(text, m[:2], _MISTAKE_BREAK, _MISTAKE_REACH) for m in marks
    ):
        if passages and start <= passages[-1][1] + 2:
            start, earlier_end = passages.pop()
            end = max(end, earlier_end)
        passages.append((start, end))
    for number, (start, end) in enumerate(passages):
        yield " … " if number else "…" * (start > 0 and not text[start - 1].isspace()), []
        yield from mark_spans(text, start, end, marks)
    yield "…" * (end < len(text) and not _MISTAKE_BREAK.match(text, end)), []


def alignment_page(source: Side, target: Side, links: Sequence[Link]) -> str:
    ends = [((0, link.kind, link.source), (1, link.kind, link.target)) for link in links]
    found = components([*dict.fromkeys(chain(*ends))], ends)
    groups = {item: number for number, items in enumerate(found, 1) for item in items}
    columns = []
    for side, (name, text, items) in enumerate((source, target)):
        marks: list[Mark] = []
        for (kind, item), mentions in items.mentions.items():
            if group := groups.get((side, kind, item)):
                marks += [(start, end, (kind, group)) for start, end in mentions]
        marks.sort(key=lambda mark: mark[1] - mark[0])  # Of two that overlap, the shorter shows.
        columns.append((name, mark_spans(text, 0, len(text), marks)))
    rows = [(groups[0, link.kind, link.source], link, chief_reasons(link)) for link in links]
    sides = {"source": source, "target": target}
    return fill("alignment.html", **sides, columns=columns, rows=rows, quote=_quote_mention)


def collection_page(counts: Mapping[str, int], clusters: Iterable[Any]) -> str:
    """The template's first comment says what the clusters hold."""
    given = {"counts": counts, "clusters": clusters}
    html = fill("collection.html", **given, quote=_quote_mention, whole=_quote_article)
    return html.replace("\f", "\ufffd")


def _quote_article(text: str, marks: Iterable[Mark]) -> list[Run]:
    return mark_spans(text, 0, len(text), disjoint(sorted(marks), 0, len(text)))


def _quote_mention(text: str, mention: Offsets, others: Iterable[Offsets]) -> list[Run]:
    """Its sentence, with a long one cut between words. The labels are HTML tags."""
    opening, (start, end), closing = sentence_around(text, mention)
    apart = ((a, b, "b") for a, b in others if b <= mention[0] or mention[1] <= a)
    marks = disjoint(sorted([(*mention, "mark"), *apart]), start, end)
    return [(opening, []), *mark_spans(text, start, end, marks), (closing, [])]
