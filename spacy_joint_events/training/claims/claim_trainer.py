"""The weights of the wide extractor: events by MIRA, and relations by logistic regression."""

import hashlib
import random
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from pathlib import Path

import numpy as np
from tqdm import tqdm

from ...events.features.dictionaries import Lexicon
from ...events.joint_model import ParsedDocument, make_instances
from ...events.links import GoldSentence
from ...events.placement import OneWordMentions, Placement, count_one_word_mentions
from ...events.problems import LinkInstance
from ...events.settings import Settings
from ...learning.adagrad import Adagrad
from ...learning.logistic import logistic
from ...learning.mira import Instance, Mira
from ...learning.weights import Weights, score_rows
from ...text.parses import Parse
from ..events.checkpoints import Checkpoint
from .claim_corpora import ELIFE, PLAIN, ClaimText
from .partial_events import PartialEventModel, UnsureLink, unmarked_settings
from .partial_relations import LabelledPairs, label_pairs
from .swapped_clues import VERBS, swapped_copies
from .wide_schema import SCHEMA

_MADE_UP, _MARGIN = "made-up", "margin"
_RUNS = "one-best", _MARGIN


@dataclass(frozen=True)
class EventRecipe:
    """`rates` says how often an epoch has each corpus's sentences, and the made-up ones.

    The weights are the mean of two runs. The second learns to a margin, with its own alpha and
    with steps of at most `max_step`.
    """

    rates: Mapping[str, float]
    epochs: int
    margin_alpha: float
    max_step: float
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
    unsure: Set[UnsureLink] = frozenset()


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
                is_marked = text.corpus in (ELIFE, PLAIN)
                unsure = unmarked_settings(text.document, () if is_marked else gold)
                passages.append(_Passage(text.corpus, text.event_types, gold, unsure))
                passages.append(_Passage(_MADE_UP, text.event_types.union(VERBS.values()), copies))
        return passages

    def fit_events(self, size: int, folder: Path) -> Weights:
        """It takes up after the last whole epoch of the checkpoints in the `folder`."""
        documents = [text.document for text in self.texts if text.event_types]
        settings = replace(self.settings, min_score=0.0, min_clue_score=None)
        given = settings, replace(self.recipe, epochs=0), size
        fingerprint = hashlib.sha256(repr((given, documents)).encode()).hexdigest()
        instances, total = cache(lambda: list(self._instances())), np.zeros(size, np.float32)
        for run in _RUNS:
            checkpoint = folder / f"events-{run}.npz"
            state = Checkpoint.resume(checkpoint, fingerprint, Mira(np.zeros(size, np.float32)))
            while state.epoch < self.recipe.epochs:
                state.epoch += 1
                order = tqdm(self._drawn(instances(), run, state.epoch), leave=False, disable=None)
                loss = sum(map(state.learner.learn, order))
                state.save(checkpoint)
                self.report(f"Events, {run} run, epoch {state.epoch}: loss {loss:.0f}")
            total += state.learner.averaged()
        return total / np.float32(len(_RUNS))

    def _instances(self) -> Iterator[tuple[str, Instance]]:
        model_of = cache(partial(PartialEventModel, self.lexicon, self.settings))
        for passage in tqdm(self._passages, "Features", leave=False, disable=None):
            model = model_of(passage.labelled).unsure_of(passage.unsure)
            lexicon = self.lexicon.without(passage.gold if passage.corpus != PLAIN else ())
            for instance in make_instances(model, passage.gold, lexicon):
                yield passage.corpus, instance

    def _drawn(
        self, instances: Sequence[tuple[str, Instance]], run: str, epoch: int
    ) -> list[Instance]:
        """Seeded by epoch, so that a resumed run draws as an unbroken one does."""
        recipe, rng = self.recipe, random.Random(f"{self.recipe.seed} {run} {epoch}")
        drawn = [
            each.to_a_margin(recipe.margin_alpha, recipe.max_step)
            if run == _MARGIN and isinstance(each, LinkInstance)
            else each
            for corpus, each in instances
            for _ in range(int(recipe.rates[corpus] + rng.random()))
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
