"""A result as standoff lines, whatever format its document came in."""

import re
from dataclasses import replace
from pathlib import Path

from ...events.annotation import Annotation, Mention, fresh_ids
from ..jsonl import Result
from .lines import Line, quote
from .writing import format_entities, format_events, format_lines


def format_standoff(result: Result, *, for_brat: bool) -> tuple[str, str]:
    """The user's own lines, or else the entities with their database ids, and the events."""
    document, annotation = result.source.standoff, result.annotation
    if document and document.files:
        entities = format_lines(document.lines)
    else:
        annotation = _with_standoff_ids(annotation)
        entities = format_entities(annotation, split_at_line_ends=for_brat)
        entities += format_lines(_reference_lines(result, annotation))
    return entities, format_events(annotation, document, split_at_line_ends=for_brat)


def _with_standoff_ids(annotation: Annotation) -> Annotation:
    """Standoff wants a T before a span's id, and no space in a type."""
    spans = [*annotation.entities, *annotation.sites, *annotation.triggers]
    fresh = fresh_ids("T", [span.id for span in spans])
    names = {e.id: next(fresh) for e in annotation.entities if not re.fullmatch(r"T[0-9]+", e.id)}
    entities = [
        replace(entity, id=names.get(entity.id, entity.id), type=standoff_type(entity))
        for entity in annotation.entities
    ]
    events = [
        replace(
            event,
            arguments=tuple(
                replace(f, target=names.get(f.target, f.target)) for f in event.arguments
            ),
        )
        for event in annotation.events
    ]
    return replace(annotation, entities=entities, events=events)


def standoff_type(entity: Mention) -> str:
    return re.sub(r"[^\w-]", "_", entity.type) or "Unknown"


def _reference_lines(result: Result, renamed: Annotation) -> list[Line]:
    """The entities' database ids. brat wants DATABASE:KEY."""
    lines, names = [], fresh_ids("N")
    given_types = {entity.id: entity.type for entity in result.source.entities or ()}
    for entity, new in zip(result.annotation.entities, renamed.entities, strict=True):
        for db_id in result.all_db_ids(entity.id):
            is_gene = db_id.isdecimal() and given_types.get(entity.id, "").casefold() == "gene"
            prefix = "" if ":" in db_id else "NCBIGene:" if is_gene else "ID:"
            fields = "Reference", new.id, prefix + re.sub(r"\s", "_", db_id)
            text = quote(renamed.text, [(new.start, new.end)])
            lines.append(Line(Path(), 0, next(names), fields, text))
    return lines
