"""The observed predicates of two mentions that a relation could join."""

from functools import cached_property

import numpy as np

from ...learning.hashing import Indices, Keys, Observed, expand, mix
from .observed import Tokens
from .observed_pairs import Pairs

_MOST_COUNTED, _MOST_WORDS = 3, 6
_ENTITY_STEPS = (2, 3, 4, 6, 9)


class MentionPairs(Pairs):
    """A mention is an entity with all of its tokens, or else one token."""

    @cached_property
    def kinds(self) -> Observed:
        return self.source.kind & self.target.kind

    @cached_property
    def facing(self) -> Observed:
        """The two kinds, and which comes first."""
        return self.kinds & self.direction

    @cached_property
    def _extents(self) -> tuple[Indices, Indices, Indices, Indices]:
        """The source's first and last token, and the target's."""
        first, last, _ = self.table.mentions
        i, j = self.source.index, self.target.index
        return first[i], last[i], first[j], last[j]

    @property
    def whole_names(self) -> list[Observed]:
        return [Observed(self.table.mentions[2][end.index]) for end in (self.source, self.target)]

    @property
    def same_name(self) -> Observed:
        one, other = self.whole_names
        same_head = self.source.name.keys == self.target.name.keys
        return Observed.of(2 * (one.keys == other.keys) + same_head)

    @property
    def overlap(self) -> Observed:
        """Whether the source lies within the target, and whether the target within the source."""
        a, b, c, d = self._extents
        return Observed.of(2 * ((c <= a) & (b <= d)) + ((a <= c) & (d <= b)))

    @property
    def surroundings(self) -> list[tuple[Tokens, Tokens]]:
        """The tokens before and after each of the two."""
        a, b, c, d = map(self.table.tokens, self._extents)
        return [(a.neighbour(-1), b.neighbour(1)), (c.neighbour(-1), d.neighbour(1))]

    @cached_property
    def entities_in_sentence(self) -> Observed:
        counts = np.array([len(each.entities) for each in self.table.sentences])
        own = counts[self.table.sentence_of[self.source.index]]
        return Observed.of(np.searchsorted(_ENTITY_STEPS, own))

    @property
    def opens_text(self) -> Observed:
        firsts = np.array([each.span[0] == 0 for each in self.table.sentences])
        return Observed.of(firsts[self.table.sentence_of[self.source.index]])

    @cached_property
    def _gap(self) -> tuple[Indices, Indices]:
        """The tokens that lie between the mentions, and the pair that each is for."""
        a, b, c, d = self._extents
        first = np.minimum(b, d) + 1
        return expand(first, np.maximum(np.maximum(a, c) - first, 0))

    def _count(self, marked: np.ndarray) -> Indices:
        return np.bincount(self._gap[1][marked], minlength=len(self))

    @cached_property
    def alike_between(self) -> list[Observed]:
        """How many mentions of the source's kind lie between the two, and of the target's."""
        (tokens, rows), table = self._gap, self.table
        is_likely = table.is_entity[tokens] | (table.clue_precision[tokens] > 0.3)
        counts = (
            self._count(is_likely & (table.kinds[tokens] == end.kind.keys[rows]))
            for end in (self.source, self.target)
        )
        return [Observed.of(np.minimum(each, _MOST_COUNTED)) for each in counts]

    @cached_property
    def ranks(self) -> list[Observed]:
        """How many of the source's pairs, with the same kinds, are shorter. So for the target."""
        lengths, ranks = self._right - self._left, []
        for end in (self.source, self.target):
            groups = mix(end.index.astype(np.uint64), self.kinds.keys)
            order = np.lexsort((lengths, groups))
            rank = np.empty(len(self), np.intp)
            rank[order] = np.arange(len(self)) - np.searchsorted(groups[order], groups[order])
            ranks.append(Observed.of(np.minimum(rank, _MOST_COUNTED)))
        return ranks

    @cached_property
    def brackets(self) -> Observed:
        """How many brackets open between the two, and how many close."""
        marks = self.table.brackets[self._gap[0]]
        opened, closed = (np.minimum(self._count(marks == mark), 2) for mark in (1, -1))
        return Observed.of(3 * opened + closed)

    @cached_property
    def wording(self) -> Observed:
        """The stems between the two in their order, with an entity as its type."""
        table = self.table
        return self._sequence(table.forms[1], table.is_entity | ~table.in_entity)

    @property
    def outline(self) -> Observed:
        """The same, of only the function words and punctuation."""
        table = self.table
        return self._sequence(table.forms[1], table.is_function_word & ~table.in_entity)

    def _sequence(self, keys: Keys, counted: np.ndarray) -> Observed:
        """Of the pairs that have few counted tokens between them."""
        tokens, rows = (each[counted[self._gap[0]]] for each in self._gap)
        places = np.arange(len(rows)) - np.searchsorted(rows, rows)
        sequence = np.zeros(len(self), np.uint64)
        for place in range(_MOST_WORDS):
            own = rows[places == place]
            sequence[own] = mix(sequence[own], keys[tokens[places == place]])
        short = np.flatnonzero(np.bincount(rows, minlength=len(self)) <= _MOST_WORDS)
        return Observed(sequence[short], short)
