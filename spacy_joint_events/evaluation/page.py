"""The scores and the mistakes as one page, which needs no other file and runs no script."""

from collections import Counter
from collections.abc import Mapping, Sequence
from html import escape
from importlib.resources import files

from .cards import format_card
from .counts import Counts, Table
from .mistakes import Mistakes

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
    style = files(__package__).joinpath("page.css").read_text(encoding="utf-8") + "".join(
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
