"""All that an extractor reads off its training corpus besides the weights."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from spacy.language import Language
from spacy.training import Example

from ..errors import PipelineError, check_version
from ..events.instances import gold_sentences
from ..events.lexicon import Lexicon
from ..events.links import GoldSentence, count_one_word_mentions
from ..events.model import Document
from ..events.schema import Schema, read_schema
from ..learning.features import hash_text
from .parses import ExpectedParse, available_parses
from .storage import get_annotation

MODEL_VERSION = 1

_HOW_TO_TRAIN = "Make examples with spacy_joint_events.read_example: see docs/training.md."


@dataclass(frozen=True)
class Knowledge:
    """`documents` has a fingerprint of each text that the lexicon was read from."""

    schema: Schema
    parses: Sequence[ExpectedParse]
    lexicon: Lexicon
    one_word_mentions: Mapping[str, Mapping[str, int]]
    documents: frozenset[int]

    @classmethod
    def learn(
        cls, examples: Sequence[Example], parse_names: Sequence[str] | None, nlp: Language | None
    ) -> "Knowledge":
        annotations = [each for e in examples if (each := get_annotation(e.reference))]
        schema = read_schema(annotations)
        if not schema.slots:
            raise PipelineError(
                f"The extractor can't be initialised without examples of events. {_HOW_TO_TRAIN} "
                "For the trained components, call spacy_joint_events.add_to(nlp)."
            )
        docs = [example.predicted for example in examples]
        parses = [
            ExpectedParse.learn(name, docs, nlp)
            for name in parse_names or available_parses(docs[0])
        ]
        mentions = count_one_word_mentions(annotations)
        lexicon = Lexicon.read(
            sentence
            for example in examples
            for sentence in gold_sentences(_document(example, parses), schema, mentions)
        )
        documents = frozenset(_fingerprint(annotation.text) for annotation in annotations)
        return cls(schema, parses, lexicon, mentions, documents)

    def has_read(self, text: str) -> bool:
        return _fingerprint(text) in self.documents

    def gold(self, example: Example) -> tuple[list[GoldSentence], Lexicon]:
        """An example's sentences, and a lexicon that has not seen them."""
        document = _document(example, self.parses)
        unknown = {entity.type for entity in document.annotation.entities} - {
            *self.schema.entity_types
        }
        unknown |= {event.type for event in document.annotation.events} - {*self.schema.event_types}
        if unknown:
            warnings.warn(
                f"The extractor learns nothing of the types {', '.join(sorted(unknown))}, which "
                "its schema doesn't have. Initialise it with examples of all types.",
                stacklevel=2,
            )
        sentences = gold_sentences(document, self.schema, self.one_word_mentions)
        was_read = self.has_read(document.annotation.text)
        return sentences, self.lexicon.without(sentences) if was_read else self.lexicon

    def to_record(self) -> dict[str, Any]:
        return {
            "version": MODEL_VERSION,
            "schema": self.schema.to_record(),
            "parses": [asdict(parse) for parse in self.parses],
            "lexicon": self.lexicon.counts,
            "one_word_mentions": self.one_word_mentions,
            "documents": sorted(self.documents),
        }

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Knowledge":
        check_version(record["version"], MODEL_VERSION, "This extractor")
        return cls(
            Schema.from_record(record["schema"]),
            [ExpectedParse(**parse) for parse in record["parses"]],
            Lexicon(record["lexicon"]),
            record["one_word_mentions"],
            frozenset(record["documents"]),
        )


def _document(example: Example, parses: Sequence[ExpectedParse]) -> Document:
    annotation = get_annotation(example.reference)
    if annotation is None:
        raise PipelineError(f"An example's reference Doc has no gold annotation. {_HOW_TO_TRAIN}")
    return Document(annotation, [parse.read(example.predicted) for parse in parses])


def _fingerprint(text: str) -> int:
    return hash_text(text) >> 11  # Small enough to stay exact in JSON.
