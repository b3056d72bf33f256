"""`joint-events extract`"""

from collections.abc import Iterator
from contextlib import nullcontext
from itertools import tee
from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError, JointEventsError
from ..formats.folders import document_names, find_texts
from ..formats.standoff import Document
from ..pipeline.embedded import refuse_long_sentences
from ..pipeline.loading import DEFAULT_PIPELINE, describe, find_extractor, load
from ..pipeline.running import annotate
from .common import Code, complain, import_code, note
from .sources import Reader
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
    raw: Annotated[
        bool, typer.Option("--raw", help="Find the entities, even if an .a1 or .ann gives them.")
    ] = False,
    code: Code = None,
) -> None:
    """Extract events. A .txt with an .a1 or .ann beside it uses those entities."""
    if (text is None) == (not inputs):
        raise JointEventsError('Give either files and folders, or --text "...".')
    if output is not None and output.exists() and not output.is_dir():
        raise InputError(output, "-o takes a folder, and this is a file")
    paths = find_texts(inputs or [], output)
    names = document_names(paths)
    import_code(code)
    nlp = load(model)
    schema = find_extractor(nlp).knowledge.schema
    format = format or (Format.a2 if output else None)
    reader = Reader(schema, format, raw=raw)
    failures = []

    def fail(error: InputError) -> None:
        complain(error)
        failures.append(error)

    def sources() -> Iterator[Source]:
        if text is not None:
            # Bytes that the shell passed on undecoded can't be tokenised.
            yield Source("text", Document.of_text(text.encode(errors="replace").decode()))
        for name, path in zip(names, paths, strict=True):
            try:
                source = reader.read(name, path)
                refuse_long_sentences(nlp, source.document.annotation.text, path)
                yield source
            except InputError as error:
                fail(error)

    documents = events = 0
    to_read, to_write = tee(sources())
    annotations = annotate(
        nlp, ((each.document.annotation.text, each.entities) for each in to_read)
    )
    with (
        folder_writer(output, format, schema, describe(nlp))
        if output and format
        else nullcontext(printer(format, describe(nlp), headings=len(paths) > 1))
    ) as write:
        for source, annotation in zip(to_write, annotations, strict=True):
            for start, end in annotation.inexact:
                note(f"warning: {source.name}: the events of characters {start}-{end} are inexact")
            try:
                write(source, annotation)
                documents, events = documents + 1, events + len(annotation.events)
            except InputError as error:
                fail(error)
    for warning in reader.warnings():
        note(f"warning: {warning}")
    if output and documents:
        note(f"Wrote {output}: documents {documents}, events {events}")
    if failures:
        raise typer.Exit(1)
