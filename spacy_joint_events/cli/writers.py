"""Where `extract` puts each document's events."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from ..errors import InputError
from ..events.annotation import Annotation, Mention
from ..events.schema import Schema
from ..formats.brat_config import format_config
from ..formats.files import companion, read_text, write_text
from ..formats.jsonl import format_line
from ..formats.outline import format_outline
from ..formats.standoff import format_entities, format_events


class Format(str, Enum):
    a2 = "a2"
    brat = "brat"
    jsonl = "jsonl"


@dataclass(frozen=True)
class Source:
    name: str
    text: str
    entities: Sequence[Mention] | None = None


Writer = Callable[[Source, Annotation], None]


def printer(format: Format | None, *, headings: bool) -> Writer:
    def write(source: Source, annotation: Annotation) -> None:
        if format is Format.jsonl:
            print(format_line(source.name, annotation), end="")
            return
        if headings:
            print(f"# {source.name}")
        if format is None:
            print(format_outline(annotation), end="\n\n" if headings else "\n")
        else:
            if format is Format.brat or source.entities is None:
                print(format_entities(annotation), end="")
            print(format_events(annotation), end="")

    return write


@contextmanager
def folder_writer(folder: Path, format: Format, schema: Schema) -> Iterator[Writer]:
    folder.mkdir(parents=True, exist_ok=True)
    if format is Format.jsonl:
        # Earlier output stays until there is something whole to replace it.
        partial = folder / "events.jsonl.partial"
        with partial.open("w", encoding="utf-8", newline="\n") as lines:

            def write_line(source: Source, annotation: Annotation) -> None:
                lines.write(format_line(source.name, annotation))

            yield write_line
        if partial.stat().st_size:
            partial.replace(folder / "events.jsonl")
        else:
            partial.unlink()
        return
    if format is Format.brat and not (folder / "annotation.conf").exists():
        write_text(folder / "annotation.conf", format_config(schema))
    yield lambda source, annotation: _write_standoff(folder, format, source, annotation)


def _write_standoff(folder: Path, format: Format, source: Source, annotation: Annotation) -> None:
    def target(suffix: str) -> Path:
        return folder / f"{source.name}{suffix}"

    entities, events = format_entities(annotation), format_events(annotation)
    if format is Format.brat:
        files = {".ann": entities + events, ".txt": annotation.text}
    else:
        files = {".a2": events}
        # The .a2 means nothing without the entities that it was made with.
        if source.entities is None or target(".a1").exists():
            files[".a1"] = entities

    # Annotation that lies beside a text may be gold, or corrected by hand.
    if companion(target(".txt"), ".txt"):
        if source.entities is not None:
            files.pop(".a1", None)
        for suffix, content in list(files.items()):
            if existing := companion(target(suffix), suffix):
                if read_text(existing) != content:
                    raise InputError(existing, "this would be replaced: choose another folder")
                del files[suffix]
    target(".txt").parent.mkdir(parents=True, exist_ok=True)
    for suffix, content in files.items():
        write_text(target(suffix), content)
