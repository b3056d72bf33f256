"""What `extract` reads, and its account of what it leaves out."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ..events.schema import Schema
from ..formats.files import companion
from ..formats.standoff import Document, count_unused, read_given, read_standoff
from .common import format_counts, format_some
from .writers import Format, Source


class Reader:
    """With `raw`, it reads the texts alone."""

    def __init__(self, schema: Schema, format: Format | None, *, raw: bool) -> None:
        self._schema, self._format, self._raw = schema, format, raw
        self._site_types = {*schema.site_types} - {*schema.entity_types}
        self._replaced: Counter[str] = Counter()
        self._unwritten: Counter[str] = Counter()
        self._unknown_types: Counter[str] = Counter()
        self._without_entities: list[Path] = []
        self._passed_over: list[Path] = []

    def read(self, name: str, path: Path) -> Source:
        if self._raw:
            return Source(name, read_standoff(path, []))
        document, replaced = read_given(path, self._site_types)
        self._replaced += replaced
        self._account_for(document)
        return Source(name, document)

    def _account_for(self, document: Document) -> None:
        entities = document.annotation.entities
        known = {kind.casefold() for kind in [*self._schema.entity_types, *self._site_types]}
        self._unknown_types.update(e.type for e in entities if e.type.casefold() not in known)
        if self._format is Format.jsonl:
            self._unwritten += count_unused(document.lines)
            self._unwritten += Counter(equivalences=len(document.annotation.equivalences))
        if self._schema.entity_types and not entities:
            self._without_entities += document.files
        ann = companion(document.path, ".ann")
        if ann and ann not in document.files and ann.stat().st_size:
            self._passed_over.append(ann)

    def warnings(self) -> Iterator[str]:
        if self._unknown_types:
            yield (
                f"the model knows only {', '.join(self._schema.entity_types)}, so these entities "
                f"get no events: {format_counts(self._unknown_types)}"
            )
        if self._replaced:
            yield (
                "the input's own events are not in the output, nor what belongs to them: "
                f"{format_counts(self._replaced)}"
            )
        if self._unwritten:
            yield f"jsonl has no place for what brat keeps: {format_counts(self._unwritten)}"
        if self._without_entities:
            yield f"no entities in {format_some(self._without_entities)}. --raw finds them"
        if self._passed_over:
            yield f"an .a1 is read in place of {format_some(self._passed_over)}"
