"""One flat array of weights. A feature's weights for its labels lie side by side."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray
from thinc.api import Model, NumpyOps

from .hashing import FeatureRows, Indices, Observed, expand, feature_keys
from .layers import OPS

Weights = NDArray[np.float32]
Scores = NDArray[np.float64]

# The first weights are never hashed to: a task can give them a meaning and a sign.
RESERVED = 256


@dataclass(frozen=True)
class SparseVector:
    indices: Indices
    values: NDArray[np.float64]

    @classmethod
    def total(cls, vectors: Sequence["SparseVector"]) -> "SparseVector":
        """The sum, with each index once."""
        indices, places = np.unique(
            np.concatenate([vector.indices for vector in vectors]), return_inverse=True
        )
        values = np.concatenate([vector.values for vector in vectors])
        return cls(indices, np.bincount(places, values, len(indices)).astype(np.float64))


def score_rows(weights: Weights, rows: FeatureRows, labels: int) -> Scores:
    """Each candidate's score for each label."""
    scores = np.zeros((len(rows), labels))
    if labels and len(rows.keys):
        slots = _slots(rows.keys, len(weights), labels)
        products = _side_by_side(weights, labels)(slots) * rows.values[:, None]
        filled = rows.bounds[1:] > rows.bounds[:-1]
        scores[filled] = np.add.reduceat(products, rows.bounds[:-1][filled])
    return scores


def score_observed(
    weights: Weights, size: int, named: Mapping[str, Observed], labels: int
) -> Scores:
    """As `score_rows` of `FeatureRows.gather(size, named)`, without sorting by candidate."""
    scores = np.zeros((size, labels), weights.dtype)
    if scores.size and named:
        slots, first = _slots(feature_keys(named), len(weights), labels), 0
        look_up = _side_by_side(weights, labels)
        for feature in named.values():
            products = look_up(slots[first : first + len(feature.keys)])
            first += len(products)
            if feature.values is not None:
                products *= feature.values[:, None]
            if feature.rows is None:
                scores += products
            elif len(products):
                counts = np.bincount(feature.rows, minlength=size).astype(np.int32)
                scores += OPS.reduce_sum(products, counts)
    return scores.astype(np.float64)


def _side_by_side(weights: Weights, labels: int) -> Callable[[Indices], Any]:
    """A function from slots to their weights, (slots, labels)."""
    # A feature's weights as one item, which numpy copies twice as fast as a row.
    step = weights.itemsize
    items: Any = np.ndarray(len(weights) - labels + 1, f"V{step * labels}", weights, 0, step)
    return lambda slots: items[slots].view(weights.dtype).reshape(-1, labels)


def gradient_of(rows: FeatureRows, coefficients: Scores, size: int) -> SparseVector:
    """The gradient of sum(coefficients * score_rows(weights)) for `size` weights."""
    candidates, labels = np.nonzero(coefficients)
    first = rows.bounds[candidates]
    entries, owners = expand(first, rows.bounds[candidates + 1] - first)
    slots = _slots(rows.keys[entries], size, coefficients.shape[1]) + labels[owners]
    return SparseVector(slots, rows.values[entries] * coefficients[candidates, labels][owners])


def _slots(keys: NDArray[np.unsignedinteger], size: int, labels: int) -> Indices:
    slots = keys.astype(np.int64)
    slots *= size - RESERVED - labels
    slots >>= 32
    slots += RESERVED
    return slots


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
