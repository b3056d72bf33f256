"""An annotated document as instances for the learner."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from ..learning.features import FeatureRows
from ..learning.labels import LabelInstance
from ..learning.mira import Instance
from .grouping import GROUPING, Question, Siblings, gold_answer, questions, sibling_templates
from .lexicon import Lexicon
from .links import GoldSentence, events_to_links, place_events
from .model import Document, EventModel
from .modifications import MODIFICATION, EventViews, modification_templates
from .observed import TokenTable
from .problems import LinkInstance
from .schema import Schema

_LABEL_STEP = 0.01


def gold_sentences(
    document: Document, schema: Schema, one_word_mentions: Mapping[str, Mapping[str, int]]
) -> list[GoldSentence]:
    return place_events(document.annotation, document.sentences(schema), one_word_mentions)


def make_instances(
    model: EventModel, gold: Sequence[GoldSentence], lexicon: Lexicon
) -> Iterator[Instance]:
    """`lexicon` is the model's, less this document if the model's was read from it."""
    if not gold:
        return
    schema, settings = model.schema, model.settings
    table = TokenTable([each.sentence for each in gold], lexicon)
    for problem, each in zip(model.problems(table), gold, strict=True):
        if problem.candidates.arguments:
            yield LinkInstance(problem, events_to_links(each), model.decoder, settings.alpha)
    if settings.learn_grouping:
        yield from _grouping_instances(table, gold, schema)
    if schema.modifications:
        events = [(number, event) for number, each in enumerate(gold) for event in each.events]
        rows = modification_templates.ground(
            MODIFICATION, EventViews(table, events), [MODIFICATION]
        )
        labels = [[kind in e.modifications for kind in schema.modifications] for _, e in events]
        yield from _one_by_one(rows, labels, settings.modification_alpha)


def _grouping_instances(
    table: TokenTable, gold: Sequence[GoldSentence], schema: Schema
) -> Iterator[Instance]:
    asked: list[Question] = []
    for number, each in enumerate(gold):
        types = {event.clue: event.type for event in each.events if event.type in schema.slots}
        roles = {(e.clue, a.token, a.role) for e in each.events for a in e.arguments}
        asked += questions(number, types.items(), roles, schema)
    rows = sibling_templates.ground(GROUPING, Siblings(table, asked), [GROUPING])
    labels = [[gold_answer(question, gold[question.sentence].events, schema)] for question in asked]
    return _one_by_one(rows, labels, alpha=1.0)


def _one_by_one(rows: FeatureRows, labels: list[list[bool]], alpha: float) -> Iterator[Instance]:
    for number, own in enumerate(labels):
        yield LabelInstance(rows[number : number + 1], np.array([own]), alpha, _LABEL_STEP)
