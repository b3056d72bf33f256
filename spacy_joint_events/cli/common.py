"""What all commands share: errors without tracebacks, users' own code, and the output file."""

import gzip
import io
import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Annotated, Any, TextIO

import typer

from ..errors import InputError, JointEventsError
from ..formats.decoding import check_encoding
from ..formats.files import FULL_DISK, NamedOutput

Code = Annotated[
    Path | None, typer.Option(help="A Python file to import first, for your own formulae.")
]
TextColumns = Annotated[
    list[str] | None,
    typer.Option("--text-column", metavar="NAME", help="A table's text. Repeat for more columns."),
]
IdColumn = Annotated[str | None, typer.Option(metavar="NAME", help="A table's column of ids.")]
Lines = Annotated[bool, typer.Option("--lines", help="Each line of a plain text is a document.")]
Encoding = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        callback=check_encoding,
        help="Of the files that are not UTF-8, such as cp1253. The default is Windows-1252.",
    ),
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="A file to write.")
]


def make_app(help: str) -> typer.Typer:
    return typer.Typer(
        help=help, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False
    )


def run(app: typer.Typer) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    warnings.formatwarning = _format_warning
    try:
        try:
            app()
        finally:
            with suppress(BrokenPipeError):
                sys.stdout.flush()
    except JointEventsError as error:
        complain(error)
        sys.exit(1)
    except OSError as error:
        # Every file that we open names itself.
        if not error.filename and error.errno in FULL_DISK:
            error.filename = "standard output"
            # Python would try its buffer again as it exits.
            sys.stdout = io.StringIO()
        complain(InputError.unreadable(error.filename, error) if error.filename else error)
        sys.exit(1)


def import_code(path: Path | None) -> None:
    if path is not None:
        from ..pipeline import loading  # Late, because it imports spaCy.

        loading.import_code(path)


def complain(error: Exception) -> None:
    for problem in error.problems if isinstance(error, InputError) else [error]:
        print(f"error: {problem}", file=sys.stderr)


def note(message: str) -> None:
    print(message, file=sys.stderr)


def format_counts(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in sorted(counts.items()))


def format_some(items: Sequence[object]) -> str:
    return f"{items[0]} and {len(items) - 1:,} more" if len(items) > 1 else str(items[0])


def _format_warning(message: Warning | str, *place: Any, **more: Any) -> str:
    return f"warning: {message}\n"


@contextmanager
def open_destination(path: Path | None, inputs: Iterable[Path]) -> Iterator[TextIO]:
    if path is None or str(path) == "-":
        yield sys.stdout
        return
    if path.is_dir():
        raise InputError(path, "-o takes a file, and this is a folder")
    if path.is_file() and any(_is_read(path, each) for each in inputs):
        raise InputError(path, "this is an input too: choose another name")
    path.parent.mkdir(parents=True, exist_ok=True)
    is_gzipped = path.suffix.lower() == ".gz"
    # A pipe or a device, such as /dev/stdout, is to be written to and not replaced.
    is_stream = path.parent in (Path("/dev"), Path("/dev/fd")) or (
        path.exists() and not path.is_file()
    )
    with (
        nullcontext(path) if is_stream else _replacing(path.resolve()) as place,
        io.BufferedWriter(NamedOutput(place, path)) as raw,
        gzip.GzipFile(path, "wb", fileobj=raw) if is_gzipped else nullcontext(raw) as packed,
        io.TextIOWrapper(packed, encoding="utf-8", newline="\n") as file,
    ):
        yield file


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    partial = path.with_name(f".{path.name}.partial")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _is_read(path: Path, source: Path) -> bool:
    if source.is_dir():
        return path.parent.samefile(source) and ".jsonl" in path.suffixes
    return source.exists() and path.samefile(source)
