"""Records as BioC XML. An event is a relation between its trigger and its arguments."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from lxml import etree

from ..events.annotation import fresh_ids
from .jsonl import FORMAT_VERSION, Record, Result, to_record
from .sources import Deletion

HEADER = (
    '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE collection SYSTEM "BioC.dtd">\n'
    "<collection>\n<source>spacy-joint-events</source>\n<date/>\n<key/>\n"
    f'<infon key="format_version">{FORMAT_VERSION}</infon>\n'
)
FOOTER = "</collection>\n"

_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def format_document(result: Result | Deletion) -> str:
    record = to_record(result)
    document = etree.Element("document")
    _add(document, "id", record["id"])
    model = {f"model_{key}": value for key, value in record.get("model", {}).items()}
    keys = ("version", "date", "revised", "deleted")
    _add_infons(document, {key: record.get(key) for key in keys} | model)
    if isinstance(result, Deletion):
        # The DTD wants a passage.
        _add(_add(document, "passage"), "offset", 0)
    else:
        _add_content(document, record, {site.id for site in result.annotation.sites})
    return etree.tostring(document, encoding="unicode", pretty_print=True)


def _add_content(document: etree._Element, record: Record, sites: set[str]) -> None:
    spans = [
        {**entity, "part_of_event": "site" if entity["id"] in sites else None}
        for entity in record["entities"]
    ]
    names = fresh_ids("T", [each["id"] for each in [*spans, *record["events"]]])
    triggers: dict[tuple[str, int, int], str] = {}
    for event in record["events"]:
        if (key := _trigger_key(event)) not in triggers:
            triggers[key] = next(names)
            own = {"id": triggers[key], "type": event["type"], "part_of_event": "trigger"}
            spans.append(event["trigger"] | own)
    _add_passages(document, record, spans)
    for event in record["events"]:
        relation = _add(document, "relation", id=event["id"])
        infons = {key: event[key] for key in ("type", "negated", "speculated", "score")}
        _add_infons(relation, event.get("attributes", {}) | infons)
        _add(relation, "node", refid=triggers[_trigger_key(event)], role="Trigger")
        for argument in event["arguments"]:
            _add(relation, "node", refid=argument["target"], role=argument["role"])


def _trigger_key(event: Record) -> tuple[str, int, int]:
    return event["type"], event["trigger"]["start"], event["trigger"]["end"]


def _add_passages(document: etree._Element, record: Record, spans: list[Record]) -> None:
    """One from each section's start to the next, so that no text is lost between them."""
    text, sections = record["text"], {each["start"]: each for each in record["sections"]}
    cuts = {at for at in sections if not any(s["start"] < at < s["end"] for s in spans)}
    for start, end in pairwise([*sorted({0, *cuts}), len(text)]):
        section, passage = sections.get(start, {}), _add(document, "passage")
        own = [span for span in spans if start <= span["start"] < end]
        if section:
            end = max([start + len(text[start:end].rstrip()), *(span["end"] for span in own)])
        _add_infons(passage, {key: section.get(key) for key in ("type", "label")})
        _add(passage, "offset", start)
        _add(passage, "text", text[start:end])
        for span in own:
            annotation = _add(passage, "annotation", id=span["id"])
            infons = {key: span.get(key) for key in ("type", "given_type", "part_of_event")}
            _add_infons(
                annotation, infons | {"identifier": ";".join(span.get("db_ids", ())) or None}
            )
            length = span["end"] - span["start"]
            _add(annotation, "location", offset=str(span["start"]), length=str(length))
            _add(annotation, "text", span["text"])


def _add_infons(parent: etree._Element, infons: Mapping[str, Any]) -> None:
    for key, value in infons.items():
        if value is not None:
            _add(parent, "infon", str(value).lower() if isinstance(value, bool) else value, key=key)


def _add(
    parent: etree._Element, tag: str, text: object = None, **attributes: str
) -> etree._Element:
    # One character for one, so that offsets hold.
    attributes = {key: _NOT_IN_XML.sub(" ", value) for key, value in attributes.items()}
    element = etree.SubElement(parent, tag, attributes)
    element.text = None if text is None else _NOT_IN_XML.sub(" ", str(text))
    return element
