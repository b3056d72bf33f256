"""A learned edit model: how likely one spelling of a name is to be another's."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import Levenshtein

from ..documents.article import Matrix

_ALPHABET = "abcdefghijklmnopqrstuvwxyz0123456789.-"
_OTHER, _GAP = len(_ALPHABET), len(_ALPHABET) + 1
_LONGEST = 12


@dataclass(frozen=True)
class EditModel:
    """`log_odds[a, b]` is for editing a into b, against the two being unrelated."""

    log_odds: Matrix

    @classmethod
    def fit(cls, variants: Iterable[tuple[str, str]]) -> "EditModel":
        """Count the edits on the shortest path between spellings of one thing."""
        counts = np.full((_GAP + 1, _GAP + 1), 0.1) + 2 * np.eye(_GAP + 1)
        for one, other in variants:
            for edit in Levenshtein.opcodes(one, other):
                old = _codes(one[edit.src_start : edit.src_end])
                new = _codes(other[edit.dest_start : edit.dest_end])
                old = [_GAP] * len(new) if edit.tag == "insert" else old
                new = [_GAP] * len(old) if edit.tag == "delete" else new
                np.add.at(counts, (old, new), 1)
        joint = (counts + counts.T) / (2 * counts.sum())
        # A gap stands for no character, so it has no chance to be compared with.
        chance = np.append(joint.sum(axis=0)[:_GAP], 1)
        return cls(np.log(joint / np.outer(chance, chance)).astype(np.float32))

    def similarity(self, left: Sequence[str], right: Sequence[str]) -> Matrix:
        """From 0 to 1: the log odds of the best edit sequence for each character, squashed."""
        # Each word once, and the longest first, so that a step can leave out those that are done.
        ones, others = sorted({*left}, key=lambda w: (-len(w), w)), sorted({*right})
        (a, a_lengths), (b, b_lengths) = _padded(ones), _padded(others)
        b = b[:, : b_lengths.max(initial=0)]
        inserted = np.zeros((b.shape[1] + 1, 1, len(b)), np.float32)
        inserted[1:, 0] = np.cumsum(self.log_odds[_GAP, b].T, axis=0)
        # The table holds each score less that of inserting so far, so an insertion adds nothing.
        replacing = self.log_odds[:, b].transpose(2, 0, 1) - np.diff(inserted, axis=0)
        row = np.zeros((len(inserted), len(a), len(b)), np.float32)
        for i in range(a_lengths.max(initial=0)):
            characters = a[a_lengths > i, i]
            own = row[:, : len(characters)]
            replaced = own[:-1] + replacing.take(characters, axis=1)
            own += self.log_odds[characters, _GAP, None]
            np.maximum(own[1:], replaced, out=own[1:])
            for j in range(b.shape[1]):
                np.maximum(own[j + 1], own[j], out=own[j + 1])
        columns = np.arange(len(b))
        best = row[b_lengths, :, columns].T + inserted[b_lengths, 0, columns]
        each = best / np.maximum(np.maximum.outer(a_lengths, b_lengths), 1)
        places = ({word: n for n, word in enumerate(words)} for words in (ones, others))
        at = ([own[w] for w in words] for own, words in zip(places, (left, right), strict=True))
        return np.clip((each + 1) / 4, 0, 1).astype(np.float32)[np.ix_(*at)]


def _codes(word: str) -> list[int]:
    return [_OTHER if (code := _ALPHABET.find(character)) < 0 else code for character in word]


def _padded(words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    rows = [(_codes(word) + [_OTHER] * _LONGEST)[:_LONGEST] for word in words]
    lengths = [min(len(word), _LONGEST) for word in words]
    return np.array(rows, int).reshape(-1, _LONGEST), np.array(lengths, int)
