"""From pairwise probabilities to consistent groups, by average linkage.

Only some pairs of documents are compared, and the average is over the pairs of items in those.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from .svm import Array

Labels = NDArray[np.int64]
Node = TypeVar("Node")


@dataclass(frozen=True)
class Comparison:
    """Of two documents, by their places in a list. Pairs that are not listed have probability 0.

    Each pair counts with this `weight` in an average.
    """

    left: int
    right: int
    rows: NDArray[np.integer]
    columns: NDArray[np.integer]
    probabilities: NDArray[np.floating]
    weight: float = 1


def find_merges(
    labels: Sequence[Sequence[int]],
    comparisons: Sequence[Comparison],
    threshold: float,
    doubt: float = 0,
    clash: Callable[[list[int], list[int]], bool] | None = None,
) -> list[list[int]]:
    """The sets of groups to merge, given the group of each item of each document.

    Two groups score sum(p) / (pairs + doubt), so that few pairs have to be surer than many.
    Two sets of groups that `clash` are never merged.
    """
    if not any(len(each.rows) for each in comparisons):
        return []
    names, groups = np.unique([label for own in labels for label in own], return_inverse=True)
    sizes = [len(own) for own in labels]
    starts = np.cumsum([0, *sizes])
    documents = np.repeat(np.arange(len(labels)), sizes)
    compared = np.zeros((len(labels),) * 2)
    for each in comparisons:
        compared[each.left, each.right] = compared[each.right, each.left] = each.weight
    ends = groups[
        np.hstack([[starts[c.left] + c.rows, starts[c.right] + c.columns] for c in comparisons])
    ]
    probabilities = np.concatenate([each.weight * each.probabilities for each in comparisons])
    members = np.zeros((len(names), len(labels)))
    np.add.at(members, (groups, documents), 1)

    parts = [[name] for name in names.tolist()]
    while True:
        a, b, probabilities = _summed(ends, probabilities, len(names))
        # A pair of groups has at least one pair of items, so most can't pass.
        (hopeful,) = (probabilities >= threshold * (compared[compared > 0].min() + doubt)).nonzero()
        pairs = ((members[a[hopeful]] @ compared) * members[b[hopeful]]).sum(axis=1)
        scores = probabilities[hopeful] / (pairs + doubt)
        ranked = hopeful[np.argsort(-scores, kind="stable")[: (scores >= threshold).sum()]]
        passing = zip(a[ranked].tolist(), b[ranked].tolist(), strict=True)
        allowed = (pair for pair in passing if not (clash and clash(*(parts[n] for n in pair))))
        if not (chosen := _mutually_best(allowed)):
            return [sorted(own) for own in parts if len(own) > 1]
        merged_into = np.arange(len(names))
        for kept, absorbed in chosen:
            merged_into[absorbed] = kept
            members[kept] += members[absorbed]
            parts[kept], parts[absorbed] = parts[kept] + parts[absorbed], []
        ends = merged_into[np.array([a, b])]


def _summed(ends: Labels, probabilities: Array, count: int) -> tuple[Labels, Labels, Array]:
    """Each pair of groups that has a link, and the sum over its links."""
    low, high = np.sort(ends, axis=0)
    apart = low != high
    keys, places = np.unique((low * count + high)[apart], return_inverse=True)
    sums = np.bincount(places, probabilities[apart], len(keys))
    return keys // count, keys % count, sums.astype(float)


def _mutually_best(ranked: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """The pairs in which neither group has a better partner."""
    seen: set[int] = set()
    chosen = []
    for pair in ranked:
        if seen.isdisjoint(pair):
            chosen.append(pair)
        seen.update(pair)
    return chosen


def components(members: Sequence[Node], links: Iterable[tuple[Node, Node]]) -> list[list[Node]]:
    """The connected parts, in the order of their first members."""
    parent = {member: member for member in members}

    def root(member: Node) -> Node:
        while parent[member] != member:
            parent[member] = parent[parent[member]]
            member = parent[member]
        return member

    for one, other in links:
        parent[root(one)] = root(other)
    parts: dict[Node, list[Node]] = {}
    for member in members:
        parts.setdefault(root(member), []).append(member)
    return list(parts.values())
