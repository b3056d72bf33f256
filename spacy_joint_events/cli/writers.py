"""Where `extract` puts each document's events."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from ..errors import InputError
from ..events.annotation import Annotation, Mention
from ..events.schema import Schema
from ..formats import sources
from ..formats.brat_config import CONFIG_NAME, format_config
from ..formats.brat_usage import Usage
from ..formats.files import BOM, companion, read_text, write_text
from ..formats.jsonl import Result, format_line, to_record
from ..formats.outline import format_outline
from ..formats.standoff import Document, format_entities, format_events, format_lines


class Format(str, Enum):
    a2 = "a2"
    brat = "brat"
    jsonl = "jsonl"


@dataclass(frozen=True)
class Source:
    name: str
    document: Document

    @property
    def entities(self) -> Sequence[Mention] | None:
        """None if they are not given."""
        return self.document.annotation.entities if self.document.files else None


Writer = Callable[[Source, Annotation], None]


def _line(source: Source, annotation: Annotation, model: dict[str, str]) -> str:
    given = sources.Source(source.name, annotation.text, source.entities)
    return format_line(to_record(Result(given, annotation, model)))


def printer(format: Format | None, model: dict[str, str], *, headings: bool) -> Writer:
    def write(source: Source, annotation: Annotation) -> None:
        if format is Format.jsonl:
            print(_line(source, annotation, model), end="")
            return
        if headings:
            print(f"# {source.name}")
        if format is None:
            print(format_outline(annotation), end="\n\n" if headings else "\n")
        else:
            entities, events = _standoff(format, source, annotation)
            with_entities = format is Format.brat or source.entities is None
            print(entities + events if with_entities else events, end="")

    return write


@contextmanager
def folder_writer(
    folder: Path, format: Format, schema: Schema, model: dict[str, str]
) -> Iterator[Writer]:
    folder.mkdir(parents=True, exist_ok=True)
    if format is Format.jsonl:
        # Earlier output stays until there is something whole to replace it.
        partial = folder / "events.jsonl.partial"
        with partial.open("w", encoding="utf-8", newline="\n") as lines:

            def write_line(source: Source, annotation: Annotation) -> None:
                lines.write(_line(source, annotation, model))

            yield write_line
        if partial.stat().st_size:
            partial.replace(folder / "events.jsonl")
        else:
            partial.unlink()
        return
    usage = Usage()

    def write(source: Source, annotation: Annotation) -> None:
        _write_standoff(folder, format, source, annotation)
        usage.add(source.document.lines)

    try:
        yield write
    finally:
        if format is Format.brat and not (folder / CONFIG_NAME).exists():
            write_text(folder / CONFIG_NAME, format_config(schema, usage=usage))


def _standoff(format: Format, source: Source, annotation: Annotation) -> tuple[str, str]:
    """The user's own lines, or else the entities that were found, and the events."""
    split = format is Format.brat
    if source.entities is None:
        entities = format_entities(annotation, split_at_line_ends=split)
    else:
        entities = format_lines(source.document.lines)
    return entities, format_events(annotation, source.document, split_at_line_ends=split)


def _write_standoff(folder: Path, format: Format, source: Source, annotation: Annotation) -> None:
    def target(suffix: str) -> Path:
        return folder / f"{source.name}{suffix}"

    document = source.document
    has_a1 = any(file.suffix.lower() == ".a1" for file in document.files)
    entities, events = _standoff(format, source, annotation)
    if format is Format.brat:
        files = {".ann": entities + events, ".txt": document.counting.counted(document.saved)}
    else:
        files = {".a2": events}
        # The .a2 means nothing without the entities that it was made with.
        if not has_a1 or target(".a1").exists():
            files[".a1"] = entities

    # Annotation that lies beside a text may be gold, or corrected by hand.
    if companion(target(".txt"), ".txt"):
        if has_a1:
            files.pop(".a1", None)
        # An .a2 would hide the .ann from whoever reads the folder next.
        if format is Format.a2 and (ann := companion(target(".ann"), ".ann")):
            raise InputError(ann, "an .a2 would take this file's place: choose another folder")
        for suffix, content in list(files.items()):
            if existing := companion(target(suffix), suffix):
                if read_text(existing) != content.removeprefix(BOM):
                    raise InputError(existing, "this would be replaced: choose another folder")
                del files[suffix]
    target(".txt").parent.mkdir(parents=True, exist_ok=True)
    for suffix, content in files.items():
        write_text(target(suffix), content)
