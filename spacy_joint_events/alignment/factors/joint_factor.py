"""What a joint factor is, and what it sees of two documents.

An alignment is one boolean matrix, with the predicates before the arguments on both axes.
"""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ...inference.clauses import Atom, Clause
from ...learning.svm import Array

Links = NDArray[np.bool_]


def link(i: int, j: int) -> Atom:
    return ("link", i, j)


@dataclass(frozen=True)
class Layout:
    """One document's items, as the joint factors see them.

    `governs` is symmetric, between predicates and their arguments. `orders` has, for each
    asymmetric temporal relation, rows of (a, b, probability) with a R b.
    """

    predicates: int
    governs: NDArray[np.float32]
    orders: Mapping[str, Array]

    def of_kind(self, kind: int) -> slice:
        return slice(self.predicates, None) if kind else slice(self.predicates)


@dataclass(frozen=True)
class Bounds:
    """The best alignment has all the `sure` links, and only `live` ones."""

    sure: Links
    live: Links

    @property
    def open(self) -> Links:
        return self.live & ~self.sure


class Clauses(Protocol):
    def __call__(self, on: Set[Atom]) -> Iterator[Clause]:
        """The clauses that tie some factor variables to their links, as far as `on` needs."""


# Some variables with their scores, and their clauses.
Grounded = tuple[dict[Atom, float], Clauses]


class JointFactor(Protocol):
    def count(self, links: Links) -> Array:
        """The factor's features in an alignment. This is its definition."""

    def marginals(self, links: Links, weights: Array) -> Array:
        """The score with each link, less the score without it."""

    def most_gained(self, bounds: Bounds, weights: Array) -> Array:
        """For each open link, at least its marginal in any alignment within the bounds."""

    def ground(self, bounds: Bounds, weights: Array) -> Iterator[Grounded]:
        """The ILP's variables that the bounds leave open, with their clauses."""
