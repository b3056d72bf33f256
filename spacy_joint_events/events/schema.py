"""Which types and roles there are, and what may fill them. All read off a corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from .annotation import Annotation, EventRecord


@dataclass(frozen=True)
class Slot:
    """One role of one event type.

    A site role (the paper's taskTwo) has the `site_type` of the mentions that fill it.
    Such a site is a part of the entity in the role `owner`, if the role has one, and
    never comes with the site roles that it `excludes`.
    """

    entity_types: Sequence[str] = ()
    takes_events: bool = False
    site_type: str | None = None
    owner: str | None = None
    excludes: Sequence[str] = ()
    required: bool = False
    most: int = 1


@dataclass(frozen=True)
class Schema:
    entity_types: Sequence[str]
    slots: Mapping[str, Mapping[str, Slot]]
    modifications: Sequence[str]

    @cached_property
    def event_types(self) -> tuple[str, ...]:
        return tuple(sorted(self.slots))

    @cached_property
    def roles(self) -> tuple[str, ...]:
        return tuple(sorted({role for slots in self.slots.values() for role in slots}))

    @cached_property
    def site_roles(self) -> frozenset[str]:
        return frozenset(
            role for slots in self.slots.values() for role, slot in slots.items() if slot.site_type
        )

    @cached_property
    def required(self) -> dict[str, tuple[str, ...]]:
        """By event type, the roles that each of its events has."""
        return {
            kind: tuple(role for role, slot in sorted(slots.items()) if slot.required)
            for kind, slots in self.slots.items()
        }

    @cached_property
    def always_required(self) -> tuple[str, ...]:
        return tuple(r for r in self.roles if all(r in roles for roles in self.required.values()))

    @cached_property
    def takers(self) -> dict[str | None, dict[str, frozenset[str]]]:
        """By entity type and role, the event types that take it. None is an event or a site."""

        def takes(event_type: str, role: str, entity_type: str | None) -> bool:
            if entity_type is None and role not in self.site_roles:
                return self.nests(event_type, role)
            return self.allowed(event_type, role, entity_type)

        return {
            filler: {r: frozenset(t for t in self.slots if takes(t, r, filler)) for r in self.roles}
            for filler in (None, *self.entity_types)
        }

    def allowed(self, event_type: str, role: str, entity_type: str | None = None) -> bool:
        """Whether the type has the role, and takes this entity in it if one is named."""
        slot = self.slots[event_type].get(role)
        return slot is not None and (entity_type is None or entity_type in slot.entity_types)

    def nests(self, event_type: str, role: str) -> bool:
        """The paper's regType, by role."""
        slot = self.slots[event_type].get(role)
        return slot is not None and slot.takes_events

    def to_record(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Schema":
        slots = {
            kind: {
                role: Slot(
                    **(slot | {key: tuple(slot[key]) for key in ("entity_types", "excludes")})
                )
                for role, slot in roles.items()
            }
            for kind, roles in record["slots"].items()
        }
        return cls(tuple(record["entity_types"]), slots, tuple(record["modifications"]))


@dataclass(frozen=True)
class _Use:
    """What one event has in one role."""

    entities: list[str]
    sites: list[str]
    count: int


def read_schema(annotations: Sequence[Annotation]) -> Schema:
    uses = defaultdict(list)
    for annotation in annotations:
        entities = {mention.id: mention.type for mention in annotation.entities}
        sites = {mention.id: mention.type for mention in annotation.sites}
        for event in annotation.events:
            uses[event.type].append(_uses(event, entities, sites))

    # A role is a site role for every type or for none: whichever most of its fillers say.
    site_share: Counter[str] = Counter()
    for events in uses.values():
        for roles in events:
            site_share.update({role: 2 * len(use.sites) - use.count for role, use in roles.items()})
    site_roles = {role for role, share in site_share.items() if share > 0}
    return Schema(
        _distinct(mention.type for each in annotations for mention in each.entities),
        {kind: _slots(uses[kind], site_roles) for kind in sorted(uses)},
        _distinct(m for each in annotations for event in each.events for m in event.modifications),
    )


def _uses(event: EventRecord, entities: dict[str, str], sites: dict[str, str]) -> dict[str, _Use]:
    targets = defaultdict(list)
    for filler in event.arguments:
        targets[filler.role].append(filler.target)
    return {
        role: _Use(
            [entities[name] for name in names if name in entities],
            [sites[name] for name in names if name in sites],
            len(names),
        )
        for role, names in targets.items()
    }


def _slots(events: list[dict[str, _Use]], site_roles: set[str]) -> dict[str, Slot]:
    frequency = Counter(role for roles in events for role in roles)
    slots = {}
    for role in sorted(frequency):
        having = [roles for roles in events if role in roles]
        uses = [roles[role] for roles in having]
        if role not in site_roles:
            slots[role] = Slot(
                entity_types=_distinct(kind for use in uses for kind in use.entities),
                takes_events=any(use.count > len(use.entities) + len(use.sites) for use in uses),
                required=len(having) == len(events),
                most=max(use.count for use in uses),
            )
        elif site_types := Counter(kind for use in uses for kind in use.sites):
            # The owner is the rarest role that holds an entity wherever this role appears.
            owners = [
                other
                for other in sorted(frequency.keys() - site_roles)
                if all(other in roles and roles[other].entities for roles in having)
            ]
            owner = min(owners, key=frequency.__getitem__, default=None)
            slots[role] = Slot(
                site_type=site_types.most_common(1)[0][0],
                owner=owner,
                excludes=_distinct((site_roles & frequency.keys()).difference(*having)),
            )
    return slots


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(names)))
