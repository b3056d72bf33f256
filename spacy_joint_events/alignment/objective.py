"""Equation 3: the score of an alignment, and the alignment with the best one.

The paper bounds each joint factor's variable from below only. Our clauses bound it from above
too, so that a positive weight can't switch it on for free.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..inference.clauses import Atom
from ..inference.cutting_planes import Grounding, Limits, map_state
from ..learning.svm import Array
from .factors.fertility import Fertility
from .factors.joint_factor import Bounds, JointFactor, Layout, Links, link
from .factors.local_scores import GATES, LocalFeatures
from .factors.unshared import Unshared
from .temporal.conflict import TemporalConflict

# Each factor by its name in a config, with the number of its weights.
JOINT_FACTORS: dict[str, tuple[Callable[[Layout, Layout], JointFactor], int]] = {
    "fertility": (Fertility, Fertility.size),
    "predicates_share_arguments": (partial(Unshared, kind=0), Unshared.size),
    "arguments_share_predicates": (partial(Unshared, kind=1), Unshared.size),
    "temporal": (TemporalConflict, TemporalConflict.size),
}


LIMITS = Limits(rounds=200, clauses=50_000, seconds=2.5)
# In the ILP, a score that nothing outweighs keeps a sure link on.
_SURE = 1e4
_ROUNDING = 1e-5
_CLIMB_STEPS = 10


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
    joint: Mapping[str, JointFactor]

    def with_factors(self, names: Sequence[str]) -> "Problem":
        joint = {name: JOINT_FACTORS[name][0](self.source, self.target) for name in names}
        return Problem(self.source, self.target, self.local, joint)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.source.governs), len(self.target.governs)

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
        for name, factor in self.joint.items():
            joint[name][:] = factor.count(links)
        return total

    def marginals(self, links: Links, weights: Array) -> dict[str, Array]:
        """By joint factor, the score with each link less the score without it."""
        _, joint = split_weights(weights)
        return {name: each.marginals(links, joint[name]) for name, each in self.joint.items()}

    def climb(self, scores: Array, weights: Array) -> Links:
        """A good alignment, quickly: flip the link that gains most, while one does."""
        links = scores > 0
        for _ in range(_CLIMB_STEPS if self.joint and links.size else 0):
            gains = np.where(links, -1, 1) * sum(self.marginals(links, weights).values(), scores)
            best = gains.argmax()
            if gains.flat[best] < _ROUNDING:
                break
            links.flat[best] ^= True
        return links

    def value(self, links: Links, scores: Array, weights: Array) -> float:
        _, joint = split_weights(weights)
        factors = sum(each.count(links) @ joint[name] for name, each in self.joint.items())
        return float(scores[links].sum() + factors)

    def decode(self, scores: Array, weights: Array, limits: Limits = LIMITS) -> tuple[Links, bool]:
        """The best links under these unary scores, and whether they are proved to be."""
        _, joint = split_weights(weights)
        factors = [(each, joint[name]) for name, each in self.joint.items() if joint[name].any()]
        if not factors or not self.local:
            return scores > 0, True
        bounds = _narrow(scores, factors)
        if not bounds.open.any():
            return bounds.sure, True
        if bounds.open.sum() > limits.clauses:
            return scores > 0, False

        variables = {
            link(i, j): _SURE if bounds.sure[i, j] else scores[i, j]
            for i, j in np.argwhere(bounds.live).tolist()
        }
        definitions = []
        for factor, own in factors:
            for more, clauses in factor.ground(bounds, own):
                variables |= more
                definitions.append(clauses)

        def ground(on: Set[Atom]) -> Iterator[Grounding]:
            return ((clause, None) for clauses in definitions for clause in clauses(on))

        solution = map_state(variables, ground, limits)
        links = np.zeros(self.shape, bool)
        for name, *ends in solution.atoms:
            if name == "link":
                links[tuple(ends)] = True  # type: ignore[index]
        if solution.exact:
            return links, True
        return max(links, scores > 0, key=lambda each: self.value(each, scores, weights)), False


def _narrow(scores: Array, factors: Sequence[tuple[JointFactor, Array]]) -> Bounds:
    """Settle the links that lower the score of any alignment of the rest, or that raise it."""
    bounds = Bounds(np.zeros(scores.shape, bool), np.isfinite(scores))
    while bounds.open.any():
        most = scores + sum(factor.most_gained(bounds, weights) for factor, weights in factors)
        live = bounds.live & (bounds.sure | (most >= -_ROUNDING))
        pruned = Bounds(bounds.sure, live)
        least = scores - sum(factor.most_gained(pruned, -weights) for factor, weights in factors)
        narrower = Bounds(bounds.sure | (live & (least > _ROUNDING)), live)
        if narrower.open.sum() == bounds.open.sum():
            break
        bounds = narrower
    return bounds
