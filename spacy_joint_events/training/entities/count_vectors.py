"""Word vectors from counts: an SVD of positive PMI (Levy, Goldberg and Dagan 2015)."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from ...entities.word_table import WordTable
from ...errors import import_extra
from ...text.characters import plain_word

_WORD = re.compile(r"[^\W_]+|\S")
# A word of one or two texts would have a vector in training, and its like none in use.
_FEWEST_TEXTS = 3
_CONTEXT_WORDS = 8_000
# Where a neighbour stands. The nearest ones tell a word's class, and the others its subject.
_PLACES = ((-1,), (1,), (-2,), (2,), (-5, -4, -3, 3, 4, 5))
_SMOOTHING, _LEVELS, _POWER_STEPS = 0.75, 15, 3


def count_vectors(texts: Sequence[str], width: int) -> WordTable:
    sparse = import_extra("scipy.sparse", "train", "Counting word vectors")
    plain = cache(lambda word: plain_word(word).lower())
    split = [list(map(plain, _WORD.findall(text))) for text in texts]
    spread = Counter(word for own in split for word in dict.fromkeys(own))
    words = [word for word, count in spread.most_common() if count >= _FEWEST_TEXTS]
    numbers = {word: n for n, word in enumerate(words)}
    stream = np.array([numbers.get(word, -1) for own in split for word in own], np.int32)

    def neighbours(place: int) -> Any:
        others = np.roll(stream, -place)
        kept = (stream >= 0) & (others >= 0) & (others < _CONTEXT_WORDS)
        ones = np.ones(kept.sum(), np.float32)
        return sparse.csr_array((ones, (stream[kept], others[kept])), (len(words), _CONTEXT_WORDS))

    blocks = [_positive_pmi(sum(map(neighbours, own))) / len(own) ** 0.5 for own in _PLACES]
    vectors = _leading_factors(sparse.hstack(blocks).tocsr(), width)
    vectors -= vectors.mean(axis=0)
    scaled = _LEVELS * vectors / np.abs(vectors).max(axis=1, keepdims=True)
    return WordTable.of(words, scaled.round().astype(np.int8))


def _positive_pmi(counts: Any) -> Any:
    """max(0, log p(context | word) / p(context)), where rare contexts count for a little more."""
    counts, contexts = counts.tocoo(), counts.sum(axis=0) ** _SMOOTHING
    expected = counts.sum(axis=1)[counts.row] * contexts[counts.col] / contexts.sum()
    counts.data = np.maximum(np.log(counts.data / expected), 0).astype(np.float32)
    counts.eliminate_zeros()
    return counts


def _leading_factors(matrix: Any, width: int) -> Any:
    """U of a randomised SVD (Halko, Martinsson and Tropp 2011), of rows of length 1."""
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    matrix.data /= np.repeat(lengths, np.diff(matrix.indptr))
    basis = np.random.default_rng(0).standard_normal((matrix.shape[0], width + 24), np.float32)
    for _ in range(_POWER_STEPS):
        basis = np.linalg.qr(matrix @ (matrix.T @ basis))[0]
    _, values, axes = np.linalg.svd(matrix.T @ basis, full_matrices=False)
    return basis @ axes[:width].T * values[:width] ** 0.25
