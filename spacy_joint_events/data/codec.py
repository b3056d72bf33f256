"""A document as its JSON record, and back. docs/reference/formats.md has the fields."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..formats.sources import Deletion, Source
from ..text.offsets import Offsets
from .document import NEGATION, SPECULATION, Document, Entity, Event, split_modification

FORMAT_VERSION = 1

Record = dict[str, Any]

# JSON allows these raw, but many readers take them for line ends.
_LINE_ENDS = {chr(code): f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


@dataclass(frozen=True)
class Result:
    """What a pipeline made of a source. `db_ids` are its linker's, by entity id.

    `doc_bin` has the Doc itself, if that was asked for.
    """

    source: Source
    annotation: Document
    model: Mapping[str, str]
    sentences: Sequence[Offsets] = ()
    db_ids: Mapping[str, Sequence[str]] = field(default_factory=dict)
    doc_bin: bytes = b""

    def all_db_ids(self, entity: str) -> list[str]:
        return list(
            dict.fromkeys([*self.source.db_ids.get(entity, ()), *self.db_ids.get(entity, ())])
        )


def to_record(result: Result | Deletion) -> Record:
    if isinstance(result, Deletion):
        return {"format_version": FORMAT_VERSION, **_present(result), "deleted": True}
    source, document = result.source, result.annotation
    record = {
        "format_version": FORMAT_VERSION,
        "id": source.id,
        **_present(source.citation),
        "model": dict(result.model),
        "text": document.text,
        "sections": [_present(section) for section in source.sections],
        "sentences": _ranges(result.sentences),
        "entities": _entities(result),
        "events": [_event(event, document) for event in document.events],
    }
    if document.inexact:
        record["inexact"] = _ranges(document.inexact)
    return record


def format_line(record: Mapping[str, Any]) -> str:
    line = json.dumps(record, ensure_ascii=False)
    for character, escaped in _LINE_ENDS.items():
        line = line.replace(character, escaped)
    return line + "\n"


def _present(fields: object) -> Record:
    return {name: value for name, value in vars(fields).items() if value is not None}


def _ranges(offsets: Sequence[Offsets]) -> list[Record]:
    return [{"start": start, "end": end} for start, end in offsets]


def _span(mention: Entity, document: Document) -> Record:
    return {"start": mention.start, "end": mention.end, "text": document.quote(mention)}


def _entities(result: Result) -> list[Record]:
    source, document = result.source, result.annotation
    given_types = {entity.id: entity.type for entity in source.entities or ()}
    records = []
    for mention in [*document.entities, *document.sites]:
        record = {"id": mention.id, "type": mention.type, **_span(mention, document)}
        if given_types.get(mention.id, mention.type) != mention.type:
            record["given_type"] = given_types[mention.id]
        if ids := result.all_db_ids(mention.id):
            record["db_ids"] = ids
        records.append(record)
    return records


def _event(event: Event, document: Document) -> Record:
    return {
        "id": event.id,
        "type": event.type,
        "trigger": _span(event.trigger, document),
        "arguments": [{"role": f.role, "target": f.target} for f in event.arguments],
        "negated": NEGATION in event.modifications,
        "speculated": SPECULATION in event.modifications,
        **_attributes(event),
        "score": event.score,
    }


def _attributes(event: Event) -> Record:
    """Those of another schema than the shared task's, if the event has any."""
    others = (
        split_modification(m) for m in event.modifications if m not in (NEGATION, SPECULATION)
    )
    attributes = {name: value or True for name, value in others}
    return {"attributes": attributes} if attributes else {}
