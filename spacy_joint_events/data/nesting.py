"""How events hang together: within each other, and within sentences."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from graphlib import TopologicalSorter

from ..text.breaks import sentence_starts
from .document import Document, Entity, Event, Relation

# Events in the shared tasks' corpora nest five deep at most.
MAX_DEPTH = 100


def children_first(events: Iterable[Event]) -> list[Event]:
    """Each event after its arguments. Raises graphlib.CycleError if there is no such order."""
    by_id = {event.id: event for event in events}
    children = {
        event.id: [each.target for each in event.arguments if each.target in by_id]
        for event in by_id.values()
    }
    return [by_id[name] for name in TopologicalSorter(children).static_order()]


def nesting_depths(events: Iterable[Event]) -> dict[str, int]:
    """By id: 1 for an event that contains no other, 2 for one that contains such events, ..."""
    depths: dict[str, int] = {}
    for event in children_first(events):
        depths[event.id] = 1 + max((depths.get(a.target, 0) for a in event.arguments), default=0)
    return depths


def outermost(events: Sequence[Event]) -> list[Event]:
    """Those that no other contains, in the order of their triggers."""
    contained = {argument.target for event in events for argument in event.arguments}
    return sorted((e for e in events if e.id not in contained), key=lambda event: event.start)


@dataclass
class Sentence:
    """A stretch of a document, with the entities, events and relations that are in it."""

    document: Document
    start: int
    end: int
    entities: list[Entity] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)

    @property
    def text(self) -> str:
        return self.document.text[self.start : self.end]


def by_sentence(document: Document) -> list[Sentence]:
    """They cover the whole text. Two that share an entity, event or relation become one."""
    text, entities = document.text, [*document.entities, *document.sites]
    starts = [0, *sorted({start for start, _ in document.sentences} or _likely_starts(text))[1:]]
    groups: list[list[Entity | Event]] = [[entity] for entity in entities]
    groups += [[e, *(target for _, target in document.arguments_of(e))] for e in document.events]
    groups += [[target for _, target in document.arguments_of(r)] for r in document.relations]
    for group in groups:
        first, last = min(each.start for each in group), max(each.end for each in group)
        del starts[bisect_right(starts, first) : bisect_right(starts, last - 1)]
    ends = [*starts[1:], len(text)]
    sentences = [Sentence(document, *each) for each in zip(starts, ends, strict=True)]
    for entity in entities:
        sentences[bisect_right(starts, entity.start) - 1].entities.append(entity)
    for event in document.events:
        sentences[bisect_right(starts, event.start) - 1].events.append(event)
    for relation in document.relations:
        start = document.by_id[relation.arguments[0].target].start
        sentences[bisect_right(starts, start) - 1].relations.append(relation)
    return sentences


def _likely_starts(text: str) -> Iterator[int]:
    """For a document that doesn't list its sentences."""
    words = [match.span() for match in re.finditer(r"\S+", text)]
    for (start, end), certain in zip(words, sentence_starts(text, words), strict=True):
        if certain or (certain is None and text[start:end].lower() != text[start:end]):
            yield start
