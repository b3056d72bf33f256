"""Printing each document's events, where `extract` has no folder to write to."""

import json
import sys
from collections.abc import Sequence

from ..batch.layout import Format
from ..batch.shards import Group, Shard
from ..batch.state import Receipt
from ..batch.tally import Outcome, Tally, count, error_lines
from ..events.schema import Schema
from ..formats import bioc
from ..formats.jsonl import Result, format_line, to_record
from ..formats.outline import format_outline
from ..formats.pubannotation import to_pubannotation
from ..formats.sources import Deletion, Failure
from ..formats.standoff.sources import format_standoff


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

    def _text(self, result: Result | Deletion) -> str:
        if self._format is Format.jsonl:
            return format_line(to_record(result))
        if self._format is Format.bioc:
            return bioc.format_document(result)
        if isinstance(result, Deletion):
            return "" if self._format else f"{_heading(result.id)}Deleted.\n\n"
        if self._format is Format.pubannotation:
            return format_line(to_pubannotation(to_record(result)))
        source = result.source
        heading = _heading(source.id) if self._headings or not source.standoff else ""
        if self._format is None:
            return heading + format_outline(result.annotation) + ("\n\n" if heading else "\n")
        entities, events = format_standoff(result, for_brat=self._format is Format.brat)
        has_entities = self._format is Format.a2 and source.standoff and source.standoff.files
        return heading + (events if has_entities else entities + events)


def _heading(name: str) -> str:
    # Escaped, so that an id can't send codes to the terminal.
    return f"# {name if name.isprintable() else json.dumps(name)}\n"
