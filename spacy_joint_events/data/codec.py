"""A document as its JSON record, and back. docs/reference/formats.md has the fields."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pydantic import BaseModel, Field

from ..errors import JointEventsError, check_version, validating
from ..text.offsets import Offsets
from .document import (
    NEGATION,
    SPECULATION,
    Argument,
    Citation,
    Deletion,
    Document,
    Entity,
    Event,
    Relation,
    Section,
    fresh_ids,
    split_modification,
)
from .nesting import MAX_DEPTH

FORMAT_VERSION = 1

Record = dict[str, Any]

# JSON allows these raw, but many readers take them for line ends.
_LINE_ENDS = {chr(code): f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def to_record(document: Document | Deletion) -> Record:
    if isinstance(document, Deletion):
        return {"format_version": FORMAT_VERSION, **present(vars(document)), "deleted": True}
    return {
        "format_version": FORMAT_VERSION,
        "id": document.id,
        **present(vars(document.citation)),
        "model": dict(document.model),
        "text": document.text,
        "sections": [present(vars(section)) for section in document.sections],
        "sentences": _ranges(document.sentences),
        "entities": [_entity(each, document) for each in [*document.entities, *document.sites]],
        "events": [_event(event, document) for event in document.events],
        **_filled(
            relations=[*map(_relation, document.relations)], inexact=_ranges(document.inexact)
        ),
    }


def format_line(record: Mapping[str, Any]) -> str:
    line = json.dumps(record, ensure_ascii=False)
    for character, escaped in _LINE_ENDS.items():
        line = line.replace(character, escaped)
    return line + "\n"


def present(fields: Mapping[str, Any]) -> Record:
    return {name: value for name, value in fields.items() if value is not None}


def attribute_values(attributes: Sequence[str]) -> dict[str, str | bool]:
    """By name. The value of a flag is true."""
    return {name: value or True for name, value in map(split_modification, attributes)}


def read_attributes(values: Mapping[str, Any] | None) -> tuple[str, ...]:
    return tuple(name if v is True else f"{name}={v}" for name, v in (values or {}).items() if v)


def _filled(**fields: Any) -> Record:
    return {name: value for name, value in fields.items() if value}


def _ranges(offsets: Sequence[Offsets]) -> list[Record]:
    return [{"start": start, "end": end} for start, end in offsets]


def _span(span: Entity, document: Document) -> Record:
    return {"start": span.start, "end": span.end, "text": document.quote(span)}


def _entity(entity: Entity, document: Document) -> Record:
    optional = _filled(
        given_type=entity.given_type,
        db_ids=list(entity.db_ids),
        name=entity.name,
        attributes=attribute_values(entity.attributes),
    )
    return {"id": entity.id, "type": entity.type, **_span(entity, document), **optional}


def _event(event: Event, document: Document) -> Record:
    return {
        "id": event.id,
        "type": event.type,
        "trigger": _span(event.trigger, document),
        "arguments": _arguments(event),
        "negated": event.negated,
        "speculated": event.speculated,
        **_filled(attributes=attribute_values(event.attributes)),
        "score": event.score,
    }


def _relation(relation: Relation) -> Record:
    arguments = _arguments(relation)
    return {
        "id": relation.id,
        "type": relation.type,
        "arguments": arguments,
        "score": relation.score,
    }


def _arguments(item: Event | Relation) -> list[Record]:
    return [{"role": each.role, "target": each.target} for each in item.arguments]


# The fields of a record, for checking. A table's export may have null for an empty one.
class _Fields(BaseModel, coerce_numbers_to_str=True, defer_build=True):
    pass


class _SpanFields(_Fields):
    start: int
    end: int


class _EntityFields(_SpanFields):
    id: str
    type: str
    db_ids: tuple[str, ...] | None = None
    given_type: str | None = None
    name: str | None = None
    attributes: dict[str, Any] | None = None

    def entity(self) -> Entity:
        span = self.id, self.type, self.start, self.end
        known = self.db_ids or (), self.given_type or "", self.name or ""
        return Entity(*span, *known, read_attributes(self.attributes))


class _RelationFields(_Fields):
    id: str
    type: str
    arguments: tuple[Argument, ...] = Field(min_length=2)
    score: float = Field(1, ge=0, le=1)


class _EventFields(_Fields):
    id: str
    type: str
    trigger: _SpanFields
    arguments: list[Argument]
    negated: bool | None = None
    speculated: bool | None = None
    attributes: dict[str, Any] | None = None
    score: float = Field(1, ge=0, le=1)


class _DocumentFields(_Fields):
    id: Any = None
    version: Any = None
    date: Any = None
    revised: Any = None
    pmid: Any = None
    pmcid: Any = None
    doi: Any = None
    model: Any = None
    text: str
    sections: list[Section] | None = None
    sentences: list[_SpanFields] | None = None
    entities: list[_EntityFields]
    events: list[_EventFields] | None
    relations: list[_RelationFields] | None = None
    inexact: list[_SpanFields] | None = None


def from_record(record: Mapping[str, Any]) -> Document:
    """A record doesn't tell sites from other entities, so all are `entities`."""
    with validating(f"the record of {record.get('id')!r}"):
        return _document(_DocumentFields.model_validate(record))


def check_record_version(record: Mapping[str, Any]) -> None:
    """A record from before the format had a version has none."""
    if type(version := record.get("format_version", FORMAT_VERSION)) is not int:
        raise JointEventsError(f'the record has a wrong kind of "format_version": {version!r:.40}')
    check_version(version, FORMAT_VERSION, "this record")


def _document(fields: _DocumentFields) -> Document:
    events = fields.events or []
    for span in [*fields.entities, *(event.trigger for event in events)]:
        if not 0 <= span.start < span.end <= len(fields.text):
            raise ValueError(f"{span.start}-{span.end} is not a span of its text")
    targets = {each.id for each in fields.entities} | {each.id for each in events}
    for relation in fields.relations or ():
        if missing := [each.target for each in relation.arguments if each.target not in targets]:
            raise ValueError(f"{relation.id} takes {missing[0]}, which is no entity or event")
    cited = fields.date, fields.revised, fields.pmid, fields.pmcid, fields.doi
    return Document(
        fields.text,
        [each.entity() for each in fields.entities],
        events=list(_events(events, [entity.id for entity in fields.entities])),
        relations=[Relation(**vars(each)) for each in fields.relations or ()],
        inexact=[(each.start, each.end) for each in fields.inexact or ()],
        id="" if fields.id is None else str(fields.id),
        citation=Citation(fields.version, *(str(each) if each else None for each in cited)),
        sections=fields.sections or (),
        sentences=[(each.start, each.end) for each in fields.sentences or ()],
        model=fields.model if isinstance(fields.model, Mapping) else {},
    )


def _events(events: Sequence[_EventFields], entity_ids: Sequence[str]) -> Iterator[Event]:
    depths = dict.fromkeys(entity_ids, 0)
    names = fresh_ids("T", [*depths, *(event.id for event in events)])
    triggers: dict[tuple[str, int, int], Entity] = {}
    for event in events:
        if missing := [each.target for each in event.arguments if each.target not in depths]:
            raise ValueError(f"{event.id} takes {missing[0]}, which is no entity or earlier event")
        if event.id in depths:
            raise ValueError(f"it has the id {event.id} twice")
        depths[event.id] = 1 + max((depths[each.target] for each in event.arguments), default=0)
        if depths[event.id] > MAX_DEPTH:
            raise ValueError(f"{event.id} is nested more than {MAX_DEPTH} deep")
        if (key := (event.type, event.trigger.start, event.trigger.end)) not in triggers:
            triggers[key] = Entity(next(names), *key)
        roles = [each.role for each in event.arguments]
        arguments = tuple(
            Argument(each.role, each.target, roles[: place + 1].count(each.role))
            for place, each in enumerate(event.arguments)
        )
        flags = read_attributes(
            {NEGATION: event.negated, SPECULATION: event.speculated} | (event.attributes or {})
        )
        yield Event(event.id, event.type, triggers[key], arguments, flags, event.score)
