"""What the components keep on a Doc. It is all plain data, so it survives saving."""

from collections.abc import Iterable, Mapping
from typing import Any

from spacy.tokens import Doc

from ..errors import PipelineError
from ..events.annotation import Annotation, Mention, check_version, fresh_ids
from ..text.parses import Parse

_ANNOTATION = "joint_events"
_RECOGNISED = "joint_events_recognised"
_PARSES = "joint_events_parses"
_VERSION = 1


def get_annotation(doc: Doc, *, with_text: bool = True) -> Annotation | None:
    """spaCy joins all the tokens to get `doc.text`, so leave it out where offsets will do."""
    record = doc.user_data.get(_ANNOTATION)
    return None if record is None else Annotation.from_record(record, doc.text if with_text else "")


def set_annotation(doc: Doc, annotation: Annotation | None) -> None:
    doc.user_data.pop(_ANNOTATION, None)
    if annotation is not None:
        doc.user_data[_ANNOTATION] = annotation.to_record()


def get_standoff(doc: Doc) -> list[Mention] | None:
    """The entities that the user put in `doc._.standoff`."""
    return None if doc._.standoff is None else _mentions(doc._.standoff)


def set_standoff(doc: Doc, entities: Iterable[Mention]) -> None:
    doc._.standoff = [dict(vars(entity)) for entity in entities]


def get_recognised(doc: Doc) -> list[Mention] | None:
    record = _versioned(doc.user_data.get(_RECOGNISED))
    return None if record is None else _mentions(record["spans"])


def set_recognised(doc: Doc, spans: Iterable[tuple[int, int, str]]) -> None:
    doc.user_data[_RECOGNISED] = {"version": _VERSION, "spans": list(spans)}


def parse_names(doc: Doc) -> list[str]:
    return list(doc.user_data.get(_PARSES, ()))


def get_parse(doc: Doc, name: str) -> tuple[Parse, set[str]] | None:
    """A named parse, and all the labels that its parser has."""
    record = _versioned(doc.user_data.get(_PARSES, {}).get(name))
    return None if record is None else (Parse.from_record(record), set(record["inventory"]))


def set_parse(doc: Doc, name: str, parse: Parse, inventory: Iterable[str]) -> None:
    record = {"version": _VERSION, **parse.to_record(), "inventory": sorted(set(inventory))}
    doc.user_data[_PARSES] = {**doc.user_data.get(_PARSES, {}), name: record}


def _versioned(record: Mapping[str, Any] | None) -> Mapping[str, Any] | None:
    if record is not None:
        check_version(record["version"], _VERSION, "This Doc's annotation")
    return record


def _mentions(items: Iterable[Any]) -> list[Mention]:
    """From (start, end, type), or from dicts with those keys and perhaps an id."""
    fields = [_fields(item) for item in items]
    given = [name for name, *_ in fields if name]
    if len(set(given)) < len(given):
        repeated = next(name for name in given if given.count(name) > 1)
        raise PipelineError(f"doc._.standoff has the id {repeated!r} twice.")
    ids = fresh_ids("T", given)
    return [Mention(name or next(ids), kind, start, end) for name, kind, start, end in fields]


def _fields(item: Any) -> tuple[str, str, int, int]:
    try:
        if isinstance(item, Mapping):
            return str(item.get("id", "")), str(item["type"]), int(item["start"]), int(item["end"])
        start, end, kind = item
        return "", str(kind), int(start), int(end)
    except (KeyError, TypeError, ValueError):
        raise PipelineError(
            "An item of doc._.standoff is (start, end, type), or a dict with those keys and "
            f"perhaps an id, not {item!r}."
        ) from None
