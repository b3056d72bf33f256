"""Workers of a Dask cluster. They get texts and return events, and never touch the files."""

import threading
import time
import uuid
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from ..data.document import Document
from ..errors import JointEventsError, import_extra
from .executors import Promise, WorkerDied
from .extracting import Extracted, Extractor, Job, Model

_SECONDS_BETWEEN_LOOKS = 2
# A worker's threads share one pipeline, and memory zones can't overlap.
_ONE_AT_A_TIME = threading.Lock()


class Cluster:
    def __init__(self, job: Job, address: str, note: Callable[[str], None]) -> None:
        self._dask = import_extra("distributed", "dask", "--scheduler")
        self._job, self._address, self._note = job, address, note
        self._run = uuid.uuid4().hex
        self.deaths: deque[str] = deque()
        self._workers: set[str] | None = None
        self._looked = 0.0
        try:
            self._client = self._dask.Client(address, set_as_default=False)
        except (OSError, ValueError) as error:
            raise JointEventsError(f"No Dask scheduler answers at {address}: {error}") from None
        try:
            self._look()
            self.model: Model = self._submit(_describe)()
        except BaseException as error:
            self.close()
            if isinstance(error, WorkerDied):
                raise JointEventsError(f"Workers die as they load the model: {error}") from None
            raise

    def capacity(self) -> int:
        if time.monotonic() - self._looked > _SECONDS_BETWEEN_LOOKS:
            self._look()
        return 8 * max(1, len(self._workers or ()))

    def submit(self, sources: Sequence[Document]) -> Promise:
        # Dask would search a list, and each dataclass in it, for tasks.
        return self._submit(_extract, self.model.fingerprint, _Opaque(sources))

    def _submit(self, function: Callable[..., Any], *arguments: Any) -> Callable[[], Any]:
        try:
            future = self._client.submit(function, self._job, self._run, *arguments, pure=False)
        except Exception as error:
            raise self._lost(error) from None
        return lambda: self._wait(future)

    def _wait(self, future: Any) -> Any:
        while True:
            try:
                return future.result(timeout=_SECONDS_BETWEEN_LOOKS)
            except self._dask.TimeoutError:
                self._look()
            except self._dask.KilledWorker as error:
                raise WorkerDied(f"{error.last_worker.address} died") from None
            except (self._dask.CancelledError, OSError, RuntimeError, ImportError) as error:
                raise self._lost(error) from None

    def _look(self) -> None:
        """Dask runs a dead worker's batches elsewhere, and doesn't say so."""
        try:
            workers = set(self._client.nthreads())
        except Exception as error:
            raise self._lost(error) from None
        gone = sorted((self._workers or set()) - workers)
        self.deaths.extend(f"{address} died or left the cluster" for address in gone)
        if not workers and workers != self._workers:
            self._note(f"Waiting for workers to join {self._address}")
        self._workers, self._looked = workers, time.monotonic()

    def _lost(self, error: BaseException) -> JointEventsError:
        cause = str(error).partition("\n")[0]
        return JointEventsError(
            f"The cluster at {self._address} failed ({type(error).__name__}: {cause}). Check that "
            "it is up and has this package, and run the command again to resume."
        )

    def close(self) -> None:
        if self._client.status == "running":
            with suppress(JointEventsError):
                self._look()
        self._client.close()


class _Opaque:
    def __init__(self, sources: Sequence[Document]) -> None:
        self.sources, self.name = sources, uuid.uuid4().hex


@lru_cache(maxsize=2)
def _extractor(job: Job, run: str) -> Extractor:
    """Loaded anew for each run, since a cluster may outlive a model's files."""
    return Extractor.load(job)


def _describe(job: Job, run: str) -> Model:
    with _ONE_AT_A_TIME:
        return _extractor(job, run).model


def _extract(job: Job, run: str, fingerprint: str, batch: _Opaque) -> Extracted:
    with _ONE_AT_A_TIME:
        extractor = _extractor(job, run)
        if extractor.model.fingerprint != fingerprint:
            raise JointEventsError(f"The workers have different copies of {job.model}.")
        # Dask would give a fatal batch to four workers in turn, at each of our own three tries.
        # A flag on the scheduler outlives the first of them.
        begun = import_extra("distributed", "dask", "--scheduler").Event(batch.name)
        if begun.is_set():
            begun.clear()
            raise WorkerDied("a worker died or left the cluster")
        begun.set()
        extracted = extractor(batch.sources)
        begun.clear()
        return extracted
