"""A record of `extract` as the entities and claims that are linked."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...alignment.documents.items import Item, ItemId
from ...biology.abbreviations import other_names
from ...biology.claims import SIGNED, UNSIGNED, claim_of, entities_in, renumbered
from ...biology.identifiers import standard_ids
from ...biology.identity import Sense, group
from ...biology.signs import REGULATIONS, process_name
from ...data.nested import Entity, Event, read_sentences
from ...text.characters import one_line
from ..store.contents import StoredMention

_SITE = "Entity"
_OF_SITES = ("Site", "CSite", "ToLoc", "AtLoc", "FromLoc")


@dataclass(frozen=True)
class Paper:
    """A claim's numbers are places in `entities`, each of which is a chain of mentions.

    `places` has the start, end and place of each of the record's entities.
    """

    record: Mapping[str, Any]
    entities: Sequence[tuple[Sense, Sequence[StoredMention]]]
    events: Sequence[tuple[Mapping[str, Any], StoredMention]]
    places: Sequence[tuple[int, int, int]]

    @classmethod
    def of(cls, record: Mapping[str, Any]) -> "Paper":
        text, sentences = record["text"], read_sentences(record)
        events = [event for sentence in sentences for event in sentence.events]
        sites = _sites([e for s in sentences for e in s.entities], events)
        mentions = sorted(
            (e for s in sentences for e in s.entities if e not in sites),
            key=lambda entity: (entity.start, entity.end),
        )
        others = defaultdict(list)
        for entity, name in other_names(text, mentions):
            others[entity].append(name)
        senses = [Sense.of(e.text, e.type, standard_ids(e), others[e]) for e in mentions]
        chains = group(senses)
        numbers = {mentions[n]: place for place, chain in enumerate(chains) for n in chain}
        entities = [
            (Sense.union(senses[n] for n in chain), [_mention(mentions[n]) for n in chain])
            for chain in chains
        ]
        claims = [
            (
                claim_of(event, numbers) | {"sentence": one_line(text[s.start : s.end]).strip()},
                _mention(event),
            )
            for s in sentences
            for event in s.events
        ]
        return cls(record, entities, claims, [(e.start, e.end, n) for e, n in numbers.items()])


def _mention(item: Entity | Event) -> StoredMention:
    return item.id, item.start, item.end, item.text


def _sites(entities: Sequence[Entity], events: Sequence[Event]) -> set[Entity | Event]:
    """What only ever says where something happens."""
    fillers = [(role, target) for event in events for role, target in event.arguments]
    sites = {t for role, t in fillers if role in _OF_SITES} | {
        e for e in entities if e.type == _SITE
    }
    return sites - {target for role, target in fillers if role not in _OF_SITES}


_UNKNOWN: Mapping[str, Any] = {
    "shape": ["event", []],
    "sign": 0,
    "negated": False,
    "speculated": False,
    "score": 1,
}


def with_arguments(paper: Paper, arguments: Sequence[Item]) -> Paper:
    """The extractor's other entities stay for the events' sake, with no mentions to list."""
    text = paper.record["text"]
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
    return Paper(paper.record, entities, events, [(a, b, moved[n]) for a, b, n in paper.places])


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
        events.append((claim, (item.id, start, end, paper.record["text"][start:end])))
    return replace(paper, entities=entities, events=events)
