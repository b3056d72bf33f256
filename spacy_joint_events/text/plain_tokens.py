"""Tokens that don't depend on how a text is typeset or wrapped."""

import re
from collections.abc import Callable

from .characters import plain_word
from .offsets import Offsets
from .split_words import CONJUNCTIONS, is_split_word

_WRAP_AFTER_HYPHEN = r"(?<=\w)(?P<hyphen>[-\u00ad]) *\r?\n *(?=(?P<after>\w+))"
_INVISIBLE = r"(?<=\S)[\u00ad\u200b-\u200d\u2060\ufeff]+(?=\S)"
_LETTER = r"\w[\u0300-\u036f]+|[Α-Ωα-ω]"
_TYPOGRAPHY = re.compile(f"{_WRAP_AFTER_HYPHEN}|{_INVISIBLE}|(?P<letter>{_LETTER})")
# All that ASCII can have of that, and far quicker to look for.
_HYPHEN_AT_LINE_END = re.compile(r"- *\r?\n")
_LAST_WORD, _LONGEST_WORD = re.compile(r"[^\W_]+\Z"), 40


def plain_tokens(text: str, tokenise: Callable[[str], list[Offsets]]) -> list[Offsets]:
    """Cut "β-chain" where "beta-chain" is cut, and a word that is wrapped as if it were whole."""
    if not (_HYPHEN_AT_LINE_END if text.isascii() else _TYPOGRAPHY).search(text):
        return tokenise(text)
    pieces = []
    # For each character of the plain text, what it stands for.
    starts: list[int] = []
    ends: list[int] = []
    done = 0
    for match in [*_TYPOGRAPHY.finditer(text), None]:
        start, end = match.span() if match else (len(text), len(text))
        if match and match["hyphen"] == "-":
            before = _LAST_WORD.findall(text[max(0, start - _LONGEST_WORD) : start])
            if not (before and is_split_word(before[0], match["after"])):
                start = end if match["after"] in CONJUNCTIONS else start + 1
        spelled = plain_word(match["letter"] or "") if match else ""
        pieces += [text[done:start], spelled]
        starts += [*range(done, start), *[start] * len(spelled)]
        ends += [*range(done + 1, start + 1), *[end] * len(spelled)]
        done = end
    tokens: list[Offsets] = []
    for first, stop in tokenise("".join(pieces)):
        # A letter can't be shared between two tokens.
        start = tokens.pop()[0] if tokens and starts[first] < tokens[-1][1] else starts[first]
        tokens.append((start, ends[stop - 1]))
    return tokens
