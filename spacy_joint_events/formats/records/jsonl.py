"""Reading back what `extract` wrote."""

import io
import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from ...data.codec import Record, check_record_version, from_record
from ...data.document import Deletion, Document
from ...errors import InputError, JointEventsError
from ..streams import READ_ERRORS, open_stream, read_error
from .parquet import read_tables
from .run_folders import warn_of_gaps

# A record with its file, and its line if it has one.
Placed = tuple[Record, Path, int | None]

_STANDOFF = (".a1", ".a2", ".ann")
REMEDY = "run extract with --format jsonl or parquet"
_NOT_RECORDS = f"standoff files are not read here, since they have no scores: {REMEDY}"


def read_results(paths: Iterable[Path | str]) -> Iterator[Record]:
    """The records of JSONL files and of output folders, deletions too, in the order of the input.

    A record from before the format had a version lacks the fields that came with it.
    """
    return (record for record, _, _ in read_placed(paths))


def read_documents(paths: Iterable[Path | str]) -> Iterator[Document | Deletion]:
    """The same, decoded."""
    for record, path, line in read_placed(paths):
        name, version = str(record["id"]), record.get("version")
        if version is not None and not (isinstance(version, int) and 0 <= version < 2**63):
            raise InputError(path, f"the version of {name!r} is not a whole number", line)
        try:
            yield Deletion(name, version) if record.get("deleted") else from_record(record)
        except JointEventsError as error:
            raise InputError(path, str(error), line) from None


def read_placed(paths: Iterable[Path | str]) -> Iterator[Placed]:
    given = list(map(Path, paths))
    warn_of_gaps(given)
    for path in given:
        yield from _read_folder(path) if path.is_dir() else _read_lines(path)


def _read_folder(folder: Path) -> Iterator[Placed]:
    lines = sorted([*folder.glob("events*.jsonl"), *folder.glob("events*.jsonl.gz")])
    tables = sorted(folder.glob("documents/events*.parquet"))
    if not lines and not tables:
        is_standoff = any(path.suffix in _STANDOFF for path in folder.rglob("*"))
        raise InputError(folder, _NOT_RECORDS if is_standoff else f"no records here: {REMEDY}")
    for path in lines:
        yield from _read_lines(path)
    for path in tables:
        yield from ((record, path, None) for record in read_tables(folder, path.stem))


def _read_lines(path: Path) -> Iterator[Placed]:
    if path.suffix in _STANDOFF:
        raise InputError(path, _NOT_RECORDS)
    try:
        with path.open("rb") as file:
            stream = open_stream(file, str(path))
            stream.verify()
            for number, line in enumerate(io.BufferedReader(stream), start=1):
                if line.strip():
                    yield _record(line, path, number), path, number
    except READ_ERRORS as error:
        raise read_error(str(path), error) from None


def _record(line: bytes, path: Path, number: int) -> Record:
    if number == 1 and line.startswith(b"PAR1"):
        raise InputError(path, "one table of several: give the folder that extract wrote")
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(path, f"not JSON: {getattr(error, 'msg', error)}", number) from None
    if not isinstance(record, dict):
        raise InputError(path, "not a JSON object", number)
    try:
        check_record_version(record)
    except JointEventsError as error:
        raise InputError(path, str(error), number) from None
    needed = ["id"] if record.get("deleted") else ["id", "text", "entities", "events"]
    if missing := [name for name in needed if name not in record]:
        raise InputError(path, f'not the output of extract: it has no "{missing[0]}"', number)
    return record
