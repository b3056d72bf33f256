"""The one form of all joint factors, and what follows from it: features, gains and clauses.

The paper bounds a factor's variable from below only. Our clauses bound it from above too, so
that a positive weight can't switch it on for free.
"""

from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass
from functools import partial
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from ...inference.clauses import Atom, Clause, at_least, implies, never, no_more_than
from ...learning.svm import Array
from .link_sets import Links, LinkSets

# Some variables with their scores, and the clauses that tie them to the links that are on.
Grounded = tuple[dict[Atom, float], Callable[[Set[Atom]], Iterator[Clause]]]


def link(i: int, j: int) -> Atom:
    return ("link", i, j)


@dataclass(frozen=True)
class Bounds:
    """The best alignment has all the `sure` links, and only `live` ones."""

    sure: Links
    live: Links

    @property
    def open(self) -> Links:
        return self.live & ~self.sure


@dataclass(frozen=True)
class Rule:
    """A factor for each of the `sets`, which is on if at least so many of its links are.

    Any link in its set of `unless` switches it off. `features` has a row for each set.
    `at_least` may have several numbers in a row, and each has weights of its own.
    """

    sets: LinkSets
    features: Array
    at_least: tuple[int, ...] = (1,)
    unless: LinkSets | None = None

    def _counts(self, links: Links) -> tuple[NDArray, NDArray]:
        """Of each set's links, and of the vetoes against it."""
        sizes = self.sets.count(links)
        return sizes, self.unless.count(links) if self.unless else np.zeros(len(sizes), np.int8)

    def total(self, links: Links) -> Array:
        """The summed features of the factors that are on."""
        sizes, vetoes = self._counts(links)
        on = ((sizes >= least) & (vetoes == 0) for least in self.at_least)
        return np.concatenate([self.features.compress(own, axis=0).sum(axis=0) for own in on])

    def scores(self, weights: Array) -> Array:
        """A row for each number of `at_least`, and a column for each set."""
        return np.dot(weights.reshape(len(self.at_least), -1), self.features.T)

    def add_marginals(self, links: Links, scores: Array, if_off: Array, if_on: Array) -> None:
        """The score with each link less the score without it, were it off now or on."""
        sizes, vetoes = self._counts(links)
        free = vetoes == 0
        for least, own in zip(self.at_least, scores, strict=True):
            self.sets.spread(own, free & (sizes == least - 1), if_off)
            self.sets.spread(own, free & (sizes == least), if_on)
            if self.unless:
                lost, reached = -own, sizes >= least
                self.unless.spread(lost, reached & free, if_off)
                self.unless.spread(lost, reached & (vetoes == 1), if_on)

    def add_limit(self, bounds: Bounds, scores: Array, beyond: np.ufunc, onto: Array) -> None:
        """For each open link, a value that its marginal is never `beyond` within the bounds.

        With np.greater, a reward counts if the link may decide the factor, and a cost only if
        it must. With np.less it is the other way round.
        """
        (fewest, sure_vetoes), (most, vetoes) = self._counts(bounds.sure), self._counts(bounds.live)
        free, first, last = sure_vetoes == 0, self.at_least[0], self.at_least[-1]
        # One link decides just one of its set's factors, so only the best of them counts.
        best, may = scores[0], (fewest < first) & (most >= first)
        for least, own in zip(self.at_least[1:], scores[1:], strict=True):
            possible = (fewest < least) & (most >= least)
            best, may = np.where(possible & (~may | beyond(own, best)), own, best), may | possible
        must = (fewest >= first - 1) & (most <= last) & (vetoes == 0)
        self.sets.spread(best, free & may & (must | beyond(best, 0)), onto)
        if self.unless:
            for least, own in zip(self.at_least, scores, strict=True):
                may, must = free & (most >= least), (fewest >= least) & (vetoes == 1)
                self.unless.spread(-own, may & (must | beyond(0, own)), onto)

    def ground(self, name: Atom, bounds: Bounds, scores: Array) -> Iterator[Grounded]:
        """The ILP's variables that the bounds leave open."""
        (fewest, sure_vetoes), (most, vetoes) = self._counts(bounds.sure), self._counts(bounds.live)
        may_be_on = (most >= self.at_least[0]) & (sure_vetoes == 0)
        may_change = (vetoes > 0) | ((fewest < most) & (fewest < self.at_least[-1]))
        for n in np.flatnonzero(may_be_on & may_change).tolist():
            members = [link(*ends) for ends in self.sets.members(n, bounds.live)]
            against = self.unless.members(n, bounds.live) if self.unless and vetoes[n] else []
            factors = [(*name, n, least) for least in self.at_least if least <= len(members)]
            clauses = partial(self._clauses, factors, members, [link(*ends) for ends in against])
            yield dict(zip(factors, scores[:, n].tolist(), strict=False)), clauses

    def _clauses(
        self, factors: list[Atom], members: list[Atom], vetoes: list[Atom], on: Set[Atom]
    ) -> Iterator[Clause]:
        first, chosen = self.at_least[0], [member for member in members if member in on]
        if len(chosen) < first and on.isdisjoint(factors):
            return
        # Links switch the factors on. Small groups of them make the relaxation tight.
        groups = [*combinations(chosen, first), *combinations(chosen[: first + 3], first + 1)]
        for group in groups + [tuple(chosen)] * (len(chosen) > first + 1):
            needed = len(group) - first + 1
            slack = (factors + factors[-1:] * needed)[:needed]
            yield Clause((*slack, *vetoes * needed), group, needed)
        # And nothing else does.
        if not on.isdisjoint(factors):
            yield no_more_than(factors[:1] * (first - 1) + factors, members)
        for place, factor in enumerate(factors):
            if factor in on:
                yield from (never(factor, veto) for veto in vetoes)
                if place:
                    yield implies(factor, factors[place - 1])
                for n, member in enumerate(members if first + place > 1 else ()):
                    if member in on:
                        others = members[:n] + members[n + 1 :]
                        yield implies(factor, at_least(first + place - 1, others))
