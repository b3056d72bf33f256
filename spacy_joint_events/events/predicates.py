"""The four hidden predicates of section 5, one for relations, and a possible world over them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ..data.schema import Schema
from ..inference.clauses import Atom
from .sentences import Sentence


def event(i: int) -> Atom:
    """Token i is an event's clue."""
    return ("event", i)


def event_type(i: int, t: str) -> Atom:
    """The event at token i has type t."""
    return ("eventType", i, t)


def site(i: int) -> Atom:
    """Token i names a site or location."""
    return ("site", i)


def role(i: int, j: int, r: str) -> Atom:
    """Token j plays the role r for token i."""
    return ("role", i, j, r)


def relation(i: int, j: int, r: str) -> Atom:
    """What is at token i has the relation r to what is at token j."""
    return ("relation", i, j, r)


class Reading(NamedTuple):
    """A token is of this type if the atoms hold."""

    type: str
    atoms: tuple[Atom, ...] = ()


_PREDICATES = ("event", "eventType", "site", "role", "relation")


class World:
    """The atoms that hold in one sentence, as a global formula sees them.

    `events` and `sites` list tokens, `types` lists (i, t), and `roles` and `relations` list
    (i, j, r). A formula only has to yield the clauses that this world might violate.
    `pairs` has the (i, j) that a relation could join.
    """

    def __init__(
        self,
        atoms: Iterable[Atom],
        sentence: Sentence,
        schema: Schema,
        candidates: Mapping[int, Sequence[int]],
        site_types: Mapping[int, str] | None = None,
        pairs: Collection[tuple[int, int]] = (),
    ) -> None:
        self.atoms = frozenset(atoms)
        self.site_types, self.pairs = site_types or {}, pairs
        self.sentence = sentence
        self.schema = schema
        self._candidates = candidates
        holding: dict[Any, list[Any]] = {name: [] for name in _PREDICATES}
        # Sorted, so that no result depends on the order of a set.
        for atom in sorted(self.atoms):
            holding[atom[0]].append(atom[1:] if len(atom) > 2 else atom[1])
        self.events: list[int] = holding["event"]
        self.types: list[tuple[int, str]] = holding["eventType"]
        self.sites: list[int] = holding["site"]
        self.roles: list[tuple[int, int, str]] = holding["role"]
        self.relations: list[tuple[int, int, str]] = holding["relation"]
        self._types: dict[int, list[str]] = {}
        for i, t in self.types:
            self._types.setdefault(i, []).append(t)

    def types_of(self, i: int) -> Sequence[str]:
        """Each t of eventType(i, t)."""
        return self._types.get(i, ())

    def candidates(self, i: int) -> Sequence[int]:
        """The tokens that could be arguments of i."""
        return self._candidates.get(i, ())

    def governors(self, j: int) -> list[int]:
        """The tokens that j could be an argument of."""
        return [i for i, arguments in self._candidates.items() if j in arguments]

    def entity_type(self, j: int) -> str | None:
        """The paper's protein(j): the type of the entity that j heads, if any."""
        entity = self.sentence.entities.get(j)
        return entity.type if entity else None

    def could_be(self, j: int) -> list[Reading]:
        """As an argument of a relation. A site has the type that its word most often has."""
        if kind := self.entity_type(j):
            return [Reading(kind)]
        readings = [Reading(t, (event_type(j, t),)) for t in self.schema.event_types]
        if j in self.site_types:
            readings.append(Reading(self.site_types[j], (site(j),)))
        return readings
