"""The registers of local formulae, which relate observed atoms to one hidden atom."""

from collections.abc import Callable, Iterator, Sequence, Sized
from typing import Generic, TypeVar

from ...learning.hashing import FeatureRows, Observed

Candidates = TypeVar("Candidates", bound=Sized)
LocalFormula = Callable[[Candidates], Iterator[Observed]]


class Templates(Generic[Candidates]):
    """The local formulae over one kind of candidate, in named groups.

    A formula yields its premises. Weights are found by the formula's name and the
    premise's place in it, so trained models depend on both staying as they are.
    """

    def __init__(self) -> None:
        self._formulae: list[tuple[str, LocalFormula[Candidates]]] = []

    def formula(self, group: str) -> Callable[[LocalFormula[Candidates]], LocalFormula[Candidates]]:
        def register(formula: LocalFormula[Candidates]) -> LocalFormula[Candidates]:
            self._formulae.append((group, formula))
            return formula

        return register

    @property
    def groups(self) -> set[str]:
        return {group for group, _ in self._formulae}

    def premises(
        self, predicate: str, candidates: Candidates, groups: Sequence[str]
    ) -> dict[str, Observed]:
        """By names that give them weights of their own for `predicate`."""
        return {
            f"{predicate} {formula.__name__} {place}": premise
            for group, formula in self._formulae
            if group in groups and len(candidates)
            for place, premise in enumerate(formula(candidates))
        }

    def ground(self, predicate: str, candidates: Candidates, groups: Sequence[str]) -> FeatureRows:
        """The features of each candidate."""
        return FeatureRows.gather(len(candidates), self.premises(predicate, candidates, groups))
