"""From texts to annotations, for callers that have no use for the Docs."""

from collections.abc import Iterable, Iterator, Sequence

from spacy.language import Language
from spacy.tokens import Doc

from ..errors import PipelineError
from ..events.annotation import Annotation, Mention
from .storage import get_annotation, set_standoff


def make_doc(nlp: Language, text: str, entities: Sequence[Mention] | None) -> Doc:
    """With no `entities`, the pipeline is to find them."""
    doc = nlp.make_doc(text)
    if entities is not None:
        set_standoff(doc, entities)
    return doc


def annotate(
    nlp: Language, texts: Iterable[tuple[str, Sequence[Mention] | None]]
) -> Iterator[Annotation]:
    for doc in nlp.pipe(make_doc(nlp, text, entities) for text, entities in texts):
        annotation = get_annotation(doc)
        if annotation is None:
            raise PipelineError("This pipeline has no joint_event_extractor.")
        yield annotation
