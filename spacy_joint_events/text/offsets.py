"""Tokens as character offsets: splitting them, and finding those under a span."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

Offsets = tuple[int, int]

# With the line break that a wrapped text may have after it.
_JOINER = re.compile(r"[-\u2010\u2011\u2013/](?:\r?\n *)?")
_JOINER_BEFORE = re.compile(_JOINER.pattern + r"\Z")
_LONGEST_JOINER = 16


def split_at(tokens: Sequence[Offsets], boundaries: Iterable[int]) -> list[Offsets]:
    """Cut every token that has one of the boundaries inside it."""
    cuts = sorted(set(boundaries))
    pieces = []
    next_cut = 0
    for start, end in tokens:
        while next_cut < len(cuts) and cuts[next_cut] < end:
            if cuts[next_cut] > start:
                pieces.append((start, cuts[next_cut]))
                start = cuts[next_cut]
            next_cut += 1
        pieces.append((start, end))
    return pieces


class TokenIndex:
    """Finds the tokens under a character span."""

    def __init__(self, tokens: Sequence[Offsets]) -> None:
        self._starts = [start for start, _ in tokens]
        self._ends = [end for _, end in tokens]

    def overlapping(self, start: int, end: int) -> range:
        return range(bisect_right(self._ends, start), bisect_left(self._starts, end))


def entity_cuts(text: str, spans: Iterable[Offsets]) -> set[int]:
    """Where to cut tokens for these entities: `IL-2` in `IL-2-induced` frees `induced` too."""
    cuts = set()
    for start, end in spans:
        cuts |= {start, end}
        if before := _JOINER_BEFORE.search(text, max(start - _LONGEST_JOINER, 0), start):
            cuts.add(before.start())
        if after := _JOINER.match(text, end):
            cuts.add(after.end())
    return cuts
