"""Hashed features for many candidates at once, so that no feature is ever a string."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from murmurhash import hash as murmur32
from numpy.typing import ArrayLike, NDArray

Keys = NDArray[np.uint64]
Indices = NDArray[np.intp]

_ODD = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


def hash_text(text: str) -> int:
    """A 64-bit hash that is the same in every process."""
    data = text.encode("utf-8", "surrogatepass")
    return (murmur32(data, 1) & 0xFFFFFFFF) << 32 | murmur32(data, 2) & 0xFFFFFFFF


# Words recur, and whole texts would only fill the cache.
key_of = lru_cache(maxsize=2**16)(hash_text)


def keys_of(texts: Iterable[str]) -> Keys:
    return np.fromiter(map(key_of, texts), np.uint64)


def mix(left: Keys, right: Keys) -> Keys:
    """The key of an ordered pair of keys."""
    mixed = left + _ODD
    mixed *= _ODD
    mixed ^= mixed >> _HALF
    return mixed + right


@dataclass(slots=True)
class Observed:
    """An observed predicate's groundings, over a table of candidates.

    With no `rows`, each candidate has one key. With them, `keys[n]` belongs to candidate
    `rows[n]`, which ascend, and a candidate has any number. `a & b` is their conjunction. It
    pairs all their groundings, or goes one by one if they share the very same `rows`.
    """

    keys: Keys
    rows: Indices | None = None
    values: NDArray[np.float32] | None = None

    @classmethod
    def of(cls, values: ArrayLike, rows: Indices | None = None) -> "Observed":
        """A predicate with integers, truth values or keys as its values."""
        return cls(np.asarray(values).astype(np.uint64, copy=False), rows)

    def scaled(self, values: ArrayLike) -> "Observed":
        """A real-valued feature."""
        return Observed(self.keys, self.rows, np.full(self.keys.shape, values, np.float32))

    def at(self, candidates: Indices) -> "Observed":
        """The groundings of these candidates, as a new table."""
        if self.rows is None:
            taken, rows = candidates, None
        else:
            first = np.searchsorted(self.rows, candidates)
            taken, rows = expand(first, np.searchsorted(self.rows, candidates, "right") - first)
        return Observed(self.keys[taken], rows, None if self.values is None else self.values[taken])

    def __and__(self, other: "Observed") -> "Observed":
        if self.rows is other.rows:
            left, right, rows = self, other, self.rows
        elif self.rows is None:
            assert other.rows is not None
            left, right, rows = self.at(other.rows), other, other.rows
        else:
            left, right, rows = self, other.at(self.rows), self.rows
            if right.rows is not None:
                left, rows = Observed(self.keys, None, self.values).at(right.rows), rows[right.rows]
        values = left.values if right.values is None else right.values
        if left.values is not None and right.values is not None:
            values = left.values * right.values
        return Observed(mix(left.keys, right.keys), rows, values)


def expand(first: Indices, counts: Indices) -> tuple[Indices, Indices]:
    """All the ranges [first, first + count) in a row, and which range each index is from."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return np.arange(len(owners)) + (first - np.cumsum(counts) + counts)[owners], owners


def feature_keys(named: Mapping[str, Observed]) -> Keys:
    """All the groundings in a row, each hashed with its name to 32 bits."""
    names = np.repeat(keys_of(named), [len(feature.keys) for feature in named.values()])
    keys = mix(np.concatenate([feature.keys for feature in named.values()]), names)
    keys *= _ODD
    keys >>= _HALF
    return keys


@dataclass(frozen=True)
class FeatureRows:
    """The features of each candidate, in compressed rows."""

    keys: NDArray[np.uint32]
    values: NDArray[np.float32]
    bounds: Indices

    @classmethod
    def gather(cls, size: int, named: Mapping[str, Observed]) -> "FeatureRows":
        """Collect features by candidate. Each name has weights of its own."""
        if not size or not named:
            return cls(np.zeros(0, np.uint32), np.zeros(0, np.float32), np.zeros(size + 1, np.intp))
        features = named.values()
        everyone = np.arange(size)
        rows = np.concatenate([everyone if f.rows is None else f.rows for f in features])
        keys = feature_keys(named)
        values = np.ones(len(keys), np.float32)
        first = 0
        for feature in features:
            if feature.values is not None:
                values[first : first + len(feature.keys)] = feature.values
            first += len(feature.keys)
        # Narrow integers get a radix sort.
        order = np.argsort(rows.astype(np.min_scalar_type(size)), kind="stable")
        bounds = np.concatenate([[0], np.cumsum(np.bincount(rows, minlength=size))])
        return cls(keys.astype(np.uint32)[order], values[order], bounds)

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def __getitem__(self, candidates: slice) -> "FeatureRows":
        bounds = self.bounds[candidates.start : candidates.stop + 1]
        entries = slice(bounds[0], bounds[-1])
        return FeatureRows(self.keys[entries], self.values[entries], bounds - bounds[0])
