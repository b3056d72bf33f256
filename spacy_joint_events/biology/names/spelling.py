"""A name apart from its case, spaces, hyphens and alphabet: "TNF-α" and "tnf alpha" are one key."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ...text.characters import plain_word

# A name can start or end wherever the case or the kind of character changes: "shMYC", "MAPKs".
PIECE = re.compile(r"[A-Z]{2,}|[A-Z]?[a-z]+|[A-Z]|[0-9]+|[+⁺]|[^\W_]")
_NUMBER = re.compile(r"(?=[0-9])(?<![0-9])")
_BASE = 0x9E3779B97F4A7C15
_INVERSE = pow(_BASE, -1, 2**64)


@lru_cache(maxsize=2**16)
def spelled(piece: str) -> str:
    """A mark before each number keeps "miR-1-2" apart from "miR-12"."""
    return _NUMBER.sub("#", plain_word(piece))


def spelling(name: str) -> str:
    """The key, with its case."""
    return "".join(map(spelled, PIECE.findall(name)))


def name_key(name: str) -> str:
    return spelling(name).lower()


class Hasher:
    """Hashes any run of pieces in constant time (Karp and Rabin 1987), modulo 2**64."""

    def __init__(self, pieces: Sequence[str]) -> None:
        codes = np.frombuffer("".join(pieces).encode("utf-32-le"), "<u4").astype(np.uint64)
        self.bounds = np.cumsum([0, *map(len, pieces)])
        sums = np.cumsum(codes * _powers(_BASE, len(codes))[1:])
        self._sums = np.append(np.uint64(0), sums)[self.bounds]
        self._scales = _powers(_INVERSE, len(codes))[self.bounds]

    def runs(self, first: NDArray[np.intp], stop: NDArray[np.intp]) -> NDArray[np.uint64]:
        return (self._sums[stop] - self._sums[first]) * self._scales[first]


def hashes(keys: Sequence[str]) -> NDArray[np.uint64]:
    each = np.arange(len(keys))
    return Hasher(keys).runs(each, each + 1)


def hash_of(key: str) -> np.uint64:
    """As `hashes`, and quicker for one key."""
    total = 0
    for character in reversed(key):
        total = (total + ord(character)) * _BASE % 2**64
    return np.uint64(total)


def _powers(base: int, highest: int) -> NDArray[np.uint64]:
    factors = np.full(highest + 1, base, np.uint64)
    factors[0] = 1
    return np.cumprod(factors)
