"""Running spaCy's stack of maxout convolutions with half the multiplications."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .hashing import Indices, expand
from .layers import Array
from .panels import Panels, even_parts, has_small_kernels

# Winograd's F(4, 3), as in Lavin and Gray (2016): four outputs of a window of three from six
# products, y = A ((G w) * (B x)). The points are 0, 1, -1, 2, -2 and infinity.
_TILE = 4
_POINTS = np.array([0.0, 1, -1, 2, -2])
_A = np.column_stack([np.vander(_POINTS, _TILE, True).T, np.eye(_TILE)[-1]])
_G = np.vstack([np.vander(_POINTS, 3, True), np.eye(3)[-1]])
_B = np.linalg.inv(np.vstack([np.vander(_POINTS, 6, True), np.eye(6)[-1]])).T
# Scaled so that B has small whole numbers, which round nothing.
_SCALES = np.array([4.0, 6, 6, 24, 24, 1])[:, None]
_A, _B, _G = _A.astype(np.float32), (_B * _SCALES).round().astype(np.float32), _G / _SCALES
# With panels, their products stay in the processor's cache. Without, BLAS copies the weights for
# each product, so fewer and larger ones are quicker.
_TILES_ON_PANELS, _TILES_AT_ONCE = 96, 512


class MaxoutWindow(NamedTuple):
    """x_i += gain * norm(max_p (W_p [x_(i-1); x_i; x_(i+1)] + b_p)) + shift.

    `weights` is G W, (6, width, pieces * width), and `bias` is (pieces * width).
    """

    weights: Panels
    bias: Array
    gain: Array
    shift: Array

    @classmethod
    def of(cls, W: Array, b: Array, gain: Array, shift: Array) -> "MaxoutWindow":
        """From Thinc's shapes: W is (width, pieces, 3 * width), and b is (width, pieces)."""
        taps = W.transpose(2, 1, 0).reshape(3, -1)
        weights = (_G @ taps).astype(np.float32).reshape(6, len(W), -1)
        return cls(Panels(weights), b.T.ravel(), gain, shift)

    def outputs(self, spread: Array) -> Array:
        """From B x, (6, tiles, width), to what is added to x, (4, tiles, width)."""
        width, products = spread.shape[2], self.weights.times(spread)
        # All four outputs have the product at the point 1 just once.
        products[1] += self.bias
        pieces = (_A @ products.reshape(len(spread), -1)).reshape(
            -1, len(self.bias) // width, width
        )
        best = np.maximum(pieces[:, 0], pieces[:, -1])
        for piece in range(1, pieces.shape[1] - 1):
            np.maximum(best, pieces[:, piece], out=best)
        best -= np.einsum("ij->i", best)[:, None] / width
        best *= ((np.einsum("ij,ij->i", best, best) / width + 1e-8) ** -0.5)[:, None]
        best *= self.gain
        best += self.shift
        return best.reshape(_TILE, -1, width)


def convolve(layers: Sequence[MaxoutWindow], vectors: Array, lengths: Indices) -> Array:
    """From (sum of lengths, width) to the same. Each sequence stands between zeros, as in spaCy.

    It also has tiles of its own, so that not even its rounding depends on the others.
    """
    width, margin = vectors.shape[1], len(layers) - 1
    counts = np.maximum(-(-(lengths + 2 * margin) // _TILE), 2)
    firsts, tiles = np.cumsum(counts) - counts, counts.sum()
    tile, phase = np.divmod(expand(_TILE * firsts + margin, lengths)[0], _TILE)
    # A tile's four rows, between the last of the tile before and the first of the tile after.
    rows = np.zeros((_TILE + 2, tiles, width), np.float32)
    rows[phase + 1, tile] = vectors
    parts = list(even_parts(tiles, _TILES_ON_PANELS if has_small_kernels() else _TILES_AT_ONCE))
    for layer in layers:
        rows[0, 1:], rows[-1, :-1] = rows[-2, :-1], rows[1, 1:]
        rows[0, firsts] = rows[-1, firsts - 1] = 0
        spread = (_B @ rows.reshape(len(rows), -1)).reshape(rows.shape)
        for part in parts:
            rows[1:-1, part] += layer.outputs(spread[:, part])
    return rows[phase + 1, tile]
