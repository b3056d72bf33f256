"""The whole extractor as pure functions of a document and an array of weights."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..data.document import Document
from ..data.schema import Schema
from ..inference.cutting_planes import Limits
from ..learning.hashing import FeatureRows
from ..learning.mira import Instance, LabelInstance
from ..learning.weights import Scores, Weights, score_rows
from ..text.parses import Parse
from .candidates import find_candidates
from .decoding.assembly import Affinity, always_together, links_to_events
from .decoding.best_world import Decoder
from .decoding.confidence import Calibration, Decoded
from .decoding.grouping import Question, affinities_of, gold_answer, ground_questions, questions
from .decoding.modifications import (
    MODIFICATION,
    EventViews,
    choose_modifications,
    modification_templates,
)
from .decoding.offset_events import Results
from .features.dictionaries import Lexicon
from .features.observed import TokenTable
from .formulae.network import Network
from .links import GoldSentence, TokenEvent, events_to_links
from .predicates import World
from .problems import LinkInstance, NeuralScores, Problem, ground_problems
from .sentences import Sentence, split_sentences
from .settings import Settings

# Enough tokens to make numpy's calls worth their cost, and few enough to bound memory.
_TOKENS_PER_TABLE = 1_000


@dataclass(frozen=True)
class ParsedDocument:
    """A text and its entities, with its events too if it is for training, and its parses."""

    annotation: Document
    parses: Sequence[Parse]

    def sentences(self, schema: Schema) -> list[Sentence]:
        """Those that can hold an event: where every type needs an argument, it takes an entity."""
        entities = [e for e in self.annotation.entities if e.type in schema.entity_types]
        keep_all = not schema.needs_entities
        if not entities and not keep_all:
            return []
        return split_sentences(self.annotation.text, entities, self.parses, keep_all=keep_all)


# Neural scorers, as the model sees them.
NeuralPredictor = Callable[[Sequence[Problem]], list[NeuralScores]]


class EventModel:
    def __init__(
        self,
        schema: Schema,
        lexicon: Lexicon,
        settings: Settings,
        limits: Limits | None = None,
        ensemble: NeuralPredictor | None = None,
    ) -> None:
        self.schema, self.lexicon, self.settings = schema, lexicon, settings
        self.ensemble = ensemble
        network = Network.choose(settings.formulae, settings.hard, settings.soft)
        self.decoder = Decoder(schema, network, limits or Limits())

    def problems(self, table: TokenTable, groups: Sequence[str] | None = None) -> list[Problem]:
        """With the features of the model's local formulae, or of these `groups` of them."""
        candidates = list(find_candidates(table, self.schema, self.settings))
        groups = self.settings.local_formulae if groups is None else groups
        return list(ground_problems(table, candidates, groups, with_facts=bool(self.ensemble)))

    def extract(
        self,
        documents: Sequence[ParsedDocument],
        weights: Weights,
        calibration: Calibration | None = None,
    ) -> list[Document]:
        return [
            Results(each.annotation.entities, calibration, self.settings.min_score).annotate(
                each.annotation.text, decoded
            )
            for each, decoded in zip(documents, self.decode(documents, weights), strict=True)
        ]

    def decode(
        self, documents: Sequence[ParsedDocument], weights: Weights
    ) -> Iterator[list[Decoded]]:
        """The sentences of each document."""
        by_document = [
            list(map(self.lexicon.add_twins, document.sentences(self.schema)))
            for document in documents
        ]
        decoded = (
            each
            for run in _runs([sentence for sentences in by_document for sentence in sentences])
            for each in self._decode(TokenTable(run, self.lexicon), weights)
        )
        return ([next(decoded) for _ in own] for own in by_document)

    def _decode(self, table: TokenTable, weights: Weights) -> list[Decoded]:
        problems = self.problems(table)
        predictions = self.ensemble(problems) if self.ensemble else [None] * len(problems)
        decoded, worlds = [], []
        for problem, neural in zip(problems, predictions, strict=True):
            candidates, scores = problem.candidates, self._scores(problem, neural, weights)
            solution = problem.solve(self.decoder, weights, scores)
            log_odds = neural.atoms if neural else None
            decoded.append(Decoded(candidates, scores, (), solution.exact, log_odds))
            worlds.append(candidates.world(solution.atoms))
        affinities = self._affinities(table, worlds, weights)
        events = list(map(links_to_events, worlds, affinities))
        advice = [
            dict(zip(problem.candidates.arguments, neural.modifications, strict=True))
            for problem, neural in zip(problems, predictions, strict=True)
            if neural
        ]
        events = self._modified(table, events, advice, weights)
        return [
            replace(each, events=own, affinity=affinity)
            for each, own, affinity in zip(decoded, events, affinities, strict=True)
        ]

    def _scores(self, problem: Problem, neural: NeuralScores | None, weights: Weights) -> Scores:
        scores = problem.scores(weights)
        if neural:
            # Log-odds know nothing of alpha, and lean towards finding nothing.
            scores += self.settings.neural_weight * (neural.atoms + self.settings.neural_bias)
        return scores

    def _affinities(
        self, table: TokenTable, worlds: Sequence[World], weights: Weights
    ) -> list[Affinity]:
        if not self.settings.learn_grouping:
            return [always_together] * len(worlds)
        asked = [
            question
            for number, world in enumerate(worlds)
            for question in questions(number, world.types, world.roles, self.schema)
        ]
        rows = ground_questions(table, asked, self.settings.local_formulae)
        return affinities_of(asked, score_rows(weights, rows, 1)[:, 0].tolist(), len(worlds))

    def _modified(
        self,
        table: TokenTable,
        events: list[list[TokenEvent]],
        advice: Sequence[Mapping[int, Scores]],
        weights: Weights,
    ) -> list[list[TokenEvent]]:
        """`advice`, if there is any, has each sentence's neural log-odds by clue."""
        kinds = self.schema.modifications
        numbered = [(number, event) for number, own in enumerate(events) for event in own]
        rows = modification_templates.ground(
            MODIFICATION, EventViews(table, numbered), [MODIFICATION]
        )
        modified: list[list[TokenEvent]] = [[] for _ in events]
        weight, bias = self.settings.neural_weight, self.settings.neural_bias
        for (number, event), scores in zip(
            numbered, score_rows(weights, rows, len(kinds)), strict=True
        ):
            if advice:
                scores += weight * (advice[number][event.clue] + bias)
            chosen = choose_modifications(self.schema, event.type, scores.tolist())
            modified[number].append(replace(event, modifications=chosen))
        return modified


def _runs(sentences: Sequence[Sentence]) -> Iterator[list[Sentence]]:
    run: list[Sentence] = []
    tokens = 0
    for sentence in sentences:
        run.append(sentence)
        tokens += len(sentence.words)
        if tokens >= _TOKENS_PER_TABLE:
            yield run
            run, tokens = [], 0
    if run:
        yield run


_LABEL_STEP = 0.01


def make_instances(
    model: EventModel, gold: Sequence[GoldSentence], lexicon: Lexicon
) -> Iterator[Instance]:
    """`lexicon` is the model's, less this document if the model's was read from it."""
    if not gold:
        return
    schema, settings = model.schema, model.settings
    table = TokenTable([lexicon.add_twins(each.sentence) for each in gold], lexicon)
    for problem, each in zip(model.problems(table), gold, strict=True):
        if problem.candidates.arguments:
            yield LinkInstance(problem, events_to_links(each), model.decoder, settings.alpha)
    if settings.learn_grouping:
        yield from _grouping_instances(table, gold, schema, settings.local_formulae)
    if schema.modifications:
        events = [(number, event) for number, each in enumerate(gold) for event in each.events]
        rows = modification_templates.ground(
            MODIFICATION, EventViews(table, events), [MODIFICATION]
        )
        labels = [[kind in e.modifications for kind in schema.modifications] for _, e in events]
        yield from _one_by_one(rows, labels, settings.modification_alpha)


def _grouping_instances(
    table: TokenTable, gold: Sequence[GoldSentence], schema: Schema, groups: Sequence[str]
) -> Iterator[Instance]:
    asked: list[Question] = []
    for number, each in enumerate(gold):
        types = {event.clue: event.type for event in each.events if event.type in schema.slots}
        roles = {(e.clue, a.token, a.role) for e in each.events for a in e.arguments}
        asked += questions(number, types.items(), roles, schema)
    rows = ground_questions(table, asked, groups)
    labels = [[gold_answer(question, gold[question.sentence].events, schema)] for question in asked]
    return _one_by_one(rows, labels, alpha=1.0)


def _one_by_one(rows: FeatureRows, labels: list[list[bool]], alpha: float) -> Iterator[Instance]:
    for number, own in enumerate(labels):
        yield LabelInstance(rows[number : number + 1], np.array([own]), alpha, _LABEL_STEP)
