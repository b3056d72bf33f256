"""Comparing every item of one side with every item of the other."""

from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from ..documents.article import Article, Matrix
from .sides import Sets, Side

# A node's label, and the labels of its children in their order.
Twig = tuple[str, Sequence[str]]
Features = Iterator[tuple[str, Matrix]]
Tokens = Sequence[Sequence[int]]

# The cosine that unrelated words stay under.
_CHANCE = 0.25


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


def both_and_one_way(name: str, left: Matrix, right: Matrix) -> Features:
    """The lesser and the greater of two values, so that it is no matter which text comes first."""
    yield f"both {name}", np.minimum(left, right)
    yield f"one {name}", np.maximum(left, right)


def both_and_one(name: str, left: ArrayLike, right: ArrayLike) -> Features:
    """The same for a value that each item has by itself."""
    return both_and_one_way(
        name, np.asarray(left, np.float32)[:, None], np.asarray(right, np.float32)
    )


def by_vectors(a: Side, b: Side, tokens: Callable[[Side], Tokens]) -> Matrix:
    return a.vectors_of(tokens(a)) @ b.vectors_of(tokens(b)).T


def by_lemmas(a: Side, b: Side, tokens: Callable[[Side], Tokens]) -> Matrix:
    return cosine(a.lemmas_of(tokens(a)), b.lemmas_of(tokens(b)))


def likeness(left: Matrix, right: Matrix) -> Matrix:
    """From 0 for unrelated directions to 1 for the same."""
    return np.clip((left @ right.T - _CHANCE) / (1 - _CHANCE), 0, 1)


def coverage(a: Article, left: Tokens, b: Article, right: Tokens) -> tuple[Matrix, Matrix]:
    """For two items, how well the words of each are matched among those of the other."""
    (a_vectors, a_shares), (b_vectors, b_shares) = _bags(a, left), _bags(b, right)
    alike = likeness(a_vectors, b_vectors)

    def best_matches(shares: Matrix, alike: Matrix) -> Matrix:
        return np.array([alike[own > 0].max(axis=0, initial=0) for own in shares])

    return a_shares @ best_matches(b_shares, alike.T).T, best_matches(a_shares, alike) @ b_shares.T


def _bags(article: Article, tokens: Tokens) -> tuple[Matrix, Matrix]:
    """The vectors of the content words, and each word's share of each item, by its rarity."""
    bags = [[article.first_use[t] for t in own if article.is_content(t)] for own in tokens]
    words = np.unique([token for bag in bags for token in bag]).astype(int)
    shares = np.zeros((len(bags), len(words)), np.float32)
    for row, bag in zip(shares, bags, strict=True):
        row[np.searchsorted(words, bag)] = article.rarity[bag] ** 2
    return article.vectors[words], shares / np.maximum(shares.sum(axis=1, keepdims=True), 1e-9)
