"""The word vectors that ship inside other pipelines."""

from collections.abc import Sequence
from functools import cache

from ...entities.span_recogniser import SpanRecogniser
from ...entities.word_table import WordTable
from ...pipeline.aligner_knowledge import AlignerKnowledge
from ...pipeline.loading import LITERATURE_PIPELINE, NEWS_PIPELINE, PRETRAINED


@cache
def english_vectors(width: int | None = None) -> WordTable:
    """The news aligner's, or so many of their principal components."""
    path = PRETRAINED / NEWS_PIPELINE / "cross_doc_aligner" / "knowledge.gz"
    vectors = AlignerKnowledge.from_bytes(path.read_bytes()).resources.vectors
    return WordTable.of(vectors.words, vectors.table[:, :width])


@cache
def literature_vectors() -> Sequence[WordTable]:
    """Those that were counted for the `literature` pipeline, and then its English ones."""
    path = PRETRAINED / LITERATURE_PIPELINE / "entity_recogniser" / "model.gz"
    return SpanRecogniser.from_bytes(path.read_bytes()).tables
