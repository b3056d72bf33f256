"""The whole extractor as pure functions of a document and an array of weights."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, repeat

import numpy as np

from ..data.document import Document
from ..data.schema import Schema
from ..inference.cutting_planes import Limits
from ..learning.hashing import FeatureRows
from ..learning.mira import Instance, LabelInstance
from ..learning.weights import Scores, Weights, score_rows
from ..text.parses import Parse
from .candidate_search import find_candidates
from .candidates import Candidates
from .decoding.assembly import Affinity, always_together, links_to_events
from .decoding.best_world import Decoder
from .decoding.confidence import Calibration, Decoded, relation_evidence, weigh_relations
from .decoding.distant_relations import DistantPairs, Reach
from .decoding.grouping import Question, affinities_of, gold_answer, ground_questions, questions
from .decoding.modifications import (
    MODIFICATION,
    EventViews,
    choose_modifications,
    modification_templates,
)
from .decoding.offset_events import Results
from .decoding.whole_spans import Step, ground_steps, grow_gold_spans, grow_spans
from .features.dictionaries import Lexicon
from .features.observed import TokenTable
from .folding import fold_lists, shortest_folded
from .formulae.network import Network
from .links import GoldSentence, TokenEvent, events_to_links
from .neural.facts import Facts
from .predicates import World
from .problems import LinkInstance, NeuralScores, Problem, ground_problems
from .scoring import score_candidates
from .sentences import Sentence, split_sentences
from .settings import Settings

# Enough to make numpy's calls worth their cost, and few enough to bound memory. Links and
# relations join two tokens of a sentence, so that is what a table's size is counted in.
_TOKEN_PAIRS_PER_TABLE, _SHORTEST_SENTENCE = 300_000, 25


@dataclass(frozen=True)
class ParsedDocument:
    """A text and its entities, with its events too if it is for training, and its parses."""

    annotation: Document
    parses: Sequence[Parse]

    def sentences(self, schema: Schema) -> list[Sentence]:
        """Those that can hold an event: where every type needs an argument, it takes an entity."""
        entities = [e for e in self.annotation.entities if e.type in schema.entity_types]
        keep_all = not schema.needs_entities
        if not self.parses or (not entities and not keep_all):
            return []
        return split_sentences(self.annotation.text, entities, self.parses, keep_all=keep_all)


# Neural scorers, as the model sees them.
NeuralPredictor = Callable[[Sequence[Candidates], Sequence[Facts | None]], list[NeuralScores]]


class EventModel:
    """With `whole_spans`, clues and sites grow: by `span_weights`, or else by the main ones."""

    def __init__(
        self,
        schema: Schema,
        lexicon: Lexicon,
        settings: Settings,
        limits: Limits | None = None,
        ensemble: NeuralPredictor | None = None,
        *,
        reach: Reach | None = None,
        whole_spans: bool = False,
        span_weights: Weights | None = None,
    ) -> None:
        self.schema, self.lexicon, self.settings = schema, lexicon, settings
        self.ensemble, self.reach, self.whole_spans = ensemble, reach or {}, whole_spans
        self.span_weights = span_weights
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
        least = shortest_folded(self.schema)
        by_document = [
            [self.lexicon.add_twins(fold_lists(s, least)) for s in document.sentences(self.schema)]
            for document in documents
        ]
        decoded = (
            each
            for run in _runs([sentence for sentences in by_document for sentence in sentences])
            for each in self._decode(TokenTable(run, self.lexicon), weights)
        )
        return (self._across([next(decoded) for _ in own], weights) for own in by_document)

    def _decode(self, table: TokenTable, weights: Weights) -> list[Decoded]:
        settings, penalties = self.settings, self.decoder.penalties(weights)
        candidates, scores, observed = score_candidates(table, self.schema, settings, weights)
        predictions = self.ensemble(candidates, observed.facts()) if self.ensemble else []
        advice = []
        for each, own, neural in zip(candidates, scores, predictions, strict=False):
            # Log-odds know nothing of alpha, and lean towards finding nothing.
            own += settings.neural_weight * (neural.atoms + settings.neural_bias)
            advice.append(dict(zip(each.arguments, neural.modifications, strict=True)))
        solutions = list(map(self.decoder.decode, candidates, scores, repeat(penalties)))
        worlds = [each.world(own.atoms) for each, own in zip(candidates, solutions, strict=True)]
        affinities = self._affinities(table, worlds, weights)
        events = list(map(links_to_events, worlds, affinities))
        events = self._modified(table, events, advice, weights)
        decoded = [
            Decoded(
                candidates[n],
                scores[n],
                events[n],
                solutions[n].exact,
                predictions[n].atoms if predictions else None,
                affinities[n],
                sites=world.sites,
            )
            for n, world in enumerate(worlds)
        ]
        spans = self._spans(table, decoded, weights) if self.whole_spans else repeat({})
        return [
            replace(each, relations=weigh_relations(each, world.relations), spans=grown)
            for each, world, grown in zip(decoded, worlds, spans, strict=False)
        ]

    def _spans(
        self, table: TokenTable, decoded: list[Decoded], weights: Weights
    ) -> Iterable[dict[int, range]]:
        chosen = weights if self.span_weights is None else self.span_weights

        def answer(steps: Sequence[Step]) -> list[bool]:
            return (score_rows(chosen, ground_steps(table, steps), 1)[:, 0] > 0).tolist()

        return grow_spans(table.sentences, [each.heads for each in decoded], answer)

    def _across(self, decoded: list[Decoded], weights: Weights) -> list[Decoded]:
        """A document's sentences, with the relations between them."""
        if not self.reach:
            return decoded
        sentences = [each.candidates.sentence for each in decoded]
        distant = DistantPairs(sentences, [e.events for e in decoded], self.schema, self.reach)
        relations = [dict(each.relations) for each in decoded]
        if distant.pairs:
            rows = distant.ground(TokenTable(sentences, self.lexicon), relations)
            for number, found, score in distant.best(
                score_rows(weights, rows, len(distant.labels))
            ):
                relations[number][found] = relation_evidence(score)
        return [replace(each, relations=own) for each, own in zip(decoded, relations, strict=True)]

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
            modified[number].append(replace(event, modifications=chosen) if chosen else event)
        return modified


def _runs(sentences: Sequence[Sentence]) -> Iterator[list[Sentence]]:
    run: list[Sentence] = []
    pairs = 0
    for sentence in sentences:
        run.append(sentence)
        pairs += max(len(sentence.words), _SHORTEST_SENTENCE) ** 2
        if pairs >= _TOKEN_PAIRS_PER_TABLE:
            yield run
            run, pairs = [], 0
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
        if not problem.candidates.is_empty:
            atoms, margin = events_to_links(each), settings.relation_margin
            yield LinkInstance(problem, atoms, model.decoder, settings.alpha, margin)
    if settings.learn_grouping:
        yield from _grouping_instances(table, gold, schema, settings.local_formulae)
    if schema.modifications:
        events = [(number, event) for number, each in enumerate(gold) for event in each.events]
        rows = modification_templates.ground(
            MODIFICATION, EventViews(table, events), [MODIFICATION]
        )
        labels = [[kind in e.modifications for kind in schema.modifications] for _, e in events]
        yield from _one_by_one(rows, labels, settings.modification_alpha)
    if model.whole_spans and model.span_weights is None:
        _, answers = grow_gold_spans(gold)
        rows = ground_steps(table, list(answers))
        yield from _one_by_one(rows, [[each] for each in answers.values()], alpha=1.0)
    if model.reach:
        yield from _distant_instances(table, gold, schema, model.reach)


def _distant_instances(
    table: TokenTable, gold: Sequence[GoldSentence], schema: Schema, reach: Reach
) -> Iterator[Instance]:
    """One for the pairs of each earlier mention."""
    distant = DistantPairs(table.sentences, [each.events for each in gold], schema, reach)
    if distant.pairs:
        rows, truth = distant.ground(table, [each.relations for each in gold]), distant.truth(gold)
        own = slice(0, 0)
        for _, pairs in groupby(distant.pairs, key=lambda pair: pair[0]):
            own = slice(own.stop, own.stop + len(list(pairs)))
            yield LabelInstance(rows[own], truth[own], 1.0, _LABEL_STEP)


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
