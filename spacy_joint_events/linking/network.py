"""A classifier with one hidden layer, and its training by AdamW."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..alignment.article import Matrix
from ..learning.logistic import logistic
from ..learning.simplex_qp import Array

_WIDTH, _EPOCHS, _BATCH = 64, 3, 256
_RATE, _DECAY = 3e-3, 1.0
# Added to each input's deviation, so that a rare one isn't blown up.
_LEAST_SPREAD = 0.1


@dataclass(frozen=True, eq=False)
class Network:
    """p = logistic(relu(x hidden + hidden_bias) output + output_bias)"""

    hidden: Matrix
    hidden_bias: Matrix
    output: Matrix
    output_bias: Matrix

    def __call__(self, inputs: Matrix) -> Array:
        return logistic(self._activations(inputs) @ self.output + self.output_bias)

    def _activations(self, inputs: Matrix) -> Matrix:
        return np.maximum(inputs @ self.hidden + self.hidden_bias, 0)

    def gradients(self, inputs: Matrix, labels: NDArray[np.bool_]) -> list[Any]:
        """Of the mean log loss, in the order of the fields."""
        errors = (self(inputs) - labels) / len(labels)
        activations = self._activations(inputs)
        within = errors[:, None] * self.output * (activations > 0)
        return [inputs.T @ within, within.sum(axis=0), errors @ activations, errors.sum()]

    @classmethod
    def fit(cls, inputs: Matrix, labels: NDArray[np.bool_], seed: int = 0) -> "Network":
        rng = np.random.default_rng(seed)
        mean, spread = inputs.mean(axis=0), inputs.std(axis=0) + _LEAST_SPREAD

        def drawn(*shape: int) -> Matrix:
            return rng.standard_normal(shape, np.float32) / shape[0] ** 0.5

        zeros = np.zeros(_WIDTH, np.float32)
        net = cls(drawn(len(mean), _WIDTH), zeros, drawn(_WIDTH), np.full(1, -2, np.float32))
        moments = [(each, np.zeros_like(each), np.zeros_like(each)) for each in vars(net).values()]
        order = np.concatenate([rng.permutation(len(inputs)) for _ in range(_EPOCHS)])
        batches = np.array_split(order, len(order) // _BATCH + 1)
        for step, batch in enumerate(batches, 1):
            rate = _RATE * (1 - (step - 1) / len(batches))
            gradients = net.gradients((inputs[batch] - mean) / spread, labels[batch])
            for (weights, first, second), gradient in zip(moments, gradients, strict=True):
                first += 0.1 * (gradient - first)
                second += 0.01 * (gradient**2 - second)
                size = np.sqrt(second / (1 - 0.99**step)) + 1e-8
                weights -= rate * first / (1 - 0.9**step) / size
            for weights in (net.hidden, net.output):
                weights *= 1 - rate * _DECAY
        hidden = net.hidden / spread[:, None]
        return cls(hidden, net.hidden_bias - mean @ hidden, net.output, net.output_bias)

    def to_record(self) -> dict[str, bytes]:
        return {name: each.astype("<f4").tobytes() for name, each in vars(self).items()}

    @classmethod
    def from_record(cls, record: Mapping[str, bytes]) -> "Network":
        arrays = {name: np.frombuffer(data, "<f4") for name, data in record.items()}
        return cls(**arrays | {"hidden": arrays["hidden"].reshape(-1, len(arrays["output"]))})
