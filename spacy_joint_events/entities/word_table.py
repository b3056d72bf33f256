"""Word vectors that were learned elsewhere, and that training leaves as they are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..learning.hashing import Keys, hash_text
from ..learning.layers import Array


@dataclass(frozen=True, eq=False)
class WordTable:
    """`keys` are those of words in lower case, ascending. Only a vector's direction counts."""

    keys: Keys
    vectors: NDArray[np.int8]

    @classmethod
    def of(cls, words: Sequence[str], vectors: NDArray[np.int8]) -> "WordTable":
        keys, rows = np.unique(np.fromiter(map(hash_text, words), np.uint64), return_index=True)
        return cls(keys, vectors[rows])

    @property
    def width(self) -> int:
        return self.vectors.shape[1]

    def look_up(self, choices: Keys) -> Array:
        """For each row, the vector of its first key that has one, or zeros. The variance is 1."""
        places = np.minimum(np.searchsorted(self.keys, choices), len(self.keys) - 1)
        known = self.keys[places] == choices
        found = self.vectors[places[np.arange(len(places)), known.argmax(axis=1)]].astype(
            np.float32
        )
        squares = np.maximum(np.einsum("ij,ij->i", found, found), 1)
        found *= (known.any(axis=1) * np.sqrt(self.width / squares))[:, None]
        return found

    def to_record(self) -> dict[str, bytes]:
        return {"keys": self.keys.astype("<u8").tobytes(), "vectors": self.vectors.tobytes()}

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "WordTable":
        keys = np.frombuffer(record["keys"], "<u8").astype(np.uint64)
        return cls(keys, np.frombuffer(record["vectors"], np.int8).reshape(len(keys), -1))
