from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_joint_events.inference.clauses import Clause, any_of, at_most, implies, never
from spacy_joint_events.inference.cutting_planes import Limits, map_state

ATOMS = [("x", n) for n in range(7)]
A, B, C, D = ATOMS[:4]


def missing(clause, world):
    held = [a in world for a in clause.positive] + [a not in world for a in clause.negative]
    return max(0, clause.needed - sum(held))


def value(world, scores, groundings):
    if any(missing(clause, world) for clause, penalty in groundings if penalty is None):
        return float("-inf")
    costs = [penalty * missing(clause, world) for clause, penalty in groundings if penalty]
    return sum(scores[atom] for atom in world) - sum(costs)


def worlds(atoms):
    return [set(world) for size in range(len(atoms) + 1) for world in combinations(atoms, size)]


@st.composite
def groundings(draw):
    # One atom has no score, and so is false. Each clause holds in the empty world.
    atoms = st.lists(st.sampled_from([*ATOMS, ("unknown",)]), unique=True, max_size=3)
    negative = draw(atoms.filter(len))
    clause = Clause(tuple(draw(atoms)), tuple(negative), draw(st.integers(1, len(negative))))
    return clause, draw(st.none() | st.sampled_from([0.3, 1.0, 2.5]))


problems = given(
    st.fixed_dictionaries({atom: st.integers(-20, 30).map(lambda n: n / 10) for atom in ATOMS}),
    st.lists(groundings(), unique=True, max_size=14),
)


@problems
@settings(max_examples=300)
def test_the_optimum_is_that_of_brute_force(scores, clauses):
    solution = map_state(scores, lambda _: clauses, Limits())
    best = max(value(world, scores, clauses) for world in worlds(ATOMS))
    assert solution.exact
    assert value(solution.atoms, scores, clauses) == pytest.approx(best)


@problems
def test_past_its_limits_it_keeps_the_hard_clauses_and_says_so(scores, clauses):
    best = max(value(world, scores, clauses) for world in worlds(ATOMS))
    for limits in (Limits(rounds=0), Limits(rounds=1), Limits(clauses=2)):
        solution = map_state(scores, lambda _: clauses, limits)
        found = value(solution.atoms, scores, clauses)
        assert found > float("-inf")
        assert not solution.exact or found == pytest.approx(best)


def test_a_fractional_relaxation_goes_to_the_integer_solver():
    triangle = [(never(a, b), None) for a, b in combinations([A, B, C], 2)]
    assert map_state({A: 1.0, B: 1.1, C: 1.2}, lambda _: triangle, Limits()).atoms == {C}


def test_a_penalty_below_zero_is_refused():
    with pytest.raises(ValueError, match="never reward"):
        map_state({A: 1.0}, lambda _: [(never(A), -1.0)], Limits())


def test_contradictions_are_reported():
    with pytest.raises(ValueError, match="contradict"):
        map_state({A: 1.0}, lambda _: [(never(A), None), (any_of([A]), None)], Limits())


@pytest.mark.parametrize(
    ("clause", "meaning"),
    [
        (implies(A, B), lambda a, b, c, d: not a or b),
        (implies(A, any_of([B, C])), lambda a, b, c, d: not a or b or c),
        (implies(A, any_of([])), lambda a, b, c, d: not a),
        (implies(A, implies(B, C)), lambda a, b, c, d: not (a and b) or c),
        (implies(A, never(B, C)), lambda a, b, c, d: not (a and b and c)),
        (implies(A, at_most(1, [B, C, D])), lambda a, b, c, d: not a or b + c + d <= 1),
        (at_most(2, [A, B, C, D]), lambda a, b, c, d: a + b + c + d <= 2),
    ],
)
def test_the_vocabulary_by_truth_table(clause, meaning):
    for values in product([False, True], repeat=4):
        world = {atom for atom, holds in zip([A, B, C, D], values, strict=True) if holds}
        assert (clause.shortfall(world) == 0) == bool(meaning(*values))
