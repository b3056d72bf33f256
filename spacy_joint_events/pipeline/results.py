"""Events as users see them, in `doc._.events` and `span._.events`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from spacy.tokens import Doc, Span

from ..events.annotation import Mention
from ..formats.names import NEGATION, SPECULATION
from .docs import span_of
from .storage import get_annotation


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
    return _events(doc, lambda mention: True)


def span_events(span: Span) -> list[Event]:
    """The events whose trigger, or one of whose own entities or sites, the span touches."""
    start, end = span.start_char, span.end_char
    return _events(span.doc, lambda mention: mention.start < end and start < mention.end)


def _events(doc: Doc, is_wanted: Callable[[Mention], bool]) -> list[Event]:
    annotation = get_annotation(doc, with_text=False)
    if annotation is None:
        return []
    mentions = {m.id: m for m in [*annotation.entities, *annotation.sites, *annotation.triggers]}
    records = {record.id: record for record in annotation.events}

    @cache
    def build(name: str) -> Event:
        record = records[name]
        arguments = tuple(
            Argument(
                filler.role,
                build(filler.target)
                if filler.target in records
                else span_of(doc, mentions[filler.target]),
                filler.number,
            )
            for filler in record.arguments
        )
        trigger = span_of(doc, record.trigger)
        return Event(name, record.type, trigger, arguments, record.modifications, record.score)

    return [
        build(record.id)
        for record in sorted(annotation.events, key=lambda record: record.trigger.start)
        if is_wanted(record.trigger)
        or any(f.target in mentions and is_wanted(mentions[f.target]) for f in record.arguments)
    ]


def event_entities(doc: Doc) -> list[Span]:
    """The entities that the extractor worked from, wherever they came from."""
    annotation = get_annotation(doc, with_text=False)
    return [span_of(doc, entity) for entity in annotation.entities] if annotation else []


def inexact_sentences(doc: Doc) -> list[Span | None]:
    annotation = get_annotation(doc, with_text=False)
    offsets = annotation.inexact if annotation else ()
    return [doc.char_span(start, end, alignment_mode="expand") for start, end in offsets]


def register_extensions(*, force: bool) -> None:
    """Without `force`, a name that the program already uses is left to it."""
    getters = {
        "events": doc_events,
        "event_entities": event_entities,
        "inexact_sentences": inexact_sentences,
    }
    for name, getter in getters.items():
        if force or not Doc.has_extension(name):
            Doc.set_extension(name, getter=getter, force=True)
    if force or not Span.has_extension("events"):
        Span.set_extension("events", getter=span_events, force=True)
    for name in ("standoff", "realignment"):
        if force or not Doc.has_extension(name):
            Doc.set_extension(name, default=None, force=True)
