"""Branch and bound (Land and Doig 1960) over the closed form.

Where the closed form's world violates a clause, one of the clause's false literals has to hold.
Fixing an atom changes the choice of just one clue, so a branch costs far less than an LP.
"""

from collections.abc import Callable, Iterator, Mapping, Set
from heapq import heappop, heappush
from itertools import count

from ...inference.clauses import Atom, Clause
from ...inference.cutting_planes import Grounding
from .closed_form import Choice, Relaxation

# Past so many, there are several conflicts, whose branches multiply. The ILP is better at those.
MAX_BRANCHES = 48

Fixed = Mapping[Atom, bool]


def branch_and_bound(
    relaxation: Relaxation,
    violated: Callable[[Set[Atom]], Grounding | None],
    most: int = MAX_BRANCHES,
) -> frozenset[Atom] | None:
    """The best world, or None if it takes a soft clause or more than `most` branches to tell.

    Branches are taken from the highest bound down, so the first valid world is the best.
    """
    numbers = count()
    open_: list[tuple[float, int, Fixed, dict[Atom, Choice]]] = [
        (0.0, next(numbers), {}, relaxation.choices)
    ]
    while open_:
        loss, _, fixed, choices = heappop(open_)
        world = relaxation.world(choices)
        if not (grounding := violated(world)):
            return world
        if grounding[1] is not None:
            return None
        for more in _branches(grounding[0], world, fixed, relaxation):
            parts = dict.fromkeys(map(relaxation.part_of, more))
            if None in parts or (number := next(numbers)) > most:
                return None
            own = {**fixed, **more}
            changed = {part: relaxation.choose(part, own) for part in parts if part}
            possible = {part: each for part, each in changed.items() if each}
            if len(possible) == len(changed):
                cost = sum(choices[part].score - each.score for part, each in possible.items())
                heappush(open_, (loss + cost, number, own, choices | possible))
    return None


def _branches(
    clause: Clause, world: Set[Atom], fixed: Fixed, relaxation: Relaxation
) -> Iterator[Fixed]:
    """In the nth, the nth of the false literals is the first to hold. So no two share a world."""
    wanted = {atom: False for atom in clause.negative if atom in world}
    wanted |= {atom: True for atom in clause.positive if atom not in world and atom in relaxation}
    earlier: dict[Atom, bool] = {}
    for atom, value in wanted.items():
        if atom not in fixed:
            yield earlier | {atom: value}
            earlier[atom] = not value
