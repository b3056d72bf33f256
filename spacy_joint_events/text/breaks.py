"""Where a sentence may or must start, before a parser has its say."""

import re
from collections.abc import Sequence

from .offsets import Offsets

# A full stop, with any closing marks and citation numbers after it.
_ENDS_SENTENCE = re.compile(r"""[.!?]["'”’)\]]*(?:\[?\d[\d,–-]*\]?)?$""")
_ABBREVIATION = re.compile(
    r"\b(?:e\.g|i\.e|al|vs|cf|ca|approx|sp|[Ff]igs?|[Rr]efs?|[Nn]o|Dr|St)\.$"
)
# "Dr. Lee" and "E. coli" stay together.
_SURE_STOP = re.compile(r"""(?:\w{4}|\b[a-z]{3}|[\d)\]%])\s?[.!?]["')\]]*\s+\Z""")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\r\r|[\f\u2029]")
_LINE_BREAK = re.compile(r"[\n\r]")


def follows_sure_stop(text: str, start: int) -> bool:
    """Whether a capital stands there, after a stop that is hardly an abbreviation's."""
    return text[start].isupper() and bool(_SURE_STOP.search(text, max(start - 20, 0), start))


def sentence_within(text: str, span: Offsets, breaks: re.Pattern[str], reach: int) -> Offsets:
    """The sentence around a span, or as much of it as is within `reach` characters."""
    start, end = span
    first, last = max(start - reach, 0), min(end + reach, len(text))
    before = [match.end() for match in breaks.finditer(text, first, start + 1)]
    after = breaks.search(text, end, last)
    return min(max(before, default=first), start), after.start() if after else last


def sentence_starts(text: str, tokens: Sequence[Offsets]) -> list[bool | None]:
    """For each token: True if a sentence starts there, False if none can, None if one may.

    A single line break is a break only after a full stop, since text may be hard-wrapped.
    """
    starts: list[bool | None] = [True] * len(tokens)
    for i in range(1, len(tokens)):
        end, start = tokens[i - 1][1], tokens[i][0]
        gap = text[end:start]
        if not gap:
            # "in T cells.The" has lost its space.
            glued = text[start - 1] == "." and text[start : tokens[i][1]].istitle()
            starts[i] = None if glued else False
            continue
        if gap == " " and text[end - 1].isalpha():  # Most tokens, which need no search.
            starts[i] = False
            continue
        stop = _ENDS_SENTENCE.search(text, max(0, end - 12), end)
        if gap == " " or not _LINE_BREAK.search(gap):
            starts[i] = True if _BLANK_LINE.search(gap) else None if stop else False
        elif _BLANK_LINE.search(gap):
            starts[i] = True
        elif stop and text[start].isupper():
            starts[i] = None if _ABBREVIATION.search(text, max(0, end - 12), end) else True
        else:
            starts[i] = None if stop or text[start].isupper() else False
    return starts
