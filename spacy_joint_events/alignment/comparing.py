"""The ways in which local factors compare two sides."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from .article import Article, Matrix
from .sides import Side
from .similarities import cosine

Features = Iterator[tuple[str, Matrix]]
Tokens = Sequence[Sequence[int]]

# The cosine that unrelated words stay under.
_CHANCE = 0.25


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
