"""The `entity_recogniser` component: any spaCy recogniser, for Docs that bring no entities."""

from collections.abc import Iterable, Sequence

from spacy.tokens import Doc

from ..text.breaks import sentence_starts
from ..text.offsets import Offsets, entity_cuts
from .docs import fill_ents, is_analysed, split_tokens
from .embedded import EmbeddedPipeline
from .entities import AUTO, EntitySource
from .storage import set_recognised


class EntityRecogniser(EmbeddedPipeline):
    """A Doc that has no tags or entities yet also gets them as `doc.ents`."""

    main_factory = "ner"
    helper_factories = ("tok2vec", "transformer", "curated_transformer", "entity_ruler")

    def _wants(self, doc: Doc) -> bool:
        own = EntitySource(self.inner_labels, AUTO, {}).users_spans(doc)
        return doc._.standoff is None and not own

    def _sentence_starts(self, doc: Doc, text: str, tokens: Sequence[Offsets]) -> list[bool | None]:
        return sentence_starts(text, tokens)

    def _store(self, doc: Doc, pieces: Iterable[tuple[Doc, list[Offsets]]]) -> None:
        found = [
            (tokens[entity.start][0], tokens[entity.end - 1][1], entity.label_)
            for piece, tokens in pieces
            for entity in piece.ents
        ]
        set_recognised(doc, found)
        if not is_analysed(doc) and not doc.has_annotation("ENT_IOB"):
            split_tokens(doc, entity_cuts(doc.text, ((start, end) for start, end, _ in found)))
            fill_ents(doc, filter(None, (doc.char_span(*span) for span in found)))
