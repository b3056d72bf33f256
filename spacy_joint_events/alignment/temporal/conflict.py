"""Equations 8 and 9: two documents agree on the order of their events."""

from collections.abc import Iterator, Sequence, Set
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ...inference.clauses import Atom, Clause, implies
from ...learning.svm import Array
from ..factors.joint_factor import Bounds, Grounded, Layout, Links, link

_EPSILON = 0.1


def _no_conflict(p: Array, q: Array) -> Array:
    return np.log(1 - p * q + _EPSILON)


class TemporalConflict:
    """(8) temp = z_ay * z_bx where a R b and x R y, with (9) f = log(1 - p(R1) p(R2) + epsilon)

    Relations are turned to face one way, which covers the case R1 = R2^-1. A symmetric
    relation has no order to contradict, and is not in a layout.
    """

    size = 1

    def __init__(self, source: Layout, target: Layout) -> None:
        self._pairs = [
            (source.orders[relation], target.orders[relation])
            for relation in sorted(source.orders.keys() & target.orders.keys())
        ]

    def _conflicts(self, links: Links) -> Iterator[tuple[Sequence[NDArray[np.intp]], Array]]:
        for left, right in self._pairs:
            (a, b), (x, y) = left[:, :2].astype(np.intp).T, right[:, :2].astype(np.intp).T
            m, n = np.nonzero(links[a][:, y] & links[b][:, x])
            yield (a[m], y[n], b[m], x[n]), _no_conflict(left[m, 2], right[n, 2])

    def count(self, links: Links) -> Array:
        return np.array([sum(features.sum() for _, features in self._conflicts(links))], float)

    def _from_partners(self, links: Links, weight: float, floor: float) -> Array:
        """What each link's conflicts with these links score, each at least `floor`."""
        gains = np.zeros(links.shape)
        for left, right in self._pairs:
            extremes = _no_conflict(*(np.sort(rows[:, 2])[[0, -1]] for rows in (left, right)))
            if floor == 0 and (weight * extremes <= 0).all():
                continue
            (a, b), (x, y) = left[:, :2].astype(np.intp).T, right[:, :2].astype(np.intp).T
            for (i, j), partners in (((a, y), links[b][:, x]), ((b, x), links[a][:, y])):
                m, n = np.nonzero(partners)
                scores = weight * _no_conflict(left[m, 2], right[n, 2])
                np.add.at(gains, (i[m], j[n]), np.maximum(scores, floor))
        return gains

    def marginals(self, links: Links, weights: Array) -> Array:
        return self._from_partners(links, weights[0], -np.inf)

    def most_gained(self, bounds: Bounds, weights: Array) -> Array:
        return self.marginals(bounds.sure, weights) + self._from_partners(
            bounds.open, weights[0], 0
        )

    def ground(self, bounds: Bounds, weights: Array) -> Iterator[Grounded]:
        for relation, (ends, features) in enumerate(self._conflicts(bounds.live)):
            for n, (a, y, b, x) in enumerate(np.column_stack(ends).tolist()):
                if not (bounds.sure[a, y] and bounds.sure[b, x]):
                    variable = ("temp", relation, n)
                    clauses = partial(self._clauses, variable, link(a, y), link(b, x))
                    yield {variable: weights[0] * features[n]}, clauses

    @staticmethod
    def _clauses(variable: Atom, one: Atom, other: Atom, on: Set[Atom]) -> Iterator[Clause]:
        if one in on and other in on:
            yield implies(one, implies(other, variable))
        if variable in on:
            yield from (implies(variable, one), implies(variable, other))
