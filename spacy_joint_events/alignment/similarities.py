"""Comparing every item of one side with every item of the other."""

from collections.abc import Mapping, Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from .article import Matrix
from .sides import Sets

# A node's label, and the labels of its children in their order.
Twig = tuple[str, Sequence[str]]


def dot(left: Mapping[str, float], right: Mapping[str, float]) -> float:
    return sum(value * right.get(word, 0) for word, value in left.items())


def shared(left: Sets, right: Sets) -> Matrix:
    """The size of each intersection."""
    common = {word: n for n, word in enumerate(set().union(*left) & set().union(*right))}

    def incidence(sets: Sets) -> Matrix:
        matrix = np.zeros((len(sets), len(common)), np.float32)
        ones = [
            n * len(common) + common[w] for n, own in enumerate(sets) for w in own if w in common
        ]
        matrix.flat[ones] = 1
        return matrix

    return incidence(left) @ incidence(right).T


def overlap(left: Sets, right: Sets) -> Matrix:
    return np.minimum(shared(left, right), 1)


def either_way(left: Sets, from_left: Sets, right: Sets, from_right: Sets) -> Matrix:
    """Whether a relation leads from one item to the other."""
    return np.maximum(overlap(from_left, right), overlap(left, from_right))


def _sizes(left: Sets, right: Sets) -> Matrix:
    return np.outer([*map(len, left)], [*map(len, right)]).astype(np.float32)


def cosine(left: Sets, right: Sets) -> Matrix:
    return shared(left, right) / np.sqrt(_sizes(left, right).clip(1), dtype=np.float32)


def clash(left: Sets, right: Sets) -> Matrix:
    """Both have a value, and no value in common."""
    return np.minimum(_sizes(left, right), 1) - overlap(left, right)


def tree_edit_distances(left: Sequence[Twig], right: Sequence[Twig]) -> Matrix:
    """For trees of one level that is the edit of the root, plus the edits of the children."""
    roots = overlap([{root} for root, _ in left], [{root} for root, _ in right])
    children = cdist([c for _, c in left], [c for _, c in right], scorer=Levenshtein.distance)
    return np.asarray(1 - roots + children, np.float32)
