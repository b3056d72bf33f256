"""Standoff files as Docs and training examples."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from ...data.document import Document
from ...errors import InputError, JointEventsError
from ...formats.standoff.file_sets import read_gold
from ...pipeline.adapter import to_doc
from ...pipeline.extractor import JointEventExtractor
from ...pipeline.storage import set_annotation

Item = TypeVar("Item")


def read_example(nlp: Language, path: Path | str) -> Example:
    """A .txt with its .ann, or its .a1 and .a2, run through all of `nlp` but the extractor."""
    return example_of(next(gold_docs(nlp, [Path(path)])))


def hold_out(items: Sequence[Item], *, every: int) -> tuple[list[Item], list[Item]]:
    """The items to train on, and every so-manyth one for dev."""
    return [item for i, item in enumerate(items) if i % every], list(items[::every])


def gold_docs(nlp: Language, paths: Iterable[Path]) -> Iterator[Doc]:
    return parsed_gold(nlp, map(read_gold, paths))


def parsed_gold(nlp: Language, annotations: Iterable[Document]) -> Iterator[Doc]:
    """Parsed Docs that hold their gold events."""
    texts = ((to_doc(nlp, gold), gold) for gold in annotations)
    extractors = [name for name, pipe in nlp.pipeline if isinstance(pipe, JointEventExtractor)]
    for doc, document in nlp.pipe(texts, as_tuples=True, disable=extractors):
        set_annotation(doc, document)
        yield doc


def example_of(gold: Doc) -> Example:
    """The predicted side keeps the entities and parses, which `spacy.Corpus.v1` would drop."""
    predicted = Doc(gold.vocab).from_bytes(gold.to_bytes())
    set_annotation(predicted, None)
    return Example(predicted, gold)


def make_corpus_reader(path: str | None) -> Callable[[Language], Iterator[Example]]:
    """Reads a DocBin of `gold_docs`."""

    def read(nlp: Language) -> Iterator[Example]:
        if path is None:
            raise JointEventsError("The config names no corpus: set paths.train and paths.dev.")
        if not Path(path).is_file():
            raise InputError(path, "no such file. `spacy project run convert` makes it")
        return map(example_of, DocBin().from_disk(path).get_docs(nlp.vocab))

    return read
