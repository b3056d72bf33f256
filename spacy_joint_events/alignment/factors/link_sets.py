"""The sets of links that joint factors are stated over.

An alignment is one boolean matrix, with the predicates before the arguments on both axes.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ...learning.hashing import Indices
from ...learning.svm import Array

Links = NDArray[np.bool_]
Mask = NDArray[np.bool_]
Ends = list[tuple[int, int]]


@dataclass(frozen=True)
class Layout:
    """One document's items, as the joint factors see them.

    `governs` is symmetric, between predicates and their arguments. `orders` has, for each
    asymmetric temporal relation, rows of (a, b, probability) with a R b.
    """

    predicates: int
    governs: NDArray[np.float32]
    orders: Mapping[str, Array]

    def __len__(self) -> int:
        return len(self.governs)

    def of_kind(self, kind: int) -> slice:
        return slice(self.predicates, len(self)) if kind else slice(0, self.predicates)


class LinkSets(Protocol):
    """Many sets, each of different links. An array about them has an entry for each set."""

    def count(self, links: Links) -> NDArray:
        """How many of these links each set has."""

    def spread(self, values: Array, chosen: Mask, onto: Array) -> None:
        """Add each chosen set's value to all of its links."""

    def members(self, number: int, among: Links) -> Ends:
        """Those of these links that one set has."""


class RowsAndColumns:
    """The links of each source item, and then those of each target item."""

    def count(self, links: Links) -> NDArray:
        return np.concatenate([links.sum(axis=1), links.sum(axis=0)])

    def spread(self, values: Array, chosen: Mask, onto: Array) -> None:
        values = values * chosen
        onto += values[: len(onto), None]
        onto += values[len(onto) :]

    def members(self, number: int, among: Links) -> Ends:
        if (j := number - len(among)) < 0:
            return [(number, j) for j in among[number].nonzero()[0].tolist()]
        return [(i, j) for i in among[:, j].nonzero()[0].tolist()]


class EachLink:
    """Every link between items of one kind, by itself."""

    def __init__(self, source: Layout, target: Layout, kind: int) -> None:
        self._block = source.of_kind(kind), target.of_kind(kind)

    def count(self, links: Links) -> NDArray:
        return links[self._block].view(np.int8).ravel()

    def spread(self, values: Array, chosen: Mask, onto: Array) -> None:
        block = onto[self._block]
        block += (values * chosen).reshape(block.shape)

    def members(self, number: int, among: Links) -> Ends:
        rows, columns = self._block
        i, j = divmod(number, columns.stop - columns.start)
        return [(rows.start + i, columns.start + j)] * among[self._block].item(i, j)


class Neighbours:
    """For each link, those between its predicates' arguments, or its arguments' predicates."""

    def __init__(self, source: Layout, target: Layout, kind: int) -> None:
        self._block = source.of_kind(1 - kind), target.of_kind(1 - kind)
        self._left = source.governs[source.of_kind(kind), self._block[0]]
        self._right = target.governs[target.of_kind(kind), self._block[1]]

    def sizes(self) -> NDArray:
        return np.outer(self._left.sum(axis=1), self._right.sum(axis=1)).ravel()

    def count(self, links: Links) -> NDArray:
        return (self._left @ links[self._block].astype(np.float32) @ self._right.T).ravel()

    def spread(self, values: Array, chosen: Mask, onto: Array) -> None:
        grid = (values * chosen).astype(np.float32).reshape(len(self._left), len(self._right))
        onto[self._block] += self._left.T @ grid @ self._right

    def members(self, number: int, among: Links) -> Ends:
        m, n = divmod(number, len(self._right))
        rows = (self._left[m].nonzero()[0] + self._block[0].start).tolist()
        columns = (self._right[n].nonzero()[0] + self._block[1].start).tolist()
        return [(i, j) for i in rows for j in columns if among[i, j]]


class Listed:
    """For every m and n, the links from i[m] to j[n] of each (i, j) that is given."""

    def __init__(self, *ends: tuple[Indices, Indices]) -> None:
        self._ends, self._columns = ends, len(ends[0][1])

    def count(self, links: Links) -> NDArray:
        first, *others = (links.take(j, 1).take(i, 0).view(np.int8) for i, j in self._ends)
        return sum(others, first).ravel()

    def spread(self, values: Array, chosen: Mask, onto: Array) -> None:
        (sets,) = chosen.nonzero()
        m, n = np.divmod(sets, self._columns)
        for i, j in self._ends:
            np.add.at(onto, (i[m], j[n]), values[sets])

    def members(self, number: int, among: Links) -> Ends:
        m, n = divmod(number, self._columns)
        return [(i.item(m), j.item(n)) for i, j in self._ends if among[i[m], j[n]]]
