"""The extensions that results are read from, and input is put in."""

import warnings
from typing import Any

from spacy.tokens import Doc, Span

from .doc_events import (
    entity_attributes,
    event_entities,
    events_in,
    inexact_sentences,
    relations_in,
)
from .doc_links import doc_links, span_links
from .recogniser import span_db_ids
from .storage import get_grounded

_PLAIN = ("standoff", "realignment", "doc_id", "predicates", "arguments", "temporal_relations")


def register_extensions() -> None:
    """Runs when the package is imported, so that saved Docs can be read without a pipeline."""
    extensions: list[tuple[type[Doc | Span], str, dict[str, Any]]] = [
        (Doc, "events", {"getter": events_in}),
        (Span, "events", {"getter": events_in}),
        (Doc, "relations", {"getter": relations_in}),
        (Span, "relations", {"getter": relations_in}),
        (Span, "db_ids", {"getter": _db_ids}),
        (Span, "entity_attributes", {"getter": entity_attributes}),
        (Doc, "event_entities", {"getter": event_entities}),
        (Doc, "inexact_sentences", {"getter": inexact_sentences}),
        (Doc, "links", {"getter": doc_links}),
        (Span, "links", {"getter": span_links}),
    ]
    extensions += [(Doc, name, {"default": None}) for name in _PLAIN]
    for owner, name, options in extensions:
        if owner.has_extension(name):
            warnings.warn(f"spacy-joint-events replaces {owner.__name__}._.{name}.", stacklevel=2)
        owner.set_extension(name, force=True, **options)


def _db_ids(span: Span) -> list[str]:
    """The grounder's, which keeps those that were given, or else a linker's."""
    grounded = get_grounded(span.doc, span.start_char, span.end_char, span.label_)
    return list(grounded.db_ids) if grounded else span_db_ids(span)
