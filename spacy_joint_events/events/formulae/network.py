"""The register of global formulae, and the choice among them that makes a network."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import catalogue

from ...errors import JointEventsError
from ...inference.clauses import Clause
from ...learning.weights import RESERVED
from ..predicates import World

GlobalFormula = Callable[[World], Iterator[Clause]]
FormulaName = int | str

_registry = catalogue.create("spacy_joint_events", "formulae", entry_points=True)

_CORE = ("1", "2", "3")
_VALID = (*_CORE, "4", "5", "6", "7", "9", "10", "11", "12", "13", "acyclic")
_SETS = {"CORE": _CORE, "VALID": _VALID, "FULL": (*_VALID, "14", "15")}
_RELATIONS = ("relation_types", "relation_symmetry", "relation_per_pair")
_SOFT_BY_DEFAULT = frozenset({"15"})


def global_formula(name: FormulaName) -> Callable[[GlobalFormula], GlobalFormula]:
    """Register a formula, so that a config can name it."""

    def register(formula: GlobalFormula) -> GlobalFormula:
        _registry.register(str(name), func=formula)
        return formula

    return register


@dataclass(frozen=True)
class Network:
    """The active formulae by name. The nth soft one has the nth reserved weight."""

    hard: dict[str, GlobalFormula]
    soft: dict[str, GlobalFormula]

    @classmethod
    def choose(
        cls,
        formulae: str | Sequence[FormulaName],
        hard: Sequence[FormulaName] = (),
        soft: Sequence[FormulaName] = (),
    ) -> "Network":
        """`hard` and `soft` add formulae to the set, or say how one of its own counts."""
        base = _spelled_out([formulae] if isinstance(formulae, str) else formulae)
        forced, learned = _spelled_out(hard), _spelled_out(soft)
        if both := [name for name in forced if name in learned]:
            raise JointEventsError(f"Formula {both[0]} can't be both hard and soft.")
        learned += [name for name in base if name in _SOFT_BY_DEFAULT and name not in forced]
        if len(learned) > RESERVED:
            raise JointEventsError(f"At most {RESERVED} formulae can be soft.")
        return cls(
            {name: _find(name) for name in base + forced if name not in learned},
            {name: _find(name) for name in sorted(learned)},
        )

    def with_relations(self) -> "Network":
        """The formulae of relations belong to every set, and are hard unless named as soft."""
        added = {name: _find(name) for name in _RELATIONS if name not in self.soft}
        return Network(self.hard | added, self.soft)


def _spelled_out(names: Iterable[FormulaName]) -> list[str]:
    return [member for name in map(str, names) for member in _SETS.get(name, (name,))]


def _find(name: str) -> GlobalFormula:
    try:
        return _registry.get(name)
    except catalogue.RegistryError:
        known = ", ".join([*_SETS, *_registry.get_all()])
        raise JointEventsError(
            f"There is no global formula {name!r}. Choose from {known}, or import the module "
            "that registers it with @global_formula (on the command line: --code FILE)."
        ) from None
