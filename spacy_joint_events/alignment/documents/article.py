"""A parsed text as plain arrays."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ...text.characters import plain_marks
from ...text.offsets import Offsets, TokenIndex
from ...text.parses import Parse

Matrix = NDArray[np.float32]
Value = TypeVar("Value")

# So many tokens say what a text is about.
LEAD = 60
LONGEST_HEADLINE = 200
_QUOTATION = re.compile(r'“[^“”\n]{25,}|(?<![^\s(])"(?=\S)[^"\n]{25,}')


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
        text = plain_marks(self.text)
        return [text[start:end].lower() for start, end in self.parse.tokens]

    @cached_property
    def headline(self) -> range:
        """The tokens of a first line that has its words in capitals, as many headlines do."""
        line = self.text.partition("\n")[0]
        words = [word for word in line.split() if len(word) > 3]
        is_one = len(line) < len(self.text.rstrip()) and len(line) < LONGEST_HEADLINE
        if is_one and 4 * sum(not word.islower() for word in words) > 3 * len(words):
            return self._index.overlapping(0, len(line))
        return range(0)

    @cached_property
    def quoted(self) -> list[bool]:
        """Whether each token is between quotation marks. A paragraph's end closes them."""
        inside = bytearray(len(self.text))
        for found in _QUOTATION.finditer(self.text):
            inside[found.start() : found.end()] = b"\1" * len(found[0])
        return [bool(inside[start]) for start, _ in self.parse.tokens]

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

        if mention not in self.observed:
            self.observed[mention] = min(self.tokens_of(mention), key=rank)
        return self.observed[mention]

    @cached_property
    def observed(self) -> dict[Hashable, Any]:
        return {}

    @cached_property
    def is_content(self) -> Callable[[int], bool]:
        tags = self.parse.tags
        return [tag.startswith(("N", "V", "J", "CD", "AFX")) for tag in tags].__getitem__

    def hyphenated(self, token: int) -> range:
        """The tokens of the word that it is in, as "re", "-" and "confirmed"."""
        tokens, words = self.parse.tokens, self.words

        def joins(hyphen: int) -> bool:
            if not 0 < hyphen < len(words) - 1 or words[hyphen] != "-":
                return False
            (_, before), (start, end), (after, _) = tokens[hyphen - 1 : hyphen + 2]
            return (before, after) == (start, end) and self.text[start] != "–"

        first = last = token
        while joins(first - 1):
            first -= 2
        while joins(last + 1):
            last += 2
        return range(first, last + 1)

    def dependents(self, token: int, *labels: str) -> list[int]:
        return [child for child in self.children[token] if self.parse.labels[child] in labels]


def per_token(observe: Callable[[Article, int], Value]) -> Callable[[Article, int], Value]:
    """Keeps the answers with the article. They must not be changed."""

    @wraps(observe)
    def kept(article: Article, token: int) -> Value:
        if (key := (observe, token)) not in article.observed:
            article.observed[key] = observe(article, token)
        return article.observed[key]

    return kept
