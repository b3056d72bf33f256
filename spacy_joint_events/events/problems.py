"""A sentence's candidates with their features: what is scored, decoded and learned from."""

from collections.abc import Collection, Iterator, Sequence, Set
from copy import copy
from dataclasses import dataclass
from itertools import chain, starmap
from operator import add
from typing import Any, TypeVar

import numpy as np

from ..inference.clauses import Atom
from ..inference.cutting_planes import Solution
from ..learning.hashing import FeatureRows, Indices, Observed
from ..learning.mira import Mistake
from ..learning.weights import Scores, SparseVector, Weights, gradient_of, score_rows
from .candidates import Candidates
from .decoding.best_world import Decoder
from .features.observed import TokenTable
from .features.observed_mentions import MentionPairs
from .features.observed_pairs import Pairs
from .formulae.local_formulae import link_templates, token_templates
from .formulae.relation_formulae import RELATION, relation_templates
from .neural.facts import Facts, read_facts

EVENT = "event"

Rows = TypeVar("Rows", FeatureRows, Scores)


@dataclass(frozen=True)
class NeuralScores:
    """Neural log-odds: of the atoms, laid out as scores are, and of each clue's modifications."""

    atoms: Scores
    modifications: Scores

    @classmethod
    def none(cls, candidates: Candidates) -> "NeuralScores":
        shape = len(candidates.arguments), len(candidates.schema.modifications)
        return cls(np.zeros(candidates.size), np.zeros(shape))


@dataclass(frozen=True)
class Problem:
    """It has `facts` if neural scorers are to see it, and it has a clue or a pair."""

    candidates: Candidates
    clue_features: FeatureRows
    site_features: FeatureRows
    link_features: FeatureRows
    pair_features: FeatureRows
    facts: Facts | None = None

    def _by_table(self, flat: Scores) -> Iterator[tuple[FeatureRows, Scores]]:
        features = self.clue_features, self.site_features, self.link_features, self.pair_features
        return zip(features, self.candidates.tables(flat), strict=True)

    def scores(self, weights: Weights) -> Scores:
        flat = np.zeros(self.candidates.size)
        for features, table in self._by_table(flat):
            table[:] = score_rows(weights, features, table.shape[1])
        return flat

    def gradients(self, coefficients: Scores, size: int) -> list[SparseVector]:
        return [gradient_of(rows, table, size) for rows, table in self._by_table(coefficients)]

    def solve(self, decoder: Decoder, weights: Weights, scores: Scores) -> Solution:
        return decoder.decode(self.candidates, scores, decoder.penalties(weights))


class Groundings:
    """The observed side of the candidates of all a table's sentences, for working in one go."""

    def __init__(self, table: TokenTable, candidates: Sequence[Candidates]) -> None:
        def in_table(parts: Sequence[Collection[Any]], width: int = 1) -> Indices:
            """(width, candidates)"""
            flat = chain.from_iterable(parts)
            tokens = np.fromiter(chain.from_iterable(flat) if width > 1 else flat, np.intp)
            shifts = np.repeat(table.starts[: len(parts)], list(map(len, parts)))
            return tokens.reshape(-1, width).T + shifts

        self._table, self._candidates = table, candidates
        self.clues = table.tokens(*in_table([each.arguments for each in candidates]))
        self.sites = table.tokens(*in_table([each.sites for each in candidates]))
        self.links = Pairs(table, *in_table([each.links for each in candidates], 2))
        self.pairs = MentionPairs(table, *in_table([each.pairs for each in candidates], 2))

    def premises(self, groups: Sequence[str]) -> Iterator[tuple[int, dict[str, Observed]]]:
        """Of the sites, the links and the pairs, each with their number."""
        yield len(self.sites), token_templates.premises("site", self.sites, groups)
        yield len(self.links), link_templates.premises("role", self.links, groups)
        groups = [RELATION, *groups] if groups else []
        yield len(self.pairs), relation_templates.premises(RELATION, self.pairs, groups)

    def facts(self) -> list[Facts | None]:
        """None for a sentence with no clue and no pair."""
        facts = read_facts(self._table, self._candidates, self.links, self.pairs)
        both = zip(self._candidates, facts, strict=True)
        return [None if each.is_empty else own for each, own in both]

    def by_sentence(self, tables: Sequence[Rows]) -> Iterator[list[Rows]]:
        """From rows for all the clues, sites, links and pairs to each sentence's own."""
        firsts = [0] * len(tables)
        for each in self._candidates:
            parts = each.arguments, each.sites, each.links, each.pairs
            stops = list(map(add, firsts, map(len, parts)))
            yield [rows[a:b] for rows, a, b in zip(tables, firsts, stops, strict=True)]
            firsts = stops


def ground_problems(
    table: TokenTable, candidates: Sequence[Candidates], groups: Sequence[str], *, with_facts: bool
) -> Iterator[Problem]:
    observed = Groundings(table, candidates)
    features = [token_templates.ground(EVENT, observed.clues, groups)]
    features += starmap(FeatureRows.gather, observed.premises(groups))
    facts = observed.facts() if with_facts else [None] * len(candidates)
    for each, own, seen in zip(candidates, observed.by_sentence(features), facts, strict=True):
        clue, site, link, pair = own
        yield Problem(each, clue, site, link, pair, seen)


class LinkInstance:
    """A problem with its gold world, under the loss FP + alpha * FN over ground atoms.

    With `margin`, each relation has to be right by as much as its loss.
    """

    def __init__(
        self,
        problem: Problem,
        gold: Set[Atom],
        decoder: Decoder,
        alpha: float,
        margin: bool = False,
    ) -> None:
        self._margin, self._events_too, self._max_step = margin, False, np.inf
        self._problem, self._decoder, self._alpha = problem, decoder, alpha
        # Aim at what can be had of gold: no weights could reach the rest.
        self._gold = decoder.most_of(gold, problem.candidates)
        self._gold_places = [problem.candidates.place(atom) for atom in self._gold]

    def to_a_margin(self, alpha: float, max_step: float) -> "LinkInstance":
        """One in which every atom has to be right by its loss, and the steps are bounded."""
        other = copy(self)
        other._margin, other._events_too, other._alpha, other._max_step = (
            True,
            True,
            alpha,
            max_step,
        )
        return other

    def mistake(self, weights: Weights) -> Mistake | None:
        problem, candidates = self._problem, self._problem.candidates
        scores = problem.scores(weights)
        if self._margin:
            costs = np.ones(candidates.size)
            costs[self._gold_places] = -self._alpha
            if self._events_too:
                scores += costs
            else:
                candidates.tables(scores)[-1][:] += candidates.tables(costs)[-1]
        decoded = problem.solve(self._decoder, weights, scores).atoms
        if decoded == self._gold:
            return None
        difference = np.zeros(candidates.size)
        difference[self._gold_places] = 1
        difference[[candidates.place(atom) for atom in decoded]] -= 1
        violated = self._decoder.soft_violations
        penalties = violated(candidates, decoded) - violated(candidates, self._gold)
        direction = problem.gradients(difference, len(weights))
        direction.append(SparseVector(np.arange(len(penalties)), penalties))
        loss = len(decoded - self._gold) + self._alpha * len(self._gold - decoded)
        return Mistake(loss, SparseVector.total(direction), self._max_step)
