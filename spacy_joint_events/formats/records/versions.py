"""Only each document's current version, in one pass and in memory that doesn't grow."""

import json
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from ...data.document import Deletion, Document
from ...errors import JointEventsError
from .jsonl import read_documents


@contextmanager
def scratch_database() -> Iterator[sqlite3.Connection]:
    # With no name, SQLite keeps it in a file that goes away even if the process is killed.
    with closing(sqlite3.connect("")) as database:
        try:
            database.execute("PRAGMA journal_mode = OFF")
            database.execute("PRAGMA temp_store = FILE")
            database.execute("PRAGMA cache_size = -16000")  # In KiB.
            yield database
        except sqlite3.OperationalError as error:
            raise JointEventsError(
                f"A temporary file failed: {error}. Set TMPDIR to a folder with more room."
            ) from None


@contextmanager
def first_sightings() -> Iterator[Callable[[str], bool]]:
    """A function that is true the first time that it is given a string."""
    with scratch_database() as database:
        database.execute("CREATE TABLE seen (key PRIMARY KEY) WITHOUT ROWID")
        insert = "INSERT OR IGNORE INTO seen VALUES (?)"
        yield lambda key: database.execute(insert, [key]).rowcount == 1


_FIRST_VERSION = 1


class Entry(NamedTuple):
    """What is kept of a record. `content` is any JSON, or None if there is nothing to keep."""

    id: str
    version: int | None
    deleted: bool
    content: Any = None


def current_contents(entries: Iterable[Entry], counts: Counter[str]) -> Iterator[Any]:
    """In the order of the input. `counts` gets the current, replaced and deleted documents.

    A later entry replaces one with the same id and version. The highest version left is current.
    A deletion with no version removes them all.
    """
    with scratch_database() as database:
        database.execute("CREATE TABLE entries (place INTEGER PRIMARY KEY, id, version, deleted)")
        database.execute("CREATE TABLE contents (place INTEGER PRIMARY KEY, content)")
        for place, entry in enumerate(entries):
            row = place, entry.id.encode(errors="surrogatepass"), entry.version, entry.deleted
            database.execute("INSERT INTO entries VALUES (?, ?, ?, ?)", row)
            if entry.content is not None:
                content = json.dumps(entry.content, separators=(",", ":"))
                database.execute("INSERT INTO contents VALUES (?, ?)", (place, content))
        stale = ([place] for place in _stale(database, counts))
        database.executemany("DELETE FROM contents WHERE place = ?", stale)
        for (content,) in database.execute("SELECT content FROM contents ORDER BY place"):
            yield json.loads(content)


def _stale(database: sqlite3.Connection, counts: Counter[str]) -> Iterator[int]:
    rows = database.execute("SELECT id, place, version, deleted FROM entries ORDER BY id, place")
    for _, history in groupby(rows, lambda row: row[0]):
        places: dict[int, int] = {}
        for _, place, version, deleted in history:
            number = _FIRST_VERSION if version is None else version
            for gone in list(places) if deleted and version is None else places.keys() & {number}:
                counts["deleted documents" if deleted else "replaced documents"] += 1
                yield places.pop(gone)
            if not deleted:
                places[number] = place
        counts["documents"] += bool(places)
        for older in sorted(places)[:-1]:
            counts["replaced documents"] += 1
            yield places[older]


def read_current(
    paths: Iterable[Path],
    digest: Callable[[Document], Any],
    counts: Counter[str],
    *,
    all_versions: bool = False,
) -> Iterator[Any]:
    """What `digest` makes of each current document, after a trip through JSON, if not empty."""
    entries = (
        Entry(each.id, each.version, True)
        if isinstance(each, Deletion)
        else Entry(each.id, each.citation.version, False, digest(each) or None)
        for each in tqdm(
            read_documents(paths), "Reading", unit=" records", leave=False, disable=None
        )
    )
    if all_versions:
        entries = (each._replace(id=str(n)) for n, each in enumerate(entries))
    return current_contents(entries, counts)
