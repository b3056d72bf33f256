"""BioNLP and brat standoff: a text, with its annotation in .a1 and .a2 files or an .ann."""

from .annotation import count_unused
from .corpus import Answers, Corpus, read_answer, read_answers, read_corpus
from .file_sets import FileSet, read_annotated, read_document, read_given, read_gold, read_standoff
from .writing import format_entities, format_events, format_lines

__all__ = [
    "Answers",
    "Corpus",
    "FileSet",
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
