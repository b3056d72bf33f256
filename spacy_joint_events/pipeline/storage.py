"""What the components keep on a Doc. It is all plain data, so it survives saving."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

from spacy.tokens import Doc

from ..biology.entity_types import ENTITY_TYPES, standard_type
from ..data.codec import read_attributes
from ..data.document import Argument, Document, Entity, Event, Relation, fresh_ids
from ..errors import PipelineError, check_version
from ..text.offsets import Offsets
from ..text.parses import Parse

_ANNOTATION = "joint_events"
_RECOGNISED = "joint_events_recognised"
_GROUNDED = "joint_events_grounded"
_PARSES = "joint_events_parses"
_LINKS = "joint_events_links"
_BREAKS = "joint_events_breaks"
_SOURCE = "joint_events_source"
_SPARING = "joint_events_sparing"
_VERSION = 1
_OPTIONAL = ("db_ids", "name", "attributes")
_TEXTS: WeakKeyDictionary[Doc, str] = WeakKeyDictionary()
_READ: WeakKeyDictionary[Doc, tuple[Mapping[str, Any], list[Entity]]] = WeakKeyDictionary()


def text_length(doc: Doc) -> int:
    """Without `doc.text`, which joins all the tokens anew each time."""
    return doc[-1].idx + len(doc[-1].text_with_ws) if len(doc) else 0


def text_of(doc: Doc) -> str:
    """`doc.text`, joined once."""
    if len(_TEXTS.get(doc, "")) != text_length(doc):
        _TEXTS[doc] = doc.text
    return _TEXTS.get(doc, "")


def _get(doc: Doc, key: str) -> Mapping[str, Any] | None:
    record = doc.user_data.get(key)
    if record is None:
        return None
    check_version(record["version"], _VERSION, "This Doc's annotation")
    # Span.as_doc can copy the record to a Doc that its offsets don't fit.
    return record if record["text_length"] == text_length(doc) else None


def _set(doc: Doc, key: str, content: Mapping[str, Any]) -> None:
    doc.user_data[key] = {"version": _VERSION, "text_length": text_length(doc), **content}


def get_annotation_record(doc: Doc) -> Mapping[str, Any] | None:
    return _get(doc, _ANNOTATION)


def get_annotation(doc: Doc) -> Document | None:
    if (record := _get(doc, _ANNOTATION)) is None:
        return None
    return Document(
        text_of(doc),
        list(map(stored_entity, record["entities"])),
        list(map(stored_entity, record["sites"])),
        list(map(_stored_event, record["events"])),
        [tuple(group) for group in record["equivalences"]],
        [(start, end) for start, end in record["inexact"]],
        list(map(_stored_relation, record.get("relations", ()))),
    )


def stored_entity(fields: Mapping[str, Any]) -> Entity:
    lists: Any = {key: tuple(fields.get(key, ())) for key in ("db_ids", "attributes")}
    return Entity(**{**fields, **lists})


def _stored_relation(fields: Mapping[str, Any]) -> Relation:
    arguments = tuple(Argument(**each) for each in fields["arguments"])
    return Relation(fields["id"], fields["type"], arguments, fields["score"])


def _stored_event(fields: Mapping[str, Any]) -> Event:
    arguments = tuple(Argument(**each) for each in fields["arguments"])
    trigger, modifications = stored_entity(fields["trigger"]), tuple(fields["modifications"])
    return Event(fields["id"], fields["type"], trigger, arguments, modifications, fields["score"])


def set_annotation(doc: Doc, document: Document | None) -> None:
    if document is None:
        doc.user_data.pop(_ANNOTATION, None)
        return
    record: dict[str, Any] = {
        "entities": list(map(entity_fields, document.entities)),
        "sites": list(map(entity_fields, document.sites)),
        "events": [
            vars(event)
            | {"trigger": entity_fields(event.trigger)}
            | {"arguments": [dict(vars(each)) for each in event.arguments]}
            for event in document.events
        ],
        "equivalences": [list(group) for group in document.equivalences],
        "inexact": [list(sentence) for sentence in document.inexact],
    }
    if document.relations:
        record["relations"] = [
            vars(relation) | {"arguments": tuple(dict(vars(each)) for each in relation.arguments)}
            for relation in document.relations
        ]
    _set(doc, _ANNOTATION, record)


def entity_fields(entity: Entity) -> dict[str, Any]:
    span = {"id": entity.id, "type": entity.type, "start": entity.start, "end": entity.end}
    return span | {key: value for key in _OPTIONAL if (value := getattr(entity, key))}


def get_standoff(doc: Doc) -> list[Entity] | None:
    """The entities that the user put in `doc._.standoff`."""
    return None if doc._.standoff is None else _mentions(doc._.standoff)


def set_standoff(doc: Doc, entities: Iterable[Entity]) -> None:
    doc._.standoff = list(map(entity_fields, entities))


def get_recognised(doc: Doc) -> list[Entity] | None:
    record = _get(doc, _RECOGNISED)
    if record is None:
        return None
    # Several components ask, and the record is replaced whenever it changes.
    if _READ.get(doc, (None,))[0] is not record:
        _READ[doc] = record, _mentions(record["spans"])
    return list(_READ[doc][1])


def set_recognised(doc: Doc, entities: Iterable[Entity]) -> None:
    _set(doc, _RECOGNISED, {"spans": list(map(entity_fields, entities))})


def set_grounded(doc: Doc, entities: Iterable[Entity]) -> None:
    by_offsets: dict[str, list[dict[str, Any]]] = {}
    for entity in entities:
        if entity.db_ids:
            by_offsets.setdefault(f"{entity.start} {entity.end}", []).append(entity_fields(entity))
    _set(doc, _GROUNDED, {"by_offsets": by_offsets})


def get_grounded(doc: Doc, start: int, end: int, label: str) -> Entity | None:
    """What the grounder made of these offsets. A label of no known type may be any."""
    record = _get(doc, _GROUNDED)
    found = record["by_offsets"].get(f"{start} {end}", ()) if record else ()
    kind = standard_type(label)
    fitting = [each for each in found if each["type"] == kind or kind not in ENTITY_TYPES]
    return stored_entity(fitting[0]) if fitting else None


def _parses(doc: Doc) -> Mapping[str, Any]:
    record = _get(doc, _PARSES)
    return {} if record is None else record["by_name"]


def parse_names(doc: Doc) -> list[str]:
    return list(_parses(doc))


def get_parse(doc: Doc, name: str) -> tuple[Parse, set[str]] | None:
    """A named parse, and all the labels that its parser has."""
    record = _parses(doc).get(name)
    return None if record is None else (Parse.from_record(record), set(record["inventory"]))


def set_parse(doc: Doc, name: str, parse: Parse, inventory: Iterable[str]) -> None:
    record = {**parse.to_record(), "inventory": sorted(set(inventory))}
    _set(doc, _PARSES, {"by_name": {**_parses(doc), name: record}})


def get_breaks(doc: Doc) -> list[int]:
    """The offsets at which a sentence has to start, such as those of sections."""
    record = _get(doc, _BREAKS)
    return [] if record is None else list(record["offsets"])


def set_breaks(doc: Doc, offsets: Iterable[int]) -> None:
    _set(doc, _BREAKS, {"offsets": list(offsets)})


def spare_parsing(doc: Doc, entity_types: Iterable[str] | None) -> None:
    """Say that nothing but the extractor will read this Doc's parses.

    With `entity_types`, only sentences with a given entity, or a recognised one of these, matter.
    """
    _set(doc, _SPARING, {"types": None if entity_types is None else list(entity_types)})


def is_parsing_spared(doc: Doc) -> bool:
    return _get(doc, _SPARING) is not None


def spans_to_parse(doc: Doc) -> list[Offsets] | None:
    """Those whose sentences have to be parsed, or None if all have to be."""
    record = _get(doc, _SPARING)
    if record is None or record["types"] is None:
        return None
    entities = get_standoff(doc)
    if entities is None and (recognised := get_recognised(doc)) is not None:
        types = {kind.casefold() for kind in record["types"]}
        entities = [each for each in recognised if each.type.casefold() in types]
    return None if entities is None else [(each.start, each.end) for each in entities]


def get_source(doc: Doc) -> dict[str, Any] | None:
    """The record that `extract` made for the Doc, less the text and the events."""
    record = _get(doc, _SOURCE)
    return None if record is None else dict(record["fields"])


def set_source(doc: Doc, fields: Mapping[str, Any]) -> None:
    _set(doc, _SOURCE, {"fields": dict(fields)})


def get_links(doc: Doc) -> list[dict[str, Any]]:
    record = _get(doc, _LINKS)
    return [] if record is None else list(record["links"])


def set_links(doc: Doc, links: list[dict[str, Any]]) -> None:
    _set(doc, _LINKS, {"links": links})


def _mentions(items: Iterable[Any]) -> list[Entity]:
    """From (start, end, type), or from dicts with those keys and perhaps an id and the like."""
    entities = list(map(_given_entity, items))
    given = [entity.id for entity in entities if entity.id]
    if len(set(given)) < len(given):
        repeated = next(name for name in given if given.count(name) > 1)
        raise PipelineError(f"doc._.standoff has the id {repeated!r} twice.")
    ids = fresh_ids("T", given)
    return [entity if entity.id else replace(entity, id=next(ids)) for entity in entities]


def _given_entity(item: Any) -> Entity:
    try:
        if not isinstance(item, Mapping):
            start, end, kind = item
            return Entity("", str(kind), int(start), int(end))
        return Entity(
            str(item.get("id") or ""),
            str(item["type"]),
            int(item["start"]),
            int(item["end"]),
            db_ids=_strings(item.get("db_ids")),
            name=str(item.get("name") or ""),
            attributes=_strings(item.get("attributes")),
        )
    except (KeyError, TypeError, ValueError):
        raise PipelineError(
            "An item of doc._.standoff is (start, end, type), or a dict with those keys and "
            f"perhaps an id, not {item!r}."
        ) from None


def _strings(value: Any) -> tuple[str, ...]:
    """From one, from a list, or from attributes as a record has them."""
    if isinstance(value, Mapping):
        return read_attributes(value)
    return (
        tuple(map(str, value)) if isinstance(value, list | tuple) else (str(value),) * bool(value)
    )
