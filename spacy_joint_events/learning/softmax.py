"""A small classifier with probabilities: multinomial logistic regression over named features."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Softmax:
    weights: Mapping[str, Sequence[float]]
    classes: int

    @classmethod
    def fit(
        cls, features: Sequence[Sequence[str]], labels: Sequence[int], classes: int, l2: float = 3.0
    ) -> "Softmax":
        """Minimise the log loss plus l2 / 2 times the squared weights."""
        names = {name: n for n, name in enumerate(sorted({f for own in features for f in own}))}
        inputs = np.zeros((len(features), len(names)))
        for row, own in zip(inputs, features, strict=True):
            row[[names[name] for name in own]] = 1
        targets = np.eye(classes)[list(labels)]
        # The Hessian never exceeds this bound (Böhning 1992), so each step goes downhill.
        step = np.linalg.inv(inputs.T @ inputs / 2 + l2 * np.eye(len(names)))
        weights = np.zeros((len(names), classes))
        for _ in range(200):
            weights -= step @ (inputs.T @ (_softmax(inputs @ weights) - targets) + l2 * weights)
        return cls(dict(zip(names, weights.round(4).tolist(), strict=True)), classes)

    def probabilities(self, features: Sequence[str]) -> NDArray[np.float64]:
        known = [self.weights[name] for name in features if name in self.weights]
        return _softmax(np.sum([[0.0] * self.classes, *known], axis=0))


def _softmax(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)
