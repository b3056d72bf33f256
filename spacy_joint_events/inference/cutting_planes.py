"""Cutting-plane inference (Riedel 2008): ground only the clauses that a solution violates."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass

from .clauses import Atom, Clause
from .ilp import TOLERANCE, Program, SolverLimit, Values

# A clause, with its penalty if it is soft.
Grounding = tuple[Clause, float | None]
# Given the true atoms, yields at least the clauses that they violate, each once.
Grounder = Callable[[Set[Atom]], Iterable[Grounding]]


@dataclass(frozen=True)
class Limits:
    """The work that one problem may take. The clock is a last resort behind the counts."""

    rounds: int = 100
    clauses: int = 10_000
    nodes: int = 1_000
    seconds: float = 5.0


@dataclass(frozen=True)
class Solution:
    atoms: frozenset[Atom]
    exact: bool = True


def violations(ground: Grounder, atoms: Set[Atom]) -> Iterator[Grounding]:
    return (grounding for grounding in ground(atoms) if grounding[0].shortfall(atoms))


def map_state(
    scores: Mapping[Atom, float],
    ground: Grounder,
    limits: Limits,
    hints: Iterable[Set[Atom]] = (),
) -> Solution:
    """The best world. Past the limits, a good one that keeps the hard clauses.

    Each program drops only constraints and penalties, so its optimum bounds the true
    one, and is the true one once it violates nothing new. What the `hints` violate is
    grounded at the start, which saves rounds.
    """
    # Processor time, so that a busy machine gives the same answers as an idle one.
    deadline = time.thread_time() + limits.seconds
    program = Program(scores, max_nodes=limits.nodes, max_seconds=limits.seconds)
    grounded: set[Grounding] = set()

    def cut(values: Values) -> bool:
        before = len(grounded)
        for grounding in ground(values.keys()):
            if _is_violated(grounding[0], values) and grounding not in grounded:
                if (grounding[1] or 0) < 0:
                    raise ValueError("A soft clause can cost a world, never reward it.")
                if len(grounded) >= limits.clauses:
                    raise SolverLimit
                grounded.add(grounding)
                program.add(*grounding)
        return len(grounded) > before

    values = {atom: 1.0 for atom, score in scores.items() if score > 0}
    try:
        for world in [values, *hints]:
            cut(dict.fromkeys(world, 1.0))
        for _ in range(limits.rounds):
            if time.thread_time() > deadline:
                break
            values = program.solve_relaxation() if grounded else values
            if cut(values):
                continue
            if min(values.values(), default=1) < 1 - TOLERANCE:
                values = program.solve()
                if cut(values):
                    continue
            return Solution(frozenset(values))
    except SolverLimit:
        pass
    atoms = {atom for atom, value in values.items() if value > 0.5}
    repaired = (_repair(world, scores, ground) for world in [atoms, *hints])
    return Solution(max(repaired, key=lambda world: sum(scores[a] for a in world)), exact=False)


def _is_violated(clause: Clause, values: Values) -> bool:
    satisfied = float(len(clause.negative))
    for atom in clause.positive:
        satisfied += values.get(atom, 0)
    for atom in clause.negative:
        satisfied -= values.get(atom, 0)
    return satisfied < clause.needed - 100 * TOLERANCE


def _repair(world: Set[Atom], scores: Mapping[Atom, float], ground: Grounder) -> frozenset[Atom]:
    """Drop the weakest atoms of violated hard clauses until none is left to drop."""
    atoms = set(world)
    while True:
        before = len(atoms)
        for clause, penalty in ground(frozenset(atoms)):
            if penalty is None and (shortfall := clause.shortfall(atoms)):
                offenders = [atom for atom in clause.negative if atom in atoms]
                atoms.difference_update(sorted(offenders, key=scores.__getitem__)[:shortfall])
        if len(atoms) == before:
            return frozenset(atoms)
