"""A parse as a collapsed dependency graph, and the shortest paths through it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...learning.hashing import Indices, expand, key_of
from ...text.carry import SLASHED_PART

# The names that Stanford, ClearNLP and Universal dependencies use.
_PREPOSITIONS = frozenset({"prep", "agent"})
_PREPOSITIONAL_OBJECTS = frozenset({"pobj", "pcomp"})
_CASE_MARKED = frozenset({"nmod", "obl"})
_SHARING = frozenset({"conj", "appos", SLASHED_PART})
_NOUN_INTERNAL = _SHARING | {"nn", "compound", "dep", "nmod", "parataxis"}

MAX_PATH_LENGTH = 6


class Tree(NamedTuple):
    heads: Sequence[int]
    labels: Sequence[str]


# The kinds of edge, as bits.
DOWN, MINOR = 1, 2


class Graph:
    """Prepositions become edge labels, and conjuncts and appositions share their head.

    In "binds to A and B", both proteins are one prep_to edge from "binds". It holds many
    sentences, whose tokens count from their `starts`. An edge has an entry for each direction in
    `origins`, `ends`, `keys` and `kinds`, and `bounds` says where each token's begin. Edge zero
    stands for none, and has the key zero.
    """

    def __init__(
        self, sentences: Iterable[tuple[Tree, Sequence[str]]], starts: Sequence[int]
    ) -> None:
        by_sentence = [_collapsed_edges(tree, words) for tree, words in sentences]
        edges = list(chain.from_iterable(by_sentence))
        shifts = np.repeat(starts[: len(by_sentence)], list(map(len, by_sentence)))
        heads, dependents = (
            np.fromiter(map(itemgetter(end), edges), np.intp) + shifts for end in (0, 1)
        )
        numbers: dict[str, int] = {}
        labels = [numbers.setdefault(label, len(numbers)) for _, _, label in edges]
        by_label = np.array(list(map(_edge, numbers)), np.uint64).reshape(-1, 3)
        down, up, minor = by_label[np.array(labels, np.intp)].T
        origins, none = np.concatenate([[-1], heads, dependents]), np.zeros(1, np.uint64)
        order = np.argsort(origins, kind="stable")
        self.origins, self.ends = origins[order], np.concatenate([[0], dependents, heads])[order]
        self.keys = np.concatenate([none, down, up])[order]
        self.kinds = np.concatenate([none, minor | np.uint64(DOWN), minor])[order]
        self.bounds = np.searchsorted(self.origins, np.arange(starts[-1] + 1))
        self._starts = np.array(starts)

    def edges_of(self, tokens: Indices) -> tuple[Indices, Indices]:
        """Their edges, downward ones first, and the place in `tokens` that each is for."""
        first = self.bounds[tokens]
        return expand(first, self.bounds[tokens + 1] - first)

    def paths(self, sources: Indices, targets: Indices) -> Indices:
        """The edges of a shortest path for each pair, and zeros past its end or out of reach."""
        reached_by, shifts = self._search(sources, targets, MAX_PATH_LENGTH)
        backwards = np.zeros((len(sources), MAX_PATH_LENGTH + 1), np.intp)
        rows, tokens = np.arange(len(sources)), targets
        for step in range(MAX_PATH_LENGTH):
            edges = reached_by[shifts[rows] + tokens]
            rows, edges = rows[edges > 0], edges[edges > 0]
            backwards[rows, step], tokens = edges, self.origins[edges]
        lengths = np.count_nonzero(backwards, axis=1)[:, None]
        steps = np.maximum(lengths - 1 - np.arange(MAX_PATH_LENGTH), -1)
        return np.take_along_axis(backwards, steps, axis=1)

    def are_within(self, sources: Indices, targets: Indices, most: int) -> NDArray[np.bool_]:
        """Whether each pair has a path of no more than so many edges."""
        reached_by, shifts = self._search(sources, targets, most)
        return reached_by[shifts + targets] != 0

    def _search(self, sources: Indices, targets: Indices, most: int) -> tuple[Indices, Indices]:
        """Breadth first, from all the sources at once, and until each has its targets.

        A source has a cell for each token of its sentence, at that token plus the pair's shift.
        The cell has the edge by which the token was first reached, or -1 at the source itself.
        """
        tokens, own = np.unique(sources, return_inverse=True)
        sentences = np.searchsorted(self._starts, tokens, "right")
        sizes = self._starts[sentences] - self._starts[sentences - 1]
        shifts = np.cumsum(sizes) - self._starts[sentences]
        reached_by: Any = np.zeros(sizes.sum(), np.int32)
        reached_by[shifts + tokens] = -1
        searches, wanted = np.arange(len(tokens)), shifts[own] + targets
        for _ in range(most):
            goes_on = np.zeros(len(shifts), bool)
            goes_on[own[reached_by[wanted] == 0]] = True
            tokens, searches = tokens[goes_on[searches]], searches[goes_on[searches]]
            if not len(tokens):
                break
            edges, places = self.edges_of(tokens)
            cells = shifts[searches][places] + self.ends[edges]
            new = np.flatnonzero(reached_by[cells] == 0)
            # Of several edges to one token, the last to be written stays.
            reached_by[cells[new[::-1]]] = edges[new[::-1]]
            new = new[reached_by[cells[new]] == edges[new]]
            tokens, searches = self.ends[edges[new]], searches[places[new]]
        return reached_by, shifts[own]


@lru_cache(maxsize=2**12)
def _edge(label: str) -> tuple[int, int, int]:
    # Trained models have these keys halved.
    return key_of(f"{label}↓") >> 1, key_of(f"{label}↑") >> 1, MINOR * (label in _NOUN_INTERNAL)


def _collapsed_edges(tree: Tree, words: Sequence[str]) -> list[tuple[int, int, str]]:
    heads, labels = tree
    children: list[list[int]] = [[] for _ in words]
    queue: list[int] = []
    for token, head in enumerate(heads):
        (queue if head == token else children[head]).append(token)
    # A sentence that this parser cut in two still has a path across the cut.
    edges = [(queue[0], root, "ROOT") for root in queue[1:]]
    # The edges into a token that its conjuncts inherit.
    governors: list[list[tuple[int, str]]] = [[] for _ in words]
    for head in queue:
        for token in children[head]:
            label = labels[token]
            if label == "punct" and not children[token]:
                continue
            queue.append(token)
            if label in _CASE_MARKED:
                cases = [words[child] for child in children[token] if labels[child] == "case"]
                label = f"prep_{cases[0]}" if cases else label
            edges.append((head, token, label))
            inherited = []
            if label in _SHARING:
                inherited = governors[head]
            elif label in _PREPOSITIONAL_OBJECTS:
                inherited = [
                    (governor, f"prep_{words[head]}")
                    for governor, relation in governors[head]
                    if relation in _PREPOSITIONS
                ]
            edges += [(governor, token, relation) for governor, relation in inherited]
            governors[token] = inherited or [(head, label)]
    return edges
