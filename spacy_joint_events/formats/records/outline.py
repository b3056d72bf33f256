"""Nested events as an indented outline, for people to read."""

import json
from collections.abc import Iterator

from ...data.document import Document, Entity, Event


def format_outline(document: Document) -> str:
    events = {event.id: event for event in document.events}
    mentions = {mention.id: mention for mention in [*document.entities, *document.sites]}
    nested = {filler.target for event in document.events for filler in event.arguments}

    def describe(kind: str, mention: Entity) -> str:
        # Quoted and escaped, so that a text can't send codes to the terminal.
        return f"{kind} {json.dumps(document.quote(mention), ensure_ascii=False)}"

    def lines(event: Event, lead: str, depth: int) -> Iterator[str]:
        notes = ", ".join([*(kind.lower() for kind in event.modifications), f"{event.score:.2f}"])
        yield f"{lead}{describe(event.type, event.trigger)} ({notes})"
        for filler in event.arguments:
            label = f"{'  ' * depth}{filler.numbered_role}: "
            if filler.target in events:
                yield from lines(events[filler.target], label, depth + 1)
            else:
                yield label + describe(mentions[filler.target].type, mentions[filler.target])

    top = [event for event in document.events if event.id not in nested]
    top.sort(key=lambda event: event.trigger.start)
    return "\n".join(line for event in top for line in lines(event, "", 1)) or "No events."
