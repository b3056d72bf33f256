"""Weights laid out for many products with few rows.

OpenBLAS copies both factors of a large product into an order of its own, each time anew. With
AVX-512 it multiplies small ones where they lie, which is faster if the weights are narrow enough
for the first cache, and start on one of its lines. Other kernels are slower on panels, and get
the weights whole.
"""

import sys
from collections.abc import Iterator
from functools import cache

import numpy as np
from threadpoolctl import threadpool_info

from .layers import SMALL_PRODUCT, Array

_COLUMNS, _CACHE_LINE = 64, 64
_AVX_512 = ("SkylakeX", "Cooperlake", "SapphireRapids")


class Panels:
    """A stack of matrices, (..., inputs, outputs), each cut into panels of columns."""

    def __init__(self, weights: Array) -> None:
        inputs, self._outputs = weights.shape[-2:]
        self._columns, self._most_rows = self._outputs, sys.maxsize
        if has_small_kernels() and not self._outputs % _COLUMNS:
            self._columns, self._most_rows = _COLUMNS, max(SMALL_PRODUCT // (inputs * _COLUMNS), 4)
        self._panels = _aligned(self._cut(weights))

    def times(self, rows: Array) -> Array:
        """rows @ weights, where the weights have the larger stack."""
        shape = *self._panels.shape[:-3], rows.shape[-2], self._outputs
        product = np.empty(shape, self._panels.dtype)
        cut = self._cut(product)
        for part in even_parts(rows.shape[-2], self._most_rows):
            np.matmul(rows[..., None, part, :], self._panels, out=cut[..., part, :])
        return product

    def _cut(self, matrices: Array) -> Array:
        count = self._outputs // self._columns
        return matrices.reshape(*matrices.shape[:-1], count, self._columns).swapaxes(-2, -3)


def even_parts(count: int, most: int) -> Iterator[slice]:
    """Even, since a last row alone would go to a kernel that rounds in another way."""
    parts = -(-count // most)
    return (slice(count * n // parts, count * (n + 1) // parts) for n in range(parts))


@cache
def has_small_kernels() -> bool:
    return any(pool.get("architecture") in _AVX_512 for pool in threadpool_info())


def _aligned(array: Array) -> Array:
    room = np.empty(array.nbytes + _CACHE_LINE, np.uint8)
    copy = room[-room.ctypes.data % _CACHE_LINE :][: array.nbytes].view(array.dtype)
    copy[:] = array.ravel()
    return copy.reshape(array.shape)
