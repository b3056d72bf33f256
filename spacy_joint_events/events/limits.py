"""How much one sentence may hold. docs/extractor.md says what happens past each limit."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from ..errors import InputError
from ..text.breaks import sentence_starts
from ..text.offsets import Offsets
from .annotation import MAX_DEPTH

MAX_SENTENCE_TOKENS = 5_000
# Each level of nesting takes a clue, so no decoded event is deeper than files may be.
MAX_CLUES = MAX_DEPTH
MAX_LINKS = 5_000
MAX_EVENTS_PER_CLUE = 1_000


def check_sentence_lengths(text: str, tokens: Sequence[Offsets], source: Path | str) -> None:
    """Refuse a text, before it is parsed, in which no sentence could end for too long."""
    if len(tokens) <= MAX_SENTENCE_TOKENS:
        return
    starts = [i for i, start in enumerate(sentence_starts(text, tokens)) if start is not False]
    for first, stop in pairwise([*starts, len(tokens)]):
        if stop - first > MAX_SENTENCE_TOKENS:
            cause = (
                f"a sentence of {stop - first:,} tokens, and the limit is {MAX_SENTENCE_TOKENS:,}: "
                "break it with a blank line"
            )
            raise InputError(source, cause, text.count("\n", 0, tokens[first][0]) + 1)
