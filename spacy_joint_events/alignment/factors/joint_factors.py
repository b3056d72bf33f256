"""Section 4: the joint factors. Their weights are stored in the order that they have here."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from ...learning.svm import Array
from .counting import Rule
from .link_sets import EachLink, Layout, Listed, Neighbours, RowsAndColumns

JointFactor = Callable[[Layout, Layout], Iterator[Rule]]

# Each factor by its name in a config, with the number of its weights.
JOINT_FACTORS: dict[str, tuple[JointFactor, int]] = {}

_PREDICATES, _ARGUMENTS = 0, 1
_EPSILON = 0.1


def joint_factor(weights: int) -> Callable[[JointFactor], JointFactor]:
    def register(factor: JointFactor) -> JointFactor:
        JOINT_FACTORS[factor.__name__] = factor, weights
        return factor

    return register


@joint_factor(weights=12)
def fertility(source: Layout, target: Layout) -> Iterator[Rule]:
    """(4) fert1 = [sum_j z_ij >= 1] and (5) fert2 = [sum_j z_ij >= 2], and the same for columns"""
    features = np.vstack([_kind_and_length(source, target), _kind_and_length(target, source)])
    yield Rule(RowsAndColumns(), at_least=(1, 2), features=features)


@joint_factor(weights=5)
def predicates_share_arguments(source: Layout, target: Layout) -> Iterator[Rule]:
    """(6) psa = z_ij (1 - max z_kl), over k in args(i) and l in args(j)"""
    yield _linked_alone(source, target, _PREDICATES)


@joint_factor(weights=5)
def arguments_share_predicates(source: Layout, target: Layout) -> Iterator[Rule]:
    """(7) asp = z_ij (1 - max z_kl), over k in preds(i) and l in preds(j)"""
    yield _linked_alone(source, target, _ARGUMENTS)


@joint_factor(weights=1)
def temporal(source: Layout, target: Layout) -> Iterator[Rule]:
    """(8) temp = z_ay z_bx if a R b and x R y, with (9) f = log(1 - p(R1) p(R2) + epsilon)

    A layout turns relations to face one way, which covers the case R1 = R2^-1.
    """
    for relation in sorted(source.orders.keys() & target.orders.keys()):
        left, right = source.orders[relation], target.orders[relation]
        (a, b), (x, y) = left[:, :2].T.astype(np.intp), right[:, :2].T.astype(np.intp)
        no_conflict = np.log(1 - np.outer(left[:, 2], right[:, 2]) + _EPSILON)
        yield Rule(Listed((a, y), (b, x)), at_least=(2,), features=no_conflict.reshape(-1, 1))


def _linked_alone(source: Layout, target: Layout, kind: int) -> Rule:
    """The features are an intercept, and the number of neighbouring links that there could be."""
    neighbours = Neighbours(source, target, kind)
    sizes = _bucketed(neighbours.sizes(), 0, 2, 6)
    features = np.column_stack([np.ones(len(sizes)), sizes])
    return Rule(EachLink(source, target, kind), features=features, unless=neighbours)


def _kind_and_length(own: Layout, other: Layout) -> Array:
    """An intercept, each item's kind, and how many items it could be linked to."""
    kinds = (np.arange(len(own)) >= own.predicates).astype(int)
    lengths = np.where(kinds, len(other) - other.predicates, other.predicates)
    return np.column_stack([np.ones(len(own)), np.eye(2)[kinds], _bucketed(lengths, 4, 10)])


def _bucketed(values: NDArray, *limits: int) -> Array:
    return np.eye(len(limits) + 1).take(np.searchsorted(limits, values), axis=0)
