"""A parsed text as plain arrays."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...text.offsets import Offsets, TokenIndex
from ...text.parses import Parse

Matrix = NDArray[np.float32]

# So many tokens say what a text is about.
LEAD = 60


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
    def gist(self) -> dict[str, float]:
        """The lemmas of content words as a vector of length 1, with rare ones counting most."""
        return self._gist(None)

    @cached_property
    def lead_gist(self) -> dict[str, float]:
        return self._gist(LEAD)

    @cached_property
    def proper_nouns(self) -> set[str]:
        return self._tagged("NNP")

    @cached_property
    def numerals(self) -> set[str]:
        return self._tagged("CD")

    def _tagged(self, tag: str) -> set[str]:
        return {word for word, own in zip(self.words, self.parse.tags, strict=True) if own == tag}

    def _gist(self, end: int | None) -> dict[str, float]:
        weights: Counter[str] = Counter()
        for token in filter(self.is_content, range(len(self.lemmas))[:end]):
            weights[self.lemmas[token]] += self.rarity[token] ** 2
        total = sum(weights.values())
        return {lemma: (weight / total) ** 0.5 for lemma, weight in weights.items()}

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
