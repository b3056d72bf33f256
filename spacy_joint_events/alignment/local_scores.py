"""Equation 1: the local score of each link, s = w . f."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .article import Matrix
from .local_factors import LOCAL_FACTORS
from .sides import Side
from .string_edits import EditModel

# Context tells one "said" from another, but can't make "said" and "died" the same. So
# each feature has a weight of its own, and one more for its product with each of these.
GATES = ("bias", "same lemma", "alike")


@dataclass(frozen=True)
class LocalFeatures:
    """`values[feature, source item, target item]`, with the gates first."""

    names: Sequence[str]
    values: Matrix

    @classmethod
    def between(cls, a: Side, b: Side, edits: EditModel) -> "LocalFeatures":
        found = dict(feature for factor in LOCAL_FACTORS for feature in factor(a, b, edits))
        evidence = ("same lemma", "synonym", "derivation", "shared words", "same participants")
        alike = np.maximum.reduce([found["head vectors"] ** 2, *map(found.__getitem__, evidence)])
        features = {"bias": np.ones_like(alike), "same lemma": found["same lemma"], "alike": alike}
        features |= found
        # Where an item has a better partner, this one is the less likely.
        for name in ("alike", "sentence words", "participant vectors"):
            values = features[name] * (1 if name == "alike" else alike)
            by_row, by_column = values.max(1, keepdims=True) - values, values.max(0) - values
            features[f"one has better {name}"] = np.maximum(by_row, by_column)
            features[f"both have better {name}"] = np.minimum(by_row, by_column)
        return cls(list(features), np.stack(list(features.values()), dtype=np.float32))

    def scores(self, weights: Matrix) -> Matrix:
        """`weights[gate, feature]`"""
        by_gate = np.tensordot(weights.astype(np.float32), self.values, axes=1)
        return (by_gate * self.values[: len(GATES)]).sum(axis=0)

    def total(self, links: np.ndarray) -> Matrix:
        """The summed features of some links, in the shape of the weights."""
        chosen = self.values[:, links]
        return chosen[: len(GATES)] @ chosen.T

    def contributions(self, weights: Matrix, row: int, column: int) -> dict[str, float]:
        values = self.values[:, row, column]
        terms = values[: len(GATES)] @ weights * values
        return dict(zip(self.names, terms.tolist(), strict=True))
