"""Temporary databases, for what would not fit in memory."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from ..errors import JointEventsError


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
