"""Nested events as an indented outline, for people to read."""

import json
from collections.abc import Iterator

from ...data.document import Document, Entity, Event
from ...data.nesting import outermost


def format_outline(document: Document) -> str:
    def lines(item: Entity | Event, lead: str, depth: int) -> Iterator[str]:
        # Quoted and escaped, so that a text can't send codes to the terminal.
        line = f"{lead}{item.type} {json.dumps(document.quote(item), ensure_ascii=False)}"
        if isinstance(item, Entity):
            yield line
            return
        notes = ", ".join([*(kind.lower() for kind in item.modifications), f"{item.score:.2f}"])
        yield f"{line} ({notes})"
        for argument in item.arguments:
            label = f"{'  ' * depth}{argument.numbered_role}: "
            yield from lines(document.by_id[argument.target], label, depth + 1)

    events = outermost(document.events)
    return "\n".join(line for event in events for line in lines(event, "", 1)) or "No events."
