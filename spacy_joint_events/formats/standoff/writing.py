"""Annotation as the lines of standoff files."""

import re
from collections.abc import Iterable, Iterator

from ...events.annotation import Annotation, Mention, fresh_ids, split_modification
from .counting import Ruler
from .documents import Document
from .lines import Line, quote

_WITHIN_A_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")


def format_lines(lines: Iterable[Line]) -> str:
    """Lines that were read, with the tabs and spaces that brat expects."""
    return "".join(f"{line}\n" for line in lines)


def format_entities(annotation: Annotation, *, split_at_line_ends: bool = False) -> str:
    """The content of an .a1 file. brat takes a span over a line end only as a discontinuous one."""
    return "".join(_span_lines(annotation, annotation.entities, None, split_at_line_ends))


def format_events(
    annotation: Annotation, source: Document | None = None, *, split_at_line_ends: bool = False
) -> str:
    """The content of an .a2 file, which counts offsets as `source` does and avoids its ids."""
    lines = [f"*\tEquiv {' '.join(group)}\n" for group in annotation.equivalences]
    mentions = [*annotation.triggers, *annotation.sites]
    lines += _span_lines(annotation, mentions, source.ruler if source else None, split_at_line_ends)
    for event in annotation.events:
        arguments = "".join(f" {each.numbered_role}:{each.target}" for each in event.arguments)
        lines.append(f"{event.id}\t{event.type}:{event.trigger.id}{arguments}\n")
    taken = source.line_of if source else {}
    flag_ids, value_ids = fresh_ids("M", taken), fresh_ids("A", taken)
    for event in annotation.events:
        for kind, value in map(split_modification, event.modifications):
            name = next(value_ids if value else flag_ids)
            lines.append(f"{name}\t{kind} {event.id} {value}".rstrip() + "\n")
    return "".join(lines)


def _span_lines(
    annotation: Annotation, mentions: Iterable[Mention], ruler: Ruler | None, split: bool
) -> Iterator[str]:
    text = annotation.text
    for mention in mentions:
        parts = [(mention.start, mention.end)]
        if split:
            parts = [match.span() for match in _WITHIN_A_LINE.finditer(text, *parts[0])]
        counted = [ruler.offsets(*part) for part in parts] if ruler else parts
        offsets = ";".join(f"{start} {end}" for start, end in counted)
        yield f"{mention.id}\t{mention.type} {offsets}\t{quote(text, parts)}\n"
