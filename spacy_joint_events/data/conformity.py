"""A schema that was declared, beside the corpus that should follow it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from .document import Document, Event, Relation, split_modification
from .nesting import children_first
from .schema import Schema, Slot


def with_sites_of(declared: Schema, observed: Schema) -> Schema:
    """The declared schema, with what only a corpus can tell: its sites, and what owns them.

    Of its relations, those are kept that the corpus has. A model could learn no other.
    """
    sites = [kind for kind in observed.site_types if kind in declared.entity_types]
    given = [t for t in declared.entity_types if t not in sites or t in observed.entity_types]

    def refined(kind: str, role: str, slot: Slot) -> Slot:
        seen = observed.slots.get(kind, {}).get(role, Slot())
        usual_first = dict.fromkeys(t for t in [*seen.site_types, *sites] if t in sites)
        slot = replace(
            slot,
            entity_types=tuple(t for t in slot.entity_types if t in given),
            site_types=tuple(t for t in usual_first if t in slot.entity_types),
        )
        # Each filler of the owner may have a part, or none.
        if seen.owner and not slot.least and 0 < declared.slot(kind, seen.owner).most <= slot.most:
            return replace(slot, owner=seen.owner, excludes=seen.excludes)
        return slot

    slots = {
        kind: {role: refined(kind, role, slot) for role, slot in roles.items()}
        for kind, roles in declared.slots.items()
    }
    relations = {
        name: replace(kind, symmetric=kind.symmetric or own.symmetric, exclusive=own.exclusive)
        for name, kind in declared.relations.items()
        if (own := observed.relations.get(name))
    }
    return replace(declared, entity_types=tuple(given), slots=slots, relations=relations)


def breaches(schema: Schema, document: Document) -> Iterator[tuple[str, str]]:
    """The id of each entity, event or relation that the schema doesn't allow, and why not."""
    for entity in document.entities:
        if entity.type not in schema.entity_types:
            yield entity.id, f"the schema has no entity type {entity.type}"
    types = _types(document)
    for event in document.events:
        if event.type not in schema.slots:
            yield event.id, f"the schema has no event type {event.type}"
        else:
            yield from ((event.id, cause) for cause in _faults(schema, event, types))
    for relation in document.relations:
        if cause := _relation_fault(schema, relation, types):
            yield relation.id, cause


def _relation_fault(
    schema: Schema, relation: Relation, types: Mapping[str, tuple[str, str]]
) -> str | None:
    if relation.type not in schema.relations:
        return f"the schema has no relation type {relation.type}"
    kind = schema.relations[relation.type]
    if not (ends := kind.ends(relation)):
        return f"the schema gives {relation.type} the roles {' and '.join(kind.roles)}"
    source, target = (types[name][1] for name in ends)
    if (source, target) not in kind.joins:
        return f"the schema allows no {relation.type} from {source} to {target}"
    return None


def _faults(schema: Schema, event: Event, types: Mapping[str, tuple[str, str]]) -> Iterator[str]:
    slots = schema.slots[event.type]
    for filler in event.arguments:
        slot, (sort, kind) = schema.slot(event.type, filler.role), types[filler.target]
        takes = {"entity": slot.entity_types, "site": slot.site_types, "event": slot.event_types}
        if sort == "trigger":
            yield f"its {filler.role} is the trigger {filler.target}: name that trigger's event"
        elif filler.role not in slots:
            yield f"the schema gives {event.type} no role {filler.role}"
        elif kind not in takes[sort]:
            yield f"the schema allows no {kind} as the {filler.role} of {event.type}"
    counts = Counter(filler.role for filler in event.arguments)
    for role, slot in slots.items():
        if not slot.least <= counts[role] <= slot.most:
            bound = (
                f"at least {slot.least}" if counts[role] < slot.least else f"at most {slot.most}"
            )
            yield f"{event.type} takes {bound} {role}, and this one has {counts[role]}"
    for kind in event.modifications:
        if kind not in schema.modifications or not schema.modifies(kind, event.type):
            yield f"the schema gives {event.type} no attribute {kind}"
    for name, count in Counter(split_modification(kind)[0] for kind in event.modifications).items():
        if count > 1:
            yield f"an attribute takes one value, and its {name} has {count}"


def restricted_to(schema: Schema, document: Document) -> Document:
    """What a corpus of a larger schema has of this one.

    Roles that the schema lacks go, and then the events that it doesn't allow. An event loses
    such an argument, and goes too if it required it.
    """
    types = _types(document)
    kept: dict[str, Event] = {}
    for event in children_first(document.events):
        slots = schema.slots.get(event.type)
        if slots is None:
            continue
        arguments = tuple(
            filler
            for filler in event.arguments
            if filler.role in slots
            and (types[filler.target][0] != "event" or filler.target in kept)
        )
        event = replace(event, arguments=arguments)
        if not any(_faults(schema, event, types)):
            kept[event.id] = event
    used = {filler.target for event in kept.values() for filler in event.arguments}
    gone = {event.id for event in document.events} - kept.keys()
    relations = [
        relation
        for relation in document.relations
        if not _relation_fault(schema, relation, types)
        and gone.isdisjoint(argument.target for argument in relation.arguments)
    ]
    used |= {argument.target for relation in relations for argument in relation.arguments}
    return replace(
        document,
        relations=relations,
        sites=[site for site in document.sites if site.id in used],
        events=[kept[event.id] for event in document.events if event.id in kept],
    )


def _types(document: Document) -> dict[str, tuple[str, str]]:
    """By id: what sort of thing it is, and its type."""
    return {
        **{each.id: ("trigger", each.type) for each in document.triggers},
        **{each.id: ("entity", each.type) for each in document.entities},
        **{each.id: ("site", each.type) for each in document.sites},
        **{each.id: ("event", each.type) for each in document.events},
    }
