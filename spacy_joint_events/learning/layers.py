"""The few layers that Thinc lacks. Each returns its output and a callback for the gradient."""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import Linear, Model, NumpyOps, glorot_uniform_init

from .hashing import Indices, Keys

# Thinc's array types and numpy's don't agree.
Array = Any
Backprop = Callable[[Any], Any]

# OpenBLAS leaves a product of no more multiplications to kernels that add in another order.
SMALL_PRODUCT = 10**6


class SteadyOps(NumpyOps):
    """numpy's BLAS, kept to one kernel, so that a row is rounded alike in any batch."""

    def __init__(self) -> None:
        super().__init__(use_blis=False)

    def gemm(
        self, x: Array, y: Array, out: Array = None, trans1: bool = False, trans2: bool = False
    ) -> Array:
        x, y = x.T if trans1 else x, y.T if trans2 else y
        if trans1 or not y.size:  # A gradient, which sums over the batch anyway.
            return np.matmul(x, y, out=out)
        if y.shape[1] == 1:
            return np.einsum("ij,jk->ik", x, y, out=out)
        least = max(SMALL_PRODUCT // y.size + 1, 2)
        if len(x) >= least:
            return np.matmul(x, y, out=out)
        padded = np.zeros((least, x.shape[1]), x.dtype)
        padded[: len(x)] = x
        return np.positive((padded @ y)[: len(x)], out=out)


OPS: Any = SteadyOps()


def take(vectors: Array, rows: Indices) -> tuple[Array, Backprop]:
    """y_n = x_rows[n], from (any, width) to (rows, width)."""

    def backprop(gradient: Array) -> Array:
        total = np.zeros(vectors.shape, np.float32)
        OPS.scatter_add(total, rows.astype(np.int32), np.ascontiguousarray(gradient))
        return total

    return vectors[rows], backprop


def relu(vectors: Array) -> tuple[Array, Backprop]:
    """y = max(x, 0), in place."""
    np.maximum(vectors, 0, out=vectors)
    return vectors, lambda gradient: gradient * (vectors > 0)


def pool(vectors: Array, counts: Indices) -> tuple[Array, Backprop]:
    """y_n = the maximum of the nth run of vectors, from (sum of counts, width) to (runs, width).

    Thinc's reduce_max refuses an empty run, which gives zeros here.
    """
    filled = counts > 0
    lengths = counts[filled].astype(np.int32)
    pooled = np.zeros((len(counts), vectors.shape[1]), np.float32)
    pooled[filled], which = OPS.reduce_max(vectors, lengths)
    return pooled, lambda gradient: OPS.backprop_reduce_max(gradient[filled], which, lengths)


def embed_keys(width: int, min_count: int, dropout: float = 0.0) -> Model[Keys, Array]:
    """y_n = sum_c E[keys_nc], from (rows, columns) to (rows, width).

    Only keys that occur `min_count` times in the sample it is initialised with get one, so a
    new word adds nothing, just as one that `dropout` hides (Iyyer et al. 2015).
    """
    return Model(
        "embed_keys",
        _embed,
        init=_collect_keys,
        dims={"nO": width},
        params={"E": None},
        attrs={"keys": np.zeros(1, np.uint64), "min_count": min_count, "dropout": dropout},
    )


def _collect_keys(model: Model[Keys, Array], X: Any = None, Y: Any = None) -> None:
    keys, counts = np.unique(X, return_counts=True)
    # Row zero is for the keys that have none, and stays at zero.
    keys = np.union1d(keys[counts >= model.attrs["min_count"]], np.zeros(1, np.uint64))
    table: Array = np.random.normal(0, 0.1, (len(keys), model.get_dim("nO"))).astype(np.float32)
    table[0] = 0
    model.attrs["keys"] = keys
    model.set_param("E", table)


def _embed(model: Model[Keys, Array], keys: Keys, is_train: bool) -> tuple[Array, Backprop]:
    known, table = model.attrs["keys"], model.get_param("E")
    if not len(keys):  # Thinc's gather_add needs a row.
        return table[:0].copy(), lambda gradient: None
    rows = _rows_of(known, keys)
    if is_train and model.attrs["dropout"]:
        rows *= np.random.random(rows.shape) >= model.attrs["dropout"]

    def backprop(gradient: Array) -> None:
        total: Array = np.zeros(table.shape, np.float32)
        for column in rows.T.copy():
            OPS.scatter_add(total, column, np.ascontiguousarray(gradient))
        total[0] = 0
        model.inc_grad("E", total)

    return OPS.gather_add(table, rows.view(np.uint32)), backprop


def _rows_of(known: Keys, keys: Keys) -> Array:
    """Each key's place among the ascending `known`, or zero."""
    rows, present = np.zeros(keys.shape, np.int32), keys != 0
    wanted = keys[present]
    # A search for ascending keys stays in the processor's cache.
    order = np.argsort(wanted)
    places = np.empty(len(wanted), np.int32)
    places[order] = np.minimum(np.searchsorted(known, wanted[order]), len(known) - 1)
    rows[present] = places * (known[places] == wanted)
    return rows


def linear(outputs: int, inputs: int) -> Model[Array, Array]:
    """y = W x + b, on numpy's BLAS."""
    layer: Model[Array, Array] = Linear(outputs, inputs, init_W=glorot_uniform_init)
    layer.ops = OPS
    return layer


def drop(vectors: Array, rate: float) -> tuple[Array, Backprop]:
    """Dropout (Srivastava et al. 2014). Random bytes cost a tenth of Thinc's random floats."""
    if not rate:
        return vectors, lambda gradient: gradient
    draws = np.frombuffer(np.random.bytes(vectors.size), np.uint8).reshape(vectors.shape)
    mask = (draws >= round(256 * rate)).astype(np.float32)
    mask /= 1 - rate
    return vectors * mask, lambda gradient: gradient * mask


def sigmoid(logits: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(0.5 * logits)
