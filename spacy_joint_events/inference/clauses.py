"""The vocabulary that global formulae are written in."""

from collections.abc import Container, Hashable, Iterable
from typing import NamedTuple

# A predicate's name and its arguments, such as ("role", 2, 5, "Theme").
Atom = tuple[Hashable, ...]


class Clause(NamedTuple):
    """At least `needed` literals hold: atoms of `positive` true, atoms of `negative` false."""

    positive: tuple[Atom, ...]
    negative: tuple[Atom, ...]
    needed: int = 1

    def shortfall(self, true_atoms: Container[Atom]) -> int:
        """By how many literals a world violates the clause. Zero if it satisfies it."""
        missing = self.needed
        for atom in self.positive:
            missing -= atom in true_atoms
        for atom in self.negative:
            missing -= atom not in true_atoms
        return missing if missing > 0 else 0


def any_of(atoms: Iterable[Atom]) -> Clause:
    """a or b or ..."""
    return Clause(tuple(dict.fromkeys(atoms)), ())


def at_least(needed: int, atoms: Iterable[Atom]) -> Clause:
    return Clause(tuple(dict.fromkeys(atoms)), (), needed)


def at_most(limit: int, atoms: Iterable[Atom]) -> Clause:
    negative = tuple(atoms)
    return Clause((), negative, len(negative) - limit)


def never(*atoms: Atom) -> Clause:
    """not (a and b and ...)"""
    return Clause((), atoms)


def implies(premise: Atom, conclusion: Atom | Clause) -> Clause:
    """premise => conclusion. With `never`, several premises: a and b => not c."""
    if not isinstance(conclusion, Clause):
        return Clause((conclusion,), (premise,))
    # Repeating the premise lets it satisfy a counting clause alone.
    premises = (premise,) * max(conclusion.needed, 0)
    return Clause(conclusion.positive, premises + conclusion.negative, conclusion.needed)


def no_more_than(atoms: Iterable[Atom], bounds: Iterable[Atom]) -> Clause:
    """No more of `atoms` are true than of `bounds`. One that is repeated counts each time."""
    negative = tuple(atoms)
    return Clause(tuple(bounds), negative, len(negative))
