"""The store that the explorer serves. Each request opens it anew, so `link` can add to it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from flask import current_app

from ..collection.graph.marks import set_mark
from ..collection.store.contents import Store
from ..collection.store.database import existing_store
from ..collection.upgrading import upgrade, upgraded_copy


class Source:
    """A store of format 1 is read through an indexed copy, until something is written to it."""

    def __init__(self, path: Path, wait: float) -> None:
        self.path, self._wait = path, wait
        self._folder: TemporaryDirectory[str] | None = None
        self._copied, self._copying = 0, Lock()
        with self.reading():
            pass

    @contextmanager
    def reading(self) -> Iterator[Store]:
        with closing(self._open()) as store:
            if store.is_current:
                with store.reading():
                    yield store
                return
            path = self._copy(store)
        with closing(Store(path, wait=self._wait)) as copy, copy.reading():
            yield copy

    def mark(self, evidence: str, verdict: str | None) -> None:
        with closing(self._open()) as store, store.writing():
            upgrade(store)
            set_mark(store, evidence, verdict)

    def close(self) -> None:
        if self._folder:
            self._folder.cleanup()

    def _open(self) -> Store:
        return Store(existing_store(self.path), wait=self._wait)

    def _copy(self, store: Store) -> Path:
        """Made again if an earlier release has added to the store meanwhile."""
        with self._copying:
            self._folder = self._folder or TemporaryDirectory()
            modified = self.path.stat().st_mtime_ns
            path = Path(self._folder.name, f"{modified}.db")
            if modified != self._copied:
                with closing(Store(path)) as copy:
                    upgraded_copy(store, copy)
                self._copied = modified
            return path


def source() -> Source:
    return current_app.extensions["source"]
