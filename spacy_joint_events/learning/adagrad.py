"""Logistic regression over hashed features, by AdaGrad (Duchi, Hazan and Singer 2011)."""

import numpy as np

from .hashing import FeatureRows
from .weights import Scores, SparseVector, Weights, gradient_of

# A smaller error moves no weight, which leaves most of them at zero.
_NEGLIGIBLE = 0.05


class Adagrad:
    """Each weight's steps shrink with the gradients that it has had, which start at `prior`."""

    def __init__(self, size: int, learn_rate: float, prior: float) -> None:
        self.weights: Weights = np.zeros(size, np.float32)
        self._squares = np.full(size, prior, np.float32)
        self._learn_rate = learn_rate

    def step(self, rows: FeatureRows, errors: Scores) -> None:
        """`errors[candidate, label]` is the truth less its probability, or zero if unknown."""
        errors = np.where(np.abs(errors) > _NEGLIGIBLE, errors, 0)
        gradient = SparseVector.total([gradient_of(rows, errors, len(self.weights))])
        slots, values = gradient.indices, gradient.values
        squares = self._squares[slots] + values**2
        self._squares[slots] = squares
        self.weights[slots] += self._learn_rate * values / np.sqrt(squares)
