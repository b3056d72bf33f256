"""Comparing every item of one side with every item of the other."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from ...learning.hashing import Indices
from ..documents.article import Matrix
from .sides import Sets, Side, flattened, once

# A node's label, and the labels of its children in their order.
Twig = tuple[str, Sequence[str]]
Features = Iterator[tuple[str, Matrix]]
AnySets = Sequence[set[str]]

# The cosine that unrelated words stay under.
_CHANCE = 0.25


def dot(left: Mapping[str, float], right: Mapping[str, float]) -> float:
    return sum(value * right.get(word, 0) for word, value in left.items())


def shared(left: AnySets, right: AnySets) -> Matrix:
    """The size of each intersection."""
    if not (any(left) and any(right)):
        return np.zeros((len(left), len(right)), np.float32)
    ones, others = ((own if isinstance(own, Sets) else Sets(own)).postings for own in (left, right))
    found = others[0].searchsorted(ones[0]) % len(others[0])
    (common,) = (others[0][found] == ones[0]).nonzero()

    def incidence(size: int, postings: tuple[Any, ...], kept: Indices) -> Matrix:
        words, rows, places = postings
        # The last column takes the words that the other side lacks.
        columns = np.full(len(words), len(kept))
        columns[kept] = np.arange(len(kept))
        matrix = np.zeros((size, len(kept) + 1), np.float32)
        matrix[rows, columns[places]] = 1
        return matrix[:, :-1]

    return incidence(len(left), ones, common) @ incidence(len(right), others, found[common]).T


def overlap(left: AnySets, right: AnySets) -> Matrix:
    return np.minimum(shared(left, right), 1)


def either_way(left: AnySets, from_left: AnySets, right: AnySets, from_right: AnySets) -> Matrix:
    """Whether a relation leads from one item to the other."""
    return np.maximum(overlap(from_left, right), overlap(left, from_right))


def _sizes(left: AnySets, right: AnySets) -> Matrix:
    return np.outer(*(np.fromiter(map(len, own), np.float32) for own in (left, right)))


def cosine(left: AnySets, right: AnySets) -> Matrix:
    return shared(left, right) / np.sqrt(_sizes(left, right).clip(1), dtype=np.float32)


def clash(left: AnySets, right: AnySets) -> Matrix:
    """Both have a value, and no value in common."""
    return np.minimum(_sizes(left, right), 1) - overlap(left, right)


def tree_edit_distances(left: Sequence[Twig], right: Sequence[Twig]) -> Matrix:
    """For trees of one level that is the edit of the root, plus the edits of the children."""
    roots = overlap([{root} for root, _ in left], [{root} for root, _ in right])
    children = cdist([c for _, c in left], [c for _, c in right], scorer=Levenshtein.distance)
    return np.asarray(1 - roots + children, np.float32)


def both_and_one_way(name: str, left: Matrix, right: Matrix) -> Features:
    """The lesser and the greater of two values, so that it is no matter which text comes first."""
    yield f"both {name}", np.minimum(left, right)
    yield f"one {name}", np.maximum(left, right)


def both_and_one(name: str, left: ArrayLike, right: ArrayLike) -> Features:
    """The same for a value that each item has by itself."""
    return both_and_one_way(
        name, np.asarray(left, np.float32)[:, None], np.asarray(right, np.float32)
    )


def by_vectors(a: Side, b: Side, place: str) -> Matrix:
    return a.vectors_of(place) @ b.vectors_of(place).T


def by_lemmas(a: Side, b: Side, place: str) -> Matrix:
    return cosine(a.lemmas_of(place), b.lemmas_of(place))


def likeness(left: Matrix, right: Matrix) -> Matrix:
    """From 0 for unrelated directions to 1 for the same."""
    return np.clip((left @ right.T - _CHANCE) / (1 - _CHANCE), 0, 1)


def coverage(a: Side, b: Side, place: str) -> tuple[Matrix, Matrix]:
    """For two items, how well the words of each are matched among those of the other."""
    left, right = _bags(a, place), _bags(b, place)
    alike = likeness(left.vectors, right.vectors)
    of_right = left.best_matches(alike) @ right.shares.T
    if a is b:
        return of_right.T, of_right
    return left.shares @ right.best_matches(np.ascontiguousarray(alike.T)).T, of_right


class _Bags(NamedTuple):
    """The vectors of the content words, and each word's share of each item, by its rarity.

    `steps` has the first word of each item, then the second, and so on, with the items in the
    order of their `ranks`, which puts those with most words first.
    """

    vectors: Matrix
    shares: Matrix
    steps: list[Indices]
    ranks: Indices

    def best_matches(self, alike: Matrix) -> Matrix:
        best = np.zeros((len(self.shares), alike.shape[1]), np.float32)
        for words in self.steps:
            own = best[: len(words)]
            np.maximum(own, alike.take(words, axis=0), out=own)
        return best[self.ranks]


@once
def _bags(side: Side, place: str) -> _Bags:
    article, (rows, tokens) = side.article, flattened(side.content_of(place))
    words, columns = np.unique(np.take(article.first_use, tokens).astype(int), return_inverse=True)
    shares = np.zeros((len(side), len(words)), np.float32)
    shares[rows, columns] = article.rarity[words[columns]] ** 2
    order = np.argsort(-np.count_nonzero(shares, axis=1), kind="stable")
    rows, columns = shares[order].nonzero()
    depths = np.arange(len(rows)) - rows.searchsorted(rows)
    steps = np.split(columns[np.argsort(depths, kind="stable")], np.bincount(depths).cumsum()[:-1])
    shares /= np.maximum(shares.sum(axis=1, keepdims=True), 1e-9)
    return _Bags(article.vectors[words], shares, steps, np.argsort(order))
