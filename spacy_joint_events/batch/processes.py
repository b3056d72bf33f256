"""Workers on this machine.

A standard pool breaks as a whole when one process dies, doesn't say what that one was doing, and
leaves the others behind if the parent is killed. Here each has a pipe of its own.
"""

import multiprocessing
import signal
from collections import deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any

from ..data.document import Document
from ..errors import JointEventsError
from .executors import Promise, WorkerDied
from .extracting import Extractor, Job, Model

_TRIES_TO_START = 3


class Processes:
    def __init__(self, job: Job, count: int) -> None:
        self.deaths: deque[str] = deque()
        self._workers = [_Worker(job, self.deaths) for _ in range(count)]
        self._idle: SimpleQueue[_Worker] = SimpleQueue()
        self._threads = ThreadPoolExecutor(count)
        try:
            self.model = [*self._threads.map(_Worker.start, self._workers)][0]  # noqa: RUF015
        except BaseException:
            self.close()
            raise
        for worker in self._workers:
            self._idle.put(worker)

    def capacity(self) -> int:
        # Enough to keep them busy behind a slow batch, and while a shard is written or read.
        return 8 * len(self._workers)

    def submit(self, sources: Sequence[Document]) -> Promise:
        return self._threads.submit(self._run, sources).result

    def _run(self, sources: Sequence[Document]) -> Any:
        worker = self._idle.get()
        try:
            return worker.extract(sources)
        finally:
            self._idle.put(worker)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.stop()
        self._threads.shutdown()


class _Worker:
    def __init__(self, job: Job, deaths: deque[str]) -> None:
        self._job, self._deaths = job, deaths
        self._process: Any = None
        self._model: Model | None = None
        self._is_stopped = False

    def start(self) -> Model:
        context = multiprocessing.get_context("spawn")
        for _ in range(_TRIES_TO_START):
            if self._is_stopped:
                break
            self._pipe, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(self._job, theirs), daemon=True)
            process.start()
            theirs.close()
            self._process = process
            with suppress(WorkerDied):
                model = self._ask(None)
                if self._model and model.fingerprint != self._model.fingerprint:
                    raise JointEventsError(f"{self._job.model} has changed during the run.")
                self._model = model
                return model
        raise JointEventsError(f"Workers die as they load the model: {', '.join(self._deaths)}")

    def extract(self, sources: Sequence[Document]) -> Any:
        if self._process is None:
            self.start()
        return self._ask(sources)

    def _ask(self, sources: Sequence[Document] | None) -> Any:
        try:
            self._pipe.send(sources)
            answer = self._pipe.recv()
        except (EOFError, OSError):
            process, self._process = self._process, None
            process.join()
            self._pipe.close()
            self._deaths.append(cause := f"process {process.pid} {_ending(process.exitcode)}")
            raise WorkerDied(cause) from None
        if isinstance(answer, JointEventsError):
            raise answer
        return answer

    def stop(self) -> None:
        self._is_stopped = True
        if process := self._process:
            process.kill()
            process.join()


def _ending(code: int | None) -> str:
    if code is None or code >= 0:
        return f"ended with status {code}"
    hint = ", perhaps for want of memory" if code == -9 else ""
    return f"got signal {-code} ({signal.strsignal(-code)}){hint}"


def _serve(job: Job, pipe: Connection) -> None:
    """Answer None with the model, and a batch with its outcomes, until the parent is gone."""
    # Ctrl-C reaches every process, and is for the parent to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    extractor = None
    while True:
        try:
            sources = pipe.recv()
        except (EOFError, OSError):
            return
        try:
            extractor = extractor or Extractor.load(job)
            answer: object = extractor.model if sources is None else extractor(sources)
        except JointEventsError as error:
            answer = error
        except OSError as error:
            answer = JointEventsError(f"A worker can't load {job.model}: {error}")
        with suppress(OSError):
            pipe.send(answer)
