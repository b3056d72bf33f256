"""The sentences around some spans, as HTML with the spans marked."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from itertools import pairwise

from ..events.annotation import Mention
from ..text.offsets import Offsets

_BREAK = re.compile(
    r"(?<=[.!?])(?<!Fig\.)(?<!\.[ge]\.)\s+(?=[a-z]*[A-Z0-9])|(?<=[.!?]) *\r?\n|\n\s*\n"
)
_MOST_CONTEXT = 240

Mark = tuple[Mention, str]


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


def _sentence(text: str, mention: Mention) -> Offsets:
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
