"""Nested events and relations as an indented outline, for people to read."""

import json
from collections.abc import Iterator
from functools import partial

from ...biology.redundancy import without_redundant_relations
from ...data.document import Document, Entity, Event
from ...data.nesting import outermost


def _name(document: Document, item: Entity | Event) -> str:
    # Quoted and escaped, so that a text can't send codes to the terminal.
    return f"{item.type} {json.dumps(document.quote(item), ensure_ascii=False)}"


def format_entity_list(document: Document) -> str:
    """For a model that finds nothing else."""
    lines = (
        _name(document, each) + (f" ({', '.join(each.attributes)})" if each.attributes else "")
        for each in document.entities
    )
    return "\n".join(lines) or "No entities."


def format_outline(document: Document) -> str:
    name = partial(_name, document)

    def lines(item: Entity | Event, lead: str, depth: int) -> Iterator[str]:
        line = lead + name(item)
        if isinstance(item, Entity):
            yield line
            return
        notes = ", ".join([*(kind.lower() for kind in item.modifications), f"{item.score:.2f}"])
        yield f"{line} ({notes})"
        for argument in item.arguments:
            label = f"{'  ' * depth}{argument.numbered_role}: "
            yield from lines(document.by_id[argument.target], label, depth + 1)

    found = [line for event in outermost(document.events) for line in lines(event, "", 1)]
    for relation in without_redundant_relations(document).relations:
        found.append(f"{relation.type} ({relation.score:.2f})")
        for argument in relation.arguments:
            found.append(f"  {argument.numbered_role}: {name(document.by_id[argument.target])}")
    return "\n".join(found) or "No events."
