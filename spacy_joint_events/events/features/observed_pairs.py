"""Table 1: the observed predicates of token pairs."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...learning.hashing import Indices, Keys, Observed, expand, mix
from .dependency_paths import DOWN, MINOR
from .observed import Tokens, TokenTable

_DISTANCE_STEPS = (-20, -10, -6, -4, -3, -2, -1, 1, 2, 3, 5, 9, 19)


class Pairs:
    """Ordered pairs of tokens, each within one sentence."""

    def __init__(self, table: TokenTable, sources: Indices, targets: Indices) -> None:
        self.table = table
        self.source, self.target = table.tokens(sources), table.tokens(targets)
        self._left, self._right = np.sort([self.source.places, self.target.places], axis=0)

    def __len__(self) -> int:
        return len(self.source)

    @cached_property
    def paths(self) -> list["Paths"]:
        """The dependency paths by each parse."""
        return [Paths(self, parse) for parse in self.table.parses]

    @cached_property
    def distance(self) -> Observed:
        return Observed.of(
            np.searchsorted(_DISTANCE_STEPS, self.target.places - self.source.places)
        )

    @cached_property
    def direction(self) -> Observed:
        return Observed.of(self.target.places > self.source.places)

    @property
    def same_word(self) -> Observed:
        """Holds between a twin and its host."""
        return Observed.of(self._left == self._right)

    @property
    def entities_between(self) -> Observed:
        return self._count_between(self.table.is_entity)

    @property
    def clues_between(self) -> Observed:
        return self._count_between(self.table.clue_precision > 0.1)

    def _count_between(self, marked: NDArray[np.bool_]) -> Observed:
        so_far = np.cumsum(marked)
        before_right = so_far[self._right] - marked[self._right]
        return Observed.of(np.minimum(before_right - so_far[self._left], 3))

    def between(self, most: int) -> Tokens:
        """The tokens between the two, where there are no more than `most`."""
        gaps = np.maximum(self._right - self._left - 1, 0)
        return Tokens(self.table, *expand(self._left + 1, np.where(gaps <= most, gaps, 0)))

    def phrase(self, most: int) -> Observed:
        """The stems between the two in their order, where there are no more than `most`."""
        close = np.flatnonzero(self._right - self._left <= most + 1)
        places = self._left[close, None] + np.arange(1, most + 1)
        stems = self.table.forms[1][np.minimum(places, self.table.blank)]
        return Observed(_sequence(stems, places < self._right[close, None]), close)


class Paths:
    """A shortest dependency path for each pair. One that is out of reach has no edges.

    `tokens` and `edge_keys` have a row of steps for each pair, and the key is zero past its end.
    """

    def __init__(self, pairs: Pairs, parse: int) -> None:
        self._table = table = pairs.table
        graph = table.graphs[parse]
        edges = graph.paths(pairs.source.places, pairs.target.places)
        self.tokens, self.edge_keys = graph.ends[edges], graph.keys[edges]
        self._kinds = graph.kinds[edges]
        self._on_path = self.edge_keys != 0
        self._lengths = self._on_path.sum(axis=1)
        # A token is inside the path if another edge follows it.
        self._inner = np.nonzero(self._on_path[:, 1:])

    @cached_property
    def labelled(self) -> Observed:
        """path(i, j, p, parser)"""
        return Observed(_sequence(self.edge_keys, self._on_path))

    @cached_property
    def unlabelled(self) -> Observed:
        """pathNL(i, j, p, parser)"""
        return Observed(_sequence(self._kinds & np.uint64(DOWN), self._on_path))

    @cached_property
    def outline(self) -> Observed:
        """The path without compounds, conjuncts and appositions."""
        major = self._on_path & (self._kinds & np.uint64(MINOR) == 0)
        return Observed(_sequence(self.edge_keys, major))

    @cached_property
    def lexicalised(self) -> Observed:
        """The path with the stems along it."""
        return self._with_inner(self._table.forms[1])

    @cached_property
    def typed(self) -> Observed:
        """The path with the kinds of the tokens along it."""
        return self._with_inner(self._table.kinds)

    @cached_property
    def clue_kinds(self) -> Observed:
        """The kinds of the likely clues along the path, in their order."""
        inner = self.tokens[:, :-1]
        is_likely = self._on_path[:, 1:] & (self._table.clue_precision[inner] > 0.1)
        return Observed(_sequence(self._table.kinds[inner], is_likely))

    @property
    def major_words(self) -> Observed:
        """The stems along the path, without those of entities."""
        inner = self.tokens[:, :-1]
        is_word = self._on_path[:, 1:] & ~self._table.in_entity[inner]
        return Observed(_sequence(self._table.forms[1][inner], is_word))

    def _with_inner(self, column: Keys) -> Observed:
        inner = _sequence(column[self.tokens[:, :-1]], self._on_path[:, 1:])
        return self.labelled & Observed(inner)

    @cached_property
    def length(self) -> Observed:
        return Observed.of(self._lengths)

    @cached_property
    def first_edge(self) -> Observed:
        return Observed(self.edge_keys[:, 0])

    @cached_property
    def last_edge(self) -> Observed:
        return Observed(self.edge_keys[np.arange(len(self.edge_keys)), self._lengths - 1])

    @cached_property
    def edges(self) -> Observed:
        return Observed(self.edge_keys[self._on_path], np.nonzero(self._on_path)[0])

    @cached_property
    def walks(self) -> tuple[Observed, Tokens, Observed]:
        """Each token inside the path, with the edges into it and out of it."""
        rows, places = self._inner
        return (
            Observed(self.edge_keys[rows, places], rows),
            Tokens(self._table, self.tokens[rows, places], rows),
            Observed(self.edge_keys[rows, places + 1], rows),
        )


def _sequence(keys: Keys, present: NDArray[np.bool_]) -> Keys:
    """One key for each row's present keys in their order."""
    result = np.zeros(len(keys), np.uint64)
    for column in range(keys.shape[1]):
        result = np.where(present[:, column], mix(result, keys[:, column]), result)
    return result
