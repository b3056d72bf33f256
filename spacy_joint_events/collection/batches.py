"""Adding many documents. Pipelines run ahead of the store, and a commit takes a batch of them.

A run that is killed has added the first so many documents whole, and the rest not at all.
"""

import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial

from spacy.tokens import Doc

from ..batch.executors import Executor, Promise, extract_batches
from ..batch.extracting import Model
from ..batch.shards import BATCH_SIZE
from ..data.document import Deletion, Document, Failure
from ..errors import InputError, JointEventsError, PipelineError
from .findings.paper_linker import PaperLinker
from .incoming import Incoming, Submission
from .store.contents import LINKING, Entry, Insert, Store
from .store.database import StoreError
from .stories.news_linker import NewsLinker
from .updates import FAILED, MisfitError, Updater

# A commit waits for the disk. More than this would keep other processes waiting, or take memory.
_SECONDS, _MOST_CHARACTERS = 2.0, 2_000_000
_CHARACTERS_OF_A_BATCH = 100_000


@dataclass
class Step:
    """A document on its way. `position` is the bytes of input up to it, and `outcome` is known
    beforehand where the store has seen it all before.
    """

    incoming: Incoming
    position: int
    outcome: str | None = None
    linker: NewsLinker | PaperLinker | None = None
    insert: Insert | None = None

    @property
    def length(self) -> int:
        return len(self.incoming.document.text) if isinstance(self.incoming, Submission) else 0

    @property
    def to_extract(self) -> Document | None:
        if isinstance(self.linker, PaperLinker) and isinstance(self.incoming, Submission):
            return None if self.incoming.is_extracted else self.incoming.document
        return None


@dataclass
class _Batch:
    steps: list[Step] = field(default_factory=list)

    def batches(self) -> list[list[Document]]:
        return [[document for step in self.steps if (document := step.to_extract)]]

    def parse_articles(self) -> dict[str, Doc]:
        articles = [
            (step.linker, step.incoming)
            for step in self.steps
            if isinstance(step.linker, NewsLinker) and isinstance(step.incoming, Submission)
        ]
        return articles[0][0].parse(each for _, each in articles) if articles else {}


class LazyExecutor:
    """It is started by the first text that needs a pipeline, which a rerun may never come to."""

    model: Model

    def __init__(self, start: Callable[[], Executor]) -> None:
        self._start, self.deaths = start, deque[str]()
        self.started: Executor | None = None

    def capacity(self) -> int:
        return self.started.capacity() if self.started else 1

    def submit(self, sources: Sequence[Document]) -> Promise:
        self.started = self.started or self._start()
        self.deaths = self.started.deaths
        return self.started.submit(sources)

    def close(self) -> None:
        if self.started:
            self.started.close()


class Batches:
    """A bad document raises, once those before it are in, unless `on_error` is there to be told."""

    def __init__(
        self, store: Store, updater: Updater, on_error: Callable[[InputError], object] | None
    ) -> None:
        self._store, self._updater, self._on_error = store, updater, on_error

    def singly(self, steps: Iterable[Step]) -> Iterator[Step]:
        for step in steps:
            self._take(step)
            yield step

    def together(self, steps: Iterator[Step], executor: Executor) -> Iterator[Step]:
        """Each step with its outcome, once that is committed."""
        # A new store's first document decides on the model for the rest.
        while not self._has_model() and (first := next(steps, None)):
            yield from self.singly([first])
        waiting, characters, since = deque[Step](), 0, time.monotonic()
        for batch, extracted, _ in extract_batches(self._planned(steps), executor):
            for message in [*extracted.warnings, *executor.deaths]:
                warnings.warn(message, stacklevel=2)
            executor.deaths.clear()
            found, parsed = iter(extracted.outcomes), batch.parse_articles()
            for step in batch.steps:
                _prepare(step, next(found) if step.to_extract else None, parsed)
                waiting.append(step)
                characters += step.length + 100
            if characters > _MOST_CHARACTERS or time.monotonic() - since > _SECONDS:
                yield from self._write(waiting)
                characters, since = 0, time.monotonic()
        yield from self._write(waiting)

    def _has_model(self) -> bool:
        with self._store.reading():
            return LINKING in self._store.settings()

    def _planned(self, steps: Iterable[Step]) -> Iterator[_Batch]:
        batch = _Batch()
        for step in steps:
            if not step.outcome and isinstance(step.incoming, Submission):
                # A bad document is reported when its turn comes.
                with suppress(JointEventsError):
                    step.linker = self._updater.linker_for(step.incoming)
            batch.steps.append(step)
            characters = sum(each.length for each in batch.steps)
            if len(batch.steps) == BATCH_SIZE or characters > _CHARACTERS_OF_A_BATCH:
                yield batch
                batch = _Batch()
        yield batch

    def _write(self, waiting: deque[Step]) -> Iterator[Step]:
        store = self._store
        while waiting:
            done, fault, started = [], None, time.monotonic()
            has_work = any(s.insert or isinstance(s.incoming, Deletion) for s in waiting)
            with store.writing() if has_work else nullcontext():
                try:
                    while waiting and time.monotonic() - started < _SECONDS:
                        self._take(waiting[0])
                        done.append(waiting.popleft())
                except JointEventsError as error:
                    fault = error
            if fault:
                raise fault
            yield from done

    def _take(self, step: Step) -> None:
        try:
            step.outcome = step.outcome or self._updater.take(step.incoming, step.insert)
        except InputError as error:
            fault = error
            if isinstance(error, MisfitError) and isinstance(step.incoming, Submission):
                origin = step.incoming.document.origin
                fault = InputError(origin.path, error.cause, origin.line)
            if self._on_error is None or isinstance(fault, StoreError):
                raise fault from None
            self._on_error(fault)
            step.outcome = FAILED


def _prepare(step: Step, found: Document | Failure | None, parsed: Mapping[str, Doc]) -> None:
    if step.linker and isinstance(submission := step.incoming, Submission):
        try:
            if isinstance(step.linker, PaperLinker):
                step.insert = step.linker.prepare(submission, found)
            else:
                step.insert = step.linker.prepare(submission, parsed.get(submission.document.text))
        except PipelineError:
            raise
        except JointEventsError as error:
            step.insert = partial(_refuse, error)


def _refuse(error: JointEventsError, entry: Entry, replaced: int | None) -> None:
    raise error
