"""A parsed text as plain arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..text.offsets import Offsets, TokenIndex
from ..text.parses import Parse

Matrix = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Article:
    """`lemmas` are in lower case, and `names` has each token's named-entity label or "".

    A token's vector has length 1, and its rarity runs from near 0 for "the" to 1.
    """

    text: str
    parse: Parse
    lemmas: Sequence[str]
    names: Sequence[str]
    vectors: Matrix
    rarity: Matrix

    @cached_property
    def words(self) -> list[str]:
        return [self.text[start:end].lower() for start, end in self.parse.tokens]

    @cached_property
    def first_use(self) -> list[int]:
        """For each token, the first with the same word."""
        first: dict[str, int] = {}
        return [first.setdefault(word, token) for token, word in enumerate(self.words)]

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.lemmas]
        for token, head in enumerate(self.parse.heads):
            if head != token and self.parse.labels[token] != "punct":
                children[head].append(token)
        return children

    @cached_property
    def sentence_of(self) -> list[int]:
        return [number for number, run in enumerate(self.parse.sentences) for _ in run]

    @cached_property
    def _index(self) -> TokenIndex:
        return TokenIndex(self.parse.tokens)

    @cached_property
    def _depths(self) -> list[int]:
        return self.parse.depths()

    def tokens_of(self, mention: Offsets) -> range:
        """Never empty: a mention of nothing but whitespace gets the token before it."""
        covered = self._index.overlapping(*mention)
        return covered or range(max(covered.start - 1, 0), max(covered.start, 1))

    def head_of(self, mention: Offsets) -> int:
        """Its highest content word, and of equals the last."""

        def rank(token: int) -> tuple[bool, int, int]:
            return not self.is_content(token), self._depths[token], -token

        return min(self.tokens_of(mention), key=rank)

    def is_content(self, token: int) -> bool:
        return self.parse.tags[token].startswith(("N", "V", "J", "CD", "AFX"))

    def dependents(self, token: int, *labels: str) -> list[int]:
        return [child for child in self.children[token] if self.parse.labels[child] in labels]
