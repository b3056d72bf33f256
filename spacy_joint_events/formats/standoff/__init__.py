"""BioNLP and brat standoff: a text, with its annotation in .a1 and .a2 files or an .ann."""

from .answers import Answers, read_answer, read_answers
from .corpus import Corpus, read_corpus
from .documents import (
    Document,
    read_annotated,
    read_document,
    read_gold,
    read_standoff,
)
from .given import read_given
from .records import count_unused
from .writing import format_entities, format_events, format_lines

__all__ = [
    "Answers",
    "Corpus",
    "Document",
    "count_unused",
    "format_entities",
    "format_events",
    "format_lines",
    "read_annotated",
    "read_answer",
    "read_answers",
    "read_corpus",
    "read_document",
    "read_given",
    "read_gold",
    "read_standoff",
]
