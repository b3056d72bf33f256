"""Logistic regression on dense features, by Newton's method."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .simplex_qp import Array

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
