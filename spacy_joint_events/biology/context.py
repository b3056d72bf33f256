"""Where a claim stands in its paper, and the species, cells and diseases that it is about."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ..data.document import Document, Entity
from ..text.characters import one_line
from .entity_types import CELL, DISEASE, SPECIES, standard_type

_KINDS = SPECIES, CELL, DISEASE
_MOST_OF_A_PAPER = 3


class Context(NamedTuple):
    """Names are joined by bars. A sentence is `inexact` if its events may not be the optimum."""

    species: str = ""
    cells: str = ""
    diseases: str = ""
    section: str = ""
    inexact: bool = False


class Contexts:
    def __init__(self, document: Document) -> None:
        self._document = document
        types = {kind: standard_type(kind) for kind in {each.type for each in document.entities}}
        self._mentions = [[e for e in document.entities if types[e.type] == k] for k in _KINDS]
        self._of_the_paper = [self._names(own, _MOST_OF_A_PAPER) for own in self._mentions]
        self._known: dict[tuple[int, int], Context] = {}
        self._sections = sorted(document.sections, key=lambda section: section.start)

    def of(self, start: int, end: int, place: int) -> Context:
        """From this stretch of the text or else the whole paper, for the claim at `place`."""
        if (start, end) not in self._known:
            species, cells, diseases = (
                self._names(each for each in own if start <= each.start < end) or usual
                for own, usual in zip(self._mentions, self._of_the_paper, strict=True)
            )
            inexact = any(a < end and start < b for a, b in self._document.inexact)
            self._known[start, end] = Context(species, cells, diseases, "", inexact)
        return self._known[start, end]._replace(section=self._section(place))

    def _names(self, mentions: Iterable[Entity], most: int | None = None) -> str:
        counts = Counter(one_line(each.name or self._document.quote(each)) for each in mentions)
        return "|".join(name for name, _ in counts.most_common(most))

    def _section(self, place: int) -> str:
        number = bisect_right(self._sections, place, key=lambda section: section.start)
        if not number:
            return ""
        section = self._sections[number - 1]
        return one_line(section.label if section.label and section.type == "body" else section.type)
