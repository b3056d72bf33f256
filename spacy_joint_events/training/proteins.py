"""The proteins of standoff corpora as Docs, for training the recogniser."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import filter_spans

from ..formats.standoff import read_document


def entity_docs(nlp: Language, paths: Iterable[Path]) -> Iterator[Doc]:
    """A Doc for each line, so that no batch has to hold a whole paper."""
    for path in paths:
        annotation = read_document(path)
        offset = 0
        for line in annotation.text.split("\n"):
            doc = nlp.make_doc(line)
            spans = [
                doc.char_span(e.start - offset, e.end - offset, e.type, alignment_mode="expand")
                for e in annotation.entities
                if offset <= e.start and e.end <= offset + len(line)
            ]
            offset += len(line) + 1
            if line.strip():
                doc.ents = filter_spans([span for span in spans if span])  # type: ignore[assignment]
                yield doc
