"""Running batches on workers of any kind, in order, and going on when one of them dies."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol, TypeVar

from ..data.document import Document
from ..errors import JointEventsError
from .extracting import Extracted, Extractor, Model, failure

Promise = Callable[[], Extracted]

# If so many documents in a row each kill a worker, the fault is not theirs.
_DEATHS_IN_A_ROW = 5


class Batched(Protocol):
    def batches(self) -> list[list[Document]]: ...


Shard = TypeVar("Shard", bound=Batched)


class WorkerDied(Exception):
    pass


class Executor(Protocol):
    """`deaths` has a line for each worker that died since it was last emptied."""

    model: Model
    deaths: deque[str]

    def capacity(self) -> int:
        """How many batches should be under way."""

    def submit(self, sources: Sequence[Document]) -> Promise:
        """Calling the promise waits for the outcomes, or raises WorkerDied."""

    def close(self) -> None: ...


class InProcess:
    def __init__(self, extractor: Extractor) -> None:
        self._extractor, self.model = extractor, extractor.model
        self.deaths: deque[str] = deque()

    def capacity(self) -> int:
        return 1

    def submit(self, sources: Sequence[Document]) -> Promise:
        return lambda: self._extractor(sources)

    def close(self) -> None:
        pass


def extract_batches(
    shards: Iterable[Shard], executor: Executor
) -> Iterator[tuple[Shard, Extracted, bool]]:
    """Each batch's outcomes in order, and whether it is its shard's last. Reading keeps pace."""
    waiting: deque[tuple[Shard, list[Document], Promise, bool]] = deque()

    def collect() -> tuple[Shard, Extracted, bool]:
        shard, batch, promise, is_last = waiting.popleft()
        try:
            return shard, promise(), is_last
        except WorkerDied:
            return shard, _retry(batch, executor), is_last

    for shard in shards:
        batches = shard.batches()
        for batch in batches:
            promise = executor.submit(batch) if batch else Extracted
            waiting.append((shard, batch, promise, batch is batches[-1]))
            while len(waiting) >= executor.capacity():
                yield collect()
    while waiting:
        yield collect()


def _retry(batch: list[Document], executor: Executor) -> Extracted:
    """Whole, in case the batch was not to blame, and then singly, to find the document that was."""
    try:
        return executor.submit(batch)()
    except WorkerDied:
        extracted, in_a_row = Extracted(), 0
    for source in batch:
        try:
            own = executor.submit([source])()
            extracted.outcomes += own.outcomes
            extracted.warnings += own.warnings
            in_a_row = 0
        except WorkerDied as death:
            extracted.outcomes.append(failure(source, f"each try killed its worker: {death}"))
            if (in_a_row := in_a_row + 1) == _DEATHS_IN_A_ROW:
                raise JointEventsError(f"Workers die on every document: {death}") from None
    return extracted
