"""BioNLP and brat standoff: a text, with its annotation in .a1 and .a2 files or an .ann."""

from .answers import read_answer
from .corpus import Corpus, read_corpus
from .documents import (
    Document,
    event_files,
    read_annotated,
    read_document,
    read_gold,
    read_standoff,
)
from .writing import format_entities, format_events

__all__ = [
    "Corpus",
    "Document",
    "event_files",
    "format_entities",
    "format_events",
    "read_annotated",
    "read_answer",
    "read_corpus",
    "read_document",
    "read_gold",
    "read_standoff",
]
