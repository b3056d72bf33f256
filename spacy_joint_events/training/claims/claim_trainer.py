"""The weights of the wide extractor: events by MIRA, and relations by logistic regression."""

import hashlib
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from tqdm import tqdm

from ...events.features.dictionaries import Lexicon
from ...events.joint_model import ParsedDocument, make_instances
from ...events.links import GoldSentence
from ...events.placement import OneWordMentions, Placement, count_one_word_mentions
from ...events.settings import Settings
from ...learning.adagrad import Adagrad
from ...learning.logistic import logistic
from ...learning.mira import Instance, Mira
from ...learning.weights import Weights, score_rows
from ...text.parses import Parse
from ..events.checkpoints import Checkpoint
from .claim_corpora import PLAIN, ClaimText
from .partial_events import PartialEventModel
from .partial_relations import LabelledPairs, label_pairs
from .swapped_clues import VERBS, swapped_copies
from .wide_schema import SCHEMA

_MADE_UP = "made-up"


@dataclass(frozen=True)
class EventRecipe:
    """`rates` says how often an epoch has each corpus's sentences, and the made-up ones."""

    rates: Mapping[str, float]
    epochs: int
    copies: int
    seed: int


@dataclass(frozen=True)
class RelationRecipe:
    """A score is the log-odds plus `lean`, so that doubtful relations reach the calibration."""

    epochs: int
    learn_rate: float
    prior: float
    lean: float
    seed: int


@dataclass(frozen=True)
class _Passage:
    corpus: str
    labelled: frozenset[str]
    gold: Sequence[GoldSentence]


@dataclass(frozen=True)
class ClaimTrainer:
    texts: Sequence[ClaimText]
    parses: Sequence[Parse]
    settings: Settings
    recipe: EventRecipe
    report: Callable[[str], None]

    @cached_property
    def one_word_mentions(self) -> OneWordMentions:
        return count_one_word_mentions([text.document for text in self.texts])

    @cached_property
    def lexicon(self) -> Lexicon:
        real = (passage for passage in self._passages if passage.corpus != PLAIN)
        gold = (each for passage in real for each in passage.gold)
        return Lexicon.read(gold, guesses=self.settings.guess_words)

    @cached_property
    def _passages(self) -> list[_Passage]:
        passages, rng = [], random.Random(self.recipe.seed)
        for text, parse in zip(self.texts, self.parses, strict=True):
            if text.event_types:
                sentences = ParsedDocument(text.document, [parse]).sentences(SCHEMA)
                usual, twins = self.one_word_mentions, self.settings.twins
                gold = Placement(text.document, sentences, usual, twins=twins).gold()
                count = self.recipe.copies * (text.corpus != PLAIN)
                copies = [copy for each in gold for copy in swapped_copies(each, count, rng)]
                passages.append(_Passage(text.corpus, text.event_types, gold))
                passages.append(_Passage(_MADE_UP, text.event_types.union(VERBS.values()), copies))
        return passages

    def fit_events(self, size: int, checkpoint: Path) -> Weights:
        """It takes up after the last whole epoch in the `checkpoint`."""
        documents = [text.document for text in self.texts if text.event_types]
        settings = replace(self.settings, min_score=0.0)
        given = settings, self.recipe.rates, self.recipe.seed, self.recipe.copies, size
        fingerprint = hashlib.sha256(repr((given, documents)).encode()).hexdigest()
        state = Checkpoint.resume(checkpoint, fingerprint, Mira(np.zeros(size, np.float32)))
        instances = list(self._instances()) if state.epoch < self.recipe.epochs else []
        while state.epoch < self.recipe.epochs:
            state.epoch += 1
            order = tqdm(self._drawn(instances, state.epoch), leave=False, disable=None)
            loss = sum(map(state.learner.learn, order))
            state.save(checkpoint)
            self.report(f"Events, epoch {state.epoch}: loss {loss:.0f}")
        return state.learner.averaged()

    def _instances(self) -> Iterator[tuple[str, Instance]]:
        models: dict[frozenset[str], PartialEventModel] = {}
        for passage in tqdm(self._passages, "Features", leave=False, disable=None):
            if passage.labelled not in models:
                model = PartialEventModel(self.lexicon, self.settings, passage.labelled)
                models[passage.labelled] = model
            lexicon = self.lexicon.without(passage.gold if passage.corpus != PLAIN else ())
            for instance in make_instances(models[passage.labelled], passage.gold, lexicon):
                yield passage.corpus, instance

    def _drawn(self, instances: Sequence[tuple[str, Instance]], epoch: int) -> list[Instance]:
        """Seeded by epoch, so that a resumed run draws as an unbroken one does."""
        rng = random.Random(f"{self.recipe.seed} {epoch}")
        drawn = [
            instance
            for corpus, instance in instances
            for _ in range(int(self.recipe.rates[corpus] + rng.random()))
        ]
        return rng.sample(drawn, len(drawn))

    def labelled_pairs(self) -> list[LabelledPairs]:
        found = (
            label_pairs(
                text,
                ParsedDocument(text.document, [parse]).sentences(SCHEMA),
                self.lexicon,
                self.settings.local_formulae,
            )
            for text, parse in zip(
                tqdm(self.texts, "Pairs", disable=None), self.parses, strict=True
            )
        )
        return list(filter(None, found))


def fit_relations(texts: Sequence[LabelledPairs], recipe: RelationRecipe, size: int) -> Weights:
    """No formula joins a relation between entities to an event, so they are learned apart."""
    learner, rng = Adagrad(size, recipe.learn_rate, recipe.prior), random.Random(recipe.seed)
    for _ in range(recipe.epochs):
        for text in rng.sample(texts, len(texts)):
            scores = score_rows(learner.weights, text.features, len(SCHEMA.relations))
            true, known = text.targets(scores)
            learner.step(text.features, (true - logistic(scores - recipe.lean)) * known)
    return learner.weights
