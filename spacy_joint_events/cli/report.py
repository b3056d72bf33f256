"""What `extract` prints: warnings and a summary, and events where it has no folder."""

import json
import sys
from collections.abc import Iterator, Sequence

from tqdm import tqdm

from ..batch.layout import Format
from ..batch.shards import Group, Shard
from ..batch.state import Receipt
from ..batch.tally import Tally, count, error_lines
from ..data.codec import format_line, to_record
from ..data.document import Deletion, Document, Failure, Outcome
from ..data.schema import Schema
from ..formats.literature import bioc
from ..formats.literature.pubannotation import to_pubannotation
from ..formats.records.outline import format_entity_list, format_outline
from ..formats.standoff.file_sets import standoff_of
from ..formats.standoff.writing import format_standoff
from ..pipeline.loading import DEFAULT_PIPELINE, LITERATURE_PIPELINE
from .common import format_counts, format_some, note


def left_out(tally: Tally, schema: Schema, format: Format | None) -> Iterator[str]:
    topics = tally.left_out
    if counts := topics["unknown_types"]:
        yield (
            f"the model knows only {', '.join(schema.entity_types)}, so these entities get no "
            f"events: {format_counts(counts)}. --entity-type maps them"
        )
    if counts := topics["replaced"]:
        own = "relations" if schema.relations and not counts["events"] else "events"
        yield (
            f"the input's own {own} are not in the output, nor what belongs to them: "
            f"{format_counts(counts)}"
        )
    if counts := topics["unused"]:
        yield f"left out of the input: {format_counts(counts)}"
    if format and (counts := topics["unwritten"]):
        yield f"{format.value} has no place for {format_counts(counts)}"
    if files := list(topics["without_entities"]):
        yield f"no entities in {format_some(files)}. --raw finds them"
    if files := list(topics["passed_over"]):
        yield f"an .a1 is read in place of {format_some(files)}"


def hint_at_literature(model: str) -> None:
    """For a text in which the model has found nothing."""
    if model == DEFAULT_PIPELINE:
        note(
            f"hint: {model} knows only nine types of event over proteins. For drugs, enzymes and "
            f"today's papers, try --model {LITERATURE_PIPELINE}"
        )


def summary(tally: Tally, seconds: float) -> str:
    counts = tally.counts
    parts = [f"documents {counts['documents']}", f"events {counts['events']}"]
    parts += [
        f"{n} {counts[n]}"
        for n in ("relations", "deletions", "failures", "dead workers")
        if counts[n]
    ]
    rate = (counts["documents"] - counts["kept"]) / seconds
    kept = f"; {counts['kept']} documents were kept from an earlier run" if counts["kept"] else ""
    return f"{', '.join(parts)} ({tqdm.format_interval(seconds)}, {rate:.2f} a second{kept})"


class Printer:
    """With no format, events are an outline. Nothing is kept from an earlier run."""

    def __init__(self, format: Format | None, schema: Schema, *, headings: bool) -> None:
        self._format, self._schema, self._headings = format, schema, headings
        if format is Format.bioc:
            print(bioc.HEADER, end="")

    def kept_group(self, group: Group) -> list[Receipt]:
        return []

    def kept(self, shard: Shard) -> None:
        return None

    def write(self, shard: Shard, outcomes: list[Outcome]) -> tuple[Tally, list[str]]:
        for outcome in outcomes:
            if not isinstance(outcome, Failure):
                print(self._text(outcome), end="")
        sys.stdout.flush()
        return count(outcomes, self._schema, self._format), error_lines(outcomes)

    def finish(self, deaths: Sequence[str]) -> None:
        if self._format is Format.bioc:
            print(bioc.FOOTER, end="")

    def _text(self, result: Document | Deletion) -> str:
        if self._format is Format.jsonl:
            return format_line(to_record(result))
        if self._format is Format.bioc:
            return bioc.format_document(result)
        if isinstance(result, Deletion):
            return "" if self._format else f"{_heading(result.id)}Deleted.\n\n"
        if self._format is Format.pubannotation:
            return format_line(to_pubannotation(result))
        own = standoff_of(result)
        heading = _heading(result.id) if self._headings or not own else ""
        if self._format is None:
            has_structure = self._schema.slots or self._schema.relations
            outline = format_outline(result) if has_structure else format_entity_list(result)
            return heading + outline + ("\n\n" if heading else "\n")
        entities, events = format_standoff(result, for_brat=self._format is Format.brat)
        has_entities = self._format is Format.a2 and own and own.files
        return heading + (events if has_entities else entities + events)


def _heading(name: str) -> str:
    # Escaped, so that an id can't send codes to the terminal.
    return f"# {name if name.isprintable() else json.dumps(name)}\n"
