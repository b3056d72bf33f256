"""The store's SQLite file: its tables, its version, and its transactions."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

from ...errors import InputError, JointEventsError, check_version

FORMAT_VERSION = 2
WAIT = 60.0

_APPLICATION = b"JEvL"


class StoreError(InputError):
    """The store is at fault, and not the document that was to go in."""


def is_store(path: Path) -> bool:
    """Asked of SQLite, since closing the file in any other way drops this process's locks on it."""
    if not path.is_file():
        return False
    # So it takes no lock and writes nothing, even to a database that is not ours.
    address = f"{path.absolute().as_uri()}?mode=ro&immutable=1"
    try:
        with closing(sqlite3.connect(address, uri=True)) as connection:
            # Without this, a store in the middle of a commit is too short for its header.
            connection.execute("PRAGMA writable_schema = ON")
            (application,) = connection.execute("PRAGMA application_id").fetchone()
    except sqlite3.DatabaseError:
        return False
    return application == int.from_bytes(_APPLICATION, "big")


def existing_store(path: Path) -> Path:
    """For commands that would otherwise make an empty one."""
    if not is_store(path):
        cause = "not a store" if path.exists() else "no such file"
        raise StoreError(path, f"{cause}: make one with joint-events link INPUT --store FILE")
    return path


def only_store(paths: Sequence[Path]) -> Path | None:
    """The store among some inputs, if there is one. It has to be alone."""
    store = next(filter(is_store, paths), None)
    if store and len(paths) > 1:
        raise StoreError(store, "a store has to be the only input: add the others to it with link")
    return store


class Database:
    """With no `path` it is temporary. `wait` is the seconds to wait for another process."""

    def __init__(self, path: Path | None, *, wait: float = WAIT) -> None:
        self.path, self.name, self._wait = path, path or "the temporary store", wait
        if path is not None:
            _check_file(path)
        with self._explained():
            # A file could be called ":memory:".
            name = path.absolute() if path else ""
            self.connection = sqlite3.connect(name, timeout=wait, isolation_level=None)
        self.execute = self.connection.execute
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def _prepare(self) -> None:
        with self._explained():
            self.execute("PRAGMA foreign_keys = ON")
            self.execute("PRAGMA cache_size = -64000")  # In KiB.
            version = self.value("PRAGMA user_version")
        try:
            check_version(version, FORMAT_VERSION, "this store")
        except JointEventsError as error:
            raise StoreError(self.name, str(error)) from None
        if not version:
            with self.writing():
                # Another process may have been quicker.
                if not self.value("PRAGMA user_version"):
                    self._run("version_1.sql")
                    self.execute(f"PRAGMA application_id = 0x{_APPLICATION.hex()}")
                    self.add_later_tables()

    @property
    def is_current(self) -> bool:
        with self._explained():
            return self.value("PRAGMA user_version") == FORMAT_VERSION

    def add_later_tables(self) -> None:
        """To a store of format 1. They are left empty."""
        self._run("version_2_findings.sql")
        self._run("version_2_stories.sql")
        self.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    def _run(self, script: str) -> None:
        """By statement, since `executescript` would commit the transaction."""
        statement = ""
        for line in files(__package__).joinpath(script).read_text("utf-8").splitlines(True):
            if sqlite3.complete_statement(statement := statement + line):
                self.execute(statement)
                statement = ""

    def value(self, query: str, *parameters: object) -> Any:
        """The first cell of the answer, or None."""
        return next(iter(self.column(query, *parameters)), None)

    def column(self, query: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self.execute(query, parameters)]

    def writing(self) -> AbstractContextManager[None]:
        """All or nothing, also within another transaction."""
        if self.connection.in_transaction:
            return self._savepoint()
        return self._transaction("BEGIN IMMEDIATE")

    def reading(self) -> AbstractContextManager[None]:
        """No writer changes what is read within."""
        return self._transaction("BEGIN")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        if self.connection.in_transaction:
            yield
            return
        with self._explained():
            self.execute(begin)
            try:
                yield
                self.connection.commit()
            finally:
                self.connection.rollback()

    @contextmanager
    def _savepoint(self) -> Iterator[None]:
        with self._explained():
            self.execute("SAVEPOINT step")
            try:
                yield
            except BaseException:
                # SQLite ends the whole transaction itself when the disk is full.
                if self.connection.in_transaction:
                    self.execute("ROLLBACK TO step")
                raise
            finally:
                if self.connection.in_transaction:
                    self.execute("RELEASE step")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
            raise
        except sqlite3.DatabaseError as error:
            cause = f"the store can't be used: {error}"
            if "locked" in str(error):
                cause = (
                    f"another process has been using this store for {self._wait:g} seconds: "
                    "try again when it is done, or wait longer with --wait"
                )
            raise StoreError(self.name, cause) from None

    def close(self) -> None:
        self.connection.close()


def _check_file(path: Path) -> None:
    """Before it is opened for use, since SQLite may then write to it."""
    if is_store(path):
        return
    if path.exists() and (not path.is_file() or path.stat().st_size):
        raise StoreError(path, "not a store of joint-events link, and left as it is")
    path.parent.mkdir(parents=True, exist_ok=True)
