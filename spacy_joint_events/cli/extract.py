"""`joint-events extract`"""

import os
import stat
import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

import typer

from ..batch.executors import Executor, InProcess
from ..batch.extracting import Extractor, Job
from ..batch.inputs import STDIN, Input, find_inputs
from ..batch.layout import Format
from ..batch.output_folder import Folder
from ..batch.progress import Progress
from ..batch.run import Output, run
from ..batch.shards import BATCH_SIZE, SHARD_SIZE
from ..batch.state import State
from ..batch.workers import start_workers, wants_workers
from ..biology.entity_types import standard_type
from ..errors import InputError, JointEventsError
from ..formats.files import FULL_DISK
from ..formats.kinds import Kind
from ..formats.lexicon_table import read_lexicon
from ..formats.reading_options import ReadingOptions
from ..formats.records.parquet import import_arrow
from ..pipeline.loading import DEFAULT_PIPELINE, import_code, load
from .common import Code, Encoding, IdColumn, Lines, TextColumns, note
from .report import Printer, hint_at_literature, left_out, summary

_STANDOFF = Format.a2, Format.brat
_WHOLE_DESPITE_DEATHS = 3
_INPUTS = (
    "Files or folders: texts, PDFs, PubMed's saves, RIS, tables, JATS, JSONL and more. - is stdin."
)


def extract(
    inputs: Annotated[list[Path] | None, typer.Argument(metavar="INPUT...", help=_INPUTS)] = None,
    text: Annotated[str | None, typer.Option(help="A text to read in place of files.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="OUT", help="A folder to write to.")
    ] = None,
    format: Annotated[
        Format | None, typer.Option(help="With -o, the default is a2 for text, and else jsonl.")
    ] = None,
    model: Annotated[
        str, typer.Option(metavar="NAME_OR_PATH", help="A bundled, installed or saved pipeline.")
    ] = DEFAULT_PIPELINE,
    raw: Annotated[
        bool, typer.Option("--raw", help="Find the entities, even if the input gives them.")
    ] = False,
    code: Code = None,
    entity_type: Annotated[
        list[str] | None,
        typer.Option(metavar="FROM=TO", help="Map a given type to the model's, like Gene=Protein."),
    ] = None,
    lexicon: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Your own names: a table of text, type and db_ids."),
    ] = None,
    n_process: Annotated[int, typer.Option(min=1, metavar="N", help="Worker processes.")] = 1,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
    ] = None,
    shard_size: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help=f"Documents in a shard: {SHARD_SIZE} by default."),
    ] = None,
    encoding: Encoding = None,
    text_column: TextColumns = None,
    id_column: IdColumn = None,
    lines: Lines = False,
) -> None:
    """Extract events, with the entities that the input gives. Run it again to resume."""
    started = time.monotonic()
    paths = inputs or ([STDIN] if text is None and _is_stdin_given() else [])
    if (text is None) == (not paths):
        raise JointEventsError('Give either files and folders, or --text "...".')
    has_workers = wants_workers(n_process, scheduler)
    _check_output(output, format)
    options = ReadingOptions(encoding, tuple(text_column or ()), id_column, lines)
    found = (
        find_inputs(paths, output, options) if text is None else [Input.of_text(text, lines=lines)]
    )
    is_text = all(each.kind is Kind.TEXT for each in found)
    # A folder stays as it was begun, though only text is left once a bad input is deleted.
    earlier = State(output).settings if output else {}
    has_shards = earlier.get("--shard-size", "unset") != "unset"
    if output and not format:
        has_records = has_shards and earlier.get("--format") == Format.jsonl
        format = Format.a2 if is_text and not has_records else Format.jsonl
    adds_inputs = format is Format.pubannotation or (format in _STANDOFF and not is_text)
    if output and adds_inputs and output.resolve() in map(Path.resolve, paths):
        raise InputError(output, "the output would be input next time: choose another folder")
    own_types = {c.type for path in lexicon or () for _, c in read_lexicon(path, encoding)}
    lexicons = tuple(path.resolve() for path in lexicon or ())
    job = Job(
        model, code, type_pairs(entity_type or []), format is Format.docbin, lexicons, encoding
    )

    with ExitStack() as stack:
        executor = (
            start_workers(job, n_process, scheduler, note) if has_workers else _in_process(job)
        )
        stack.enter_context(closing(executor))
        schema = executor.model.schema
        for kind in sorted(own_types.difference(map(standard_type, schema.entity_types))):
            note(f"warning: the lexicon has the type {kind}, and the model finds no such entities")
        target: Output
        if output and format:
            is_sharded = has_shards or bool(shard_size)
            is_simple = is_text and not is_sharded and format in (*_STANDOFF, Format.jsonl)
            shard_size = shard_size or SHARD_SIZE
            target = folder = Folder(output, format, schema, leaves_no_state=is_simple)
            settings = {
                "the model": " ".join([*executor.model.name.values(), executor.model.fingerprint]),
                "--format": format.value,
                "--raw": "on" if raw else "off",
                "--entity-type": " ".join(map("=".join, job.entity_types)) or "unset",
                "--shard-size": "unset" if is_simple else str(shard_size),
            }
            stack.enter_context(folder.claimed(settings, found))
        else:
            target, shard_size = Printer(format, schema, headings=len(found) > 1), BATCH_SIZE
        progress = stack.enter_context(closing(Progress(found, prints=not output)))
        try:
            tally = run(
                found, executor, target, progress, raw=raw, shard_size=shard_size, options=options
            )
        except OSError as error:
            if not output or error.errno not in FULL_DISK:
                raise
            cause = f"{error.strerror}: make room, and run the command again to resume".lower()
            raise InputError(error.filename or output, cause) from None

    for warning in left_out(tally, schema, format):
        note(f"warning: {warning}")
    if text is not None and not tally.counts["events"]:
        hint_at_literature(model)
    if not is_text or (output and tally.counts["documents"]):
        lead = f"Wrote {output}" if output else "Done"
        note(f"{lead}: {summary(tally, time.monotonic() - started)}")
    if tally.counts["failures"]:
        raise typer.Exit(1)
    # A cluster's workers come and go as a matter of course.
    if tally.counts["dead workers"] and not scheduler:
        raise typer.Exit(_WHOLE_DESPITE_DEATHS)


def _is_stdin_given() -> bool:
    try:
        mode = os.fstat(sys.stdin.fileno()).st_mode
    except (AttributeError, OSError, ValueError):
        return False
    return stat.S_ISFIFO(mode) or stat.S_ISREG(mode)


def _check_output(output: Path | None, format: Format | None) -> None:
    if output is not None and output.exists() and not output.is_dir():
        raise InputError(output, "-o takes a folder, and this is a file")
    if output is None and format and format in (Format.parquet, Format.docbin):
        raise JointEventsError(f"--format {format.value} can't be printed: give a folder with -o.")
    if format is Format.parquet:
        import_arrow()


def type_pairs(mappings: list[str]) -> tuple[tuple[str, str], ...]:
    pairs = {}
    for mapping in (each for joined in mappings for each in joined.split(",")):
        given, _, wanted = map(str.strip, mapping.rpartition("="))
        if not given or not wanted:
            raise JointEventsError(f"--entity-type takes FROM=TO, not {mapping!r}.")
        pairs[given] = wanted
    return tuple(sorted(pairs.items()))


def _in_process(job: Job) -> Executor:
    import_code(job.code)
    return InProcess(Extractor(load(job.model), job))
