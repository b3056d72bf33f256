"""Finding spans in the text. Tools count offsets in several ways, and the quotes tell which."""

import unicodedata
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from itertools import accumulate, product

from ...data.document import Entity
from ...errors import InputError
from ...text.offsets import Offsets
from ..decoding import BOM
from .lines import Kind, Line, quote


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


MAX_COVERED = 50_000_000


@dataclass
class Fit:
    """Where one way of counting puts each span in the text as saved.

    `loose` counts the spans that fit only by taking in blanks that their quotes lack.
    """

    counting: Counting
    places: dict[Line, list[Offsets]] = field(default_factory=dict)
    problems: list[InputError] = field(default_factory=list)
    loose: int = 0

    @property
    def faults(self) -> tuple[int, int]:
        return len(self.problems), self.loose

    def requoted(self, line: Line, saved: str) -> Line:
        """With the quote that brat expects, where the file had none or had respaced it."""
        return replace(line, text=quote(saved, self.places[line])) if line in self.places else line

    def mentions(self, saved: str, *, cr: bool) -> dict[str, Entity]:
        """By id, in characters. A discontinuous span runs from its first one to its last."""
        ruler = Ruler(saved, Counting(cr=cr))
        return {
            line.id: Entity(
                line.id, line.fields[0], *ruler.offsets(min(parts)[0], max(e for _, e in parts))
            )
            for line, parts in self.places.items()
        }


def fit_spans(lines: Sequence[Line], saved: str, expected: Counting) -> Fit:
    """The `expected` way of counting if it fits, or else the one that fits best."""
    spans = [line for line in lines if line.kind is Kind.SPAN]
    _check_size(spans, saved)
    first = _fit(spans, saved, expected)
    # An offset past the end is a mistake, unless quotes speak for another way of counting.
    if first.faults == (0, 0) or not any(line.text for line in spans):
        return first
    fits = [first, *(_fit(spans, saved, each) for each in countings(saved) if each != expected)]
    best = min(fits, key=lambda fit: fit.faults)
    if best is not first and not best.problems:
        rivals = [fit for fit in fits if fit.faults == best.faults]
        best.problems += [
            line.error(f"the offsets can be counted in two ways, and {line.id} fits two places")
            for line in spans
            if any(rival.places[line] != best.places[line] for rival in rivals)
        ]
    return best


def _check_size(spans: Sequence[Line], saved: str) -> None:
    """A small file can hold many long spans, and each has to be quoted."""
    covered = 0
    for line in spans:
        covered += sum(min(abs(end - start), len(saved)) for start, end in line.fragments)
        if covered > MAX_COVERED:
            raise line.error(f"the spans up to here pass the limit of {MAX_COVERED:,} characters")


def _fit(spans: Sequence[Line], saved: str, counting: Counting) -> Fit:
    fit, ruler = Fit(counting), Ruler(saved, counting)
    for line in spans:
        try:
            parts = [_place(line, *fragment, ruler, counting) for fragment in line.fragments]
            if line.text:
                found = _check_quote(line, parts, saved)
                fit.loose += found != found.strip()
            fit.places[line] = parts
        except InputError as error:
            # The traceback would keep the ruler alive.
            fit.problems.append(error.with_traceback(None))
    return fit


def _place(line: Line, start: int, end: int, ruler: Ruler, counting: Counting) -> Offsets:
    if start >= end:
        raise line.error(f"the span {start} {end} is empty or backwards")
    if places := ruler.places(start, end):
        return places
    cause = "ends past the text" if end > ruler.length else "cuts a character of the text"
    raise line.error(f"the span {start} {end} {cause} ({ruler.length} {counting.unit.value})")


def _check_quote(line: Line, parts: Sequence[Offsets], saved: str) -> str:
    found = quote(saved, parts)
    if line.text == found:
        return found
    # Some tools quote a discontinuous span with what lies in its gaps.
    if _letters(line.text) not in map(_letters, (found, saved[parts[0][0] : parts[-1][1]])):
        offsets = " ".join(line.fields[1:])
        raise line.error(f"the text at {offsets} is {found[:60]!r}, not {line.text[:60]!r}")
    return found


def _letters(text: str) -> str:
    """Editors respace lines and recompose accents, in one file and not in the other."""
    return unicodedata.normalize("NFC", "".join(text.split()))
