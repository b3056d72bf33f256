"""Binary classifiers on dense features: logistic regression, and the same over a hidden layer."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from thinc.api import Adam

from .svm import Array

Matrix = NDArray[np.float32]

_ROWS_AT_ONCE = 10_000
_WIDTH, _EPOCHS, _BATCH = 64, 3, 256
_RATE, _DECAY = 3e-3, 1.0
# Added to each input's deviation, so that a rare one isn't blown up.
_LEAST_SPREAD = 0.1


def logistic(scores: ArrayLike) -> Array:
    return (1 + np.tanh(np.asarray(scores) / 2)) / 2


def fit_logistic(inputs: Matrix, labels: NDArray[np.bool_], l2: float) -> Array:
    """Minimise the summed log loss plus l2 / 2 times the squared weights, by Newton's method."""
    # scikit-learn would be a large dependency for this one loop.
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
        if np.abs(step).max(initial=0) < 1e-3:
            break
    return weights


@dataclass(frozen=True, eq=False)
class Mlp:
    """p = logistic(relu(x hidden + hidden_bias) output + output_bias)

    x is (rows, inputs), `hidden` (inputs, width) and `output` (width,).
    """

    hidden: Matrix
    hidden_bias: Matrix
    output: Matrix
    output_bias: Matrix

    def __call__(self, inputs: Matrix) -> Array:
        return logistic(self.log_odds(inputs))

    def log_odds(self, inputs: Matrix) -> Matrix:
        return self._activations(inputs) @ self.output + self.output_bias

    def _activations(self, inputs: Matrix) -> Matrix:
        activations = inputs @ self.hidden
        activations += self.hidden_bias
        return np.maximum(activations, 0, out=activations)

    def gradients(self, inputs: Matrix, labels: NDArray[np.bool_]) -> list[Any]:
        """Of the mean log loss, in the order of the fields."""
        errors = (self(inputs) - labels) / len(labels)
        activations = self._activations(inputs)
        within = errors[:, None] * self.output * (activations > 0)
        return [inputs.T @ within, within.sum(axis=0), errors @ activations, errors.sum()]

    @classmethod
    def fit(
        cls,
        inputs: Matrix,
        labels: NDArray[np.bool_],
        seed: int = 0,
        *,
        epochs: int = _EPOCHS,
        dropout: float = 0,
    ) -> "Mlp":
        """`dropout` is the share of the inputs that each step sees as their mean."""
        rng = np.random.default_rng(seed)
        mean, spread = inputs.mean(axis=0), inputs.std(axis=0) + _LEAST_SPREAD

        def drawn(*shape: int) -> Matrix:
            return rng.standard_normal(shape, np.float32) / shape[0] ** 0.5

        zeros = np.zeros(_WIDTH, np.float32)
        net = cls(drawn(len(mean), _WIDTH), zeros, drawn(_WIDTH), np.full(1, -2, np.float32))
        of_weights, of_biases = (
            Adam(L2=decay, beta2=0.99, grad_clip=0.0, use_averages=False) for decay in (_DECAY, 0.0)
        )
        order = np.concatenate([rng.permutation(len(inputs)) for _ in range(epochs)])
        batches = np.array_split(order, len(order) // _BATCH + 1)
        for step, batch in enumerate(batches):
            of_weights.learn_rate = of_biases.learn_rate = _RATE * (1 - step / len(batches))
            rows = (inputs[batch] - mean) / spread
            if dropout:
                rows *= (rng.random(rows.shape, np.float32) >= dropout) / np.float32(1 - dropout)
            gradients = net.gradients(rows, labels[batch])
            for (name, weights), gradient in zip(vars(net).items(), gradients, strict=True):
                adam = of_biases if name.endswith("bias") else of_weights
                adam((0, name), weights, np.array(gradient, np.float32, ndmin=1))
        hidden = net.hidden / spread[:, None]
        return cls(hidden, net.hidden_bias - mean @ hidden, net.output, net.output_bias)

    def to_record(self) -> dict[str, bytes]:
        return {name: each.astype("<f4").tobytes() for name, each in vars(self).items()}

    @classmethod
    def from_record(cls, record: Mapping[str, bytes]) -> "Mlp":
        arrays = {name: np.frombuffer(data, "<f4") for name, data in record.items()}
        return cls(**arrays | {"hidden": arrays["hidden"].reshape(-1, len(arrays["output"]))})
