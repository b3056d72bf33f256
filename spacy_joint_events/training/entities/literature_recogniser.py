"""The recogniser of the `literature` pipeline, from all the corpora at once."""

import hashlib
import random
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from ...biology.entity_types import CELL, CHEMICAL, DISEASE, FAMILY, PROCESS, PROTEIN, SPECIES
from ...biology.name_matches import name_matches
from ...entities.inventory import NESTED, Inventory
from ...entities.span_model import LabelledSegment
from ...entities.span_recogniser import Shape, SpanRecogniser
from ...entities.word_table import WordTable
from ..corpora.entity_labels import LabelledText
from .gold_texts import GoldText
from .homonyms import homonym_sentences, word_symbols
from .literature_labels import gold_text, process_words, with_famplex_families, without_processes
from .respelling import respelled
from .span_trainer import SpanTrainer

INVENTORY = Inventory(
    [CELL, CHEMICAL, DISEASE, PROCESS, PROTEIN, SPECIES],
    [
        *((NESTED, CELL, inner) for inner in (DISEASE, PROTEIN, SPECIES)),
        *((NESTED, PROCESS, inner) for inner in (CELL, CHEMICAL)),
    ],
    subtypes={FAMILY: PROTEIN},
)
# A corpus whose rate is above 1 is drawn from its texts and so many respelled copies.
_COPIES = 2


@dataclass(frozen=True)
class Recipe:
    """`rates` says how often an epoch has each corpus's sentences. Output follows the first.

    The step size falls so as to reach zero after `horizon` epochs. The refinement takes it there.
    """

    rates: Mapping[str, float]
    epochs: int
    horizon: int
    batch_pieces: int
    learn_rate: float
    width: int
    depth: int
    dropout: float
    min_count: int
    seed: int

    def fit(
        self,
        train: Sequence[LabelledText],
        dev: Sequence[LabelledText],
        tables: Sequence[WordTable],
        checkpoint: Path,
        report: Callable[[str], None],
    ) -> SpanRecogniser:
        """Each epoch is scored on the first corpus's part of `dev`."""
        shape = Shape(self.width, self.depth, self.dropout, self.min_count, corpora=len(self.rates))
        recogniser = SpanRecogniser(INVENTORY, shape, tables)
        plain, copies = self._segments(train)
        first = next(iter(self.rates))
        scored = held_out([text for text in dev if text.corpora[0] == first])

        digest = hashlib.sha256(repr(self).encode())
        for each in (*plain, *copies):
            digest.update(each.features.context.tobytes() + each.gold.tobytes())
        for table in tables:
            digest.update(table.vectors.tobytes())
        settings = self.horizon, self.batch_pieces, self.learn_rate, self.seed
        trainer = SpanTrainer(recogniser, *settings, report, checkpoint, digest.hexdigest())
        for epoch in range(trainer.start(plain) + 1, self.epochs + 1):
            trainer.run_epoch(epoch, self._drawn([*plain, *copies], epoch), scored)
        return recogniser

    def _segments(
        self, texts: Sequence[LabelledText]
    ) -> tuple[list[LabelledSegment], list[LabelledSegment]]:
        """Those of the texts, and of their respelled copies."""
        names, processes, rng = list(self.rates), process_words(texts), random.Random(self.seed)
        plain: list[LabelledSegment] = []
        copies: list[LabelledSegment] = []
        for text in tqdm(texts, "Features", leave=False, disable=None):
            corpus = names.index(text.corpora[0])
            if text.complete or text.labels:
                plain += _telling(text, processes, corpus)
            for _ in range(_COPIES if self.rates[text.corpora[0]] > 1 else 0):
                copy = respelled(text, name_matches(text.text), rng)
                copies += _telling(copy, processes, corpus)
        return plain, copies

    def _drawn(self, segments: Sequence[LabelledSegment], epoch: int) -> list[LabelledSegment]:
        rng = random.Random(f"{self.seed} {epoch}")
        chances = [rate / (1 + _COPIES) if rate > 1 else rate for rate in self.rates.values()]
        return [each for each in segments if rng.random() < chances[each.corpus]]


@dataclass(frozen=True)
class Refinement:
    """A last, gentle epoch, on a `share` of the recipe's texts and on sentences with homonyms.

    `homonyms` says how much of each corpus those are made from.
    """

    share: float
    homonyms: Mapping[str, float]
    learn_rate: float

    def apply(
        self,
        recogniser: SpanRecogniser,
        recipe: Recipe,
        train: Sequence[LabelledText],
        dev: Sequence[LabelledText],
        report: Callable[[str], None],
    ) -> None:
        rng, symbols, processes = (
            random.Random(recipe.seed),
            word_symbols(train),
            process_words(train),
        )
        names, segments = list(recipe.rates), []
        for text in tqdm(train, "Features", leave=False, disable=None):
            name, made = text.corpora[0], []
            if rng.random() < self.share * recipe.rates[name]:
                made.append(respelled(with_famplex_families(text), name_matches(text.text), rng))
            if rng.random() < self.homonyms.get(name, 0):
                made += homonym_sentences(with_famplex_families(text), symbols, rng)
            segments += [s for each in made for s in _telling(each, processes, names.index(name))]
        scored = held_out([text for text in dev if text.corpora[0] == names[0]])
        trainer = SpanTrainer(
            recogniser, 1, recipe.batch_pieces, self.learn_rate, recipe.seed, report
        )
        rng.shuffle(segments)
        trainer.run_epoch(1, segments, scored)


def _telling(text: LabelledText, processes: Collection[str], corpus: int) -> list[LabelledSegment]:
    """Where no type is labelled throughout, a sentence with no label teaches nothing."""
    segments = gold_text(text, name_matches(text.text), processes, corpus).segments(INVENTORY)
    return [each for each in segments if text.complete or len(each.gold)]


def held_out(texts: Sequence[LabelledText]) -> list[GoldText]:
    return [without_processes(gold_text(text, name_matches(text.text), (), 0)) for text in texts]
