"""The shortest paths from some entities to others, over the edges that pass the filters."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Set
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from ...biology.signs import ASSOCIATES, DEGRADATION, PRODUCTION
from ..store.contents import Store
from .selecting import Found, Selector, between

End = int | str
# The ends of each step. Two steps meet in one entity, or in a gene and a list that has it.
Route = tuple[tuple[End, End], ...]

_SIGNED = PRODUCTION | {"", DEGRADATION, "phosphorylation"}


class Path(NamedTuple):
    edges: tuple[Found, ...]

    @property
    def sign(self) -> int:
        """0 if a step has none, or is such as a ubiquitination, which may work either way."""
        processes = (edge.relation.partition("_")[2] for edge in self.edges)
        return math.prod(edge.sign for edge in self.edges) * _SIGNED.issuperset(processes)

    @property
    def belief(self) -> float:
        return math.prod(edge.belief for edge in self.edges)


def shortest_paths(
    store: Store,
    selector: Selector,
    sources: Collection[End],
    targets: Collection[End],
    most: int,
    lists: Mapping[Any, Set[int]],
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

    for routes in _routes(store, sources, targets, most, lists):
        # --type is of the entities on the way.
        wanted = (route for route in routes if all(selector.has_type(end) for _, end in route[:-1]))
        paths = [Path(edges) for r in wanted for edges in product(*(steps(*s) for s in r))]
        if paths:
            return sorted(
                paths, key=lambda p: (not p.sign, -p.belief, [edge.id for edge in p.edges])
            )
    return []


def _routes(
    store: Store,
    sources: Collection[End],
    targets: Collection[End],
    most: int,
    lists: Mapping[Any, Set[int]],
) -> Iterator[Iterator[Route]]:
    """For each length in turn, the routes over edges of any kind and direction.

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

    def onward(reached: dict[End, set[End]]) -> dict[End, list[tuple[End, End]]]:
        """The first steps, by each entity that a second one may start from."""
        found: dict[End, list[tuple[End, End]]] = defaultdict(list)
        for middle, starts in reached.items():
            for each in (middle, *lists.get(middle, ())):
                if not ends.intersection((middle, each)):
                    found[each] += [(start, middle) for start in starts]
        return found

    ends, after = {*sources, *targets}, around(sources)
    yield (((source, target),) for target in targets for source in after.get(target, ()))
    if most > 1:
        first, before = onward(after), around(targets)
        shared = first.keys() & before.keys()
        yield ((step, (m, target)) for m in shared for step in first[m] for target in before[m])
    if most > 2:
        last = onward(before)
        if len(first) < len(last):
            pairs = ((a, b) for b, own in around(first).items() if b in last for a in own)
        else:
            pairs = ((a, b) for a, own in around(last).items() if a in first for b in own)
        middles = (pair for pair in pairs if pair[0] != pair[1])
        yield ((one, (a, b), (m, t)) for a, b in middles for one in first[a] for t, m in last[b])
