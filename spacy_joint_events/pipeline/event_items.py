"""An extractor's events and entities as items to align."""

from collections import defaultdict

from ..alignment.items import Item, Items
from ..events.annotation import Annotation, children_first
from ..text.spelling import plain_word


def event_items(annotation: Annotation) -> Items:
    """Entities of one name form a chain, whose id is that name in any document.

    An event's participants are all the entities in it, those of nested events included.
    """
    chains = defaultdict(list)
    names: dict[str, set[str]] = {}
    for entity in annotation.entities:
        name = "".join(filter(str.isalnum, plain_word(annotation.quote(entity)).lower()))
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
        [Item(name, tuple(sorted(spans)), "entity", (name,)) for name, spans in chains.items()],
    )
