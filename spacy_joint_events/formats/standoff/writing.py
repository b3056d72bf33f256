"""An Annotation as the lines of standoff files."""

import re
from collections.abc import Iterable, Iterator

from ...events.annotation import Annotation, Mention, fresh_ids


def format_entities(annotation: Annotation) -> str:
    """The content of an .a1 file."""
    return "".join(_mention_lines(annotation, annotation.entities))


def format_events(annotation: Annotation) -> str:
    """The content of an .a2 file."""
    lines = [f"*\tEquiv {' '.join(group)}\n" for group in annotation.equivalences]
    lines += _mention_lines(annotation, [*annotation.triggers, *annotation.sites])
    for event in annotation.events:
        arguments = "".join(f" {each.numbered_role}:{each.target}" for each in event.arguments)
        lines.append(f"{event.id}\t{event.type}:{event.trigger.id}{arguments}\n")
    flag_ids, value_ids = fresh_ids("M"), fresh_ids("A")
    for event in annotation.events:
        for modification in event.modifications:
            kind, _, value = modification.partition("=")
            name = next(value_ids if value else flag_ids)
            lines.append(f"{name}\t{kind} {event.id} {value}".rstrip() + "\n")
    return "".join(lines)


def _mention_lines(annotation: Annotation, mentions: Iterable[Mention]) -> Iterator[str]:
    for mention in mentions:
        # A line break inside a span would end the line.
        quoted = re.sub(r"[^\S ]", " ", annotation.quote(mention))
        yield f"{mention.id}\t{mention.type} {mention.start} {mention.end}\t{quoted}\n"
