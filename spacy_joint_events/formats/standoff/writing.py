"""A document as the lines of standoff files."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from ...biology.identifiers import standard_ids
from ...data.document import (
    Argument,
    Document,
    Entity,
    Event,
    Relation,
    fresh_ids,
    split_modification,
)
from .file_sets import FileSet, standoff_of
from .lines import Line, quote
from .spans import Ruler

_WITHIN_A_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")


def format_lines(lines: Iterable[Line]) -> str:
    """Lines that were read, with the tabs and spaces that brat expects."""
    return "".join(f"{line}\n" for line in lines)


def format_entities(document: Document, *, split_at_line_ends: bool = False) -> str:
    """The content of an .a1 file. brat takes a span over a line end only as a discontinuous one."""
    lines = _span_lines(document, document.entities, None, split_at_line_ends)
    return "".join([*lines, *_entity_attributes(document)])


def format_events(
    document: Document, source: FileSet | None = None, *, split_at_line_ends: bool = False
) -> str:
    """The content of an .a2 file, which counts offsets as `source` does and avoids its ids."""
    lines = [f"*\tEquiv {' '.join(group)}\n" for group in document.equivalences]
    mentions = [*document.triggers, *document.sites]
    lines += _span_lines(document, mentions, source.ruler if source else None, split_at_line_ends)
    for event in document.events:
        lines.append(f"{event.id}\t{event.type}:{event.trigger.id}{_arguments(event)}\n")
    lines += [f"{each.id}\t{each.type}{_arguments(each)}\n" for each in document.relations]
    taken = [line.split()[0] for line in _entity_attributes(document)]
    owners = {e.id: e.attributes for e in document.sites} | {
        e.id: e.modifications for e in document.events
    }
    lines += _attribute_lines(owners, source.line_of if source and source.files else taken)
    return "".join(lines)


def _arguments(item: Event | Relation) -> str:
    return "".join(f" {each.numbered_role}:{each.target}" for each in item.arguments)


def _entity_attributes(document: Document) -> Iterator[str]:
    return _attribute_lines({entity.id: entity.attributes for entity in document.entities}, ())


def _attribute_lines(owners: Mapping[str, Iterable[str]], taken: Iterable[str]) -> Iterator[str]:
    flag_ids, value_ids = fresh_ids("M", taken), fresh_ids("A", taken)
    for owner, attributes in owners.items():
        for kind, value in map(split_modification, attributes):
            kind, value = re.sub(r"\s", "_", kind), " ".join(value.split())
            yield (
                f"{next(value_ids if value else flag_ids)}\t{kind} {owner} {value}".rstrip() + "\n"
            )


def _span_lines(
    document: Document, mentions: Iterable[Entity], ruler: Ruler | None, split: bool
) -> Iterator[str]:
    text = document.text
    for mention in mentions:
        parts = [(mention.start, mention.end)]
        if split:
            parts = [match.span() for match in _WITHIN_A_LINE.finditer(text, *parts[0])]
        counted = [ruler.offsets(*part) for part in parts] if ruler else parts
        offsets = ";".join(f"{start} {end}" for start, end in counted)
        yield f"{mention.id}\t{mention.type} {offsets}\t{quote(text, parts)}\n"


def format_standoff(document: Document, *, for_brat: bool) -> tuple[str, str]:
    """The user's own lines, or else the entities with their database ids, and the events."""
    own = standoff_of(document)
    if own and own.files:
        entities = format_lines(own.lines)
        found = [each for each in document.relations if each.id not in own.line_of]
        document = replace(document, equivalences=(), relations=found)
    else:
        document = _with_standoff_ids(document)
        entities = format_entities(document, split_at_line_ends=for_brat)
        entities += format_lines(_reference_lines(document))
    return entities, format_events(document, own, split_at_line_ends=for_brat)


def _with_standoff_ids(document: Document) -> Document:
    """Standoff wants a T before a span's id, and no space in a type."""
    spans = [*document.entities, *document.sites, *document.triggers]
    fresh = fresh_ids("T", [span.id for span in spans])
    names = {e.id: next(fresh) for e in document.entities if not re.fullmatch(r"T[0-9]+", e.id)}
    entities = [
        replace(entity, id=names.get(entity.id, entity.id), type=standoff_type(entity))
        for entity in document.entities
    ]

    def renamed(item: Event | Relation) -> tuple[Argument, ...]:
        return tuple(replace(a, target=names.get(a.target, a.target)) for a in item.arguments)

    events = [replace(each, arguments=renamed(each)) for each in document.events]
    relations = [replace(each, arguments=renamed(each)) for each in document.relations]
    return replace(document, entities=entities, events=events, relations=relations)


def standoff_type(entity: Entity) -> str:
    return re.sub(r"[^\w-]", "_", entity.type) or "Unknown"


def _reference_lines(document: Document) -> Iterator[Line]:
    """The entities' database ids. brat wants DATABASE:KEY."""
    names = fresh_ids("N")
    for entity in document.entities:
        genes = standard_ids(entity)
        for db_id in entity.db_ids:
            prefix = "" if ":" in db_id else "NCBIGene:" if f"NCBIGene:{db_id}" in genes else "ID:"
            fields = "Reference", entity.id, prefix + re.sub(r"\s", "_", db_id)
            text = quote(document.text, [(entity.start, entity.end)])
            yield Line(Path(), 0, next(names), fields, text)
