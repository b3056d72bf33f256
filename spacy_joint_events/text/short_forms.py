"""The abbreviations that a text defines, as in Schwartz and Hearst (2003).

A short form's characters stand in the long form in their order, and the first starts a word.
"""

import re
from collections.abc import Iterator

from .characters import plain_word
from .offsets import Offsets

_IN_BRACKETS = re.compile(r"[(\[]\s*([^\s()\[\],;]{2,12})\s*[)\],;]")
_CLAUSE_END = re.compile(r"[()\[\];:]|[.,]\s")
_WORD = re.compile(r"\S+")
_REACH = 120


def find_short_forms(text: str) -> Iterator[tuple[Offsets, Offsets]]:
    """Each short form in brackets, with the long form that stands before it."""
    for short in _IN_BRACKETS.finditer(text):
        first = max(short.start() - _REACH, 0)
        first = max(
            (m.end() for m in _CLAUSE_END.finditer(text, first, short.start())), default=first
        )
        if long := long_form(text[first : short.start()], short[1]):
            words = list(_WORD.finditer(text, first, short.start()))[-len(long.split()) :]
            yield short.span(1), (words[0].start(), words[-1].end())


def plain_phrase(words: str) -> str:
    return " ".join(plain_word(word) for word in words.lower().split())


def long_form(words: str, short: str) -> str | None:
    """The fewest last words that the short form abbreviates, as a plain phrase."""
    words, letters = plain_phrase(words), [c for c in plain_phrase(short) if c.isalnum()]
    if len(letters) < 2 or not letters[0].isalpha():
        return None
    at = len(words)
    for letter in reversed(letters[1:]):
        if (at := words.rfind(letter, 0, at)) < 0:
            return None
    starts = [m.start() for m in re.finditer(rf"(?<!\w){re.escape(letters[0])}", words[:at])]
    if not starts:
        return None
    long = words[words.rfind(" ", 0, starts[-1]) + 1 :]
    is_apt = len(long) > len(short) and len(long.split()) <= min(len(letters) + 5, 2 * len(letters))
    return long if is_apt else None
