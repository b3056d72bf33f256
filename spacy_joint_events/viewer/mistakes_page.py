"""The scores and the mistakes as one page, which needs no other file and runs no script."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from importlib.resources import files
from itertools import pairwise

from ..data.document import Entity
from ..evaluation.counts import Counts, Table
from ..evaluation.mistakes import Mistake, Mistakes, mention_of
from ..evaluation.normalise import Node, NodeArgument, Target
from ..text.offsets import Offsets

_BREAK = re.compile(
    r"(?<=[.!?])(?<!Fig\.)(?<!\.[ge]\.)\s+(?=[a-z]*[A-Z0-9])|(?<=[.!?]) *\r?\n|\n\s*\n"
)
_MOST_CONTEXT = 240

Mark = tuple[Entity, str]


def format_excerpt(text: str, marks: Sequence[Mark]) -> str:
    """Each mark is a span with its CSS classes."""
    passages: list[Offsets] = []
    for start, end in sorted(_sentence(text, mention) for mention, _ in marks):
        if passages and start <= passages[-1][1] + 2:
            start, earlier_end = passages.pop()
            end = max(end, earlier_end)
        passages.append((start, end))
    excerpt = " … ".join("".join(_marked(text, *passage, marks)) for passage in passages)
    start, end = passages[0][0], passages[-1][1]
    cut_before = start > 0 and not text[start - 1].isspace()
    cut_after = end < len(text) and not _BREAK.match(text, end)
    return f"{'…' * cut_before}{excerpt}{'…' * cut_after}"


def _sentence(text: str, mention: Entity) -> Offsets:
    first, last = max(mention.start - _MOST_CONTEXT, 0), min(mention.end + _MOST_CONTEXT, len(text))
    before = [match.end() for match in _BREAK.finditer(text, first, mention.start + 1)]
    after = _BREAK.search(text, mention.end, last)
    return min(max(before, default=first), mention.start), after.start() if after else last


def _marked(text: str, start: int, end: int, marks: Sequence[Mark]) -> Iterator[str]:
    inside = {at for m, _ in marks for at in (m.start, m.end) if start < at < end}
    for a, b in pairwise(sorted({start, end, *inside})):
        names = {name for m, own in marks if m.start <= a and b <= m.end for name in own.split()}
        piece = escape(text[a:b])
        yield f'<mark class="{" ".join(sorted(names))}">{piece}</mark>' if names else piece


# Deeper events show their type and trigger alone.
_LEVELS_SHOWN = 3


def format_card(name: str, mistake: Mistake, document: Mistakes, classes: str) -> str:
    rows, marks = "", list[Mark]()
    for side, label, item, differing in (
        ("gold", "Missed", mistake.missed, mistake.difference.gold),
        ("answer", "Wrong", mistake.wrong, mistake.difference.answer),
    ):
        if item:
            kind, node = item
            modification = "" if kind == node.type else f"<b>{escape(kind)}</b> of "
            event = modification + _describe(node, document, differing)
            rows += f'<dt class="{side}">{label}</dt><dd class="{side}">{event}</dd>'
            marks += _marks(node, document, side)
        elif mistake.closest:
            event = _describe(mistake.closest, document, differing)
            rows += f'<dt class="closest">Closest {side}</dt><dd class="closest">{event}</dd>'
    offset = mistake.items[0][1].trigger.start
    return (
        f'<article class="{classes}"><header><h3>{mistake.difference.cause.value}</h3>'
        f"<span>{escape(name)}, character {offset:,}</span></header>"
        f"<blockquote>{format_excerpt(document.text, marks)}</blockquote>"
        f"<dl>{rows}</dl></article>\n"
    )


def _marks(node: Node, document: Mistakes, side: str) -> Iterator[Mark]:
    yield node.trigger, f"{side} trigger"
    for _, target in node.arguments:
        yield mention_of(target, document.entities), side


def _describe(
    target: Target, document: Mistakes, differing: Sequence[NodeArgument] = (), level: int = 1
) -> str:
    mention = mention_of(target, document.entities)
    kind = target.type if isinstance(target, Node) else mention.type
    head = f"{escape(kind)} <q>{escape(document.text[mention.start : mention.end])}</q>"
    if not isinstance(target, Node) or not target.arguments:
        return head
    if level == _LEVELS_SHOWN:
        return f"{head} (…)"
    arguments = []
    for role, filler in target.arguments:
        argument = f"<i>{escape(role)}:</i> {_describe(filler, document, level=level + 1)}"
        arguments.append(f"<u>{argument}</u>" if (role, filler) in differing else argument)
    return f"{head} ({', '.join(arguments)})"


_HEADINGS = ("Type", "Gold", "Missed", "Answers", "Wrong", "Recall", "Precision", "F1")
_LEGEND = (
    '<p><mark class="gold">Gold</mark> <mark class="answer">Answer</mark> '
    '<mark class="gold answer">Both</mark> <b>Trigger</b></p>'
)


def format_page(table: Table, documents: Mapping[str, Mistakes], warnings: Sequence[str]) -> str:
    mistakes = [(name, m, document) for name, document in documents.items() for m in document.found]
    causes = Counter(m.difference.cause.value for _, m, _ in mistakes)
    kinds = Counter(kind for _, m, _ in mistakes for kind in dict(m.items))
    # Classes are numbered, since a type's name may hold any character.
    cause_classes = {cause: f"c{n}" for n, cause in enumerate(causes)}
    kind_classes = {kind: f"t{n}" for n, kind in enumerate(kinds)}
    cards = []
    for name, mistake, document in mistakes:
        own = [cause_classes[mistake.difference.cause.value]]
        own += [kind_classes[kind] for kind in dict(mistake.items)]
        cards.append(format_card(name, mistake, document, " ".join(own)))
    style = files(__package__).joinpath("mistakes.css").read_text(encoding="utf-8") + "".join(
        f"body:has(#{name}:checked) article:not(.{name}) {{ display: none }}\n"
        for name in [*cause_classes.values(), *kind_classes.values()]
    )
    filters = _filter("Cause", causes, cause_classes) + _filter("Type", kinds, kind_classes)
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Event errors</title><style>{style}</style>
<body><header><h1>Event errors</h1><p>{table.rules}. Documents: {len(documents):,}.</p>
{"".join(f'<p class="warning">Warning: {escape(warning)}</p>' for warning in warnings)}
{_summary(table.total)}
<details><summary>Scores by type</summary>{_scores(table)}</details></header>
<nav>{_LEGEND + filters if cards else ""}</nav>
<main>{"".join(cards) or "<p>No errors.</p>"}</main></body></html>
"""


def _figures(row: Counts) -> list[str]:
    missed, wrong = row.gold - row.gold_matched, row.predicted - row.predicted_matched
    counts = [f"{count:,}" for count in (row.gold, missed, row.predicted, wrong)]
    return counts + [f"{100 * share:.2f}" for share in (row.recall, row.precision, row.f1)]


def _summary(total: Counts) -> str:
    figures = zip(_HEADINGS[1:], _figures(total), strict=True)
    items = "".join(f'<li class="{name}"><b>{value}</b> {name}</li>' for name, value in figures)
    return f"<ul>{items}</ul>"


def _scores(table: Table) -> str:
    rows = ["".join(f"<th>{heading}</th>" for heading in _HEADINGS)]
    for kind, row in table.rows.items():
        rows.append("".join(f"<td>{escape(cell)}</td>" for cell in [kind, *_figures(row)]))
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


def _filter(title: str, counts: Counter[str], classes: Mapping[str, str]) -> str:
    options = f'<label><input type="radio" name="{title}" checked><span>All</span></label>'
    for name, count in counts.most_common():
        options += (
            f'<label><input type="radio" name="{title}" id="{classes[name]}">'
            f"<span>{escape(name)}</span><small>{count:,}</small></label>"
        )
    return f"<fieldset><legend>{title}</legend>{options}</fieldset>"
