"""From texts to annotations, for callers that have no use for the Docs."""

from collections.abc import Iterable, Iterator, Sequence

from spacy.language import Language
from spacy.tokens import Doc

from ..data.document import Document, Entity
from ..errors import PipelineError
from ..events.features import dictionaries, observed
from ..learning import hashing
from ..text.offsets import Offsets
from .storage import get_annotation, get_parse, parse_names, set_standoff


def make_doc(nlp: Language, text: str, entities: Sequence[Entity] | None) -> Doc:
    """With no `entities`, the pipeline is to find them."""
    doc = nlp.make_doc(text)
    if entities is not None:
        set_standoff(doc, entities)
    return doc


def annotate(
    nlp: Language, texts: Iterable[tuple[str, Sequence[Entity] | None]]
) -> Iterator[Document]:
    for doc in nlp.pipe(make_doc(nlp, text, entities) for text, entities in texts):
        yield annotation_of(doc)


def annotation_of(doc: Doc) -> Document:
    document = get_annotation(doc)
    if document is None:
        raise PipelineError("This pipeline has no joint_event_extractor.")
    return document


def forget_words() -> None:
    """Empty the extractor's caches. They are bounded, but rare words fill them with 40 MB."""
    for module in (dictionaries, observed, hashing):
        for function in vars(module).values():
            if hasattr(function, "cache_clear"):
                function.cache_clear()


def sentence_offsets(doc: Doc) -> list[Offsets]:
    """Those of the first named parse, or else the Doc's own."""
    for found in filter(None, (get_parse(doc, name) for name in parse_names(doc))):
        parse = found[0]
        return [(parse.tokens[run[0]][0], parse.tokens[run[-1]][1]) for run in parse.sentences]
    has_sentences = len(doc) and doc.has_annotation("SENT_START")
    return [(each.start_char, each.end_char) for each in doc.sents] if has_sentences else []
