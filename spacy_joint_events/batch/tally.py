"""The account of a shard or a run: what was written, and what was left out."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..data.document import Deletion, Document, Failure, Outcome
from ..data.schema import Schema
from ..formats.files import companion
from ..formats.standoff.annotation import count_unused, database_ids
from ..formats.standoff.file_sets import FileSet, standoff_of
from .layout import Format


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
            tally.counts.update(documents=1, events=len(outcome.events))
            if outcome.relations:
                tally.counts["relations"] += len(outcome.relations)
            if schema.entity_types:
                unknown = (entity.type for entity in outcome.entities if entity.type not in known)
                tally.left_out["unknown_types"].update(unknown)
            files = standoff_of(outcome)
            tally.left_out["replaced" if files else "unused"].update(outcome.origin.unused)
            if files and files.files:
                _count_standoff(tally, outcome, files, schema, format)
    return tally


def _count_standoff(
    tally: Tally, document: Document, files: FileSet, schema: Schema, format: Format | None
) -> None:
    if format not in (None, Format.a2, Format.brat):
        unwritten = count_unused(files.lines)
        unwritten["equivalences"] = len(document.equivalences)
        # Those of entities are their database ids.
        ids = database_ids(files.lines)
        unwritten["normalisations"] -= sum(len(ids.get(e.id, ())) for e in document.entities)
        tally.left_out["unwritten"].update(+unwritten)
    if schema.entity_types and not document.entities:
        tally.left_out["without_entities"].update(map(str, files.files))
    ann = companion(Path(files.path), ".ann")
    if ann and ann not in files.files and ann.stat().st_size:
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
