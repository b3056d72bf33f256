"""The other names that a text gives an entity, in brackets.

An abbreviation is found as in Schwartz and Hearst (2003): its characters stand in the long form in
their order, and the first of them starts a word.
"""

import re
from collections.abc import Iterator, Sequence

from ..data.document import Document, Entity
from ..text.characters import plain_word

_OPENING = re.compile(r"\s*[(\[]\s*")
_CLOSING = re.compile(r"\s*[)\]]")
_IN_BRACKETS = re.compile(r"\s*[(\[]\s*([^\s()\[\],;]{2,12})\s*[)\]]")
_BEFORE_BRACKET = re.compile(r"([^()\[\].,;:]+?)\s*[(\[]\s*$")
_REACH = 120


def other_names(document: Document, entities: Sequence[Entity]) -> Iterator[tuple[Entity, str]]:
    """Each entity with a name that stands in brackets after it, or before its own brackets."""
    text, quote = document.text, document.quote
    starting = {entity.start: entity for entity in entities}
    for entity in entities:
        opening = _OPENING.match(text, entity.end)
        inner = starting.get(opening.end()) if opening else None
        if inner and inner.type == entity.type and _CLOSING.match(text, inner.end):
            # As in "CD40 ligand (CD154)". With no space it may be a part, or a modification.
            if text[entity.end].isspace() or _spells(quote(entity), quote(inner)):
                yield entity, quote(inner)
        elif (short := _IN_BRACKETS.match(text, entity.end)) and _spells(quote(entity), short[1]):
            yield entity, short[1]
        elif _CLOSING.match(text, entity.end):
            before = _BEFORE_BRACKET.search(text[max(entity.start - _REACH, 0) : entity.start])
            if before and (long := _long_form(before[1], quote(entity))):
                yield entity, long


def abbreviates(short: str, long: str) -> bool:
    return _long_form(long, short) is not None


def _spells(long: str, short: str) -> bool:
    return _long_form(long, short) == _plain(long)


def _plain(words: str) -> str:
    return " ".join(plain_word(word) for word in words.lower().split())


def _long_form(words: str, short: str) -> str | None:
    """The fewest last words that the short form abbreviates."""
    words, letters = _plain(words), [c for c in _plain(short) if c.isalnum()]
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
