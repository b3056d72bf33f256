"""The local formulae's scores for a table of sentences, from coarse to fine.

Clues are scored first. A word that scores far below zero is hardly ever an event, and without it
and its links there is half as much to score and to decode.
"""

import numpy as np

from ..data.schema import Schema
from ..learning.hashing import Indices
from ..learning.weights import Scores, Weights, score_observed
from .candidate_search import clue_types, find_candidates, likely_clues
from .candidates import Candidates
from .features.observed import TokenTable
from .formulae.local_formulae import token_templates
from .problems import EVENT, Groundings
from .settings import Settings


def score_candidates(
    table: TokenTable, schema: Schema, settings: Settings, weights: Weights
) -> tuple[list[Candidates], list[Scores], Groundings]:
    """Each sentence's candidates and their scores, and what was observed of them all."""
    groups, clues = settings.local_formulae, likely_clues(table, settings)
    premises = token_templates.premises(EVENT, table.tokens(clues), groups)
    by_clue = score_observed(weights, len(clues), premises, 1 + len(schema.event_types))
    kept = clues
    if settings.min_clue_score is not None:
        kept = clues[_best(table, clues, by_clue, schema, settings) >= settings.min_clue_score]

    candidates = list(find_candidates(table, schema, settings, kept))
    observed, labels = Groundings(table, candidates), (1, len(schema.roles), len(schema.relations))
    tables = [by_clue[np.searchsorted(clues, observed.clues.index)]]
    for (size, premises), count in zip(observed.premises(groups), labels, strict=True):
        tables.append(score_observed(weights, size, premises, count))
    tables[-1] += settings.relation_bias
    scores = [np.concatenate(own, axis=None) for own in observed.by_sentence(tables)]
    return candidates, scores, observed


def _best(
    table: TokenTable, clues: Indices, scores: Scores, schema: Schema, settings: Settings
) -> Scores:
    """Each clue's score as an event of its best type."""
    numbers: dict[frozenset[str], int] = {}
    types = clue_types(table, clues, schema, settings)
    rows = np.array([numbers.setdefault(own, len(numbers)) for own in types], np.intp)
    possible = np.array([[t in own for t in schema.event_types] for own in numbers], bool)
    possible = possible.reshape(len(numbers), len(schema.event_types))[rows]
    return scores[:, 0] + scores[:, 1:].max(axis=1, where=possible, initial=-np.inf)
