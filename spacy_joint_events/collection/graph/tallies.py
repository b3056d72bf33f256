"""What an edge's evidence adds up to. docs/reference/search.md has the formula of belief."""

import math
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from ...biology.signs import NEGATED, OPPOSITE, SPECULATED, SUPPORTING

RIGHT, UNMARKED, WRONG = 1, 0, -1

# No single paper makes a claim certain, whatever its score.
_SUREST = 0.95
_OF_A_HEDGE = 0.5
# Weights are whole numbers, so that taking a paper out restores them exactly.
_SCALE = 1_000_000


class Evidence(NamedTuple):
    """A row of that table. Documents that are one publication have the same `paper`."""

    edge: int
    paper: int
    document: int
    place: int
    id: str
    sign: int
    negated: bool
    speculated: bool
    score: float
    verdict: int
    direct: bool
    species: str
    moment: str
    is_flipped: bool

    @property
    def is_plain(self) -> bool:
        return not (self.negated or self.speculated)

    @property
    def date_order(self) -> tuple[bool, str, int, int]:
        return not self.moment, self.moment, self.document, self.place


class _Side(NamedTuple):
    """The evidence of one sign."""

    plain: int
    plain_documents: int
    documents: int
    weight: int


class Tally(tuple[int, ...]):
    """Counts of documents, of negated and of speculated evidence, and then the two signs' sides.

    Each is a sum over papers, so a paper is added or taken out without reading the others.
    """

    @classmethod
    def of(cls, evidence: Iterable[Evidence]) -> "Tally":
        """A paper's rows have to come together."""
        kept = (row for row in evidence if row.verdict != WRONG)
        papers = (_of_paper(list(rows)) for _, rows in groupby(kept, lambda row: row.paper))
        return cls(map(sum, zip(_of_paper([]), *papers, strict=True)))

    def changed(self, before: "Tally", after: "Tally") -> "Tally":
        return Tally(own - old + new for own, old, new in zip(self, before, after, strict=True))

    def _side(self, sign: int) -> _Side:
        return _Side(*(self[7:] if sign < 0 else self[3:7]))

    @property
    def documents(self) -> int:
        return self[0]

    @property
    def lead(self) -> int:
        """By how many documents the sign that isn't negative leads."""
        up, down = self._side(1), self._side(-1)
        if up.plain or down.plain:
            return up.plain_documents - down.plain_documents
        return up.documents - down.documents

    @property
    def ceiling(self) -> int:
        """No filter on the evidence gives a higher weight."""
        return max(self.weight(1), self.weight(-1))

    def weight(self, sign: int) -> int:
        return self._side(sign).weight

    def belief(self, sign: int) -> float:
        return min(round(1 - math.exp(-self.weight(sign) / _SCALE), 3), 0.999)

    def stances(self, sign: int) -> dict[str, int]:
        supporting, opposite = (self._side(each).plain for each in (sign, -sign or -1))
        return {SUPPORTING: supporting, NEGATED: self[1], SPECULATED: self[2], OPPOSITE: opposite}


def _of_paper(rows: list[Evidence]) -> list[int]:
    counts = [
        len({row.document for row in rows}),
        sum(row.negated for row in rows),
        sum(row.speculated and not row.negated for row in rows),
    ]
    for is_negative in (False, True):
        own = [row for row in rows if (row.sign < 0) == is_negative]
        plain = [row.document for row in own if row.is_plain]
        weight = round(-math.log1p(-max(map(_chance, own), default=0)) * _SCALE)
        counts += _Side(len(plain), len({*plain}), len({row.document for row in own}), weight)
    return counts


def _chance(row: Evidence) -> float:
    score = min(max(row.score, row.verdict), _SUREST)
    return 0 if row.negated else score * _OF_A_HEDGE if row.speculated else score
