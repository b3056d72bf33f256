"""The shortest paths from some entities to others, over the edges that pass the filters."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

from ...biology.signs import ASSOCIATES
from ..store.contents import Store
from .selecting import Found, Selector, between

End = int | str


class Path(NamedTuple):
    edges: tuple[Found, ...]

    @property
    def sign(self) -> int:
        """0 if a step has none."""
        return math.prod(edge.sign for edge in self.edges)

    @property
    def belief(self) -> float:
        return math.prod(edge.belief for edge in self.edges)


def shortest_paths(
    store: Store, selector: Selector, sources: Collection[End], targets: Collection[End], most: int
) -> list[Path]:
    """Of at most `most` steps, those with a sign first, and then the most believed."""

    @cache
    def steps(start: End, end: End) -> list[Found]:
        """An association is no step unless it is asked for, and nor is what is only denied."""
        ahead, back = (
            filter(None, map(selector.select, between(store, *ends)))
            for ends in ((start, end), (end, start))
        )
        turned = (e._replace(is_turned=True) for e in back if not e.is_directed and start != end)
        return [
            edge
            for edge in (*ahead, *turned)
            if edge.weight and (edge.relation != ASSOCIATES or selector.asks_for(ASSOCIATES))
        ]

    for routes in _routes(store, sources, targets, most):
        # --type is of the entities on the way.
        wanted = (route for route in routes if all(map(selector.has_type, route[1:-1])))
        paths = [
            Path(edges) for r in wanted for edges in product(*(steps(*s) for s in pairwise(r)))
        ]
        if paths:
            return sorted(
                paths, key=lambda p: (not p.sign, -p.belief, [edge.id for edge in p.edges])
            )
    return []


def _routes(
    store: Store, sources: Collection[End], targets: Collection[End], most: int
) -> Iterator[Iterator[tuple[End, ...]]]:
    """For each length in turn, the rows of entities that edges of any kind and direction join.

    The search goes out from both ends, so only a third step reads more than their own edges.
    """

    def around(ends: Collection[End]) -> dict[End, set[End]]:
        query = """SELECT object FROM edges WHERE subject = ?1
            UNION SELECT subject FROM edges WHERE object = ?1"""
        found = defaultdict(set)
        for end in ends:
            for other in store.column(query, end):
                found[other].add(end)
        return found

    def is_between(end: End) -> bool:
        return end not in sources and end not in targets

    after = around(sources)
    yield ((source, target) for target in targets for source in after.get(target, ()))
    if most > 1:
        before = around(targets)
        shared = filter(is_between, after.keys() & before.keys())
        yield ((s, middle, t) for middle in shared for s in after[middle] for t in before[middle])
    if most > 2:
        first, last = ({*filter(is_between, each)} for each in (after, before))
        if len(first) < len(last):
            pairs = ((a, b) for b, own in around(first).items() if b in last for a in own)
        else:
            pairs = ((a, b) for a, own in around(last).items() if a in first for b in own)
        yield ((s, a, b, t) for a, b in pairs if a != b for s in after[a] for t in before[b])
