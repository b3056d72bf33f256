"""The account of a shard or a run: what was written, and what was left out."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..data.codec import Result
from ..data.schema import Schema
from ..formats.files import companion
from ..formats.sources import Deletion, Failure
from ..formats.standoff import FileSet, count_unused
from .layout import Format

Outcome = Result | Deletion | Failure


@dataclass
class Tally:
    """`left_out` has counts by topic, and then by a name for people to read."""

    counts: Counter[str] = field(default_factory=Counter)
    left_out: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, other: "Tally") -> None:
        self.counts.update(other.counts)
        for topic, counts in other.left_out.items():
            self.left_out[topic].update(+counts)

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Tally":
        left_out = {topic: Counter(counts) for topic, counts in record["left_out"].items()}
        return cls(Counter(record["counts"]), left_out)


def count(outcomes: Iterable[Outcome], schema: Schema, format: Format | None) -> Tally:
    tally = Tally()
    known = {*schema.entity_types, *schema.site_types}
    for outcome in outcomes:
        if isinstance(outcome, Failure):
            tally.counts["failures"] += 1
        elif isinstance(outcome, Deletion):
            tally.counts["deletions"] += 1
            if format in (Format.a2, Format.brat, Format.pubannotation):
                tally.left_out["unwritten"]["deletions"] += 1
        else:
            source, annotation = outcome.source, outcome.annotation
            tally.counts.update(documents=1, events=len(annotation.events))
            if schema.entity_types:
                unknown = (
                    entity.type for entity in annotation.entities if entity.type not in known
                )
                tally.left_out["unknown_types"].update(unknown)
            tally.left_out["replaced" if source.standoff else "unused"].update(source.unused)
            if source.standoff:
                _count_standoff(tally, source.standoff, schema, format)
    return tally


def _count_standoff(tally: Tally, document: FileSet, schema: Schema, format: Format | None) -> None:
    if format not in (None, Format.a2, Format.brat):
        unwritten = count_unused(document.lines)
        unwritten["equivalences"] = len(document.annotation.equivalences)
        # Those of entities are their database ids.
        entities = {entity.id for entity in document.annotation.entities}
        unwritten["normalisations"] -= sum(
            line.id[0] == "N" and line.references[0] in entities for line in document.lines
        )
        tally.left_out["unwritten"].update(+unwritten)
    if schema.entity_types and not document.annotation.entities:
        tally.left_out["without_entities"].update(map(str, document.files))
    ann = companion(document.path, ".ann") if document.files else None
    if ann and ann not in document.files and ann.stat().st_size:
        tally.left_out["passed_over"][str(ann)] += 1


def error_lines(outcomes: Iterable[Outcome]) -> list[str]:
    """Each with the file, the line, the cause and the document."""
    return [
        " ".join(str(problem).splitlines())
        + (f" (document {json.dumps(each.id, ensure_ascii=False)})" if each.id else "")
        for each in outcomes
        if isinstance(each, Failure)
        for problem in each.error.problems
    ]
