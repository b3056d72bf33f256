"""Equation 3: the score of an alignment, and the alignment with the best one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace

import numpy as np

from ..inference.clauses import Atom, Clause
from ..inference.cutting_planes import Grounding, Limits, map_state
from ..learning.svm import Array
from .factors.counting import Bounds, Rule, link
from .factors.joint_factors import JOINT_FACTORS
from .factors.link_sets import Ends, Layout, Links
from .factors.local_scores import GATES, LocalFeatures
from .name_constraints import NameConstraint

# Rules with the scores of their factors.
Scored = Sequence[tuple[Rule, Array]]

LIMITS = Limits(rounds=200, clauses=50_000, seconds=2.5)
# In the ILP, a score that nothing outweighs keeps a sure link on.
_SURE = 1e4
_ROUNDING = 1e-5
_CLIMB_STEPS, _NAME_ROUNDS = 10, 12


def weight_count(features: int) -> int:
    return 2 * len(GATES) * features + sum(size for _, size in JOINT_FACTORS.values())


def split_weights(weights: Array) -> tuple[Array, dict[str, Array]]:
    """Views of the local weights by [kind, gate, feature], and of each joint factor's."""
    stop = len(weights) - weight_count(0)
    local, joint = weights[:stop].reshape(2, len(GATES), -1), {}
    for name, (_, size) in JOINT_FACTORS.items():
        joint[name], stop = weights[stop : stop + size], stop + size
    return local, joint


@dataclass(frozen=True)
class Problem:
    """A pair of documents. `local` has a kind's features, unless a document has no such item."""

    source: Layout
    target: Layout
    local: Mapping[int, LocalFeatures]
    joint: Mapping[str, Sequence[Rule]]
    names: NameConstraint = field(default_factory=NameConstraint)

    def with_factors(self, names: Sequence[str]) -> "Problem":
        joint = {name: [*JOINT_FACTORS[name][0](self.source, self.target)] for name in names}
        return replace(self, joint=joint)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.source), len(self.target)

    def block(self, kind: int) -> tuple[slice, slice]:
        return self.source.of_kind(kind), self.target.of_kind(kind)

    def local_scores(self, weights: Array) -> Array:
        """A predicate and an argument can't be linked, and score minus infinity."""
        scores = np.full(self.shape, -np.inf)
        by_kind, _ = split_weights(weights)
        for kind, features in self.local.items():
            scores[self.block(kind)] = features.scores(by_kind[kind])
        return scores

    def features(self, links: Links, size: int) -> Array:
        """Equation 11."""
        total = np.zeros(size)
        local, joint = split_weights(total)
        for kind, features in self.local.items():
            local[kind] = features.total(links[self.block(kind)])
        for name, rules in self.joint.items():
            joint[name][:] = sum(rule.total(links) for rule in rules)
        return total

    def _scored(self, weights: Array, names: Iterable[str]) -> Scored:
        _, joint = split_weights(weights)
        rules = ((rule, joint[name]) for name in names for rule in self.joint[name])
        return [(rule, rule.scores(own)) for rule, own in rules if own.any()]

    def marginals(self, links: Links, weights: Array) -> dict[str, Array]:
        """By joint factor, the score with each link less the score without it."""
        return {name: _marginals(links, self._scored(weights, [name])) for name in self.joint}

    def climb(self, scores: Array, weights: Array) -> Links:
        """A good alignment, quickly: flip the link that gains most, while one does."""
        links, rules = scores > 0, self._scored(weights, self.joint)
        for _ in range(_CLIMB_STEPS if rules and links.size else 0):
            gains = np.where(links, -1, 1) * (scores + _marginals(links, rules))
            best = gains.argmax()
            if gains.flat[best] < _ROUNDING:
                break
            links.flat[best] ^= True
        return links

    def value(self, links: Links, scores: Array, weights: Array) -> float:
        _, joint = split_weights(weights)
        terms = (
            rule.total(links) @ joint[name] for name in self.joint for rule in self.joint[name]
        )
        return float(scores[links].sum() + sum(terms))

    def decode_within_names(self, scores: Array, weights: Array) -> tuple[Links, bool]:
        """The same under the constraint on names, whose paths are added as cutting planes."""
        paths: list[Ends] = []
        for _ in range(_NAME_ROUNDS):
            links, exact = self.decode(scores, weights, barred=paths)
            if not (bridges := list(self.names.bridges(links))):
                return links, exact
            if not exact:
                break
            paths += bridges
        while bridges:
            for path in (path for path in bridges if all(links[ends] for ends in path)):
                links[min(path, key=scores.__getitem__)] = False
            bridges = list(self.names.bridges(links))
        return links, False

    def decode(
        self, scores: Array, weights: Array, limits: Limits = LIMITS, barred: Sequence[Ends] = ()
    ) -> tuple[Links, bool]:
        """The best links under these unary scores, and whether they are proved to be.

        No set of links that is `barred` may be on as a whole.
        """
        rules = self._scored(weights, self.joint)
        if not (rules or barred) or not self.local:
            return scores > 0, True
        bounds = _narrow(scores, rules, barred)
        if not bounds.open.any():
            return bounds.sure, True
        if bounds.open.sum() > limits.clauses:
            return scores > 0, False

        variables = {
            link(i, j): _SURE if bounds.sure[i, j] else scores[i, j]
            for i, j in np.argwhere(bounds.live).tolist()
        }
        definitions = []
        for number, (rule, own) in enumerate(rules):
            for more, clauses in rule.ground(("factor", number), bounds, own):
                variables |= more
                definitions.append(clauses)

        def ground(on: Set[Atom]) -> Iterator[Grounding]:
            yield from ((clause, None) for clauses in definitions for clause in clauses(on))
            for path in barred:
                if on >= set(atoms := tuple(link(*ends) for ends in path)):
                    yield Clause((), atoms), None

        solution = map_state(variables, ground, limits)
        links = np.zeros(self.shape, bool)
        for name, *ends in solution.atoms:
            if name == "link":
                links[tuple(ends)] = True  # type: ignore[index]
        if solution.exact:
            return links, True
        return max(links, scores > 0, key=lambda each: self.value(each, scores, weights)), False


def _marginals(links: Links, rules: Scored) -> Array:
    if_off, if_on = np.zeros(links.shape), np.zeros(links.shape)
    for rule, scores in rules:
        rule.add_marginals(links, scores, if_off, if_on)
    return np.where(links, if_on, if_off)


def _narrow(scores: Array, rules: Scored, barred: Sequence[Ends] = ()) -> Bounds:
    """Settle the links that lower the score of any alignment of the rest, or that raise it."""

    def limit(bounds: Bounds, beyond: np.ufunc) -> Array:
        gains = scores.copy()
        for rule, own in rules:
            rule.add_limit(bounds, own, beyond, gains)
        return gains

    is_free = np.ones(scores.shape, bool)
    for ends in (ends for path in barred for ends in path):
        is_free[ends] = False
    bounds = Bounds(np.zeros(scores.shape, bool), np.isfinite(scores))
    while bounds.open.any():
        live = bounds.live & (bounds.sure | (limit(bounds, np.greater) >= -_ROUNDING))
        least = limit(Bounds(bounds.sure, live), np.less)
        narrower = Bounds(bounds.sure | (live & is_free & (least > _ROUNDING)), live)
        if narrower.open.sum() == bounds.open.sum():
            break
        bounds = narrower
    return bounds
