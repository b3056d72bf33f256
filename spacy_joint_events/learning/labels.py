"""Independent yes-or-no decisions, as a structure that MIRA can learn."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .features import FeatureRows
from .mira import Mistake
from .weights import SparseVector, Weights, gradient_of, score_rows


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
