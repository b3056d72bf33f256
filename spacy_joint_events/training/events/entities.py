"""An entity recogniser for a corpus's own types, so that its extractor runs on raw text."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.training.batchers import minibatch_by_words
from spacy.util import filter_spans, fix_random_seed
from spacy.vocab import Vocab
from thinc.api import Adam
from tqdm import tqdm

from ...data.document import Document
from ...formats.standoff.file_sets import read_document
from ...pipeline.blas import one_thread
from ...pipeline.recogniser import EntityRecogniser
from ...text.offsets import Offsets, TokenIndex

# A small corpus is gone through often and a large one seldom, to about so many words in all.
_WORDS_IN_ALL, _FEWEST_EPOCHS, _MOST_EPOCHS = 1_200_000, 3, 30
_WORDS_PER_BATCH, _FEWEST_BATCHES = 1_000, 5
_LEARN_RATE, _DROPOUT = 0.003, 0.25


def blank_like(source: Language, vocab: Vocab | bool = True) -> Language:
    """A pipeline with the same language and tokenizer, and no components."""
    tokenizer = source.config.interpolate()["nlp"]["tokenizer"]
    nlp: Any = spacy.blank(str(source.lang), vocab=vocab, config={"nlp": {"tokenizer": tokenizer}})
    original: Any = source.tokenizer
    nlp.tokenizer.from_bytes(original.to_bytes(exclude=["vocab"]), exclude=["vocab"])
    return nlp


@dataclass(frozen=True)
class Start:
    """A pipeline with an untrained ner, and the trained `encoder` that it takes over, if any."""

    nlp: Language
    encoder: bytes | None

    @classmethod
    def of(cls, source: Language) -> "Start":
        """With the architecture of the source's own ner. That one stops sharing its encoder."""
        nlp = blank_like(source, source.vocab)
        name = next((n for n in source.pipe_names if source.pipe_factories[n] == "ner"), None)
        if name is None:
            nlp.add_pipe("ner")
            return cls(nlp, None)
        for shared, pipe in source.pipeline:
            if name in getattr(pipe, "listening_components", ()):
                source.replace_listeners(shared, name, ["model.tok2vec"])
        model = source.config.interpolate()["components"][name]["model"]
        nlp.add_pipe("ner", config={"model": model, "update_with_oracle_cut_size": 0})
        trained: Any = source.get_pipe(name)
        return cls(nlp, trained.model.get_ref("tok2vec").to_bytes())


def fit_recogniser(
    recogniser: EntityRecogniser,
    start: Start,
    annotations: Sequence[Document],
    types: Sequence[str],
    seed: int,
) -> int:
    """Returns how many entities it can't learn: they overlap others, or cross a sentence end."""
    fix_random_seed(seed)
    nlp, ner = start.nlp, start.nlp.get_pipe("ner")
    recogniser.take(nlp, "the base")
    examples = [e for each in annotations for e in _examples(recogniser, each, types)]
    _initialize(ner, start, examples, types)
    words = sum(len(example) for example in examples)
    epochs = min(max(_WORDS_IN_ALL // words, _FEWEST_EPOCHS), _MOST_EPOCHS)
    size, shuffler = min(_WORDS_PER_BATCH, words // _FEWEST_BATCHES), random.Random(seed)
    batches = [
        batch
        for _ in range(epochs)
        for batch in minibatch_by_words(shuffler.sample(examples, len(examples)), size)
    ]
    optimizer = Adam()
    with one_thread():
        for step, batch in enumerate(tqdm(batches, "Entities", leave=False, disable=None)):
            progress = (step + 1) / (len(batches) + 1)
            optimizer.learn_rate = _LEARN_RATE * min(10 * progress, 1 - progress)
            nlp.update(batch, drop=_DROPOUT, sgd=optimizer)
    wanted = sum(entity.type in types for each in annotations for entity in each.entities)
    return wanted - sum(len(example.reference.ents) for example in examples)


def _initialize(ner: Any, start: Start, examples: list[Example], types: Sequence[str]) -> None:
    for kind in types:
        ner.add_label(kind)
    ner.initialize(lambda: examples, nlp=start.nlp)
    if start.encoder:
        ner.model.get_ref("tok2vec").from_bytes(start.encoder)


def _examples(
    recogniser: EntityRecogniser, document: Document, types: Sequence[str]
) -> Iterator[Example]:
    """On the very pieces and tokens that the component will see."""
    for piece, tokens in recogniser.pieces(recogniser.inner.make_doc(document.text)):
        gold = piece.copy()
        gold.set_ents(filter_spans(_spans(gold, tokens, document, types)))
        yield Example(piece, gold)


def _spans(
    piece: Doc, tokens: Sequence[Offsets], document: Document, types: Sequence[str]
) -> Iterator[Span]:
    index = TokenIndex(tokens)
    for entity in document.entities:
        if entity.type in types and tokens[0][0] <= entity.start < tokens[-1][1]:
            covered = index.overlapping(entity.start, entity.end)
            if covered and not any(piece[i].is_sent_start for i in covered[1:]):
                yield Span(piece, covered.start, covered.stop, entity.type)


def entity_docs(nlp: Language, paths: Iterable[Path]) -> Iterator[Doc]:
    """A Doc for each line, so that no batch has to hold a whole paper."""
    for path in paths:
        document = read_document(path)
        offset = 0
        for line in document.text.split("\n"):
            doc = nlp.make_doc(line)
            spans = [
                doc.char_span(e.start - offset, e.end - offset, e.type, alignment_mode="expand")
                for e in document.entities
                if offset <= e.start and e.end <= offset + len(line)
            ]
            offset += len(line) + 1
            if line.strip():
                doc.ents = filter_spans([span for span in spans if span])  # type: ignore[assignment]
                yield doc
