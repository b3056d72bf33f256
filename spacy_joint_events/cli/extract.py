"""`joint-events extract`"""

import warnings
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import tee
from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError, JointEventsError
from ..events.schema import Schema
from ..formats.files import companion
from ..formats.folders import document_names, find_texts
from ..formats.standoff import read_document
from ..pipeline.loading import DEFAULT_PIPELINE, find_extractor, load
from ..pipeline.running import annotate
from .common import Code, complain, import_code, note
from .writers import Format, Source, folder_writer, printer


def extract(
    inputs: Annotated[
        list[Path] | None,
        typer.Argument(metavar="INPUT...", help="Text files, or folders of .txt files."),
    ] = None,
    text: Annotated[str | None, typer.Option(help="A text to read in place of files.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="OUT", help="A folder to write to.")
    ] = None,
    format: Annotated[Format | None, typer.Option(help="With -o, the default is a2.")] = None,
    model: Annotated[
        str, typer.Option(metavar="NAME_OR_PATH", help="A bundled, installed or saved pipeline.")
    ] = DEFAULT_PIPELINE,
    code: Code = None,
) -> None:
    """Extract events. A .txt with an .a1 beside it uses those entities."""
    if (text is None) == (not inputs):
        raise JointEventsError('Give either files and folders, or --text "...".')
    if output is not None and output.exists() and not output.is_dir():
        raise InputError(output, "-o takes a folder, and this is a file")
    paths = find_texts(inputs or [], output)
    names = document_names(paths)
    import_code(code)
    nlp = load(model)
    schema = find_extractor(nlp).knowledge.schema
    failures = []

    def fail(error: InputError) -> None:
        complain(error)
        failures.append(error)

    def sources() -> Iterator[Source]:
        if text is not None:
            # Bytes that the shell passed on undecoded can't be tokenised.
            yield Source("text", text.encode(errors="replace").decode())
        for name, path in zip(names, paths, strict=True):
            try:
                yield _read(name, path, schema, nlp.max_length)
            except InputError as error:
                fail(error)

    documents = events = 0
    to_read, to_write = tee(sources())
    annotations = annotate(nlp, ((source.text, source.entities) for source in to_read))
    with (
        folder_writer(output, format or Format.a2, schema)
        if output
        else nullcontext(printer(format, headings=len(paths) > 1))
    ) as write:
        for source, annotation in zip(to_write, annotations, strict=True):
            for start, end in annotation.inexact:
                note(f"warning: {source.name}: the events of characters {start}-{end} are inexact")
            try:
                write(source, annotation)
                documents, events = documents + 1, events + len(annotation.events)
            except InputError as error:
                fail(error)
    if output and documents:
        note(f"Wrote {output}: documents {documents}, events {events}")
    if failures:
        raise typer.Exit(1)


def _read(name: str, path: Path, schema: Schema, max_length: int) -> Source:
    document = read_document(path, with_events=False)
    text, entities = document.text, document.entities
    if len(text) > max_length:
        raise InputError(
            path, f"{len(text):,} characters, and the limit is {max_length:,}: split it"
        )
    entity_path = companion(path, ".a1")
    if entity_path is None:
        if companion(path, ".ann"):
            warnings.warn(
                "Entities are read from .a1 files. Texts with only an .ann use the recogniser.",
                stacklevel=1,
            )
        return Source(name, text)
    known = {kind.casefold() for kind in schema.entity_types}
    if others := sorted({e.type for e in entities if e.type.casefold() not in known}):
        note(
            f"warning: {entity_path}: entities of type {', '.join(others)} get no events, "
            f"since the model knows only {', '.join(schema.entity_types)}"
        )
    return Source(name, text, entities)
