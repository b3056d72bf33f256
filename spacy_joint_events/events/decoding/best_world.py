"""Section 4.1: the most probable world of a sentence."""

from collections.abc import Iterator, Sequence, Set
from functools import partial

import numpy as np

from ...data.schema import Schema
from ...inference.clauses import Atom
from ...inference.cutting_planes import Grounding, Limits, Solution, map_state, violations
from ...learning.weights import Scores, Weights
from ..candidates import Candidates
from ..formulae.network import GlobalFormula, Network
from .branching import branch_and_bound
from .closed_form import KEPT, ClosedForm, Relaxation
from .tightening import consequences_of


class Decoder:
    def __init__(self, schema: Schema, network: Network, limits: Limits) -> None:
        network = network.with_relations() if schema.relations else network
        self.network, self.limits = network, limits
        self._closed_form = ClosedForm.of(schema, network)
        self._consequences = consequences_of(network)

    def penalties(self, weights: Weights) -> list[float]:
        """The soft formulae have the first weights."""
        return weights[: len(self.network.soft)].tolist()

    def decode(
        self, candidates: Candidates, scores: Scores, penalties: Sequence[float]
    ) -> Solution:
        """`penalties` has the weight of each soft formula."""
        ground = partial(self.ground, candidates, penalties)
        hints = []
        if self._closed_form:
            # The optimum of a relaxation is the optimum, if it violates nothing.
            relaxation = Relaxation(self._closed_form, candidates, scores)
            unsure = partial(ground, known=KEPT)
            best = branch_and_bound(relaxation, lambda atoms: next(violations(unsure, atoms), None))
            if best is not None:
                return Solution(best)
            hints.append(relaxation.world(relaxation.choices))
        values = scores.tolist()
        by_atom = {atom: values[place] for atom, place in candidates.places().items()}
        tightened = partial(ground, extra=self._consequences)
        return map_state(by_atom, tightened, self.limits, hints)

    def most_of(self, gold: Set[Atom], candidates: Candidates) -> frozenset[Atom]:
        """The largest part of a world that the candidates and the hard formulae allow."""
        places = candidates.places()
        wanted = np.full(candidates.size, -1e3)
        wanted[[places[atom] for atom in gold if atom in places]] = 1
        return self.decode(candidates, wanted, [0.0] * len(self.network.soft)).atoms

    def ground(
        self,
        candidates: Candidates,
        penalties: Sequence[float],
        atoms: Set[Atom],
        extra: Sequence[GlobalFormula] = (),
        known: Set[GlobalFormula] = frozenset(),
    ) -> Iterator[Grounding]:
        """With the `extra` hard formulae, and without those that are `known` to hold."""
        world = candidates.world(atoms)
        for formula in [*extra, *self.network.hard.values()]:
            for clause in () if formula in known else formula(world):
                yield clause, None
        for formula, penalty in zip(self.network.soft.values(), penalties, strict=True):
            for clause in formula(world) if penalty else ():
                yield clause, penalty

    def soft_violations(self, candidates: Candidates, atoms: Set[Atom]) -> Scores:
        """How often a world violates each soft formula."""
        world = candidates.world(atoms)
        counts = [
            sum(clause.shortfall(atoms) for clause in set(formula(world)))
            for formula in self.network.soft.values()
        ]
        return np.array(counts, np.float64)
