"""Weights laid out for many products with few rows.

OpenBLAS copies both factors of a large product into an order of its own, each time anew. With
AVX-512 it multiplies small ones where they lie, which is faster if the weights are narrow enough
for the first cache, and start on one of its lines.
"""

from collections.abc import Iterator

import numpy as np

from .layers import SMALL_PRODUCT, Array

_COLUMNS, _CACHE_LINE = 64, 64


class Panels:
    """A stack of matrices, (..., inputs, outputs), each cut into panels of columns."""

    def __init__(self, weights: Array) -> None:
        inputs, self._outputs = weights.shape[-2:]
        self._columns = self._outputs if self._outputs % _COLUMNS else _COLUMNS
        self._panels = _aligned(self._cut(weights))
        self._most_rows = max(SMALL_PRODUCT // (inputs * self._columns), 4)

    def times(self, rows: Array) -> Array:
        """rows @ weights, where the weights have the larger stack."""
        shape = *self._panels.shape[:-3], rows.shape[-2], self._outputs
        product = np.empty(shape, self._panels.dtype)
        cut = self._cut(product)
        for part in even_parts(rows.shape[-2], self._most_rows):
            np.matmul(rows[..., None, part, :], self._panels, out=cut[..., part, :])
        return product

    def _cut(self, matrices: Array) -> Array:
        return matrices.reshape(*matrices.shape[:-1], -1, self._columns).swapaxes(-2, -3)


def even_parts(count: int, most: int) -> Iterator[slice]:
    """Even, since a last row alone would go to a kernel that rounds in another way."""
    parts = -(-count // most)
    return (slice(count * n // parts, count * (n + 1) // parts) for n in range(parts))


def _aligned(array: Array) -> Array:
    room = np.empty(array.nbytes + _CACHE_LINE, np.uint8)
    copy = room[-room.ctypes.data % _CACHE_LINE :][: array.nbytes].view(array.dtype)
    copy[:] = array.ravel()
    return copy.reshape(array.shape)
