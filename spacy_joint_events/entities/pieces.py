"""Pieces, the units that entities are made of: "shMYC" has two, and "5mL" three."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from ..text.breaks import follows_sure_stop, sentence_starts
from ..text.characters import plain_marks
from ..text.offsets import Offsets, TokenIndex
from ..text.plain_tokens import plain_tokens

# A letter that is no ASCII capital, of a script that puts spaces between words.
_SMALL = r"[^\W\d_A-Z\u0e00-\u0eff\u2e80-\u9fff]"
_PIECE = re.compile(rf"[A-Z]{{2,}}|[A-Z]?{_SMALL}+|\d+|\S")
_SHORTEST, _LONG, _LONGEST = 12, 160, 240


def cut_pieces(text: str) -> list[Offsets]:
    """At spaces and marks, and wherever case changes or letters meet digits."""
    return plain_tokens(plain_marks(text), lambda plain: [m.span() for m in _PIECE.finditer(plain)])


def cut_segments(text: str, pieces: Sequence[Offsets], breaks: Iterable[int] = ()) -> list[range]:
    """Runs of pieces that are encoded together: a sentence or so. No entity crosses their ends.

    A run starts at each offset of `breaks`. An endless sentence is cut, at a comma if it has one.
    """
    text, starts = plain_marks(text), sentence_starts(text, pieces)
    index = TokenIndex(pieces)
    forced = {index.overlapping(offset, offset).start for offset in breaks}
    cuts = [0]
    for i in range(1, len(pieces)):
        length, start = i - cuts[-1], pieces[i][0]
        may_start = starts[i] is None and length >= _SHORTEST
        if (
            starts[i]
            or i in forced
            or (may_start and follows_sure_stop(text, start))
            or (length >= _LONG and text[start - 2 : start] in (", ", "; "))
            or length >= _LONGEST
        ):
            cuts.append(i)
    return [range(*run) for run in pairwise([*cuts, len(pieces)])] if pieces else []
