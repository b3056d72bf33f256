"""A text with the entities that the extractor is to start from."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from .documents import Document, entity_files, read_standoff
from .lines import Line
from .records import build_annotation


def read_given(text_path: Path, site_types: Collection[str]) -> tuple[Document, Counter[str]]:
    """The text's .a1 or .ann without its events, and counts of the lines that went with them.

    The extractor finds events anew, with their triggers and their sites of `site_types`.
    """
    document = read_standoff(text_path, entity_files(text_path))
    annotation = document.annotation
    fillers = {filler.target for event in annotation.events for filler in event.arguments}
    replaced = {name for event in annotation.events for name in (event.id, event.trigger.id)}
    replaced |= {e.id for e in annotation.entities if e.type in site_types and e.id in fillers}
    replaced |= {e.id for e in annotation.entities if annotation.quote(e).isspace()}
    kept = _without(document.lines, replaced)
    entities = {entity.id: entity for entity in annotation.entities if entity.id not in replaced}
    given = build_annotation(annotation.text, kept, entities, None)
    left_out = _count(document.lines) - _count(kept)
    return replace(document, lines=kept, annotation=given), left_out


def _without(lines: Sequence[Line], ids: Collection[str]) -> list[Line]:
    """Less these lines, and those that would be left pointing at nothing."""
    dependants = defaultdict(list)
    for i, line in enumerate(lines):
        for name in line.references:
            dependants[name].append(i)
    gone = {i for i, line in enumerate(lines) if line.id in ids}
    waiting = list(gone)
    while waiting:
        found = set(dependants.pop(lines[waiting.pop()].id, ())) - gone
        gone |= found
        waiting += found
    return [line for i, line in enumerate(lines) if i not in gone]


def _count(lines: Sequence[Line]) -> Counter[str]:
    return Counter(line.kind.value for line in lines)
