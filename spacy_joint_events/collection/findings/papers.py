"""An extracted document as the entities and claims that are linked."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...alignment.documents.items import Item, ItemId
from ...biology.abbreviations import other_names
from ...biology.claims import SIGNED, UNSIGNED, Shape, claim_of, entities_in, renumbered
from ...biology.edge_parts import Edge
from ...biology.edges import edges_and_unused
from ...biology.evidence import excerpt
from ...biology.identifiers import standard_ids
from ...biology.identity import Sense, group
from ...biology.perturbations import Perturbations
from ...biology.signs import BINDING, BINDS, REGULATIONS, RELATIONS, UNDIRECTED, process_name
from ...data.document import Document, Entity, Event
from ...data.nesting import by_sentence
from ..store.contents import StoredMention

ASSOCIATION = "association"

# In a long list, the mentions of relations would otherwise each repeat much of it.
_LONGEST_MENTION = 300
_SITE = "Entity"
_OF_SITES = ("Site", "CSite", "ToLoc", "AtLoc", "FromLoc")


@dataclass(frozen=True)
class Paper:
    """A claim's numbers are places in `entities`, each of which is a chain of mentions.

    `places` has the start, end and place of each of the document's entities.
    """

    document: Document
    entities: Sequence[tuple[Sense, Sequence[StoredMention]]]
    events: Sequence[tuple[Mapping[str, Any], StoredMention]]
    places: Sequence[tuple[int, int, int]]
    edges: Sequence[Edge]
    unused_events: int

    @classmethod
    def of(cls, document: Document) -> "Paper":
        sentences, quote = by_sentence(replace(document, relations=())), document.quote
        edges, unused = edges_and_unused(document)
        sites = _sites(document)
        mentions = sorted(
            (e for s in sentences for e in s.entities if e.id not in sites),
            key=lambda entity: (entity.start, entity.end),
        )
        others = defaultdict(list)
        for entity, name in other_names(document.text, mentions):
            others[entity].append(name)
        senses = [Sense.of(quote(e), e.type, standard_ids(e), others[e], e.name) for e in mentions]
        chains = group(senses)
        numbers = {mentions[n]: place for place, chain in enumerate(chains) for n in chain}
        entities = [
            (
                Sense.union(senses[n] for n in chain),
                [_mention(document, mentions[n]) for n in chain],
            )
            for chain in chains
        ]
        perturbations, claims = Perturbations(document), []
        for sentence, event in ((s, event) for s in sentences for event in s.events):
            spans = [(part.start, part.end) for part in document.parts_of(event)]
            words = excerpt(document.text, (sentence.start, sentence.end), spans)
            claim = claim_of(document, event, numbers, perturbations) | {"sentence": words}
            claims.append((claim, _mention(document, event)))
        places = {(e.start, e.end): n for e, n in numbers.items()}
        claims += _of_relations(document, edges, places)
        return cls(document, entities, claims, [(*s, n) for s, n in places.items()], edges, unused)


def _of_relations(
    document: Document, edges: Sequence[Edge], places: Mapping[tuple[int, int], int]
) -> Iterator[tuple[dict[str, Any], StoredMention]]:
    """Those that no event states too, in the shapes of events. A mention runs from end to end."""
    types = {relation.id: relation.type for relation in document.relations}
    for edge in edges:
        spans = [(node.start, node.end) for node in (edge.subject, edge.object)]
        if edge.event not in types or not places.keys() >= {*spans}:
            continue
        subject, target = map(places.__getitem__, spans)
        shape: Shape
        if edge.relation in UNDIRECTED:
            kind = BINDING if edge.relation == BINDS else ASSOCIATION
            shape = [kind, [["Theme", subject], ["Theme", target]]]
        elif types[edge.event] in RELATIONS:
            theme = [edge.process, [["Theme", target]]] if edge.process else target
            shape = [SIGNED if edge.sign else UNSIGNED, [["Cause", subject], ["Theme", theme]]]
        else:
            shape = [edge.relation, [["From", subject], ["To", target]]]
        said = {name: getattr(edge, name) for name in (*_UNKNOWN, "sentence") if name != "shape"}
        start, end = min(spans)[0], max(end for _, end in spans)
        start, end = (start, end) if end - start <= _LONGEST_MENTION else spans[1]
        yield {"shape": shape, **said}, (edge.event, start, end, document.text[start:end])


def _mention(document: Document, item: Entity | Event) -> StoredMention:
    return item.id, item.start, item.end, document.quote(item)


def _sites(document: Document) -> set[str]:
    """The ids of what only ever says where something happens."""
    arguments = [argument for event in document.events for argument in event.arguments]
    sites = {each.id for each in [*document.entities, *document.sites] if each.type == _SITE}
    sites |= {each.target for each in arguments if each.role in _OF_SITES}
    arguments += [argument for each in document.relations for argument in each.arguments]
    return sites - {each.target for each in arguments if each.role not in _OF_SITES}


_UNKNOWN: Mapping[str, Any] = {
    "shape": ["event", []],
    "sign": 0,
    "negated": False,
    "speculated": False,
    "score": 1,
}


def with_arguments(paper: Paper, arguments: Sequence[Item]) -> Paper:
    """The extractor's other entities stay for the events' sake, with no mentions to list."""
    text = paper.document.text
    entities: list[tuple[Sense, Sequence[StoredMention]]] = []
    for item in arguments:
        mentions = [(item.id, start, end, text[start:end]) for start, end in item.mentions]
        entities.append((Sense.of(mentions[0][3], "", ()), mentions))
    moved: list[int] = []
    for sense, found in paper.entities:
        spans = {mention[1:3] for mention in found}
        place = next((n for n, a in enumerate(arguments) if spans.intersection(a.mentions)), None)
        if place is None:
            place = len(entities)
            entities.append((sense, []))
        else:
            # The chain's first words may be "a cytokine", which is no name.
            known = [entities[place][0]] if place in moved else []
            entities[place] = Sense.union([sense, *known]), entities[place][1]
        moved.append(place)
    events = [
        ({**claim, "shape": renumbered(claim["shape"], moved.__getitem__)}, mention)
        for claim, mention in paper.events
    ]
    places = [(start, end, moved[n]) for start, end, n in paper.places]
    return replace(paper, entities=entities, events=events, places=places)


def _with_roles(kind: str, participants: Sequence[int]) -> list[list[Any]]:
    """Who regulates whom isn't given, so only regulations that list them alike are the same."""
    if kind in (SIGNED, UNSIGNED) and len(participants) > 1:
        return [[f"Participant {n}", each] for n, each in enumerate(participants, 1)]
    return [["Theme", each] for each in participants]


def with_predicates(paper: Paper, predicates: Sequence[Item]) -> Paper:
    """Each stands for the extractor's event at its place, if type and participants agree."""
    entities = list(paper.entities)
    places = {mention[0]: n for n, (_, mentions) in enumerate(entities) for mention in mentions}

    def place_of(name: ItemId) -> int:
        if name not in places:
            places[name] = len(entities)
            entities.append((Sense.of(str(name), "", ()), []))
        return places[name]

    events: list[tuple[Mapping[str, Any], StoredMention]] = []
    for item in predicates:
        ((start, end),) = item.mentions
        claim = next((c for c, m in paper.events if m[1] < end and start < m[2]), _UNKNOWN)
        if item.type and item.participants is not None:
            kind = process_name(item.type)
            sign = REGULATIONS.get(kind, 0)
            kind = (SIGNED if sign else UNSIGNED) if kind in REGULATIONS else kind
            parts = [place_of(name) for name in item.participants]
            if claim["shape"][0] != kind or {*entities_in(claim["shape"])} != {*parts}:
                claim = {**claim, "shape": [kind, _with_roles(kind, parts)], "sign": sign}
        events.append((claim, (item.id, start, end, paper.document.text[start:end])))
    return replace(paper, entities=entities, events=events)
