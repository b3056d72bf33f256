"""The edges of all the current documents in the output of `extract`."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ...biology.edges import UNUSED_EVENTS, Edge, edge_from_row, edges_and_unused
from ...data.nested import read_sentences
from ...errors import InputError, JointEventsError
from ..records.jsonl import read_placed
from ..records.versions import Entry, current_contents

Digest = Callable[[Mapping[str, Any]], Any]


def read_edges(
    paths: Iterable[Path], counts: Counter[str], *, all_versions: bool
) -> Iterator[Edge]:
    for rows, unused in read_current(paths, edges_and_unused, counts, all_versions=all_versions):
        counts[UNUSED_EVENTS] += unused
        yield from map(edge_from_row, rows)


def read_current(
    paths: Iterable[Path], digest: Digest, counts: Counter[str], *, all_versions: bool = False
) -> Iterator[Any]:
    """What `digest` makes of each current record, after a trip through JSON, if not empty."""
    entries = tqdm(_entries(paths, digest), "Reading", unit=" records", leave=False, disable=None)
    if all_versions:
        entries = (each._replace(id=str(n)) for n, each in enumerate(entries))
    return current_contents(entries, counts)


def checked(record: Mapping[str, Any]) -> Mapping[str, Any]:
    """A digest that keeps it all, and has a malformed record fail while its place is known."""
    read_sentences(record)
    return record


def read_checked(paths: Iterable[Path]) -> Iterator[Mapping[str, Any]]:
    """The documents as they stand, replaced or not."""
    return (entry.content for entry in _entries(paths, checked) if not entry.deleted)


def _entries(paths: Iterable[Path], digest: Digest) -> Iterator[Entry]:
    for record, path, line in read_placed(paths):
        name, version = str(record["id"]), record.get("version")
        if version is not None and not (isinstance(version, int) and 0 <= version < 2**63):
            raise InputError(path, f"the version of {name!r} is not a whole number", line)
        deleted = bool(record.get("deleted"))
        try:
            content = None if deleted else digest(record)
        except JointEventsError as error:
            raise InputError(path, str(error), line) from None
        yield Entry(name, version, deleted, content or None)
