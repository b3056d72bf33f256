"""The hashed weights as a Thinc model."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from thinc.api import Model, NumpyOps

from .features import FeatureRows
from .weights import RESERVED, Scores, Weights, gradient_of, score_rows

# Candidates' features, and how many labels to score them for.
Inputs = tuple[FeatureRows, int]


def build_hashed_linear(size: int = 2**22) -> Model[Inputs, Scores]:
    """A linear model over hashed features, with `size` weights in the parameter W."""
    if size <= 2 * RESERVED:
        raise ValueError(f"The model needs more than {2 * RESERVED} weights, not {size}.")
    return Model(
        "hashed_linear",
        _forward,
        init=_init,
        dims={"size": size},
        params={"W": None},
        ops=NumpyOps(),
    )


def weights_of(model: Model[Inputs, Scores]) -> Weights:
    return cast(Weights, model.get_param("W"))


def _init(model: Model[Inputs, Scores], X: Any = None, Y: Any = None) -> None:
    model.set_param("W", cast(Any, np.zeros(model.get_dim("size"), np.float32)))


def _forward(
    model: Model[Inputs, Scores], inputs: Inputs, is_train: bool
) -> tuple[Scores, Callable[[Scores], Inputs]]:
    rows, labels = inputs
    weights = weights_of(model)

    def backprop(d_scores: Scores) -> Inputs:
        sparse = gradient_of(rows, d_scores, len(weights))
        dense = np.bincount(sparse.indices, sparse.values, len(weights))
        model.inc_grad("W", cast(Any, dense.astype(np.float32)))
        return inputs

    return score_rows(weights, rows, labels), backprop
