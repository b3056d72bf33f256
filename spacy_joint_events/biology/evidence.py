"""The words that an edge quotes for its evidence."""

from collections.abc import Iterable

from ..text.characters import one_line
from ..text.offsets import Offsets

_LONGEST_WHOLE, _AROUND, _GAP = 1_000, 60, "…"


def excerpt(text: str, sentence: Offsets, spans: Iterable[Offsets]) -> str:
    """The sentence, or of a very long one the words around the spans.

    Each of a list's edges would otherwise repeat the whole list.
    """
    start, end = sentence
    if end - start <= _LONGEST_WHOLE:
        return one_line(text[start:end]).strip()
    stretches: list[list[int]] = []
    for first, last in sorted(spans):
        low, high = max(first - _AROUND, start), min(last + _AROUND, end)
        low = low if low == start else max(text.find(" ", low, first), low)
        high = high if high == end else max(text.rfind(" ", last, high), last)
        if stretches and low <= stretches[-1][1]:
            stretches[-1][1] = max(high, stretches[-1][1])
        else:
            stretches.append([low, high])
    words = f" {_GAP} ".join(one_line(text[low:high]).strip() for low, high in stretches)
    return f"{_GAP} " * (stretches[0][0] > start) + words + f" {_GAP}" * (stretches[-1][1] < end)
