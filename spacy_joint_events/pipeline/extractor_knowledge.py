"""All that an extractor reads off its training corpus besides its formulae's weights."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.training import Example
from spacy.util import minibatch

from ..data.induction import read_schema
from ..data.schema import Schema
from ..errors import PipelineError, check_version
from ..events.decoding.distant_relations import Reach, read_reach
from ..events.decoding.whole_spans import SPAN_WEIGHTS, learn_spans
from ..events.features.dictionaries import Lexicon
from ..events.joint_model import ParsedDocument
from ..events.links import GoldSentence
from ..events.placement import OneWordMentions, Placement, count_one_word_mentions
from ..events.settings import Settings
from ..learning.hashing import hash_text
from ..learning.weights import Weights
from .named_parser import ExpectedParse, available_parses
from .storage import get_annotation

MODEL_VERSION = 4

# Leaving a document out of the lexicon would leave too little to learn from in a corpus of a few
# long ones, where so many sentences stand in for it. In a tiny corpus, nothing can be spared.
_FEW_DOCUMENTS, _PASSAGE, _FEW_CLUES = 10, 10, 100

_HOW_TO_TRAIN = (
    "Make examples with spacy_joint_events.read_example: see docs/reference/training.md."
)


@dataclass(frozen=True)
class Knowledge:
    """`documents` has a fingerprint of each text that the lexicon was read from.

    `whole_spans` says that clues and sites of several tokens are learned. A model of entities
    alone has no `parses`.
    """

    schema: Schema
    parses: Sequence[ExpectedParse]
    lexicon: Lexicon
    one_word_mentions: OneWordMentions
    documents: frozenset[int]
    reach: Reach = field(default_factory=dict)
    whole_spans: bool = False
    span_weights: Weights | None = field(default=None, compare=False)

    @classmethod
    def learn(
        cls,
        examples: Sequence[Example],
        settings: Settings,
        parse_names: Sequence[str] | None,
        nlp: Language | None,
        schema: Schema | None,
    ) -> "Knowledge":
        """With no `schema`, it is read off the examples too."""
        annotations = [each for e in examples if (each := get_annotation(e.reference))]
        if not any(each.events or each.relations for each in annotations):
            if schema:
                return cls(schema, [], Lexicon({}), {}, frozenset())
            raise PipelineError(
                "The extractor can't be initialised without examples of events or relations. "
                f"{_HOW_TO_TRAIN} For the trained components, call spacy_joint_events.add_to(nlp)."
            )
        schema = schema or read_schema(annotations)
        docs = [example.predicted for example in examples]
        parses = [
            ExpectedParse.learn(name, docs, nlp)
            for name in parse_names or available_parses(docs[0])
        ]
        mentions = count_one_word_mentions(annotations)
        gold = [
            s for e in examples for s in _gold(_document(e, parses), schema, mentions, settings)
        ]
        lexicon = Lexicon.read(gold, guesses=settings.guess_words)
        documents = frozenset(text_fingerprint(annotation.text) for annotation in annotations)
        spans = learn_spans(gold, lexicon) if settings.whole_spans else None
        reach = read_reach(gold)
        return cls(schema, parses, lexicon, mentions, documents, reach, spans is not None, spans)

    def has_read(self, text: str) -> bool:
        return text_fingerprint(text) in self.documents

    def gold(
        self, example: Example, settings: Settings
    ) -> Iterator[tuple[list[GoldSentence], Lexicon]]:
        """An example's sentences by passage, each with a lexicon that has not seen it."""
        document = _document(example, self.parses)
        unknown = {entity.type for entity in document.annotation.entities} - {
            *self.schema.entity_types
        }
        unknown |= {event.type for event in document.annotation.events} - {*self.schema.event_types}
        unknown |= {each.type for each in document.annotation.relations} - {*self.schema.relations}
        if unknown:
            warnings.warn(
                f"The extractor learns nothing of the types {', '.join(sorted(unknown))}, which "
                "its schema doesn't have. Initialise it with examples of all types.",
                stacklevel=2,
            )
        sentences = _gold(document, self.schema, self.one_word_mentions, settings)
        if not self.has_read(document.annotation.text) or self.lexicon.clues < _FEW_CLUES:
            yield sentences, self.lexicon
        elif len(self.documents) >= _FEW_DOCUMENTS:
            yield sentences, self.lexicon.without(sentences)
        else:
            for passage in minibatch(sentences, _PASSAGE):
                yield passage, self.lexicon.without(passage)

    def to_record(self) -> dict[str, Any]:
        return {
            "version": MODEL_VERSION,
            "schema": self.schema.to_record(),
            "parses": [asdict(parse) for parse in self.parses],
            "lexicon": self.lexicon.counts,
            "guesses": self.lexicon.guesses,
            "one_word_mentions": self.one_word_mentions,
            "documents": sorted(self.documents),
            "reach": self.reach,
            "whole_spans": self.whole_spans,
            "span_weights": _sparse(self.span_weights),
        }

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Knowledge":
        check_version(record["version"], MODEL_VERSION, "This extractor")
        schema = record["schema"] if record["version"] > 1 else _upgraded(record["schema"])
        return cls(
            Schema.from_record(schema),
            [ExpectedParse(**parse) for parse in record["parses"]],
            Lexicon(record["lexicon"], record.get("guesses", False)),
            record["one_word_mentions"],
            frozenset(record["documents"]),
            dict(sorted(record.get("reach", {}).items())),
            record.get("whole_spans", False),
            _dense(record.get("span_weights")),
        )


def _sparse(weights: Weights | None) -> list[list[float]] | None:
    """The places of those that aren't zero, and their values."""
    if weights is None:
        return None
    places = np.flatnonzero(weights)
    return [places.tolist(), weights[places].astype(float).round(3).tolist()]


def _dense(sparse: Sequence[Sequence[Any]] | None) -> Weights | None:
    if sparse is None:
        return None
    weights = np.zeros(SPAN_WEIGHTS, np.float32)
    weights[sparse[0]] = sparse[1]
    return weights


def _upgraded(schema: Mapping[str, Any]) -> dict[str, Any]:
    """The schema of format 1, whose roles took either one type of site or no site at all."""
    slots = {
        kind: {
            role: {
                "entity_types": slot["entity_types"],
                "event_types": sorted(schema["slots"]) if slot["takes_events"] else [],
                "site_types": [slot["site_type"]] if slot["site_type"] else [],
                "least": int(slot["required"]),
                "most": roles[slot["owner"] or role]["most"],
                "owner": slot["owner"],
                "excludes": slot["excludes"],
            }
            for role, slot in roles.items()
        }
        for kind, roles in schema["slots"].items()
    }
    return {**schema, "slots": slots, "modified_types": {}}


def _gold(
    document: ParsedDocument, schema: Schema, usual: OneWordMentions, settings: Settings
) -> list[GoldSentence]:
    sentences = document.sentences(schema)
    return Placement(
        document.annotation, sentences, usual, twins=settings.twins, relations=schema.relations
    ).gold()


def _document(example: Example, parses: Sequence[ExpectedParse]) -> ParsedDocument:
    annotation = get_annotation(example.reference)
    if annotation is None:
        raise PipelineError(f"An example's reference Doc has no gold annotation. {_HOW_TO_TRAIN}")
    return ParsedDocument(annotation, [parse.read(example.predicted) for parse in parses])


def text_fingerprint(text: str) -> int:
    return hash_text(text) >> 11  # Small enough to stay exact in JSON.
