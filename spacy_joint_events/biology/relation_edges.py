"""Relations as edges, joined with those of events that say the same."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ..data.document import Document, Entity, Event, Relation
from ..text.offsets import Offsets
from .edge_parts import Edge, Path, identity, node_at, tidy
from .evidence import excerpt
from .hedges import hedges
from .perturbations import LOSS, Perturbations
from .signs import ASSOCIATES, BINDS, PRODUCTION, RELATIONS, UNDIRECTED, VERBS

_RELATION_NAMES = {name for name, _, _ in RELATIONS.values()}


def joined(of_events: list[Edge], of_relations: Sequence[Edge]) -> list[Edge]:
    """A relation gives no edge where another edge of the same two mentions says it better."""

    def ends(edge: Edge) -> frozenset[tuple[int, int]]:
        return frozenset((node.start, node.end) for node in (edge.subject, edge.object))

    edges, of_relations = list(of_events), _uncontradicted(of_relations, of_events)
    by_ends = defaultdict(list)
    for place, edge in enumerate(of_events if of_relations else ()):
        by_ends[ends(edge)].append(place)
    for other in of_relations:
        places = [place for place in by_ends[ends(other)] if _covers(edges[place], other)]
        for place in places:
            if _agree(edges[place], other):
                edges[place] = edges[place]._replace(score=max(edges[place].score, other.score))
        if not places:
            edges.append(other)
    return edges


def _uncontradicted(of_relations: Sequence[Edge], of_events: Sequence[Edge]) -> list[Edge]:
    """A relation has no trigger for its sign, so it yields to surer edges of the same paper."""

    def claim(edge: Edge, sign: int) -> tuple[object, object, int]:
        return identity(edge.subject), identity(edge.object), sign

    best: dict[object, float] = defaultdict(float)
    for edge in [*of_events, *of_relations]:
        is_plain = not edge.negated and not edge.speculated
        if is_plain and edge.sign and (not edge.process or edge.process in PRODUCTION):
            best[claim(edge, edge.sign)] = max(best[claim(edge, edge.sign)], edge.score)
    return [
        edge
        for edge in of_relations
        if edge.negated
        or edge.relation in UNDIRECTED
        or best[claim(edge, -edge.sign)] <= max(edge.score, best[claim(edge, edge.sign)])
    ]


def _covers(edge: Edge, other: Edge) -> bool:
    """Events know negation, direction and experiments, so theirs wins where the two differ."""
    if other.relation not in _RELATION_NAMES and not other.sign:
        return False
    if other.relation == ASSOCIATES or edge.negated:
        return True
    if BINDS in (edge.relation, other.relation):
        return other.relation == BINDS and edge.direct
    return bool(edge.sign) or not other.sign


def _agree(edge: Edge, other: Edge) -> bool:
    """Whether the relation's score is that of the same claim, and not of a weaker one."""
    if other.negated:
        return False
    if BINDS in (edge.relation, other.relation):
        return edge.relation == other.relation and not edge.negated
    is_along = edge.subject.start == other.subject.start
    return (
        is_along and not edge.negated and other.relation != ASSOCIATES and edge.sign == other.sign
    )


def relation_edge(
    document: Document,
    relation: Relation,
    ends: tuple[Entity | Event, Entity | Event],
    sentence: Offsets,
    perturbations: Perturbations,
) -> Edge:
    """An event stands in it as its trigger. A user's own type is the process too, which keeps
    merged edges apart.
    """
    mentions = [e if isinstance(e, Entity) else replace(e.trigger, type=e.type) for e in ends]
    subject, target = (node_at(document, Path((), each, "")) for each in mentions)
    one, other = ((each.start, each.end) for each in mentions)
    events = [each for each in ends if isinstance(each, Event)]
    name, sign, process = RELATIONS.get(relation.type, (tidy(relation.type), 0, relation.type))
    is_known = relation.type in RELATIONS
    perturbation = perturbations.of(mentions[0]) if is_known and name not in UNDIRECTED else ""
    if perturbation == LOSS:
        name, sign = name.replace(VERBS[sign], VERBS[-sign]), -sign
    negated, speculated = (
        hedges(document.text, sentence, one, other) if is_known else (False, False)
    )
    return Edge(
        subject=subject,
        relation=name,
        object=target,
        sign=sign,
        process=process,
        direct=name == BINDS,
        perturbation=perturbation,
        location="",
        subject_event="",
        negated=negated or any(event.negated for event in events),
        speculated=speculated or any(event.speculated for event in events),
        score=relation.score,
        document=tidy(document.id),
        event=tidy(relation.id),
        sentence=excerpt(document.text, sentence, [one, other]),
    )
