"""Averaged 1-best MIRA (Crammer and Singer 2003)."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from .hashing import FeatureRows
from .weights import RESERVED, SparseVector, Weights, gradient_of, score_rows


@dataclass(frozen=True)
class Mistake:
    """`direction` is the gold structure's features less those of the decoded one.

    The weights move by at most `max_step` times it, which keeps a noisy label from ruling.
    """

    loss: float
    direction: SparseVector
    max_step: float = np.inf


class Instance(Protocol):
    """All that a learner sees of a task: features, decoding and loss in one step."""

    def mistake(self, weights: Weights) -> Mistake | None:
        """Decode with these weights. None if that gives the gold structure."""


class Mira:
    """Moves the weights just enough for gold to beat the decoded structure by its loss.

    The reserved weights are penalties, and stay at zero or above.
    """

    def __init__(self, weights: Weights) -> None:
        self.weights = weights.copy()
        self.steps = 0
        # The sum of all changes, each times the number of steps that came before it.
        self.delayed_changes: NDArray[np.float64] = np.zeros(len(weights))

    def learn(self, instance: Instance) -> float:
        """Take one step, and return the loss before it."""
        mistake = instance.mistake(self.weights)
        if mistake:
            self._correct(mistake)
        self.steps += 1
        return mistake.loss if mistake else 0.0

    def _correct(self, mistake: Mistake) -> None:
        indices, values = mistake.direction.indices, mistake.direction.values
        current = self.weights[indices]
        norm = float(values @ values)
        shortfall = mistake.loss - float(values @ current)
        if norm > 0 and shortfall > 0:
            moved = current + min(mistake.max_step, shortfall / norm) * values
            moved[(indices < RESERVED) & (moved < 0)] = 0
            self.weights[indices] = moved
            self.delayed_changes[indices] += self.steps * (moved - current)

    def averaged(self) -> Weights:
        """The mean of the weights after each step."""
        average = (self.weights - self.delayed_changes / max(self.steps, 1)).astype(np.float32)
        # Rounding can leave a penalty a hair below zero.
        np.maximum(average[:RESERVED], 0, out=average[:RESERVED])
        return average


@dataclass(frozen=True)
class LabelInstance:
    """`gold[candidate, label]`, decoded with a margin under the loss FP + alpha * FN."""

    rows: FeatureRows
    gold: NDArray[np.bool_]
    alpha: float
    max_step: float

    def mistake(self, weights: Weights) -> Mistake | None:
        scores = score_rows(weights, self.rows, self.gold.shape[1])
        decoded = scores + np.where(self.gold, -self.alpha, 1.0) > 0
        difference = self.gold.astype(np.float64) - decoded
        if not difference.any():
            return None
        loss = (difference < 0).sum() + self.alpha * (difference > 0).sum()
        direction = SparseVector.total([gradient_of(self.rows, difference, len(weights))])
        return Mistake(float(loss), direction, self.max_step)
