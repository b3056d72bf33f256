"""A record of `extract` as the entities and claims that are linked."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..formats.nested import Entity, Event, read_sentences
from ..graph.identifiers import standard_ids
from ..text.printable import one_line
from .abbreviations import other_names
from .claims import claim_of
from .senses import Sense, group
from .store import Mention

_SITE = "Entity"
_OF_SITES = ("Site", "CSite", "ToLoc", "AtLoc", "FromLoc")


@dataclass(frozen=True)
class Paper:
    """A claim's numbers are places in `entities`, each of which is a chain of mentions.

    `places` has the start, end and place of each of the record's entities.
    """

    record: Mapping[str, Any]
    entities: Sequence[tuple[Sense, Sequence[Mention]]]
    events: Sequence[tuple[Mapping[str, Any], Mention]]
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


def _mention(item: Entity | Event) -> Mention:
    return item.id, item.start, item.end, item.text


def _sites(entities: Sequence[Entity], events: Sequence[Event]) -> set[Entity | Event]:
    """What only ever says where something happens."""
    fillers = [(role, target) for event in events for role, target in event.arguments]
    sites = {t for role, t in fillers if role in _OF_SITES} | {
        e for e in entities if e.type == _SITE
    }
    return sites - {target for role, target in fillers if role not in _OF_SITES}
