"""An extractor's events and entities as items to align."""

from collections import defaultdict
from dataclasses import replace

from ..alignment.items import Item, Items, name_key
from ..events.annotation import Annotation, children_first

_ENTITY = "entity"


def event_items(annotation: Annotation) -> Items:
    """Entities of one name form a chain, whose id is that name in any document.

    An event's participants are all the entities in it, those of nested events included.
    """
    chains = defaultdict(list)
    names: dict[str, set[str]] = {}
    for entity in annotation.entities:
        name = name_key(annotation.quote(entity))
        chains[name].append((entity.start, entity.end))
        names[entity.id] = {name}
    for event in children_first(annotation.events):
        names[event.id] = {name for each in event.arguments for name in names.get(each.target, ())}
    predicates = [
        Item(
            each.id,
            ((each.trigger.start, each.trigger.end),),
            each.type,
            (*sorted(names[each.id]),),
        )
        for each in annotation.events
    ]
    return Items(
        predicates,
        [Item(name, tuple(sorted(spans)), _ENTITY, (name,)) for name, spans in chains.items()],
    )


def completed(given: Items, annotation: Annotation) -> Items:
    """Given items, with what they don't say of type and participants taken from the extractor."""
    events = event_items(annotation).predicates

    def filled(item: Item, known: Item) -> Item:
        participants = known.participants if item.participants is None else item.participants
        return replace(item, type=item.type or known.type, participants=participants)

    def event_at(item: Item) -> Item:
        start, end = item.mentions[0]
        return next(
            (e for e in events if e.mentions[0][0] < end and start < e.mentions[0][1]), item
        )

    return Items(
        [filled(item, event_at(item)) for item in given.predicates],
        [filled(item, Item(item.id, (), _ENTITY, (item.id,))) for item in given.arguments],
    )
