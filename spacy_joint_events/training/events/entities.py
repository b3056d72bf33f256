"""An entity recogniser for a corpus's own types, so that its extractor runs on raw text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import filter_spans

from ...data.document import Document
from ...entities.inventory import Inventory
from ...entities.piece_features import observe
from ...entities.span_recogniser import Shape, SpanRecogniser
from ...formats.standoff.file_sets import read_document
from ..corpora.examples import hold_out
from ..entities.bundled_vectors import english_vectors, literature_vectors
from ..entities.gold_texts import GoldText
from ..entities.span_trainer import SpanTrainer

# A small corpus is gone through often and a large one seldom, to about so many pieces in all.
_PIECES_IN_ALL, _FEWEST_EPOCHS, _MOST_EPOCHS = 2_500_000, 4, 24
_PIECES_PER_BATCH, _FEWEST_BATCHES = 800, 12
_LEARN_RATE = 0.005
# With no dev set, a part is held out for the scores, and trained on in the last third of epochs.
_HELD_OUT, _SCORED_SHARE = 8, 2 / 3
_NARROWEST_LIMIT = 12


def blank_like(source: Language) -> Language:
    """A pipeline with the same language and tokenizer, and no components."""
    tokenizer = source.config.interpolate()["nlp"]["tokenizer"]
    nlp: Any = spacy.blank(str(source.lang), config={"nlp": {"tokenizer": tokenizer}})
    original: Any = source.tokenizer
    nlp.tokenizer.from_bytes(original.to_bytes(exclude=["vocab"]), exclude=["vocab"])
    return nlp


def fit_recogniser(
    nlp: Language,
    train: Sequence[Document],
    dev: Sequence[Document] | None,
    types: Sequence[str],
    *,
    epochs: int | None,
    seed: int,
    report: Callable[[str], None],
) -> list[tuple[Document, Document]]:
    """Train a recogniser of the `types`, and add it to `nlp` after the realigner.

    Returns the held-out documents, each with its last answer before it was trained on.
    """
    report("Training the entity recogniser")
    train, held_out = ([_only(types, each) for each in part] for part in (train, dev or ()))
    texts, scored = (
        [GoldText(observe(each.text), each.entities, types) for each in part]
        for part in (train, held_out)
    )
    recogniser = _untrained(Inventory.learn(train, types), texts, report)
    pieces = sum(len(text.observed.pieces) for text in texts)
    epochs = epochs or min(max(_PIECES_IN_ALL // max(pieces, 1), _FEWEST_EPOCHS), _MOST_EPOCHS)
    batch = min(_PIECES_PER_BATCH, pieces // _FEWEST_BATCHES)
    trainer = SpanTrainer(recogniser, epochs, batch, _LEARN_RATE, seed, report)

    early, last_scored = texts, epochs
    if not held_out and len(texts) >= _HELD_OUT:
        early, scored = hold_out(texts, every=_HELD_OUT)
        held_out, last_scored = hold_out(train, every=_HELD_OUT)[1], round(_SCORED_SHARE * epochs)
        report(f"Holding out {len(scored)} of the {len(texts)} documents")
    first, later = (
        [s for t in own for s in t.segments(recogniser.inventory)] for own in (early, texts)
    )
    trainer.start(later, scored=bool(scored))
    for epoch in range(1, last_scored + 1):
        answers = trainer.run_epoch(epoch, first, scored)
    if last_scored < epochs:
        report("Going on with all the documents")
    for epoch in range(last_scored + 1, epochs + 1):
        trainer.run_epoch(epoch, later, [])

    component: Any = nlp.add_pipe("span_recogniser", "entity_recogniser", after=0)
    recogniser.round_weights()
    component.recogniser = recogniser
    return [
        (gold, replace(gold, entities=own)) for gold, own in zip(held_out, answers, strict=True)
    ]


def count_unreachable(documents: Sequence[Document]) -> int:
    """The entities that no recogniser could find."""
    return sum(GoldText(observe(e.text), e.entities, ()).count_unreachable() for e in documents)


def _only(types: Sequence[str], document: Document) -> Document:
    return Document(document.text, [each for each in document.entities if each.type in types])


def _untrained(
    inventory: Inventory, texts: Sequence[GoldText], report: Callable[[str], None]
) -> SpanRecogniser:
    if left_out := sum(text.count_unreachable() for text in texts):
        report(
            "Entities that the recogniser can't learn, as they end amid letters or digits, or "
            f"cross the end of a sentence: {left_out}"
        )
    widths = (len(run) for text in texts for own in text.placed.values() for run, _ in own)
    shape = Shape(max_width=max([_NARROWEST_LIMIT, *widths]))
    return SpanRecogniser(inventory, shape, [english_vectors(), literature_vectors()[0]])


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
