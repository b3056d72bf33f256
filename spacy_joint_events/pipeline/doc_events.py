"""Events as users see them, in `doc._.events` and `span._.events`."""

from dataclasses import dataclass
from functools import cache

from spacy.tokens import Doc, Span

from ..data.document import NEGATION, SPECULATION, Entity
from .docs import span_of
from .storage import get_annotation_record, text_length


@dataclass(frozen=True)
class Argument:
    """`number` tells repeats of a role apart: Site number 2 belongs to Theme number 2."""

    role: str
    target: "Span | Event"
    number: int = 1

    def __repr__(self) -> str:
        target = self.target.text if isinstance(self.target, Span) else self.target
        return f"{self.role}={target!r}"


@dataclass(frozen=True)
class Event:
    id: str
    type: str
    trigger: Span
    arguments: tuple[Argument, ...]
    modifications: tuple[str, ...]
    score: float

    @property
    def negated(self) -> bool:
        return NEGATION in self.modifications

    @property
    def speculated(self) -> bool:
        return SPECULATION in self.modifications

    def __repr__(self) -> str:
        parts = [repr(self.trigger.text), *map(repr, self.arguments), *self.modifications]
        return f"{self.type}({', '.join(parts)})"


def doc_events(doc: Doc) -> list[Event]:
    """All events, nested ones too, in the order of their triggers."""
    return _events(doc, 0, text_length(doc))


def span_events(span: Span) -> list[Event]:
    """The events whose trigger, or one of whose own entities or sites, the span touches."""
    return _events(span.doc, span.start_char, span.end_char)


def _events(doc: Doc, start: int, end: int) -> list[Event]:
    # This reads the stored record as it is: a long Doc may be asked once for each sentence.
    stored = get_annotation_record(doc)
    if stored is None:
        return []
    mentions = {mention["id"]: mention for mention in [*stored["entities"], *stored["sites"]]}
    mentions |= {record["trigger"]["id"]: record["trigger"] for record in stored["events"]}
    records = {record["id"]: record for record in stored["events"]}
    touched = {name for name, m in mentions.items() if m["start"] < end and start < m["end"]}

    def span(name: str) -> Span:
        return span_of(doc, Entity(**mentions[name]))

    @cache
    def build(name: str) -> Event:
        record = records[name]
        arguments = tuple(
            Argument(
                f["role"], (build if f["target"] in records else span)(f["target"]), f["number"]
            )
            for f in record["arguments"]
        )
        trigger, modifications = span(record["trigger"]["id"]), tuple(record["modifications"])
        return Event(name, record["type"], trigger, arguments, modifications, record["score"])

    events = [
        build(name)
        for name, record in records.items()
        if record["trigger"]["id"] in touched
        or any(filler["target"] in touched for filler in record["arguments"])
    ]
    return sorted(events, key=lambda event: event.trigger.start)


def event_entities(doc: Doc) -> list[Span]:
    """The entities that the extractor worked from, wherever they came from."""
    stored = get_annotation_record(doc)
    return [span_of(doc, Entity(**entity)) for entity in stored["entities"]] if stored else []


def inexact_sentences(doc: Doc) -> list[Span | None]:
    stored = get_annotation_record(doc)
    offsets = stored["inexact"] if stored else ()
    return [doc.char_span(start, end, alignment_mode="expand") for start, end in offsets]
