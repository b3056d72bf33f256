"""The `span_recogniser` component: entities that may nest, overlap, or stand inside a token."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.util import minibatch
from thinc.api import Model

from ..biology.name_matches import name_matches
from ..data.document import Entity
from ..entities.piece_features import ObservedText, observe
from ..entities.span_recogniser import SpanRecogniser
from ..entities.token_vectors import as_tok2vec, token_means
from ..errors import PipelineError
from ..learning.layers import Array
from .blas import one_batch, one_thread
from .docs import span_of
from .lockstep import batches
from .recogniser import RECOGNISED, needs_entities, store_entities
from .saving import SavedAsFiles
from .storage import get_breaks, text_of

_MODEL = "model.gz"
# Features take 400 bytes for each piece of the texts that are worked on together.
_TOKENS_PER_BATCH = 20_000

# The text, its entities unless the user gave some, and its pieces' vectors if they are wanted.
Prediction = tuple[ObservedText, list[Entity] | None, Array]


class SpanComponent(SavedAsFiles, Pipe):
    """Reads the text alone, so it gives the same entities on any tokens and in any pipeline.

    With `set_tensor`, it leaves its encoder's vectors in `doc.tensor`, for listeners to share.
    """

    file_names, optional_file_names = (), (_MODEL,)

    def __init__(self, name: str, *, use_lexicon: bool, set_tensor: bool) -> None:
        self.name, self.use_lexicon, self.set_tensor = name, use_lexicon, set_tensor
        self._recogniser: SpanRecogniser | None = None

    @property
    def recogniser(self) -> SpanRecogniser:
        if self._recogniser is None:
            raise PipelineError(
                f"{self.name} is not trained. Train one with `joint-events train`, or add the "
                'bundled one with spacy_joint_events.add_to(nlp, "literature").'
            )
        return self._recogniser

    @recogniser.setter
    def recogniser(self, trained: SpanRecogniser) -> None:
        self._recogniser = trained

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self._recogniser.inventory.labels) if self._recogniser else ()

    @property
    def inner_labels(self) -> list[str]:
        """As an `entity_recogniser` calls them."""
        return list(self.labels)

    @property
    def tok2vec(self) -> Model[Any, Any]:
        return as_tok2vec(self.recogniser.model.encoder, self.observe)

    def observe(self, doc: Doc) -> ObservedText:
        text = text_of(doc)
        return observe(text, name_matches(text) if self.use_lexicon else (), get_breaks(doc))

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        labels = self.recogniser.inventory.labels
        for docs in minibatch(stream, size=batch_size):
            wanted = [doc for doc in docs if self.set_tensor or needs_entities(doc, labels)]
            for some in batches(wanted, _TOKENS_PER_BATCH):
                with one_batch():
                    self.set_annotations(some, self.predict(some))
            yield from docs

    def predict(self, docs: Sequence[Doc]) -> list[Prediction]:
        recogniser, texts = self.recogniser, list(map(self.observe, docs))
        with one_thread():
            scored = recogniser.score(texts, with_vectors=self.set_tensor)
        return [
            (
                text,
                recogniser.select(text, spans) if needs_entities(doc, self.labels) else None,
                spans.vectors,
            )
            for doc, text, spans in zip(docs, texts, scored, strict=True)
        ]

    def set_annotations(self, docs: Sequence[Doc], predictions: Sequence[Prediction]) -> None:
        for doc, (text, entities, vectors) in zip(docs, predictions, strict=True):
            if entities is not None:
                store_entities(doc, entities)
                doc.spans[RECOGNISED] = [span_of(doc, entity) for entity in entities]
            if self.set_tensor:
                doc.tensor = token_means(doc, text, vectors)[0]

    def _files(self) -> dict[str, bytes]:
        return {_MODEL: self._recogniser.to_bytes()} if self._recogniser else {}

    def _restore(self, files: Mapping[str, bytes]) -> "SpanComponent":
        self._recogniser = SpanRecogniser.from_bytes(files[_MODEL]) if files else None
        return self
