"""A parse as a collapsed dependency graph, and the shortest paths through it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ...learning.hashing import key_of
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


# One move along a path: the token reached, the key of the edge, and what kind of edge.
Step = tuple[int, int, int]
STEP_SIZE = 3
DOWN, MINOR = 1, 2


class Graph:
    """Prepositions become edge labels, and conjuncts and appositions share their head.

    In "binds to A and B", both proteins are one prep_to edge from "binds".
    """

    def __init__(self, tree: Tree, words: Sequence[str]) -> None:
        down: list[list[Step]] = [[] for _ in words]
        up: list[list[Step]] = [[] for _ in words]
        for head, dependent, label in _collapsed_edges(tree, words):
            down_key, up_key, minor = _edge(label)
            down[head].append((dependent, down_key, minor | DOWN))
            up[dependent].append((head, up_key, minor))
        self.steps = [below + above for below, above in zip(down, up, strict=True)]
        self._paths: dict[int, dict[int, tuple[int, ...]]] = {}

    def distances(self, source: int, targets: Sequence[int]) -> list[int]:
        """The number of edges to each target: one more than the most, if it is out of reach."""
        paths = self.paths_from(source)
        return [len(paths[j]) // STEP_SIZE if j in paths else MAX_PATH_LENGTH + 1 for j in targets]

    def paths_from(self, source: int) -> dict[int, tuple[int, ...]]:
        """A shortest path to each token within reach, as its steps laid end to end."""
        if source not in self._paths:
            paths: dict[int, tuple[int, ...]] = {source: ()}
            queue = [source]
            for token in queue:
                path = paths[token]
                if len(path) == STEP_SIZE * MAX_PATH_LENGTH:
                    break
                for step in self.steps[token]:
                    if step[0] not in paths:
                        paths[step[0]] = path + step
                        queue.append(step[0])
            self._paths[source] = paths
        return self._paths[source]


@lru_cache(maxsize=2**12)
def _edge(label: str) -> tuple[int, int, int]:
    # Halved, so that a path fits in one array of signed integers.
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
