"""The ways in which tools count offsets, and converting them to places in a Python string."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import accumulate, product

from ...text.offsets import Offsets
from ..files import BOM


class Unit(Enum):
    CHARACTERS = "characters"
    UTF16 = "UTF-16 units"
    UTF8 = "UTF-8 bytes"

    def length(self, text: str) -> int:
        if self is Unit.UTF16:
            return len(text.encode("utf-16-le")) // 2
        return len(text.encode()) if self is Unit.UTF8 else len(text)


@dataclass(frozen=True)
class Counting:
    """Offsets are in `unit`, and may count the CR of each CRLF and a byte order mark."""

    unit: Unit = Unit.CHARACTERS
    cr: bool = True
    bom: bool = False

    def counted(self, saved: str) -> str:
        """The text with nothing in it that the offsets pass over."""
        text = saved if self.bom else saved.removeprefix(BOM)
        return text if self.cr else text.replace("\r\n", "\n")


def countings(saved: str) -> Iterator[Counting]:
    """Those that make a difference for this text, the most usual first."""
    units = {unit.length(saved): unit for unit in reversed(Unit)}
    crs = (True, False) if "\r\n" in saved else (True,)
    boms = (False, True) if saved.startswith(BOM) else (False,)
    for bom, length, cr in product(boms, sorted(units), crs):
        yield Counting(units[length], cr, bom)


class Ruler:
    """Converts between places in a text as it was saved, and offsets that count it one way."""

    def __init__(self, saved: str, counting: Counting) -> None:
        self._offsets: Sequence[int] = range(len(saved) + 1)
        # A counted mark that the text has lost still comes before it.
        first = counting.unit.length(BOM) if counting.bom and not saved.startswith(BOM) else 0
        if first or not counting.unit.length(saved) == len(saved) == len(counting.counted(saved)):
            widths = {character: counting.unit.length(character) for character in set(saved)}
            # A text has no NUL, so that can stand for what is passed over.
            widths["\0"] = 0
            if not counting.cr:
                saved = saved.replace("\r\n", "\0\n")
            if not counting.bom and saved.startswith(BOM):
                saved = "\0" + saved[1:]
            self._offsets = array("q", accumulate(map(widths.__getitem__, saved), initial=first))

    @property
    def length(self) -> int:
        return self._offsets[-1]

    def offsets(self, start: int, end: int) -> Offsets:
        return self._offsets[start], self._offsets[end]

    def places(self, start: int, end: int) -> Offsets | None:
        """None if an offset is past the text, or inside a character."""
        if end > self.length:
            return None
        places = bisect_right(self._offsets, start) - 1, bisect_left(self._offsets, end)
        return places if self.offsets(*places) == (start, end) else None
