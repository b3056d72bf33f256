"""The hard constraint on names: no link, nor any path of links, joins two that clash."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .documents.names import Names, clash
from .factors.link_sets import Ends, Links

# An item, as its side and its place.
_Node = tuple[int, int]


@dataclass(frozen=True)
class NameConstraint:
    """The names of each item of the source, and of the target."""

    source: Sequence[Names] = ()
    target: Sequence[Names] = ()

    @cached_property
    def clashes(self) -> tuple[list[int], list[int]]:
        """The rows and the columns of the links that can't be."""
        left, right = ([e for e in enumerate(side) if e[1]] for side in (self.source, self.target))
        ends = [(i, j) for i, own in left for j, other in right if clash(own, other)]
        return [i for i, _ in ends], [j for _, j in ends]

    def bridges(self, links: Links) -> Iterator[Ends]:
        """The shortest paths that join two such items, as "Grant" to "he" to "Hale" would."""
        names, neighbours = (self.source, self.target), defaultdict(list)
        for i, j in np.argwhere(links).tolist() if any(map(any, names)) else ():
            neighbours[0, i].append((1, j))
            neighbours[1, j].append((0, i))
        for start in neighbours:
            if not (own := names[start[0]][start[1]]):
                continue
            paths: dict[_Node, Ends] = {start: []}
            queue = [start]
            for node in queue:
                if node > start and clash(own, names[node[0]][node[1]]):
                    yield paths[node]
                    continue
                for other in neighbours[node]:
                    if other not in paths:
                        (_, i), (_, j) = sorted((node, other))
                        paths[other] = [*paths[node], (i, j)]
                        queue.append(other)
