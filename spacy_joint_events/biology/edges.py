"""Events and relations as edges between entities. docs/reference/export.md has the rules."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import Any, NamedTuple

from ..data.document import Document, Entity, Event, Relation
from ..data.nesting import Sentence, by_sentence
from ..text.characters import one_line, visible
from ..text.split_words import unwrapped
from .identifiers import standard_ids
from .signs import AT_WORK, BINDING, BINDS, DEGRADATION, REGULATIONS, VERBS, process_name

UNUSED_EVENTS = "events with no edge"

_SITE_ROLES = {"Theme": "Site", "Cause": "CSite"}


class Node(NamedTuple):
    """A mention of an entity, with the part of it that the edge is about."""

    name: str
    type: str
    ids: Sequence[str]
    site: str
    start: int
    end: int
    official_name: str = ""


class Edge(NamedTuple):
    """`sign` is 1, -1 or 0. `process` is what is regulated of the object, if the text says.

    A merged edge has all those that it stands for as its `evidence`.
    """

    subject: Node
    relation: str
    object: Node
    sign: int
    process: str
    location: str
    subject_event: str
    negated: bool
    speculated: bool
    score: float
    document: str
    event: str
    sentence: str
    pmid: str = ""
    pmcid: str = ""
    doi: str = ""
    evidence: Sequence["Edge"] = ()


def edge_from_row(row: Sequence[Any]) -> Edge:
    """After a trip through JSON."""
    edge = Edge(*row)
    nodes = Node(*edge.subject), Node(*edge.object)
    subject, target = (node._replace(ids=tuple(node.ids)) for node in nodes)
    return edge._replace(subject=subject, object=target, evidence=())


# An edge with the events that it is made of.
_Derived = tuple[Edge, Sequence[Event]]


@dataclass(frozen=True)
class _Path:
    """The way from an event down to an entity: the events in between, outermost first."""

    events: tuple[Event, ...]
    entity: Entity
    site: str


def find_edges(document: Document) -> list[Edge]:
    return edges_and_unused(document)[0]


def edges_and_unused(document: Document) -> tuple[list[Edge], int]:
    """The edges, and the number of events that are part of none.

    Of the events that give one edge between the same two mentions, the best one counts.
    """
    best: dict[Edge, Edge] = {}
    used: set[str] = set()
    # A relation that spans sentences doesn't make them one for the events' evidence.
    alone = replace(document, relations=()) if document.relations else document
    sentences = by_sentence(alone) if document.events or document.relations else []
    for sentence in sentences:
        for event in sentence.events:
            for edge, events in _edges(event, sentence):
                used.update(each.id for each in events)
                claim = edge._replace(score=0, event="", subject_event="")
                if claim not in best or best[claim].score < edge.score:
                    best[claim] = edge
    edges, starts = list(best.values()), [sentence.start for sentence in sentences]
    for relation in document.relations:
        targets = [target for _, target in document.arguments_of(relation)]
        used.update(target.id for target in targets if isinstance(target, Event))
        own = [sentences[bisect_right(starts, target.start) - 1] for target in targets]
        words = document.text[min(each.start for each in own) : max(each.end for each in own)]
        edges += [_relation_edge(document, relation, targets[0], t, words) for t in targets[1:]]
    pmid, pmcid, doi = map(_tidy, document.paper_ids)
    edges = [edge._replace(pmid=pmid, pmcid=pmcid, doi=doi) for edge in edges]
    return edges, len(document.events) - len(used)


def _relation_edge(
    document: Document, relation: Relation, first: Entity | Event, other: Entity | Event, words: str
) -> Edge:
    """An event stands in it as its trigger. Its type is its process, to keep merged edges apart."""
    subject, target = (
        _node(
            document, _Path((), e if isinstance(e, Entity) else replace(e.trigger, type=e.type), "")
        )
        for e in (first, other)
    )
    events = [each for each in (first, other) if isinstance(each, Event)]
    return Edge(
        subject=subject,
        relation=_tidy(relation.type),
        object=target,
        sign=0,
        process=_tidy(relation.type),
        location="",
        subject_event="",
        negated=any(event.negated for event in events),
        speculated=any(event.speculated for event in events),
        score=relation.score,
        document=_tidy(document.id),
        event=_tidy(relation.id),
        sentence=_tidy(words),
    )


def _edges(event: Event, sentence: Sentence) -> Iterator[_Derived]:
    document = sentence.document

    def edge(subject: _Path, relation: str, target: _Path, sign: int, process: str) -> _Derived:
        events = [*subject.events, *target.events]
        return Edge(
            subject=_node(document, subject),
            relation=relation,
            object=_node(document, target),
            sign=sign,
            process=process,
            location=_location(document, target.events[-1]),
            subject_event=_tidy(subject.events[1].type) if subject.events[1:] else "",
            negated=any(each.negated for each in events),
            speculated=any(each.speculated for each in events),
            score=min(each.score for each in events),
            document=_tidy(document.id),
            event=_tidy(event.id),
            sentence=_tidy(sentence.text),
        ), events

    if process_name(event.type) == BINDING:
        partners = [path for path in _paths(document, event, "Theme") if len(path.events) == 1]
        for first, second in combinations(sorted(partners, key=lambda p: p.entity.start), 2):
            yield edge(first, BINDS, second, 0, "")
    for cause, theme in product(_paths(document, event, "Cause"), _paths(document, event, "Theme")):
        if cause.entity is not theme.entity:
            direction, process = _effect(theme.events)
            direction *= _strength(cause.events[1:])
            relation = "_".join(filter(None, [VERBS[direction], process]))
            sign = -direction if process == DEGRADATION else direction
            yield edge(cause, relation, theme, sign, process)


def _paths(document: Document, event: Event, role: str) -> Iterator[_Path]:
    """Through the arguments with this role, and from there on through themes."""
    for place, (name, target) in enumerate(document.arguments_of(event)):
        if name == role:
            site = _site(document, event, place)
            below = (
                [_Path((), target, "")]
                if isinstance(target, Entity)
                else _paths(document, target, "Theme")
            )
            for path in below:
                yield replace(path, events=(event, *path.events), site=path.site or site)


def _site(document: Document, event: Event, place: int) -> str:
    """A site follows its argument, before the next one with that role."""
    role = event.arguments[place].role
    for name, target in document.arguments_of(event)[place + 1 :]:
        if name == role:
            break
        if name == _SITE_ROLES[role]:
            return document.quote(target)
    return ""


def _effect(events: Sequence[Event]) -> tuple[int, str]:
    """The product of the regulations' signs, and the first process below them."""
    direction = 1
    for event in events:
        name = process_name(event.type)
        if name not in REGULATIONS:
            return direction, _tidy(name).replace(" ", "_")
        direction *= REGULATIONS[name]
    return direction, ""


def _strength(events: Sequence[Event]) -> int:
    """Whether a cause that is an event means more of its entity at work, or less."""
    strength = 1
    for name in (process_name(event.type) for event in events):
        strength *= REGULATIONS.get(name, -1 if name == DEGRADATION else int(name in AT_WORK))
    return strength


def _location(document: Document, event: Event) -> str:
    places = {role: document.quote(target) for role, target in document.arguments_of(event)}
    return _tidy(places.get("ToLoc") or places.get("AtLoc") or "")


def _node(document: Document, path: _Path) -> Node:
    entity = path.entity
    ids = tuple(map(_tidy, standard_ids(entity)))
    words = visible(unwrapped(document.quote(entity)))
    name, kind, site = map(_tidy, [words, entity.type, path.site])
    return Node(name, kind, ids, site, entity.start, entity.end, _tidy(entity.name))


def _tidy(text: str) -> str:
    return one_line(text).strip()
