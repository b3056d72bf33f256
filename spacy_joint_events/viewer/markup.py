"""What the pages share. Each is a template, and needs no other file and runs no script."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

# A span's start and end, and a label that tells the template how to show it.
Mark = tuple[int, int, Any]
# Some text, and the labels of the marks that cover it.
Run = tuple[str, list[Any]]

_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.filters["commas"] = "{:,}".format
_TEMPLATES.globals["zip"] = zip


def fill(template: str, **values: object) -> str:
    html = _TEMPLATES.get_template(template).render(values).lstrip()
    # UTF-8 has no lone surrogates, and HTML no control characters.
    return re.sub("[\ud800-\udfff\x00-\x08\x0b\x0e-\x1f\x7f]", "\ufffd", html)


def mark_spans(text: str, start: int, end: int, marks: Iterable[Mark]) -> list[Run]:
    """A part of the text, cut wherever a mark starts or ends. Labels keep the marks' order."""
    marks = list(marks)
    cuts = sorted({start, end, *(at for a, b, _ in marks for at in (a, b) if start < at < end)})
    runs: list[Run] = [(text[a:b], []) for a, b in pairwise(cuts)]
    for first, last, label in marks:
        for _, labels in runs[bisect_left(cuts, first) : bisect_left(cuts, last)]:
            labels.append(label)
    return runs


def disjoint(marks: Iterable[Mark], start: int, end: int) -> Iterator[Mark]:
    """Of marks in the order of the text, those within the limits that overlap no earlier one."""
    for mark in marks:
        if start <= mark[0] and mark[1] <= end:
            yield mark
            start = mark[1]
