"""Equation 1: the local score of each link, s = w . f."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import chain

import numpy as np

from ..documents.article import Matrix
from .context_factors import CONTEXT_FACTORS
from .sides import Side
from .similarities import Features
from .story_factors import STORY_FACTORS
from .string_edits import EditModel
from .word_factors import WORD_FACTORS, learned_edits

# Context tells one "said" from another, but can't make "said" and "died" the same. So
# each feature has a weight of its own, and one more for its product with each of these.
GATES = ("bias", "same lemma", "alike")
_EVIDENCE = (
    "close head vectors",
    "same lemma",
    "synonym",
    "derivation",
    "shared words",
    "same participants",
)
_CONTESTED = ("sentence words", "participant vectors")


@dataclass(frozen=True)
class LocalFeatures:
    """`values[feature, source item, target item]`, with the gates first."""

    names: Sequence[str]
    values: Matrix

    @classmethod
    def between(cls, a: Side, b: Side, edits: EditModel) -> "LocalFeatures":
        names: list[str] = []

        def layers() -> Iterator[Matrix]:
            for name, layer in _features(a, b, edits):
                names.append(name)
                yield layer

        # One at a time, or a long pair would hold its features twice.
        return cls(names, np.fromiter(layers(), np.dtype((np.float32, (len(a), len(b))))))

    def scores(self, weights: Matrix) -> Matrix:
        """`weights[gate, feature]`"""
        by_gate = np.tensordot(weights.astype(np.float32), self.values, axes=1)
        return (by_gate * self.values[: len(GATES)]).sum(axis=0)

    def total(self, links: np.ndarray) -> Matrix:
        """The summed features of some links, in the shape of the weights."""
        chosen = self.values[:, links]
        return chosen[: len(GATES)] @ chosen.T

    def gated(self, links: np.ndarray) -> Matrix:
        """A row for each of some links, with a column for each weight."""
        chosen = self.values[:, links].T
        return np.hstack([chosen * chosen[:, [gate]] for gate in range(len(GATES))])

    def contributions(self, weights: Matrix, links: np.ndarray) -> Matrix:
        """What each feature adds to each of some links."""
        chosen = self.values[:, links].T
        return chosen[:, : len(GATES)] @ weights * chosen


def _features(a: Side, b: Side, edits: EditModel) -> Features:
    words = dict(chain(learned_edits(a, b, edits), *(factor(a, b) for factor in WORD_FACTORS)))
    alike = reduce(np.maximum, (words[name] for name in _EVIDENCE))
    yield from zip(GATES, (np.ones_like(alike), words.pop("same lemma"), alike), strict=True)
    yield from ((name, words.pop(name)) for name in list(words))
    contested = {"alike": alike}
    for factor in (*CONTEXT_FACTORS, *STORY_FACTORS):
        for name, values in factor(a, b):
            yield name, values
            if name in _CONTESTED:
                contested[name] = values * alike
    # Where an item has a better partner, this one is the less likely.
    for name, values in contested.items():
        by_row, by_column = values.max(1, keepdims=True) - values, values.max(0) - values
        yield f"one has better {name}", np.maximum(by_row, by_column)
        yield f"both have better {name}", np.minimum(by_row, by_column)
