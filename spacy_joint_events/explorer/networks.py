"""Which entities and edges of a search its picture has."""

from collections.abc import Sequence
from functools import cache

from ..biology.signs import ASSOCIATES
from ..collection.graph.search import Search
from ..collection.graph.selecting import Found
from ..viewer.network import NARROW, WIDE, Arrow, Key, Network, Shape, Spot, layers, ring
from .addresses import OF_ANY_ENTITY, OF_EVIDENCE, address

_CENTRE = 0
_MOST_EDGES, _MOST_PATHS, _MOST_CHORDS = 100, 7, 8


def networks(search: Search) -> list[Network]:
    """One for wide screens and one for narrow ones, or none."""
    query, drawing = search.query, _Drawing(search)
    if not search.anchors:
        return []
    if query.steps > 1:
        paths = [path.edges for path in search.paths[:_MOST_EDGES]]
    else:
        # Mechanisms say more than associations, however well supported those are.
        edges = sorted(search.edges(_MOST_EDGES), key=lambda edge: edge.relation == ASSOCIATES)
        # What is only ever denied would look like an effect.
        paths = [(edge,) for edge in edges if edge.weight]
    paths = [p for p in paths if all(isinstance(end, int) for edge in p for end in edge.ends)]
    draw = drawing.of_paths if all(query.ends) else drawing.around
    found = [draw(paths, shape) for shape in (WIDE, NARROW) if paths]
    return found if found and found[0].lines else []


class _Drawing:
    def __init__(self, search: Search) -> None:
        self._search, self._spot = search, cache(self._make_spot)

    def _make_spot(self, cluster: int) -> Spot:
        entity = self._search.entities.get(cluster)
        link = address("/", OF_ANY_ENTITY, q=self._search.entities.term_for(entity))
        return Spot(cluster, entity.name, entity.type, link)

    def _arrow(self, edge: Found, start: Key, end: Key) -> Arrow:
        subject, target = (self._search.entities.get(each).name for each in edge.ends)
        title = f"{subject} {edge.relation.replace('_', ' ')} {target}"
        link = address(f"/edge/{self._search.selector.best(edge).id}", OF_EVIDENCE)
        return Arrow(start, end, edge.relation, edge.sign, edge.belief, title, link)

    def of_paths(self, paths: Sequence[Sequence[Found]], shape: Shape) -> Network:
        columns: list[dict[Key, None]] = [{} for _ in range(len(paths[0]) + 1)]
        steps: dict[tuple[Found, Key, Key], None] = {}
        for path in paths:
            stops = [path[0].ends[0], *(edge.ends[1] for edge in path)]
            grown = [column | {stop: None} for column, stop in zip(columns, stops, strict=True)]
            if max(map(len, grown)) <= _MOST_PATHS:
                columns = grown
                steps |= dict.fromkeys(zip(path, stops, stops[1:], strict=False))
        arrows = [self._arrow(*step) for step in steps]
        return layers([[*map(self._spot, column)] for column in columns], arrows, shape)

    def around(self, paths: Sequence[Sequence[Found]], shape: Shape) -> Network:
        """A family and its members are one centre."""
        search, query, anchors = self._search, self._search.query, self._search.anchors
        neighbours: dict[int, None] = {}
        arrows = []
        for (edge,) in paths:
            others = [int(end) for end in edge.ends if end not in anchors]
            if others and (others[0] in neighbours or len(neighbours) < shape.most):
                neighbours[others[0]] = None
                arrows.append(
                    self._arrow(edge, *(e if e in others else _CENTRE for e in edge.ends))
                )
        among = search.among(neighbours) if shape is WIDE else ()
        best = sorted(
            (e for e in among if e.weight and e.relation != ASSOCIATES), key=lambda e: -e.weight
        )
        chords = [self._arrow(edge, *edge.ends) for edge in best[:_MOST_CHORDS]]
        name = search.named[0].name if search.named else query.term or query.source or query.target
        centre = Spot(_CENTRE, str(name), "", "")
        return ring(centre, [*map(self._spot, neighbours)], arrows, chords, shape)
