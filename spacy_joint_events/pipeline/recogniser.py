"""Where the extractor's entities come from: the user first, and the recogniser otherwise."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from spacy.tokens import Doc, Span
from spacy.util import filter_spans

from ..data.document import Entity, fresh_ids
from ..errors import PipelineError
from ..text.breaks import sentence_starts
from ..text.offsets import Offsets, entity_cuts
from .docs import fill_ents, is_analysed, span_of, split_tokens
from .embedded import EmbeddedPipeline
from .storage import get_grounded, get_recognised, get_standoff, set_recognised, text_of

AUTO, ENTS = "auto", "ents"
# The span group in which a `span_recogniser` shows all that it found.
RECOGNISED = "recognised"


@dataclass(frozen=True)
class EntitySource:
    """`source` is "auto", "ents" or a span group's key. `labels` maps labels to `types`."""

    types: Sequence[str]
    source: str
    labels: Mapping[str, str]

    def read(self, doc: Doc) -> list[Entity]:
        if (standoff := get_standoff(doc)) is not None:
            return self._typed(_within_text(standoff, text_of(doc)), keep_others=True)
        if self.source == ENTS:
            if len(doc) and not doc.has_annotation("ENT_IOB"):
                raise PipelineError(
                    "The extractor takes its entities from doc.ents, which nothing has set. Put "
                    'your recogniser before it, as with before="joint_event_extractor".'
                )
            return self._typed(_numbered(doc.ents))
        if self.source != AUTO:
            if self.source not in doc.spans:
                raise PipelineError(
                    f"The extractor takes its entities from doc.spans[{self.source!r}], which is "
                    "not set. Set it before the extractor runs, even if to an empty list."
                )
            return self._typed(_numbered(doc.spans[self.source]))
        if own := self.users_spans(doc):
            return self._typed(_numbered(own))
        if (recognised := get_recognised(doc)) is not None:
            has_all_types = RECOGNISED in doc.spans
            # A text that names only diseases has no events, and that is nobody's mistake.
            if has_all_types and not any(self._type_of(each.type) for each in recognised):
                return recognised
            return self._typed(recognised, keep_others=has_all_types)
        if len(doc) and not doc.has_annotation("ENT_IOB") and not doc.spans:
            raise PipelineError(
                f"The extractor needs entities ({', '.join(self.types)}), and nothing has set "
                "any. Put them in doc.ents, a span group or doc._.standoff, or add the bundled "
                'recogniser before it: nlp.add_pipe("protein_recogniser", '
                "source=spacy_joint_events.load())."
            )
        return self._typed(_numbered(all_spans(doc)))

    def users_spans(self, doc: Doc) -> list[Span]:
        """A recogniser's own `doc.ents` lack the inner entities, and count only once edited."""
        if RECOGNISED not in doc.spans or get_recognised(doc) is None:
            spans = all_spans(doc)
        else:
            spans = [
                span for key, group in doc.spans.items() if key != RECOGNISED for span in group
            ]
            if _distinct(doc.ents) != _distinct(filter_spans(doc.spans[RECOGNISED])):
                spans += doc.ents
        return [span for span in spans if self._type_of(span.label_)]

    def _type_of(self, label: str) -> str | None:
        wanted = self.labels.get(label, label).casefold()
        if not wanted and len(self.types) == 1 and self.source not in (AUTO, ENTS):
            return self.types[0]
        return next((kind for kind in self.types if kind.casefold() == wanted), None)

    def _typed(self, mentions: list[Entity], keep_others: bool = False) -> list[Entity]:
        types = {label: self._type_of(label) for label in {each.type for each in mentions}}
        if types and not any(types.values()):
            warnings.warn(
                f"A Doc has entities, but none of the extractor's types ({', '.join(self.types)}),"
                " so it gets no events. Map your labels with the setting entity_labels, or add "
                "the protein recogniser.",
                stacklevel=2,
            )
        return [
            replace(mention, type=kind) if kind and kind != mention.type else mention
            for mention in mentions
            if (kind := types[mention.type]) or keep_others
        ]


def are_recognised(doc: Doc, entities: Sequence[Entity]) -> bool:
    """Whether these are the recogniser's, which it may also have put in `doc.ents`."""
    found = {(each.start, each.end) for each in get_recognised(doc) or ()}
    return get_standoff(doc) is None and all((each.start, each.end) in found for each in entities)


def store_recognised(doc: Doc, entities: Sequence[Entity]) -> None:
    """In place of what the recogniser found, and in `doc.ents` too if it put them there."""
    found = [(entity.start, entity.end, entity.type) for entity in entities]
    set_recognised(doc, entities)
    if doc.has_annotation("ENT_IOB"):
        if not is_analysed(doc):
            split_tokens(doc, entity_cuts(text_of(doc), ((start, end) for start, end, _ in found)))
        doc.set_ents(filter_spans(filter(None, (doc.char_span(*span) for span in found))))
    if RECOGNISED in doc.spans:
        doc.spans[RECOGNISED] = [span_of(doc, entity) for entity in entities]


def why_misplaced(mention: Entity, text: str) -> str | None:
    if mention.start < 0 or mention.end > len(text):
        return f"{mention.start}-{mention.end} is outside the text ({len(text)} characters)"
    if not text[mention.start : mention.end].strip():
        return f"{mention.start}-{mention.end} is empty or blank"
    return None


def _within_text(mentions: list[Entity], text: str) -> list[Entity]:
    kept = []
    for mention in mentions:
        if cause := why_misplaced(mention, text):
            warnings.warn(f"The extractor leaves out {mention.id}: {cause}.", stacklevel=2)
        else:
            kept.append(mention)
    return kept


def linked_ids(doc: Doc, mentions: Iterable[Entity]) -> dict[str, list[str]]:
    """By entity id: what a linker, spaCy's or scispaCy's, chose for the same tokens."""
    linked: dict[tuple[int, int], list[str]] = {}
    for span in all_spans(doc):
        if ids := span_db_ids(span):
            linked.setdefault((span.start, span.end), ids)
    spans = {mention.id: span_of(doc, mention) for mention in mentions} if linked else {}
    return {name: linked[s.start, s.end] for name, s in spans.items() if (s.start, s.end) in linked}


def db_ids(span: Span) -> list[str]:
    """The grounder's, which keeps those that were given, or else a linker's."""
    grounded = get_grounded(span.doc, span.start_char, span.end_char, span.label_)
    return list(grounded.db_ids) if grounded else span_db_ids(span)


def span_db_ids(span: Span) -> list[str]:
    # Read without the extension, which is not registered where a saved Doc is only read.
    key: Any = "._.", "kb_ents", span.start_char, span.end_char
    candidates = span.doc.user_data.get(key)
    ids = [span.kb_id_, *(concept for concept, _ in (candidates or ())[:1])]
    return [each for each in dict.fromkeys(ids) if each not in ("", "NIL")]


def all_spans(doc: Doc) -> list[Span]:
    return [*doc.ents, *(span for group in doc.spans.values() for span in group)]


def _distinct(spans: Iterable[Span]) -> list[tuple[int, int, str]]:
    """Those that aren't blank."""
    spans = list(spans)
    text = text_of(spans[0].doc) if spans else ""
    found = {(span.start_char, span.end_char, span.label_) for span in spans}
    return sorted(each for each in found if text[each[0] : each[1]].strip())


def _numbered(spans: Iterable[Span]) -> list[Entity]:
    distinct = _distinct(spans)
    ids = fresh_ids("T")
    return [Entity(next(ids), label, start, end) for start, end, label in distinct]


def needs_entities(doc: Doc, labels: Sequence[str]) -> bool:
    """Whether the user has left it to a recogniser of these labels."""
    return doc._.standoff is None and not EntitySource(labels, AUTO, {}).users_spans(doc)


def store_entities(doc: Doc, found: Sequence[Entity]) -> None:
    """A Doc that has no tags or entities yet also gets the outermost as `doc.ents`."""
    set_recognised(doc, found)
    if not is_analysed(doc) and not doc.has_annotation("ENT_IOB"):
        split_tokens(doc, entity_cuts(text_of(doc), ((each.start, each.end) for each in found)))
        fill_ents(doc, filter(None, (doc.char_span(e.start, e.end, e.type) for e in found)))


class EntityRecogniser(EmbeddedPipeline):
    """The `entity_recogniser` component: any spaCy ner, on tokens of its own."""

    main_factory = "ner"
    helper_factories = ("tok2vec", "transformer", "curated_transformer", "entity_ruler")

    def _wants(self, doc: Doc) -> bool:
        return needs_entities(doc, self.inner_labels)

    def _sentence_starts(self, doc: Doc, text: str, tokens: Sequence[Offsets]) -> list[bool | None]:
        return sentence_starts(text, tokens)

    def _store(self, doc: Doc, pieces: Iterable[tuple[Doc, list[Offsets]]]) -> None:
        found = [
            Entity("", entity.label_, tokens[entity.start][0], tokens[entity.end - 1][1])
            for piece, tokens in pieces
            for entity in piece.ents
        ]
        store_entities(doc, found)
