"""A bidirectional LSTM (Hochreiter and Schmidhuber 1997) over sequences that are not padded."""

from typing import Any

import numpy as np
from thinc.api import Model

from .hashing import Indices, expand
from .layers import Array, Backprop
from .panels import Panels

Sequences = tuple[Array, Indices]
_DIRECTIONS = np.array([[0], [1]])


def bilstm(width: int, inputs: int) -> Model[Sequences, Array]:
    """From (sum of lengths, inputs) and the lengths, to (sum of lengths, 2 * width).

    In each direction, [i, f, o, g] = W x_t + U h_(t-1) + b, c_t = σ(f) c_(t-1) + σ(i) tanh(g),
    and h_t = σ(o) tanh(c_t). Thinc's own LSTM can't be given numpy's BLAS.
    """
    params = dict.fromkeys("WUb")
    return Model(
        "bilstm", _forward, init=_init, dims={"nO": 2 * width, "nI": inputs}, params=params
    )


def _init(model: Model[Sequences, Array], X: Any = None, Y: Any = None) -> None:
    width = model.get_dim("nO") // 2
    for name, rows in (("W", model.get_dim("nI")), ("U", width)):
        weights: Array = np.random.normal(0, rows**-0.5, (2, rows, 4 * width))
        model.set_param(name, weights.astype(np.float32))
    bias: Array = np.zeros((2, 1, 4 * width), np.float32)
    bias[..., width : 2 * width] = 1
    model.set_param("b", bias)


def _by_time(lengths: Indices) -> tuple[Indices, list[int]]:
    """For both directions, the rows step by step, longest sequence first. And each step's size."""
    order = np.argsort(-lengths, kind="stable")
    firsts, lengths = (np.cumsum(lengths) - lengths)[order], lengths[order]
    sizes = np.searchsorted(-lengths, -np.arange(lengths[0]))
    sequence, step = expand(np.zeros_like(sizes), sizes)
    forwards = firsts[sequence] + step
    return np.stack([forwards, forwards + lengths[sequence] - 1 - 2 * step]), sizes.tolist()


def _predict(W: Array, U: Array, b: Array, inputs: Array, rows: Indices, sizes: list[int]) -> Array:
    """It keeps nothing for a gradient, so each step is one product, and stays in the cache."""
    n, width = U.shape[1], W.shape[1]
    # (direction, gate, [x; h; 1], n). With σ(x) = (1 + tanh(x / 2)) / 2, one call serves all gates.
    weights = np.hstack([W, U, b]).reshape(2, -1, 4, n).transpose(0, 2, 1, 3).copy()
    weights[:, :3] /= 2
    panels = Panels(weights)
    output = np.empty((len(inputs), 2, n), weights.dtype)
    # One row alone would go to a kernel that rounds in another way.
    joined = np.zeros((2, 1, max(sizes[0], 2), width + n + 1), weights.dtype)
    joined[..., -1] = 1
    cells, done = np.zeros((2, sizes[0], n), weights.dtype), 0
    for size in sizes:
        now, cells, done = rows[:, done : done + size], cells[:, :size], done + size
        joined[:, 0, :size, :width] = inputs[now]
        gates = panels.times(joined[:, :, : max(size, 2)])[:, :, :size]
        np.tanh(gates, out=gates)
        gates[:, :3] += 1
        i, f, o, g = gates.transpose(1, 0, 2, 3)
        i *= g
        cells *= f
        cells += i
        cells /= 2
        o *= np.tanh(cells, out=g)
        o /= 2
        joined[:, 0, :size, width:-1] = output[now, _DIRECTIONS] = o
    return output.reshape(len(inputs), -1)


def _forward(
    model: Model[Sequences, Array], X: Sequences, is_train: bool
) -> tuple[Array, Backprop]:
    W, U, b = (np.asarray(model.get_param(name)) for name in "WUb")
    rows, sizes = _by_time(X[1])
    if not is_train:
        return _predict(W, U, b, X[0], rows, sizes), lambda gradient: None
    inputs, n = X[0][rows], U.shape[1]
    gates = inputs @ W
    gates += b
    cells, squashed, hidden = np.empty((3, 2, len(X[0]), n), gates.dtype)
    ends = np.cumsum(sizes).tolist()
    # Each step's rows, and those of the same sequences a step earlier.
    steps = [
        (slice(end - size, end), slice(end - size - before, end - before) if before else None)
        for end, size, before in zip(ends, sizes, [0, *sizes], strict=False)
    ]
    # σ(x) = (1 + tanh(x / 2)) / 2, so that one call serves all four gates.
    half = np.repeat(np.array([0.5, 0.5, 0.5, 1], gates.dtype), n)
    shift = 1 - half
    for now, before in steps:
        z = gates[:, now]
        if before:
            z += hidden[:, before] @ U
        z *= half
        np.tanh(z, out=z)
        z *= half
        z += shift
        np.multiply(z[..., :n], z[..., 3 * n :], out=cells[:, now])
        if before:
            cells[:, now] += z[..., n : 2 * n] * cells[:, before]
        np.tanh(cells[:, now], out=squashed[:, now])
        np.multiply(z[..., 2 * n : 3 * n], squashed[:, now], out=hidden[:, now])
    output = np.empty((len(X[0]), 2 * n), gates.dtype)
    output[rows[0], :n], output[rows[1], n:] = hidden

    def backprop(gradient: Array) -> Array:
        d_hidden = np.stack([gradient[rows[0], :n], gradient[rows[1], n:]])
        d_cells, earlier = np.zeros((2, *cells.shape), gates.dtype)
        d_gates, back = np.empty_like(gates), U.transpose(0, 2, 1).copy()
        for now, before in reversed(steps):
            z, dz, dh, dc, s = (a[:, now] for a in (gates, d_gates, d_hidden, d_cells, squashed))
            dc += dh * z[..., 2 * n : 3 * n] * (1 - s * s)
            np.multiply(dc, z[..., 3 * n :], out=dz[..., :n])
            np.multiply(dc, cells[:, before] if before else 0, out=dz[..., n : 2 * n])
            np.multiply(dh, s, out=dz[..., 2 * n : 3 * n])
            np.multiply(dc, z[..., :n], out=dz[..., 3 * n :])
            # σ' = σ (1 - σ), and tanh' = (1 + tanh) (1 - tanh).
            dz *= z + (2 * half - 1)
            dz *= 1 - z
            if before:
                np.multiply(dc, z[..., n : 2 * n], out=d_cells[:, before])
                d_hidden[:, before] += dz @ back
                earlier[:, now] = hidden[:, before]
        model.inc_grad("W", inputs.transpose(0, 2, 1) @ d_gates)
        model.inc_grad("U", earlier.transpose(0, 2, 1) @ d_gates)
        model.inc_grad("b", d_gates.sum(axis=1, keepdims=True))
        d_inputs, total = d_gates @ W.transpose(0, 2, 1), np.empty_like(X[0])
        total[rows[0]] = d_inputs[0]
        total[rows[1]] += d_inputs[1]
        return total

    return output, backprop
