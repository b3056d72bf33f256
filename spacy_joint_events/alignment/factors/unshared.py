"""Equations 6 and 7: linked predicates share arguments, and linked arguments share predicates."""

from collections.abc import Iterator, Set
from functools import partial
from itertools import product

import numpy as np

from ...inference.clauses import Atom, Clause, any_of, implies
from ...learning.svm import Array
from ..documents.article import Matrix
from .joint_factor import Bounds, Grounded, Layout, Links, link

_PRODUCT_SIZES = (0, 2, 6)


class Unshared:
    """(6) psa = z_ij * (1 - max of z_kl over the arguments k of i and l of j), and (7) asp,
    the same for two arguments and their predicates.

    Each has an intercept, and a feature for the number of such (k, l).
    """

    size = 1 + len(_PRODUCT_SIZES) + 1

    def __init__(self, source: Layout, target: Layout, *, kind: int) -> None:
        self._name, self._shape = ("psa", "asp")[kind], (len(source.governs), len(target.governs))
        # The links that have this factor, and those of the other kind that can switch it off.
        self._own, self._other = ((source.of_kind(k), target.of_kind(k)) for k in (kind, 1 - kind))
        self._left, self._right = (
            each.governs[each.of_kind(kind), each.of_kind(1 - kind)] for each in (source, target)
        )
        products = np.outer(self._left.sum(axis=1), self._right.sum(axis=1))
        self._buckets = np.searchsorted(_PRODUCT_SIZES, products)

    def _scores(self, weights: Array) -> Array:
        return weights[0] + weights[1:][self._buckets]

    def _support(self, links: Links) -> Matrix:
        """For each own link, how many of its neighbours are linked."""
        return self._left @ links[self._other].astype(np.float32) @ self._right.T

    def _to_neighbours(self, values: Array) -> Matrix:
        return self._left.T @ values.astype(np.float32) @ self._right

    def _whole(self, own: Array, other: Matrix) -> Array:
        values = np.zeros(self._shape)
        values[self._own], values[self._other] = own, other
        return values

    def count(self, links: Links) -> Array:
        active = links[self._own] & (self._support(links) == 0)
        return np.append(active.sum(), np.bincount(self._buckets[active], minlength=self.size - 1))

    def marginals(self, links: Links, weights: Array) -> Array:
        scores, support = self._scores(weights), self._support(links)
        alone, beside_one = (
            self._to_neighbours(scores * links[self._own] * (support == n)) for n in (0, 1)
        )
        return self._whole(
            scores * (support == 0), -np.where(links[self._other], beside_one, alone)
        )

    def most_gained(self, bounds: Bounds, weights: Array) -> Array:
        """A new link may switch its own factor on, and its neighbours' factors off."""
        scores = self._scores(weights) * (self._support(bounds.sure) == 0)
        support = self._support(bounds.live)
        own = np.where(support == 0, scores, np.maximum(scores, 0))
        decisive = bounds.sure[self._own] & (support == 1)
        switched_off = np.where(decisive, -scores, np.maximum(-scores, 0)) * bounds.live[self._own]
        return self._whole(own, self._to_neighbours(switched_off))

    def ground(self, bounds: Bounds, weights: Array) -> Iterator[Grounded]:
        scores, live = self._scores(weights), bounds.live
        may_be_on = live[self._own] & (self._support(bounds.sure) == 0)
        may_be_off = bounds.open[self._own] | (self._support(live) > 0)
        rows, columns = (np.arange(length) for length in self._shape)
        for a, b in np.argwhere(may_be_on & may_be_off).tolist():
            i, j = int(rows[self._own[0]][a]), int(columns[self._own[1]][b])
            around = product(
                rows[self._other[0]][self._left[a] > 0].tolist(),
                columns[self._other[1]][self._right[b] > 0].tolist(),
            )
            shared = [link(k, m) for k, m in around if live[k, m]]
            variable = (self._name, i, j)
            yield {variable: scores[a, b]}, partial(self._clauses, variable, link(i, j), shared)

    @staticmethod
    def _clauses(variable: Atom, own: Atom, shared: list[Atom], on: Set[Atom]) -> Iterator[Clause]:
        if own in on:
            yield implies(own, any_of([variable, *shared]))
        if variable in on:
            yield implies(variable, own)
            for other in shared:
                yield Clause((), (variable, other))
