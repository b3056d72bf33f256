"""Section 4: factors over several links.

An alignment is one boolean matrix, with the predicates before the arguments on both
axes. Of a factor, `count` gives the features in an alignment, which is its definition.
`marginals` gives what each link adds to it, `most_gained` a bound on that for pruning,
and `ground` the ILP's variables and clauses.

The paper bounds each variable from below only. Our clauses
bound it from above too, so that a positive weight can't switch it on for free.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ..inference.logic import Atom, Clause, any_of, implies, no_more_than
from ..learning.simplex_qp import Array

Links = NDArray[np.bool_]

_EPSILON = 0.1
_ROW_SIZES, _PRODUCT_SIZES = (4, 10), (0, 2, 6)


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


class Clauses(Protocol):
    def __call__(self, on: Set[Atom]) -> Iterator[Clause]:
        """The clauses that tie some factor variables to their links, as far as `on` needs."""


# Some variables with their scores, and their clauses.
Grounded = tuple[dict[Atom, float], Clauses]


class JointFactor(Protocol):
    def count(self, links: Links) -> Array: ...

    def marginals(self, links: Links, weights: Array) -> Array: ...

    def most_gained(self, live: Links, weights: Array) -> Array: ...

    def ground(self, live: Links, weights: Array) -> Iterator[Grounded]: ...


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

    def most_gained(self, live: Links, weights: Array) -> Array:
        """A new link is its row's first, its second, or a later one."""
        gains = []
        for scores, lengths in zip(self._scores(weights), (live.sum(1), live.sum(0)), strict=True):
            possible = lengths[:, None] >= np.array([0, 2, 3])
            by_place = np.column_stack([scores, np.zeros(len(scores))])
            gains.append(np.where(possible, by_place, -np.inf).max(axis=1))
        return np.add.outer(*gains)

    def ground(self, live: Links, weights: Array) -> Iterator[Grounded]:
        for axis, scores in enumerate(self._scores(weights)):
            for i, row in enumerate(live.T if axis else live):
                members = [link(j, i) if axis else link(i, j) for j in np.flatnonzero(row).tolist()]
                if members:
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


class Unshared:
    """(6) psa = z_ij * (1 - max of z_kl over the arguments k of i and l of j), and (7) asp,
    the same for two arguments and their predicates.

    Each has an intercept, and a feature for the number of such (k, l).
    """

    size = 1 + len(_PRODUCT_SIZES) + 1

    def __init__(self, source: Layout, target: Layout, *, of_predicates: bool) -> None:
        self._source, self._target = source.governs, target.governs
        self._name = "psa" if of_predicates else "asp"
        kinds = [
            (np.arange(len(d.governs)) < d.predicates) == of_predicates for d in (source, target)
        ]
        self._applies = np.outer(*kinds)
        products = np.outer(source.governs.sum(axis=1), target.governs.sum(axis=1))
        self._buckets = np.searchsorted(_PRODUCT_SIZES, products)

    def _scores(self, weights: Array) -> Array:
        return (weights[0] + weights[1:][self._buckets]) * self._applies

    def _over_neighbours(self, values: NDArray[np.generic]) -> Array:
        return (self._source @ values.astype(np.float32) @ self._target).astype(np.float64)

    def count(self, links: Links) -> Array:
        active = links & self._applies & (self._over_neighbours(links) == 0)
        return np.append(active.sum(), np.bincount(self._buckets[active], minlength=self.size - 1))

    def marginals(self, links: Links, weights: Array) -> Array:
        scores, support = self._scores(weights), self._over_neighbours(links)
        alone, beside_one = (self._over_neighbours(scores * links * (support == n)) for n in (0, 1))
        return scores * (support == 0) - np.where(links, beside_one, alone)

    def most_gained(self, live: Links, weights: Array) -> Array:
        """A new link may switch its own factor on, and its neighbours' factors off."""
        scores = self._scores(weights)
        own = np.where(self._over_neighbours(live) > 0, np.maximum(scores, 0), scores)
        return own + self._over_neighbours(np.maximum(-scores, 0) * live)

    def ground(self, live: Links, weights: Array) -> Iterator[Grounded]:
        scores = self._scores(weights)
        left, right = (
            [np.flatnonzero(r).tolist() for r in m] for m in (self._source, self._target)
        )
        for i, j in np.argwhere(live & self._applies).tolist():
            shared = [link(k, m) for k in left[i] for m in right[j] if live[k, m]]
            variable = (self._name, i, j)
            yield {variable: scores[i, j]}, partial(self._clauses, variable, link(i, j), shared)

    @staticmethod
    def _clauses(variable: Atom, own: Atom, shared: list[Atom], on: Set[Atom]) -> Iterator[Clause]:
        if own in on:
            yield implies(own, any_of([variable, *shared]))
        if variable in on:
            yield implies(variable, own)
            for other in shared:
                yield Clause((), (variable, other))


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

    def marginals(self, links: Links, weights: Array) -> Array:
        gains = np.zeros(links.shape)
        for left, right in self._pairs:
            (a, b), (x, y) = left[:, :2].astype(np.intp).T, right[:, :2].astype(np.intp).T
            for (i, j), partners in (((a, y), links[b][:, x]), ((b, x), links[a][:, y])):
                m, n = np.nonzero(partners)
                np.add.at(gains, (i[m], j[n]), weights[0] * _no_conflict(left[m, 2], right[n, 2]))
        return gains

    def most_gained(self, live: Links, weights: Array) -> Array:
        gains = np.zeros(live.shape)
        for (a, y, b, x), features in self._conflicts(live):
            for ends in ((a, y), (b, x)):
                np.add.at(gains, ends, np.maximum(weights[0] * features, 0))
        return gains

    def ground(self, live: Links, weights: Array) -> Iterator[Grounded]:
        for relation, (ends, features) in enumerate(self._conflicts(live)):
            for n, (a, y, b, x) in enumerate(np.column_stack(ends).tolist()):
                variable = ("temp", relation, n)
                clauses = partial(self._clauses, variable, link(a, y), link(b, x))
                yield {variable: weights[0] * features[n]}, clauses

    @staticmethod
    def _clauses(variable: Atom, one: Atom, other: Atom, on: Set[Atom]) -> Iterator[Clause]:
        if one in on and other in on:
            yield implies(one, implies(other, variable))
        if variable in on:
            yield from (implies(variable, one), implies(variable, other))


# Each factor by its name in a config, with the number of its weights.
JOINT_FACTORS: dict[str, tuple[Callable[[Layout, Layout], JointFactor], int]] = {
    "fertility": (Fertility, Fertility.size),
    "predicates_share_arguments": (partial(Unshared, of_predicates=True), Unshared.size),
    "arguments_share_predicates": (partial(Unshared, of_predicates=False), Unshared.size),
    "temporal": (TemporalConflict, TemporalConflict.size),
}
