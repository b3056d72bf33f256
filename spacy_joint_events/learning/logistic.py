"""Logistic regression on dense features, by Newton's method."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .svm import Array

_ROWS_AT_ONCE = 10_000


def logistic(scores: ArrayLike) -> Array:
    return (1 + np.tanh(np.asarray(scores) / 2)) / 2


def fit_logistic(inputs: NDArray[np.float32], labels: NDArray[np.bool_], l2: float) -> Array:
    """Minimise the summed log loss plus l2 / 2 times the squared weights."""
    weights = np.zeros(inputs.shape[1])
    for _ in range(50):
        gradient, hessian = l2 * weights, l2 * np.eye(len(weights))
        for start in range(0, len(inputs), _ROWS_AT_ONCE):
            rows = inputs[start : start + _ROWS_AT_ONCE]
            guesses = logistic(rows @ weights.astype(np.float32))
            gradient += (guesses - labels[start : start + _ROWS_AT_ONCE]) @ rows
            scaled = rows * np.sqrt(guesses * (1 - guesses))[:, None]
            hessian += scaled.T @ scaled
        step = np.linalg.solve(hessian, gradient)
        weights -= step
        if np.abs(step).max() < 1e-3:
            break
    return weights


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
