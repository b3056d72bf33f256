"""A mention in its context, as HTML."""

import re
from collections.abc import Iterable, Iterator
from html import escape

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
