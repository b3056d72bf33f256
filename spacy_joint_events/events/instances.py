"""An annotated document as instances for the learner."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..learning.features import FeatureRows
from ..learning.labels import LabelInstance
from ..learning.mira import Instance
from .grouping import Question, gold_answer, ground_questions, questions
from .lexicon import Lexicon
from .links import GoldSentence, events_to_links
from .model import EventModel
from .modifications import MODIFICATION, EventViews, modification_templates
from .observed import TokenTable
from .problems import LinkInstance
from .schema import Schema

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
