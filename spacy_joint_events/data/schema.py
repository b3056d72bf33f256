"""Which types and roles there are, and what may fill them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .document import Argument, Relation

# As many fillers as a role can have where no bound is stated.
MANY = 100


@dataclass(frozen=True)
class Slot:
    """One role of one event type: what fills it, and how often in one event.

    Entities are given. Sites are the entities that the model finds (the paper's taskTwo), with
    the most usual type first. A filler of a role with an `owner` is a part of one entity in
    that other role. It never shares that entity with a filler of a role that it `excludes`.
    """

    entity_types: Sequence[str] = ()
    event_types: Sequence[str] = ()
    site_types: Sequence[str] = ()
    least: int = 0
    most: int = 1
    owner: str | None = None
    excludes: Sequence[str] = ()


@dataclass(frozen=True)
class RelationType:
    """`pairs` has the types of entity or event that it joins, in the order of its `roles`.

    Two things have at most one relation of the `exclusive` types, in either direction.
    """

    roles: Sequence[str]
    pairs: Sequence[tuple[str, str]]
    symmetric: bool = False
    exclusive: bool = True

    @cached_property
    def joins(self) -> frozenset[tuple[str, str]]:
        """The pairs, and their mirror images if it is symmetric."""
        return frozenset([*self.pairs, *((t, s) for s, t in self.pairs if self.symmetric)])

    def ends(self, relation: Relation) -> tuple[str, str] | None:
        """The ids of its arguments in the order of the roles. None if it has other roles."""
        if self.symmetric and len(relation.arguments) == 2:  # Its roles mean nothing.
            return relation.arguments[0].target, relation.arguments[1].target
        for arguments in (relation.arguments, relation.arguments[::-1]):
            if [each.role for each in arguments] == list(self.roles):
                return arguments[0].target, arguments[1].target
        return None

    def arguments(self, source: str, target: str) -> tuple[Argument, Argument]:
        first, second = self.roles
        return Argument(first, source), Argument(second, target, 1 + (first == second))


@dataclass(frozen=True)
class Schema:
    """A modification is for events of every type, unless `modified_types` lists some."""

    entity_types: Sequence[str]
    slots: Mapping[str, Mapping[str, Slot]]
    modifications: Sequence[str]
    modified_types: Mapping[str, Sequence[str]] = field(default_factory=dict)
    relations: Mapping[str, RelationType] = field(default_factory=dict)

    @cached_property
    def relation_types(self) -> tuple[str, ...]:
        return distinct(self.relations)

    @cached_property
    def symmetric_types(self) -> frozenset[str]:
        return frozenset(name for name, kind in self.relations.items() if kind.symmetric)

    @cached_property
    def related(self) -> dict[tuple[str, str], list[int]]:
        """By two types of entity, event or site, the numbers of the relations that join them."""
        numbers: dict[tuple[str, str], list[int]] = {}
        for number, name in enumerate(self.relation_types):
            for pair in self.relations[name].joins:
                numbers.setdefault(pair, []).append(number)
        return numbers

    @cached_property
    def related_types(self) -> frozenset[str]:
        return frozenset(kind for pair in self.related for kind in pair)

    @cached_property
    def event_types(self) -> tuple[str, ...]:
        return distinct(self.slots)

    @cached_property
    def site_types(self) -> tuple[str, ...]:
        """Those of the roles, and what relations join that is neither given nor an event."""
        in_roles = (kind for _, slot in self._all_slots for kind in slot.site_types)
        return distinct([*in_roles, *self.related_types.difference(self.entity_types, self.slots)])

    @cached_property
    def roles(self) -> tuple[str, ...]:
        return distinct(role for role, _ in self._all_slots)

    @cached_property
    def event_roles(self) -> frozenset[str]:
        return frozenset(role for role, slot in self._all_slots if slot.event_types)

    @cached_property
    def site_roles(self) -> frozenset[str]:
        return frozenset(role for role, slot in self._all_slots if slot.site_types)

    @property
    def _all_slots(self) -> list[tuple[str, Slot]]:
        return [each for slots in self.slots.values() for each in slots.items()]

    @cached_property
    def required(self) -> dict[str, dict[str, int]]:
        """By event type, the roles that each of its events has, and how often at least."""
        return {
            kind: {role: slot.least for role, slot in sorted(slots.items()) if slot.least}
            for kind, slots in self.slots.items()
        }

    @cached_property
    def always_required(self) -> tuple[str, ...]:
        return tuple(r for r in self.roles if all(r in roles for roles in self.required.values()))

    @cached_property
    def needs_entities(self) -> bool:
        """Whether every event has a given entity somewhere below it."""
        return all(
            any(slot.least and not slot.site_types for slot in slots.values())
            for slots in self.slots.values()
        )

    @cached_property
    def takers(self) -> dict[str | None, dict[str, frozenset[str]]]:
        """By entity type and role, the event types that take it. None is an event or a site."""

        def takes(event_type: str, role: str, entity_type: str | None) -> bool:
            slot = self.slot(event_type, role)
            if entity_type is None:
                return bool(slot.event_types or slot.site_types)
            return entity_type in slot.entity_types

        return {
            filler: {r: frozenset(t for t in self.slots if takes(t, r, filler)) for r in self.roles}
            for filler in (None, *self.entity_types)
        }

    @cached_property
    def fillers(self) -> NDArray[np.bool_]:
        """By event type, filler and role. Fillers are the entity types, then event and site."""
        table = np.zeros((len(self.slots), len(self.entity_types) + 2, len(self.roles)), bool)
        for t, kind in enumerate(self.event_types):
            for role, slot in self.slots[kind].items():
                entities = [each in slot.entity_types for each in self.entity_types]
                others = bool(slot.event_types), bool(slot.site_types)
                table[t, :, self.roles.index(role)] = *entities, *others
        return table

    @cached_property
    def _open_roles(self) -> dict[frozenset[str], list[list[int]]]:
        return {}

    def open_roles(self, event_types: frozenset[str]) -> list[list[int]]:
        """By filler, the numbers of the roles in which one of these types takes it.

        Fillers are the entity types, then an event, a site, one that may be either, and none.
        """
        if event_types not in self._open_roles:
            takes = self.fillers[list(map(self.event_types.index, event_types))].any(axis=0)
            rows = [*takes, takes[-2] | takes[-1], ()]
            self._open_roles[event_types] = [np.flatnonzero(row).tolist() for row in rows]
        return self._open_roles[event_types]

    @cached_property
    def _between(self) -> dict[tuple[frozenset[str], frozenset[str]], list[int]]:
        return {}

    def relations_between(self, one: frozenset[str], other: frozenset[str]) -> list[int]:
        """The numbers of the relations that join one of these types to one of those."""
        if (one, other) not in self._between:
            numbers = {r for pair in product(one, other) for r in self.related.get(pair, ())}
            self._between[one, other] = sorted(numbers)
        return self._between[one, other]

    def slot(self, event_type: str, role: str) -> Slot:
        """Nothing fills a role that the type doesn't have."""
        return self.slots[event_type].get(role, _NO_SLOT)

    def allowed(self, event_type: str, role: str, entity_type: str | None = None) -> bool:
        """Whether the type has the role, and takes this entity in it if one is named."""
        slot = self.slots[event_type].get(role)
        return slot is not None and (entity_type is None or entity_type in slot.entity_types)

    def nests(self, event_type: str, role: str) -> bool:
        """The paper's regType, by role."""
        return bool(self.slot(event_type, role).event_types)

    def modifies(self, modification: str, event_type: str) -> bool:
        return event_type in self.modified_types.get(modification, self.slots)

    def to_record(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Schema":
        def frozen(fields: Mapping[str, Any]) -> dict[str, Any]:
            return {key: tuple(v) if isinstance(v, list) else v for key, v in fields.items()}

        slots = {
            kind: {role: Slot(**frozen(slot)) for role, slot in roles.items()}
            for kind, roles in record["slots"].items()
        }
        entity_types, modifications = tuple(record["entity_types"]), tuple(record["modifications"])
        relations = {
            name: RelationType(**frozen({**kind, "pairs": list(map(tuple, kind["pairs"]))}))
            for name, kind in record.get("relations", {}).items()
        }
        return cls(entity_types, slots, modifications, frozen(record["modified_types"]), relations)


_NO_SLOT = Slot(most=0)


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(names)))
