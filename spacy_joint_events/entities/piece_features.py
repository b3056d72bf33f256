"""What is observed of a text's pieces, as hashed keys. A key of zero stands for none."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..learning.hashing import Indices, Keys, key_of
from ..text.characters import plain_word
from ..text.offsets import Offsets, TokenIndex
from ..text.short_forms import find_short_forms
from .pieces import cut_pieces, cut_segments

# A start, an end, and a label that says what kind of name some word list takes it for.
Match = tuple[int, int, str]

SPELLING_KEYS, _SHAPE_KEYS, _MATCH_KEYS, _DEFINITION_KEYS = 18, 3, 6, 6
_GRAMS, _GRAM = 8, 4
_RUN = re.compile(r"(.)\1{5,}")
_DEPTH = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}
_GAPS = np.array([key_of(f"gaps {n}") for n in range(4)], np.uint64)


@dataclass(frozen=True)
class PieceFeatures:
    """A row for each piece.

    `spelling` starts with the keys of the whole word and of the piece, in lower case. `brackets`
    is 1 where one opens and -1 where one closes. The last two hold the matches that start here.
    """

    spelling: Keys
    context: Keys
    brackets: NDArray[np.int8]
    match_widths: NDArray[np.int16]
    match_keys: Keys

    def __len__(self) -> int:
        return len(self.spelling)

    def cut(self, run: range) -> "PieceFeatures":
        return PieceFeatures(*(rows[run.start : run.stop] for rows in vars(self).values()))

    @classmethod
    def joined(cls, parts: Sequence["PieceFeatures"]) -> "PieceFeatures":
        return cls(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)))


@dataclass(frozen=True)
class ObservedText:
    """`words` are the pieces in plain spelling. `short_forms` pairs each with its long form."""

    pieces: Sequence[Offsets]
    words: Sequence[str]
    segments: Sequence[range]
    short_forms: Sequence[tuple[range, range]]
    features: PieceFeatures


def observe(text: str, matches: Iterable[Match] = (), breaks: Iterable[int] = ()) -> ObservedText:
    pieces = cut_pieces(text)
    words, index = [plain_word(text[start:end]) for start, end in pieces], TokenIndex(pieces)
    gaps = [text[end:start] for (_, end), (start, _) in pairwise(pieces)]
    spaced = np.array([True, *map(bool, gaps), True][: len(pieces) + 1], np.intp)
    segments = cut_segments(text, pieces, breaks)

    new_line = np.zeros(len(pieces), np.uint64)
    new_line[[i for i, gap in enumerate(gaps, 1) if "\n" in gap]] = key_of("new line")
    new_line[[segment.start for segment in segments]] = 0

    short_forms = [
        (index.overlapping(*short), index.overlapping(*long))
        for short, long in find_short_forms(text)
    ]
    labels: dict[range, list[str]] = defaultdict(list)
    for start, end, label in sorted(set(matches)):
        run = index.overlapping(start, end)
        if run and (pieces[run.start][0], pieces[run[-1]][1]) == (start, end):
            labels[run].append(label)
    defined = _mark_short_forms(words, short_forms, labels)
    within, widths, keys = _mark_matches(len(words), labels)

    own = _word_keys(words, spaced)
    around = _GAPS[2 * spaced[:-1] + spaced[1:]]
    context = np.column_stack([own[:, SPELLING_KEYS:], around, new_line, within, defined])
    brackets = np.array([_DEPTH.get(word, 0) for word in words], np.int8)
    features = PieceFeatures(own[:, :SPELLING_KEYS], context, brackets, widths, keys)
    return ObservedText(pieces, words, segments, short_forms, features)


def occurrences(words: Sequence[str], phrases: Iterable[tuple[str, ...]]) -> Iterable[range]:
    """Everywhere that one of the phrases stands."""
    wanted, widths = set(phrases), defaultdict(set)
    for phrase in wanted:
        widths[phrase[0]].add(len(phrase))
    for i, word in enumerate(words):
        for width in sorted(widths.get(word, ())):
            if i + width <= len(words) and tuple(words[i : i + width]) in wanted:
                yield range(i, i + width)


def _word_keys(words: Sequence[str], spaced: Indices) -> Keys:
    """A word is a run of letters and digits, and anything else is a word by itself."""
    is_plain = np.array([word.isalnum() for word in words], bool)
    glued = is_plain[1:] & is_plain[:-1] & (spaced[1:-1] == 0)
    bounds = [0, *(np.flatnonzero(~glued) + 1).tolist(), len(words)]
    rows = b"".join(_keys_of_word(tuple(words[a:b])) for a, b in pairwise(bounds))
    return np.frombuffer(rows, np.uint64).reshape(-1, SPELLING_KEYS + _SHAPE_KEYS)


@lru_cache(maxsize=2**15)
def _keys_of_word(pieces: tuple[str, ...]) -> bytes:
    word, keys = "".join(pieces), []
    whole = [
        key_of(word.lower()),
        key_of(f"cased {word}"),
        key_of(f"word shape {_shape(word)[:8]}"),
    ]
    for i, piece in enumerate(pieces):
        low = piece.lower()
        affixes = [f"{low[:n]}> " for n in (2, 3, 4) if len(low) > n]
        affixes += [f" <{low[-n:]}" for n in (2, 3, 4, 5) if len(low) > n]
        inner = range(1, len(low) - _GRAM)
        affixes += [f" {low[at : at + _GRAM]} " for at in inner[:: len(inner) // (_GRAMS + 1) + 1]]
        row = [whole[0], key_of(low), whole[1], *map(key_of, affixes)][:SPELLING_KEYS]
        place = key_of(f"place {i == 0} {i == len(pieces) - 1}")
        keys += [*row, *[0] * (SPELLING_KEYS - len(row))]
        keys += [key_of(f"shape {_shape(piece)}"), whole[2], place]
    return np.array(keys, np.uint64).tobytes()


def _shape(word: str) -> str:
    return _shortened("".join(map(_kind, word)))


@lru_cache(maxsize=2**12)
def _kind(c: str) -> str:
    return "X" if c.isupper() else "x" if c.isalpha() else "d" if c.isdigit() else c


@lru_cache(maxsize=2**12)
def _shortened(shape: str) -> str:
    return _RUN.sub(r"\1\1\1\1\1", shape)


def _mark_short_forms(
    words: Sequence[str], short_forms: Sequence[tuple[range, range]], labels: dict[range, list[str]]
) -> Keys:
    """Wherever a short form stands, it tells how its long form ends, and what that matches."""
    rows = np.zeros((len(words), _DEFINITION_KEYS), np.uint64)
    definitions: dict[tuple[str, ...], list[int]] = {}
    for short, long in short_forms:
        heads = [words[i].lower() for i in long if len(words[i]) > 2][-2:] or [""]
        facts = ["", f"ending {heads[-1][-3:]}", *heads, *labels.get(long, ())[:2]]
        keys = [key_of(f"defined {fact}") for fact in facts]
        definitions.setdefault(tuple(words[short.start : short.stop]), keys)
        labels[long].append("long form")
    for run in occurrences(words, definitions):
        keys = definitions[tuple(words[run.start : run.stop])]
        rows[run.start : run.stop, : len(keys)] = keys
        labels[run].append("short form")
    return rows


def _mark_matches(
    count: int, labels: dict[range, list[str]]
) -> tuple[Keys, NDArray[np.int16], Keys]:
    """Each piece's places in matches, and the widths and keys of those it starts. Longest first."""
    within, keys = np.zeros((2, count, _MATCH_KEYS), np.uint64)
    widths = np.zeros((count, _MATCH_KEYS), np.int16)
    places: dict[int, dict[int, None]] = defaultdict(dict)
    started: dict[int, int] = defaultdict(int)
    for run in sorted(labels, key=len, reverse=True):
        for label in labels[run]:
            for i in run:
                places[i][_place_key(label, i == run.start, i == run[-1])] = None
            if (slot := started[run.start]) < _MATCH_KEYS:
                widths[run.start, slot], keys[run.start, slot] = len(run), key_of(label)
                started[run.start] += 1
    if places:
        padding = (0,) * _MATCH_KEYS
        rows = [(*own, *padding)[:_MATCH_KEYS] for own in places.values()]
        within[list(places)] = np.array(rows, np.uint64)
    return within, widths, keys


@lru_cache(maxsize=2**10)
def _place_key(label: str, is_first: bool, is_last: bool) -> int:
    return key_of(f"{label} {is_first} {is_last}")
