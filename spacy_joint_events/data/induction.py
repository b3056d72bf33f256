"""The schema that a corpus follows: the narrowest that allows all of its events and relations."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from .document import Document
from .schema import RelationType, Schema, Slot, distinct

# A type is exclusive unless more of its relations than this share their pair with another.
_SHARED_PAIRS = 0.05


@dataclass(frozen=True)
class _Use:
    """The types of what one event has in one role."""

    entities: list[str] = field(default_factory=list)
    sites: list[str] = field(default_factory=list)
    events: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.entities) + len(self.sites) + len(self.events)


def read_schema(annotations: Sequence[Document], symmetric: Collection[str] = ()) -> Schema:
    """A role that takes some event is given all: which types nest is too sparse to tell."""
    uses = defaultdict(list)
    for document in annotations:
        for event, roles in zip(document.events, _uses(document), strict=True):
            uses[event.type].append(roles)

    site_share: Counter[str] = Counter()
    for events in uses.values():
        for roles in events:
            site_share.update({role: 2 * len(use.sites) - len(use) for role, use in roles.items()})
    part_roles = {role for role, share in site_share.items() if share > 0}
    event_types = distinct(uses)
    return Schema(
        distinct(mention.type for each in annotations for mention in each.entities),
        {kind: _slots(uses[kind], event_types, part_roles) for kind in event_types},
        distinct(m for each in annotations for event in each.events for m in event.modifications),
        relations=_relation_types(annotations, symmetric),
    )


def _relation_types(
    documents: Sequence[Document], symmetric: Collection[str]
) -> dict[str, RelationType]:
    """Each has the roles that it most often has. If those are the same, it is symmetric too."""
    roles: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for relation in (each for document in documents for each in document.relations):
        if len(relation.arguments) == 2:
            roles[relation.type][tuple(argument.role for argument in relation.arguments)] += 1
    usual = {r: own.most_common(1)[0][0] for r, own in sorted(roles.items())}
    types = {
        r: RelationType(own, (), r in symmetric or own[0] == own[1]) for r, own in usual.items()
    }
    pairs: dict[str, set[tuple[str, str]]] = defaultdict(set)
    shared: Counter[str] = Counter()
    for document in documents:
        known = (each for each in document.relations if each.type in types)
        found = {(each.type, ends) for each in known if (ends := types[each.type].ends(each))}
        counts = Counter(frozenset(ends) for _, ends in found)
        for name, (source, target) in found:
            pairs[name].add((document.by_id[source].type, document.by_id[target].type))
            shared[name] += counts[frozenset((source, target))] > 1
    return {
        name: replace(
            kind,
            pairs=tuple(sorted(pairs[name])),
            exclusive=shared[name] <= _SHARED_PAIRS * roles[name].total(),
        )
        for name, kind in types.items()
    }


def _uses(document: Document) -> list[dict[str, _Use]]:
    entities = {mention.id: mention.type for mention in document.entities}
    sites = {mention.id: mention.type for mention in document.sites}
    events = {event.id: event.type for event in document.events}
    uses = []
    for event in document.events:
        roles: dict[str, _Use] = defaultdict(_Use)
        for filler in event.arguments:
            if filler.target in entities:
                roles[filler.role].entities.append(entities[filler.target])
            elif filler.target in sites:
                roles[filler.role].sites.append(sites[filler.target])
            elif filler.target in events:
                roles[filler.role].events.append(events[filler.target])
        uses.append(dict(roles))
    return uses


def _slots(
    events: Sequence[Mapping[str, _Use]], event_types: Sequence[str], part_roles: set[str]
) -> dict[str, Slot]:
    frequency = Counter(role for roles in events for role in roles)
    slots = {}
    for role in sorted(frequency):
        uses = [roles[role] for roles in events if role in roles]
        site_types = Counter(kind for use in uses for kind in use.sites)
        slots[role] = Slot(
            entity_types=distinct(kind for use in uses for kind in use.entities),
            event_types=event_types if any(use.events for use in uses) else (),
            site_types=tuple(sorted(sorted(site_types), key=lambda kind: -site_types[kind])),
            least=int(len(uses) == len(events)),
            most=max(map(len, uses)),
        )
    for role in sorted(part_roles & frequency.keys()):
        having = [roles for roles in events if role in roles]
        # The owner is the rarest role that has an entity for each filler of this one.
        owners = [
            other
            for other in sorted(frequency.keys() - part_roles)
            if all(len(roles.get(other, _Use()).entities) >= len(roles[role]) for roles in having)
        ]
        if owner := min(owners, key=frequency.__getitem__, default=None):
            apart = distinct((part_roles & frequency.keys()).difference(*having))
            most = slots[owner].most
            slots[role] = replace(slots[role], least=0, most=most, owner=owner, excludes=apart)
    return slots
