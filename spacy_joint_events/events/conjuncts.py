"""Finding long lists by their words alone, since parsers lose their way in them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ..data.document import Entity
from ..text.offsets import TokenIndex
from .features.word_classes import STOP_WORDS
from .sentences import Sentence

CONJUNCTIONS = frozenset({"and", "or", "and/or", "nor", "&"})
_SEPARATORS = CONJUNCTIONS | {",", ";", "/"}
_BRACKETS = {"(": 1, "[": 1, ")": -1, "]": -1}
_FINITE = frozenset({"VBD", "VBP", "VBZ", "MD"})
_ARTICLES = frozenset({"a", "an", "the"})
_LONGEST_NAME, _LONGEST_ASIDE = 4, 12


class Unit(NamedTuple):
    """A word, or the tokens of some overlapping entities. Its `form` hides names and numbers."""

    tokens: range
    form: str
    entities: Sequence[Entity] = ()


class Conjunct(tuple[Unit, ...]):
    @property
    def shape(self) -> tuple[str, ...]:
        """Alike in "the expression of CD4" and "the expression of CD8"."""
        return tuple(unit.form for unit in self)

    @property
    def tokens(self) -> range:
        return range(self[0].tokens.start, self[-1].tokens.stop)

    @property
    def has_entity(self) -> bool:
        return any(unit.entities for unit in self)


def find_lists(sentence: Sentence, least: int) -> Iterator[list[Conjunct]]:
    """Those in which at least so many conjuncts have an entity, in the order of the text."""
    pieces = _pieces(_units(sentence))

    def is_listed(n: int) -> bool:
        return _is_name(sentence, pieces[n]) or _repeats(pieces, n)

    taken = 0
    for listed, numbers in groupby(range(len(pieces)), is_listed):
        if listed and (found := _completed(sentence, pieces, list(numbers))):
            found = [each for each in found if each.tokens.start >= taken]
            if sum(each.has_entity for each in found) >= least:
                taken = found[-1].tokens.stop
                yield found


def _units(sentence: Sentence) -> list[Unit]:
    index, units = TokenIndex(sentence.tokens[: sentence.length]), []
    entities = sorted(sentence.entities.values(), key=lambda each: (each.start, -each.end))
    starting: dict[int, list[Entity]] = {}
    for entity in entities:
        starting.setdefault(index.overlapping(entity.start, entity.end).start, []).append(entity)
    token = 0
    while token < sentence.length:
        first, stop, own = token, token + 1, []
        while token < stop:
            for entity in starting.get(token, ()):
                own.append(entity)
                stop = max(stop, index.overlapping(entity.start, entity.end).stop)
            token += 1
        types = "".join(f" {each.type}" for each in own)
        units.append(Unit(range(first, stop), types or _form(sentence.words[first]), own))
    return units


def _form(word: str) -> str:
    return "#" if re.search(r"\d", word) else word


def _pieces(units: Sequence[Unit]) -> list[Conjunct]:
    """What lies between separators, or between two names. A short bracket stays in one piece."""
    pieces: list[list[Unit]] = [[]]
    closes = -1
    for n, unit in enumerate(units):
        if n > closes and _BRACKETS.get(unit.form) == 1:
            aside = units[n : n + _LONGEST_ASIDE]
            ends = [k for k, each in enumerate(aside, n) if _BRACKETS.get(each.form) == -1]
            is_short = ends and sum(bool(each.entities) for each in units[n : ends[0]]) <= 2
            closes = ends[0] if is_short else closes
        if n > closes and unit.form in _SEPARATORS:
            pieces.append([])
        elif n > closes and unit.entities and pieces[-1] and pieces[-1][-1].entities:
            pieces.append([unit])
        else:
            pieces[-1].append(unit)
    return [Conjunct(piece) for piece in pieces if piece]


def _repeats(pieces: Sequence[Conjunct], n: int) -> bool:
    """It has a neighbour's words but for names, of which a recogniser may have missed some."""
    return any(
        all(
            a.form == b.form or a.entities or b.entities
            for a, b in zip(pieces[n], near, strict=True)
        )
        for near in [*pieces[max(n - 1, 0) : n], *pieces[n + 1 : n + 2]]
        if len(near) == len(pieces[n])
    )


def _is_name(sentence: Sentence, piece: Conjunct) -> bool:
    """A short noun phrase, apart from what it has in brackets."""
    depth, outside = 0, []
    for unit in piece:
        depth += _BRACKETS.get(unit.form, 0)
        outside += [unit] * (not depth and unit.form not in _BRACKETS)
    words = [unit for unit in outside if not unit.entities and unit.form not in ("#", "-")]
    return (
        not depth
        and len(outside) <= _LONGEST_NAME
        and not any(unit.form in STOP_WORDS - _ARTICLES for unit in words)
        and not any(sentence.tags[unit.tokens.start] in _FINITE for unit in words)
    )


def _completed(sentence: Sentence, pieces: Sequence[Conjunct], run: list[int]) -> list[Conjunct]:
    """The first conjunct ends a longer piece, as in "X induces A", and the last one starts one."""
    counts = Counter(pieces[n].shape for n in run)
    usual = [
        n for n in run if len(pieces[n]) == 1 or counts[pieces[n].shape] > 1 or _repeats(pieces, n)
    ]
    if not usual:
        return []
    first, last = usual[0], usual[-1]
    # Only the outermost pieces can hold more than a conjunct.
    first, last = min(first, run[0] + 1), max(last, run[-1] - 1)
    found = list(pieces[first : last + 1])

    def known(parts: Iterator[Conjunct]) -> list[Conjunct]:
        fitting = (p for p in parts if counts[p.shape] > 1 or (len(p) == 1 and p.has_entity))
        return [*fitting][-1:]

    def follows_conjunction(n: int) -> bool:
        return n > 0 and sentence.words[pieces[n].tokens.start - 1] in CONJUNCTIONS

    longest = max(map(len, counts))
    if first:
        before = pieces[first - 1]
        found[:0] = known(Conjunct(before[-size:]) for size in range(1, longest + 1))
    is_closed = follows_conjunction(last) and not follows_conjunction(last - 1)
    if last + 1 < len(pieces) and not is_closed:
        found += known(Conjunct(pieces[last + 1][:size]) for size in range(1, longest + 1))
    return found
