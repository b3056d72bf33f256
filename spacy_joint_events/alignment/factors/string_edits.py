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
        (a, a_lengths), (b, b_lengths) = _padded(left), _padded(right)
        inserts = self.log_odds[_GAP, b].T[:, None, :]
        row = np.zeros((_LONGEST + 1, len(left), len(right)), np.float32)
        row[1:] = np.cumsum(inserts, axis=0)
        best = np.zeros((len(left), len(right)), np.float32)
        for i in range(a_lengths.max(initial=0)):
            costs = self.log_odds[a[:, i]]
            above, row = row, row + costs[None, :, _GAP, None]
            for j in range(b_lengths.max(initial=0)):
                replaced = above[j] + costs[:, b[:, j]]
                row[j + 1] = np.maximum(np.maximum(row[j + 1], replaced), row[j] + inserts[j])
            done = a_lengths == i + 1
            best[done] = row[b_lengths, :, np.arange(len(right))].T[done]
        each = best / np.maximum(np.maximum.outer(a_lengths, b_lengths), 1)
        return np.clip((each + 1) / 4, 0, 1).astype(np.float32)


def _codes(word: str) -> list[int]:
    return [_OTHER if (code := _ALPHABET.find(character)) < 0 else code for character in word]


def _padded(words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    rows = [(_codes(word) + [_OTHER] * _LONGEST)[:_LONGEST] for word in words]
    lengths = [min(len(word), _LONGEST) for word in words]
    return np.array(rows, int).reshape(-1, _LONGEST), np.array(lengths, int)
