"""Equations 4 and 5: how many links an item has."""

from collections.abc import Iterator, Set
from functools import partial
from itertools import combinations

import numpy as np

from ...inference.clauses import Atom, Clause, any_of, implies, no_more_than
from ...learning.svm import Array
from .joint_factor import Bounds, Grounded, Layout, Links, link

_ROW_SIZES = (4, 10)


class Fertility:
    """(4) fert1 = [a row or column has a link], (5) fert2 = [it has two or more]

    Each has an intercept, and features for the kind of item and the length of the row.
    """

    size = 2 * (1 + 2 + len(_ROW_SIZES) + 1)

    def __init__(self, source: Layout, target: Layout) -> None:
        self._features = [self._of_rows(source, target), self._of_rows(target, source)]

    @staticmethod
    def _of_rows(own: Layout, other: Layout) -> Array:
        is_argument = (np.arange(len(own.governs)) >= own.predicates).astype(int)
        lengths = np.where(is_argument, len(other.governs) - other.predicates, other.predicates)
        buckets = np.eye(len(_ROW_SIZES) + 1)[np.searchsorted(_ROW_SIZES, lengths)]
        return np.column_stack([np.ones(len(lengths)), np.eye(2)[is_argument], buckets])

    def _scores(self, weights: Array) -> list[Array]:
        return [features @ weights.reshape(2, -1).T for features in self._features]

    def count(self, links: Links) -> Array:
        fertilities = np.concatenate([links.sum(axis=1), links.sum(axis=0)])
        active = np.array([fertilities >= 1, fertilities >= 2], np.float64)
        return (active @ np.vstack(self._features)).ravel()

    def marginals(self, links: Links, weights: Array) -> Array:
        gains = []
        for scores, rows in zip(self._scores(weights), (links, links.T), strict=True):
            others = rows.sum(axis=1, keepdims=True) - rows
            gains.append((others == 0) * scores[:, :1] + (others == 1) * scores[:, 1:])
        return gains[0] + gains[1].T

    def most_gained(self, bounds: Bounds, weights: Array) -> Array:
        """A new link is its row's first, its second, or a later one."""
        gains = []
        for axis, scores in enumerate(self._scores(weights)):
            fewest, most = (
                links.sum(axis=1 - axis)[:, None] for links in (bounds.sure, bounds.live)
            )
            possible = (fewest <= np.array([0, 1, np.inf])) & (most > np.arange(3))
            by_place = np.column_stack([scores, np.zeros(len(scores))])
            gains.append(np.where(possible | (most == fewest), by_place, -np.inf).max(axis=1))
        return np.add.outer(*gains)

    def ground(self, bounds: Bounds, weights: Array) -> Iterator[Grounded]:
        for axis, scores in enumerate(self._scores(weights)):
            is_open = bounds.open.any(axis=1 - axis) & (bounds.sure.sum(axis=1 - axis) < 2)
            for i in np.flatnonzero(is_open).tolist():
                row = np.flatnonzero(bounds.live[:, i] if axis else bounds.live[i]).tolist()
                members = [link(j, i) if axis else link(i, j) for j in row]
                one, two = ("fert1", axis, i), ("fert2", axis, i)
                variables: dict[Atom, float] = dict(
                    zip([one, two][: len(members)], scores[i].tolist(), strict=False)
                )
                yield variables, partial(self._clauses, one, two, members)

    @staticmethod
    def _clauses(one: Atom, two: Atom, row: list[Atom], on: Set[Atom]) -> Iterator[Clause]:
        chosen = [member for member in row if member in on]
        for member in chosen:
            yield implies(member, one)
        for pair in combinations(chosen[:4], 2):
            yield no_more_than(pair, [one, two])
        if len(chosen) > 2:
            yield no_more_than(chosen, [one, *[two] * (len(chosen) - 1)])
        if one in on or two in on:
            yield no_more_than([one, two], row)
        if two in on:
            yield implies(two, one)
            for member in chosen:
                yield implies(two, any_of(other for other in row if other != member))
