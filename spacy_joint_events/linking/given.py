"""A biomedical document whose items are given: they take the place of the extractor's."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..alignment.items import Item, ItemId
from ..graph.vocabulary import REGULATIONS, process_name
from .claims import SIGNED, UNSIGNED, entities_in, renumbered
from .papers import Paper
from .senses import Sense
from .store import Mention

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
    entities: list[tuple[Sense, Sequence[Mention]]] = []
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

    events: list[tuple[Mapping[str, Any], Mention]] = []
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
