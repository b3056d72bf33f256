"""Events and relations as users see them, in `._.events` and `._.relations`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from spacy.tokens import Doc, Span

from ..data.codec import attribute_values
from ..data.document import NEGATION, SPECULATION
from .docs import span_of
from .storage import get_annotation_record, get_recognised, stored_entity, text_length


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


@dataclass(frozen=True)
class Relation:
    """It holds between entities or events, and has no trigger."""

    id: str
    type: str
    arguments: tuple[Argument, ...]
    score: float

    def __repr__(self) -> str:
        return f"{self.type}({', '.join(map(repr, self.arguments))})"


class _View:
    """It reads the stored record as it is: a long Doc may be asked once for each sentence."""

    def __init__(self, within: Doc | Span) -> None:
        self._doc = doc = within if isinstance(within, Doc) else within.doc
        start, end = (
            (0, text_length(doc))
            if isinstance(within, Doc)
            else (within.start_char, within.end_char)
        )
        self.stored = stored = get_annotation_record(doc) or {}
        self.records = {record["id"]: record for record in stored.get("events", ())}
        spans = [*stored.get("entities", ()), *stored.get("sites", ())]
        spans += [record["trigger"] for record in self.records.values()]
        self._spans = {span["id"]: span for span in spans}
        self.touched = {
            name for name, s in self._spans.items() if s["start"] < end and start < s["end"]
        }
        self._events: dict[str, Event] = {}

    def span(self, name: str) -> Span:
        return span_of(self._doc, stored_entity(self._spans[name]))

    def arguments(self, record: Mapping[str, Any]) -> tuple[Argument, ...]:
        def target(name: str) -> Span | Event:
            return self.event(name) if name in self.records else self.span(name)

        return tuple(
            Argument(a["role"], target(a["target"]), a["number"]) for a in record["arguments"]
        )

    def event(self, name: str) -> Event:
        if name not in self._events:
            record = self.records[name]
            trigger, flags = self.span(record["trigger"]["id"]), tuple(record["modifications"])
            arguments = self.arguments(record)
            self._events[name] = Event(
                name, record["type"], trigger, arguments, flags, record["score"]
            )
        return self._events[name]


def events_in(within: Doc | Span) -> list[Event]:
    """Those whose trigger, or one of whose own entities or sites, it touches, in text order."""
    view = _View(within)
    events = [
        view.event(name)
        for name, record in view.records.items()
        if record["trigger"]["id"] in view.touched
        or any(each["target"] in view.touched for each in record["arguments"])
    ]
    return sorted(events, key=lambda event: event.trigger.start)


def relations_in(within: Doc | Span) -> list[Relation]:
    """Those of which it touches an entity, or the trigger of an event."""
    view = _View(within)
    triggered = {n for n, record in view.records.items() if record["trigger"]["id"] in view.touched}
    touched = view.touched | triggered
    return [
        Relation(record["id"], record["type"], view.arguments(record), record["score"])
        for record in view.stored.get("relations", ())
        if any(each["target"] in touched for each in record["arguments"])
    ]


def event_entities(doc: Doc) -> list[Span]:
    """The entities that the extractor worked from, wherever they came from."""
    stored = get_annotation_record(doc)
    return [span_of(doc, stored_entity(each)) for each in stored["entities"]] if stored else []


def entity_attributes(span: Span) -> dict[str, str | bool]:
    """Those of the entity on just these tokens, and with the span's label if it has one."""
    doc, stored = span.doc, get_annotation_record(span.doc)
    for entity in map(stored_entity, stored["entities"]) if stored else get_recognised(doc) or ():
        if entity.attributes and span.label_ in ("", entity.type):
            own = span_of(doc, entity)
            if (own.start, own.end) == (span.start, span.end):
                return attribute_values(entity.attributes)
    return {}


def inexact_sentences(doc: Doc) -> list[Span | None]:
    stored = get_annotation_record(doc)
    offsets = stored["inexact"] if stored else ()
    return [doc.char_span(start, end, alignment_mode="expand") for start, end in offsets]
