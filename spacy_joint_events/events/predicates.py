"""The four hidden predicates of section 5, and a possible world over them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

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


class World:
    """The atoms that hold in one sentence, as a global formula sees them.

    `events` and `sites` list tokens, `types` lists (i, t), and `roles` lists (i, j, r).
    A formula only has to yield the clauses that this world might violate.
    """

    def __init__(
        self,
        atoms: Iterable[Atom],
        sentence: Sentence,
        schema: Schema,
        candidates: Mapping[int, Sequence[int]],
    ) -> None:
        self.sentence = sentence
        self.schema = schema
        self._candidates = candidates
        holding: dict[Any, list[Any]] = {"event": [], "eventType": [], "site": [], "role": []}
        # Sorted, so that no result depends on the order of a set.
        for atom in sorted(atoms):
            holding[atom[0]].append(atom[1:] if len(atom) > 2 else atom[1])
        self.events: list[int] = holding["event"]
        self.types: list[tuple[int, str]] = holding["eventType"]
        self.sites: list[int] = holding["site"]
        self.roles: list[tuple[int, int, str]] = holding["role"]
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
