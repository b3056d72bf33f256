"""What all commands share: errors without tracebacks, and users' own code."""

import io
import sys
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from ..errors import InputError, JointEventsError
from ..pipeline.loading import import_code as import_code

Code = Annotated[
    Path | None, typer.Option(help="A Python file to import first, for your own formulae.")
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
        app()
    except JointEventsError as error:
        complain(error)
        sys.exit(1)
    except OSError as error:
        complain(InputError.unreadable(error.filename, error) if error.filename else error)
        sys.exit(1)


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
