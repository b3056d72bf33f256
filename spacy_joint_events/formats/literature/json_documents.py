"""A document as a JSON object: a text with any entities, our own record, or PubAnnotation's."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from ...data.codec import check_record_version, read_attributes
from ...data.document import Citation, Deletion, Entity, Failure, Outcome, Section
from ...errors import InputError, JointEventsError
from ..files import encodable
from .bioc import read_bioc_document
from .builder import DocumentBuilder

Node = Mapping[str, Any]

SITE_TYPE = "Entity"
_ID_KEYS = ("id", "pmid", "doc_id", "sourceid", "_id")
_ENTITY_KEYS = ("entities", "spans", "ents", "denotations")
# Beside `start_char`, `start` counts tokens.
_STARTS, _ENDS = ("start_char", "start_offset", "start", "begin"), ("end_char", "end_offset", "end")
_DB_ID_KEYS = ("db_ids", "db_id", "kb_id", "identifier", "cui")
_FOR_LINKING = (
    "id",
    "predicates",
    "arguments",
    "model",
    "sentences",
    "entities",
    "events",
    "relations",
)


def read_record(record: Any, name: str, builder: DocumentBuilder) -> Outcome:
    """`name` is for a record that has no id."""
    if not isinstance(record, Mapping):
        return Failure(InputError(builder.path, "not a JSON object", builder.line))
    if "passages" in record:
        return read_bioc_document(record, name, builder)
    record = {str(key).lower(): value for key, value in record.items() if value is not None}
    name = _first(record, _ID_KEYS, name)
    name = encodable(name if isinstance(name, str) else _spelled(name))
    if "divid" in record:
        # PubAnnotation's parts of one paper are not versions of each other.
        name += f"-{encodable(_spelled(record['divid']))}"
    try:
        return _read(record, name, builder)
    except JointEventsError as error:
        return Failure(InputError(builder.path, str(error), builder.line), name)


def _first(record: Node, keys: tuple[str, ...], default: Any = None) -> Any:
    return next((record[key] for key in keys if record.get(key) not in (None, "")), default)


def _field(record: Node, key: str, kind: type | tuple[type, ...], owner: str) -> Any:
    if key not in record:
        raise JointEventsError(f'{owner} should be an object with "{key}"')
    if not isinstance(record[key], kind):
        raise JointEventsError(f'{owner} has a wrong kind of "{key}": {record[key]!r:.40}')
    return record[key]


def _read(record: Node, name: str, builder: DocumentBuilder) -> Outcome:
    check_record_version(record)
    version = record.get("version")
    version = version if type(version) is int and 0 <= version < 2**31 else None
    if record.get("deleted") is True:
        return Deletion(name, version)
    if "text" in record or not {"title", "abstract"} & record.keys():
        builder.text = encodable(_field(record, "text", str, "the record"))
        _add_sections(record.get("sections", ()), builder)
        for kind in ("title", "abstract"):
            builder.unused[f"{kind}s beside a text"] += (
                str(record.get(kind, "")) not in builder.text
            )
    else:
        for kind in ("title", "abstract"):
            if kind in record:
                # As in PubTator, offsets count one character between the two.
                builder.text += "\n" if builder.text else ""
                builder.append(kind, _field(record, kind, str, "the record"))
    key = next((key for key in _ENTITY_KEYS if key in record), None)
    for entity in _entities(record, key) if key else ():
        _add_entity(entity, builder)
    for other in ("relations", "events"):
        if isinstance(record.get(other), list):
            builder.unused[other] += len(record[other])
    dates = (record.get(key) for key in ("date", "revised"))
    citation = Citation(version, *(encodable(str(date)) if date else None for date in dates))
    builder.fields = {own: record[own] for own in _FOR_LINKING if own in record}
    return builder.finish(name, citation, given=key is not None)


def _add_sections(sections: Any, builder: DocumentBuilder) -> None:
    for section in sections if isinstance(sections, list | tuple) else [sections]:
        match section:
            case {"start": int(start), "end": int(end)} if builder.fits(start, end, None):
                kind, label = (encodable(str(section.get(k) or "")) for k in ("type", "label"))
                builder.sections.append(Section(kind or "body", start, end, label or None))
            case _:
                builder.unused["sections with no offsets that fit"] += 1


def _entities(record: Node, key: str) -> Iterator[Any]:
    attributes: dict[str, list[Any]] = defaultdict(list)
    for attribute in record["attributes"] if isinstance(record.get("attributes"), list) else ():
        match attribute:
            case {"subj": str(subject), "pred": str(pred), "obj": value}:
                attributes[subject] += [value] if pred.strip().lower() in _DB_ID_KEYS else []
    for entity in _listed(record, key):
        match entity:
            case [start, end, kind]:
                yield {"start": start, "end": end, "type": kind}
            case {"span": {"begin": start, "end": end}, "obj": kind}:
                name = str(entity.get("id") or "")
                yield {
                    "id": name,
                    "start": start,
                    "end": end,
                    "type": kind,
                    "db_ids": attributes[name],
                }
            case {"type": kind} if kind == SITE_TYPE and "events" in record:
                # A site goes with its event, and is found anew.
                continue
            case _:
                yield entity


def _listed(record: Node, key: str) -> Iterable[Any]:
    match record:
        case {"spans": {**groups}} if key == "spans":
            # From spaCy's Doc.to_json, where a span may be in several groups and an entity too.
            lists: dict[Any, Any] = {"doc.ents": record.get("ents", ()), **groups}
            spans = [s for name in lists for s in _field(lists, name, (list, tuple), '"spans"')]
            return {str(_place_and_label(span)): span for span in spans}.values()
    return _field(record, key, (list, tuple), "the record")


def _place_and_label(span: Any) -> Any:
    return [span.get(k) for k in ("start", "end", "label")] if isinstance(span, Mapping) else span


def _add_entity(entity: Any, builder: DocumentBuilder) -> None:
    fields = entity if isinstance(entity, Mapping) else {}
    start, end, kind = (
        _spelled(_first(fields, keys, ""))
        for keys in [_STARTS, _ENDS, ("given_type", "type", "label")]
    )
    if kind and start.isdecimal() and end.isdecimal():
        ids = _first(fields, _DB_ID_KEYS, [])
        ids = ids if isinstance(ids, list | tuple) else [ids]
        mention = Entity(_spelled(_first(fields, ("id",), "")), kind, int(start), int(end))
        if isinstance(values := fields.get("attributes"), Mapping):
            mention = replace(mention, attributes=tuple(map(encodable, read_attributes(values))))
        builder.add_entity(mention, map(_spelled, filter(None, ids)), str(fields.get("text") or ""))
    else:
        builder.unused["entities with no start, end or type"] += 1


def _spelled(value: Any) -> str:
    """A table's export may write 12 as 12.0 or "12"."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
