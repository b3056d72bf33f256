"""What the local factors know of words: WordNet, FrameNet, PPDB and word vectors."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .article import Matrix

Table = Mapping[str, Sequence[str]]

# So many letters stand for a word in all its forms.
STEM = 4
WIDTH = 160
# Five bits a number lose nothing that a cosine shows.
_LEVELS = 15


@dataclass(frozen=True)
class Lexicon:
    """Words are lemmas in lower case, with an underscore in "check_in". All may be empty.

    `relatives` are the senses derived from a sense, `definitions` the stems in its gloss, and
    `fields` a word's lexicographer files.
    """

    senses: Table = field(default_factory=dict)
    hypernyms: Table = field(default_factory=dict)
    relatives: Table = field(default_factory=dict)
    antonyms: Table = field(default_factory=dict)
    definitions: Table = field(default_factory=dict)
    fields: Table = field(default_factory=dict)
    frames: Table = field(default_factory=dict)
    related_frames: Table = field(default_factory=dict)
    paraphrases: Table = field(default_factory=dict)

    def is_verb(self, word: str) -> bool:
        return any(sense[0] == "v" for sense in self.senses.get(word, ()))

    def is_deverbal(self, word: str) -> bool:
        """Whether one of its commonest senses is derived from a verb, as "election" is."""
        senses = self.senses.get(word, ())[:2]
        return any(other[0] == "v" for sense in senses for other in self.relatives.get(sense, ()))


def follow(table: Table, sets: Sequence[set[str]]) -> list[set[str]]:
    """For each set, all that its members lead to."""
    return [set().union(*filter(None, map(table.get, keys))) for keys in sets]


def unit(vectors: NDArray[np.generic]) -> Matrix:
    rows = np.asarray(vectors, np.float32)
    return rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-9)


@dataclass(frozen=True, eq=False)
class WordVectors:
    """The words are in lower case, the most frequent first. There may be none."""

    words: Sequence[str] = ()
    table: NDArray[np.int8] = field(default_factory=lambda: np.zeros((0, WIDTH), np.int8))

    @classmethod
    def compress(cls, words: Sequence[str], embeddings: Matrix) -> "WordVectors":
        """Keep the principal components, where frequent words weigh most, in a few bits."""
        weights = 1 / (np.arange(len(words), dtype=np.float32) + 1_000)
        centred = embeddings - np.average(embeddings, axis=0, weights=weights)
        _, axes = np.linalg.eigh((centred.T * weights) @ centred)
        reduced = centred @ axes[:, ::-1][:, :WIDTH]
        scaled = _LEVELS * reduced / np.abs(reduced).max(axis=1, keepdims=True)
        return cls(words, scaled.round().astype(np.int8))

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    def look_up(self, words: Sequence[str], lemmas: Sequence[str]) -> tuple[Matrix, Matrix]:
        """Each token's direction and rarity. With its lemma added, tense and number count less."""
        vectors = np.zeros((len(words), WIDTH), np.float32)
        ranks = np.full(len(words), len(self.words))
        for forms in (lemmas, words):
            rows = np.array([self._rows.get(form, -1) for form in forms], int)
            vectors[rows >= 0] += unit(self.table[rows[rows >= 0]])
            ranks = np.where(rows >= 0, rows, ranks)
        for token in np.flatnonzero(ranks == len(self.words)).tolist():
            vectors[token] = _arbitrary(lemmas[token])
        return unit(vectors), (np.log(ranks + 2) / np.log(len(self.words) + 2)).astype(np.float32)


def _arbitrary(word: str) -> NDArray[np.int8]:
    """A direction that makes an unknown word like itself, and like no other."""
    return np.frombuffer(hashlib.shake_128(word.encode(errors="replace")).digest(WIDTH), np.int8)
