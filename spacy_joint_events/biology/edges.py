"""Events and relations as edges between entities. docs/reference/export.md has the rules."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product
from typing import cast

from ..data.document import Document, Entity, Event
from ..data.nesting import Sentence, by_sentence
from .associations import is_stated, without_repeats
from .context import Contexts
from .edge_parts import Edge, Path, node_at, tidy
from .entity_types import PROCESS, PROTEIN, broad_type
from .evidence import excerpt
from .perturbations import GAIN, LOSS, Perturbations
from .relation_edges import joined, relation_edge
from .residues import is_residue, whole_site
from .signs import (
    ASSOCIATES,
    AT_WORK,
    BINDING,
    BINDS,
    DEGRADATION,
    PATHWAY,
    REACTIONS,
    REGULATIONS,
    RELATIONS,
    REVERSES,
    UNDIRECTED,
    VERBS,
    is_negated,
    process_name,
    regulation_sign,
)

UNUSED_EVENTS = "events with no edge"

_LONGEST_PATHWAY = 50
_SITE_ROLES = {"Theme": "Site", "Cause": "CSite"}
_WITH_ITSELF = re.compile(
    r"homo|mer(?:s|ic|i[sz]\w+)?\b|\bself|itself|each other|one another", re.I
)
_ON_ITSELF = re.compile(r"\bauto(?!phag|imm)|\bself|itself|\bown\b|feed-?back", re.I)
_NO_NAME = re.compile(r"[CN][- ]termin|(?:kinase|phosphatase)[- ](?:dead|inactive)", re.I)
_CITED = re.compile(r" et al\b|(?: and [A-Z]\w+)?, (?:19|20)\d\d[a-z]?[;)]")


# An edge with the events that it is made of.
_Derived = tuple[Edge, Sequence[Event]]
# A direction, a process and a site.
_Effect = tuple[int, str, str]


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
    contexts, perturbations = Contexts(document), Perturbations(document)
    for sentence in sentences:
        for event in sentence.events:
            for edge, events in _edges(event, sentence, perturbations):
                if not _is_sound(edge, document.text):
                    continue
                edge = edge._replace(context=contexts.of(sentence.start, sentence.end, event.start))
                used.update(each.id for each in events)
                claim = edge._replace(score=0, event="", subject_event="", direct=False)
                if claim not in best or best[claim].score < edge.score:
                    best[claim] = edge
    effects = _effects_without_cause(document) if document.relations else {}
    related, starts = [], [sentence.start for sentence in sentences]
    for relation in document.relations:
        first, *others = targets = [target for _, target in document.arguments_of(relation)]
        used.update(target.id for target in targets if isinstance(target, Event))
        own = [sentences[bisect_right(starts, target.start) - 1] for target in targets]
        start, end = min(each.start for each in own), max(each.end for each in own)
        for other in others:
            edge = relation_edge(document, relation, (first, other), (start, end), perturbations)
            if (
                relation.type in RELATIONS
                and edge.sign
                and not edge.process
                and other.id in effects
            ):
                edge = _with_effect(edge, *effects[other.id])
            if relation.type not in RELATIONS or _is_sound(edge, document.text):
                related.append(edge._replace(context=contexts.of(start, end, first.start)))
    edges = without_repeats(joined(list(best.values()), related))
    pmid, pmcid, doi = map(tidy, document.paper_ids)
    edges = [edge._replace(pmid=pmid, pmcid=pmcid, doi=doi) for edge in edges]
    return edges, len(document.events) - len(used)


def _effects_without_cause(document: Document) -> dict[str, _Effect]:
    """By entity, what one plain regulation says of it, as in "B's phosphorylation fell"."""
    nested = {argument.target for event in document.events for argument in event.arguments}
    found = defaultdict(set)
    for event in document.events:
        if event.id not in nested and process_name(event.type) in REGULATIONS:
            for path in _paths(document, event, "Theme"):
                is_plain = not any(
                    is_negated(document, each)
                    or any(argument.role == "Cause" for argument in each.arguments)
                    or (each is not event and process_name(each.type) in REGULATIONS)
                    for each in path.events
                )
                direction, process = _effect(document, path.events)
                found[path.entity.id].add((direction * is_plain, process, path.site))
    return {name: min(own) for name, own in found.items() if len(own) == 1 and min(own)[0]}


def _with_effect(edge: Edge, direction: int, process: str, site: str) -> Edge:
    """The relation has the cause that the event lacks. Of an experiment, the event has the sign."""
    direction *= -1 if edge.perturbation == LOSS else 1
    relation, sign = _relation(direction, process)
    if sign != edge.sign and edge.perturbation != LOSS:
        return edge
    target = edge.object._replace(site=tidy(site))
    return edge._replace(relation=relation, object=target, sign=sign, process=process)


def _relation(direction: int, process: str) -> tuple[str, int]:
    """Its name and sign. More degradation leaves less of the object."""
    sign = -direction if process == DEGRADATION else direction
    return "_".join(filter(None, [VERBS[direction], process])), sign


def _is_sound(edge: Edge, text: str) -> bool:
    """No residue or author is a protein, and nothing acts on itself for being named twice."""
    one, other = nodes = sorted((edge.subject, edge.object), key=lambda node: node.start)
    if any(_CITED.match(text, node.end) and node.name.istitle() for node in nodes):
        return False
    if any(_NO_NAME.match(text, node.start) for node in nodes):
        return False
    if edge.relation == ASSOCIATES and not edge.sign and not is_stated(edge, text):
        return False
    if any(is_residue(n.name) and broad_type(n.type) == PROTEIN and not n.ids for n in nodes):
        return False
    is_same = one.name.casefold() == other.name.casefold() or bool(one.ids and one.ids == other.ids)
    if not is_same:
        return True
    if edge.relation not in UNDIRECTED:
        return bool(_ON_ITSELF.search(edge.sentence))
    return edge.relation == BINDS and bool(_WITH_ITSELF.search(edge.sentence))


def _edges(event: Event, sentence: Sentence, perturbations: Perturbations) -> Iterator[_Derived]:
    document = sentence.document

    def edge(subject: Path, relation: str, target: Path, sign: int, process: str) -> _Derived:
        events = [*subject.events, *target.events]
        mentions = [subject.entity, target.entity, *(each.trigger for each in events)]
        spans = [(each.start, each.end) for each in mentions]
        return Edge(
            subject=node_at(document, subject),
            relation=relation,
            object=node_at(document, target),
            sign=sign,
            process=process,
            location=_location(document, target.events[-1]),
            subject_event=tidy(subject.events[1].type) if subject.events[1:] else "",
            negated=any(is_negated(document, each) for each in target.events),
            speculated=any(each.speculated for each in events),
            score=min(each.score for each in events),
            document=tidy(document.id),
            event=tidy(event.id),
            sentence=excerpt(document.text, (sentence.start, sentence.end), spans),
            direct=relation == BINDS or _is_direct(target.events),
        ), events

    if process_name(event.type) == BINDING:
        partners = [path for path in _paths(document, event, "Theme") if len(path.events) == 1]
        for first, second in combinations(sorted(partners, key=lambda p: p.entity.start), 2):
            yield edge(first, BINDS, second, 0, "")
    for cause, theme in product(_paths(document, event, "Cause"), _paths(document, event, "Theme")):
        if cause.entity != theme.entity:
            direction, process = _effect(document, theme.events)
            strength, perturbation = _strength(document, cause, theme, perturbations)
            relation, sign = _relation(direction * strength, process)
            found, events = edge(cause, relation, theme, sign, process)
            yield found._replace(perturbation=perturbation), events


def _paths(document: Document, event: Event, role: str) -> Iterator[Path]:
    """Through the arguments with this role, and from there on through themes."""
    for place, (name, target) in enumerate(document.arguments_of(event)):
        if name == role:
            site = _site(document, event, place)
            end = target if isinstance(target, Entity) else _as_process(document, target)
            below = [Path((), end, "")] if end else _paths(document, cast(Event, target), "Theme")
            for path in below:
                yield replace(path, events=(event, *path.events), site=path.site or site)


def _as_process(document: Document, event: Event) -> Entity | None:
    """A pathway has no theme. With its participants, it is a name: "Wnt signalling"."""
    if process_name(event.type) != PATHWAY:
        return None
    parts = [event, *(target for _, target in document.arguments_of(event))]
    start, end = min(each.start for each in parts), max(each.end for each in parts)
    return Entity(event.id, PROCESS, start, end) if end - start <= _LONGEST_PATHWAY else None


def _site(document: Document, event: Event, place: int) -> str:
    """A site follows its argument, before the next one with that role."""
    role = event.arguments[place].role
    for name, target in document.arguments_of(event)[place + 1 :]:
        if name == role:
            break
        if name == _SITE_ROLES[role]:
            return whole_site(document.text, target.start, target.end)
    return ""


def _effect(document: Document, events: Sequence[Event]) -> tuple[int, str]:
    """The product of the regulations' signs, and the first process below them."""
    direction = 1
    for event in events:
        name = process_name(event.type)
        if name in REVERSES:
            return -direction, REVERSES[name]
        if name not in REGULATIONS:
            return direction, tidy(name).replace(" ", "_")
        direction *= regulation_sign(document, event)
    return direction, ""


def _strength(
    document: Document, cause: Path, theme: Path, perturbations: Perturbations
) -> tuple[int, str]:
    """Whether the cause means more of its entity at work or less, and how it was perturbed."""
    strength = 1
    for event in cause.events[1:]:
        name = process_name(event.type)
        other = -1 if name == DEGRADATION else int(name in AT_WORK)
        strength *= regulation_sign(document, event) if name in REGULATIONS else other
        # In "the lack of A expression raised B", the cause is negated, and not the claim.
        strength *= -1 if event.negated else 1
    if strength < 0:
        return strength, LOSS
    perturbation = perturbations.of(cause.entity, theme.events)
    return {LOSS: -1, GAIN: 1}.get(perturbation, strength), perturbation


def _is_direct(events: Sequence[Event]) -> bool:
    """The 2009 schema has "A phosphorylates B" as a regulation and a reaction on one word."""
    first, below = events[0], events[1:2]
    if process_name(first.type) in (*REACTIONS, DEGRADATION):
        return True
    return any(
        process_name(each.type) in REACTIONS
        and (process_name(first.type) == "catalysis" or each.start == first.start)
        for each in below
    )


def _location(document: Document, event: Event) -> str:
    places = {role: document.quote(target) for role, target in document.arguments_of(event)}
    return tidy(places.get("ToLoc") or places.get("AtLoc") or "")
