"""One output file, which is replaced only by a whole one, or else standard output."""

import gzip
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TextIO

from ..errors import InputError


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
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    # A pipe or a device, such as /dev/stdout, is to be written to and not replaced.
    is_stream = path.parent in (Path("/dev"), Path("/dev/fd")) or (
        path.exists() and not path.is_file()
    )
    with (
        nullcontext(path) if is_stream else _replacing(path.resolve()) as place,
        opener(place, "wt", encoding="utf-8", newline="\n") as file,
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
