"""Words in rows, spread only where their tags would touch."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from ..text.characters import one_line
from .tags import Tag, text_width

WORD_SIZE = 16
_TAG_GAP = 8
_SPACE = text_width(" ", WORD_SIZE)


@dataclass
class Piece:
    """A word or a part of one, or else all the text under some overlapping tags."""

    start: int
    end: int
    spaced: bool
    tags: list[Tag] = field(default_factory=list)
    x: float = 0
    width: float = 0


def lay_rows(
    text: str, start: int, end: int, tags: Iterable[Tag], width: float
) -> list[list[Piece]]:
    """Also sets where each tag is."""
    rows: list[list[Piece]] = [[]]
    for word in _words(text, start, end, tags):
        for part in _fitting(word, text, width):
            if _place(text, rows[-1], part) > width and rows[-1]:
                rows.append([])
                _place(text, [], part)
            rows[-1] += part
            for piece in part:
                for tag in piece.tags:
                    tag.row = len(rows) - 1
    return rows


def row_end(row: Sequence[Piece]) -> float:
    return max([_tags_end(row), *(piece.x + piece.width for piece in row)])


def runs(row: Sequence[Piece]) -> Iterator[Piece]:
    """With the pieces between two tagged ones joined."""
    for tagged, group in groupby(row, lambda piece: bool(piece.tags)):
        first, *rest = group
        if tagged or not rest:
            yield from (first, *rest)
        else:
            width = rest[-1].x + rest[-1].width - first.x
            yield Piece(first.start, rest[-1].end, first.spaced, [], first.x, width)


def _words(text: str, start: int, end: int, tags: Iterable[Tag]) -> list[list[Piece]]:
    tagged: list[Piece] = []
    for tag in sorted(tags, key=lambda tag: (tag.item.start, tag.item.end)):
        if not tagged or tag.item.start >= tagged[-1].end:
            tagged.append(Piece(tag.item.start, tag.item.end, False))
        tagged[-1].end = max(tagged[-1].end, tag.item.end)
        tagged[-1].tags.append(tag)
    pieces = list(tagged)
    limits = [Piece(start, start, False), *tagged, Piece(end, end, False)]
    for before, after in pairwise(limits):
        between = re.compile(r"\S{1,40}").finditer(text, before.end, after.start)
        pieces += [Piece(*match.span(), False) for match in between]
    words: list[list[Piece]] = []
    for piece in sorted(pieces, key=lambda piece: piece.start):
        piece.spaced = not words or words[-1][-1].end < piece.start
        piece.width = text_width(one_line(text[piece.start : piece.end]), WORD_SIZE)
        if piece.spaced:
            words.append([])
        words[-1].append(piece)
    return words


def _fitting(word: list[Piece], text: str, width: float) -> list[list[Piece]]:
    """A word is broken only if it is wider than a row."""
    return [word] if _place(text, [], word) <= width else [[piece] for piece in word]


def _tags_end(row: Sequence[Piece]) -> float:
    last = next((piece.tags[-1] for piece in reversed(row) if piece.tags), None)
    return last.x + last.width / 2 if last else -_TAG_GAP


def _place(text: str, row: Sequence[Piece], word: Sequence[Piece]) -> float:
    """Put a word after a row's pieces, and return where the row would end."""
    placed = list(row)
    for piece in word:
        piece.x = placed[-1].x + placed[-1].width + _SPACE * piece.spaced if placed else 0
        if piece.tags:
            _place_tags(text, piece, _tags_end(placed) + _TAG_GAP)
        placed.append(piece)
    return row_end(placed)


def _place_tags(text: str, piece: Piece, free_from: float) -> None:
    overhang = (sum(tag.width + _TAG_GAP for tag in piece.tags) - _TAG_GAP - piece.width) / 2
    piece.x = max(piece.x, free_from + overhang)
    x = piece.x - overhang
    for tag in piece.tags:
        tag.x = x + tag.width / 2
        x += tag.width + _TAG_GAP
        tag.left, tag.right = (
            piece.x + text_width(one_line(text[piece.start : offset]), WORD_SIZE)
            for offset in (tag.item.start, tag.item.end)
        )
