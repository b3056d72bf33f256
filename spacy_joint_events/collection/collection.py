"""`Collection`, the Python side of `joint-events link` and `joint-events search`."""

import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..batch.executors import Executor, InProcess
from ..batch.extracting import Job
from ..batch.progress import Progress
from ..batch.workers import start_workers, wants_workers
from ..errors import InputError, JointEventsError
from ..formats.decoding import check_encoding
from ..formats.reading_options import ReadingOptions
from ..pipeline.loading import load
from .batches import Batches, LazyExecutor, Step
from .findings.finding_linker import add_aliases
from .findings.paper_linker import PaperLinker
from .graph.marks import set_mark
from .graph.queries import Query
from .graph.search import Search
from .incoming import Submission, from_python
from .link_inputs import LinkInputs
from .overview import LIMIT, format_collection
from .replays import replayed
from .store.contents import FINDINGS, LINKING, STORY, Store
from .store.database import WAIT
from .store.listing import Listing, Record
from .story_search import search_stories
from .updates import Updater
from .upgrading import indexed, upgrade


class Collection:
    """Documents linked into stories or findings, in an SQLite file, or a temporary one.

    `model` is a pipeline or its name. With none, it is the bundled one that the store or its
    first document calls for. `wait` is the seconds to wait for another process.
    """

    def __init__(
        self,
        path: str | Path | None = None,
        model: str | Path | Language | None = None,
        *,
        wait: float = WAIT,
        entity_types: Mapping[str, str] | None = None,
    ) -> None:
        nlp = load(model) if isinstance(model, str | Path) else model
        self._store = Store(None if path is None else Path(path), wait=wait)
        self._entity_types = tuple((entity_types or {}).items())
        job = Job(
            str(model) if isinstance(model, str | Path) else "", entity_types=self._entity_types
        )
        try:
            self._updater = Updater(self._store, nlp, job)
        except BaseException:
            self.close()
            raise

    def add(self, document: Mapping[str, Any] | Doc | str, **fields: Any) -> str:
        """Returns "added", "replaced", "unchanged" or "outdated".

        `fields` are `id` and `date`, and for news `title`, `url` and `source`.
        """
        return self._updater.take(from_python(document, fields))

    def add_files(
        self,
        *paths: str | Path,
        raw: bool = False,
        on_error: Callable[[InputError], object] | None = None,
        beforehand: Callable[[], object] | None = None,
        encoding: str | None = None,
        text_columns: Sequence[str] = (),
        id_column: str | None = None,
        lines: bool = False,
        n_process: int = 1,
        scheduler: str | None = None,
        code: str | Path | None = None,
    ) -> Counter[str]:
        """Counts the outcomes. A bad document raises, unless `on_error` is there to be told.

        `beforehand` is called once the first document has shown that the store is the right one.
        The arguments after it are the command's options of those names.
        """
        options = ReadingOptions(check_encoding(encoding), _several(text_columns), id_column, lines)
        inputs = LinkInputs(map(Path, paths), options, self._store.path)

        has_workers = wants_workers(n_process, scheduler)
        if has_workers and self._updater.linker and not self._updater.job.model:
            raise JointEventsError("Workers load the model themselves: give its name or path.")
        incoming = inputs.read(raw=raw)
        first = [*islice(incoming, 1)]
        if first and isinstance(first[0][0], Submission):
            self._updater.check(first[0][0])
        if beforehand:
            beforehand()
        ahead = inputs.read(raw=raw) if len(self) and not inputs.has_pipe else ()
        counts, position = Counter[str](), 0
        with ExitStack() as stack:
            progress = stack.enter_context(closing(Progress(inputs.files, prints=False)))

            def start() -> Executor:
                if has_workers:
                    job = replace(self._updater.job, code=Path(code) if code else None)
                    return start_workers(job, n_process, scheduler, progress.warning)
                linker = self._updater.linker
                assert isinstance(linker, PaperLinker) and linker.extractor
                return InProcess(linker.extractor)

            earlier = replayed((each for each, _ in ahead), self._store, self._entity_types)
            outcome_at = stack.enter_context(earlier)
            steps = (Step(*each, outcome_at(n)) for n, each in enumerate(chain(first, incoming)))
            batches = Batches(self._store, self._updater, on_error)
            # A pipe can't be read again, so nothing of it waits for a batch to fill.
            if inputs.has_pipe and not has_workers:
                done = batches.singly(steps)
            else:
                done = batches.together(steps, stack.enter_context(closing(LazyExecutor(start))))
            for step in done:
                counts[str(step.outcome)] += 1
                progress.advance(1, step.position - position)
                position = step.position
        return counts

    def add_aliases(self, entities: Iterable[Sequence[str]]) -> None:
        """For each entity, its names and database ids. They hold for all documents, old and new."""
        with self._store.writing():
            self._store.claim({LINKING: FINDINGS})
            upgrade(self._store)
            for aliases in entities:
                if isinstance(aliases, str):
                    raise JointEventsError('add_aliases takes lists, as in [["p65", "RelA"]].')
                add_aliases(self._store, aliases)

    def remove(self, id: str | int) -> bool:
        """Whether there was such a document."""
        return self._updater.remove(id)

    def clusters(self, doc: str | int | None = None) -> list[Record]:
        """All of them, or those that one document has a mention in."""
        with self._store.reading():
            listing = Listing(self._store)
            if doc is None:
                return list(listing.clusters())
            return list(filter(None, map(listing.cluster, sorted({*self._store.labels_of(doc)}))))

    def stories(self) -> list[Record]:
        with self._store.reading():
            return list(Listing(self._store).stories())

    def get(self, id: int) -> Record | None:
        """The cluster or story with this id, or the one that it was merged into."""
        with self._store.reading():
            current, listing = self._store.resolve(id), Listing(self._store)
            is_story = self._store.kind_of(current) == STORY
            return listing.story(current) if is_story else listing.cluster(current)

    def search(
        self,
        term: str | None = None,
        *,
        to: str | None = None,
        from_: str | None = None,
        steps: int = 1,
        members: bool = False,
        relation: str | Sequence[str] = (),
        type: str | Sequence[str] = (),
        direct: bool = False,
        species: str | Sequence[str] = (),
        since: str | None = None,
        until: str | None = None,
        min_documents: int = 1,
        min_score: float = 0,
        disputed: bool = False,
        limit: int | None = None,
    ) -> list[Record]:
        """Edges, the most believed first, or stories, the newest first.

        The arguments are the options of `joint-events search`.
        """
        if limit is not None and limit < 0:
            raise JointEventsError(f"limit can't be negative, and is {limit}.")
        query = Query(
            term,
            source=from_,
            target=to,
            steps=steps,
            members=members,
            relations=_several(relation),
            types=_several(type),
            direct=direct,
            species=_several(species),
            since=None if since is None else str(since),
            until=None if until is None else str(until),
            min_documents=min_documents,
            min_score=min_score,
            disputed=disputed,
        )
        with indexed(self._store) as store, store.reading():
            if store.has_stories():
                return search_stories(store, query, limit)
            search = Search(store, query)
            for message in search.notes:
                warnings.warn(message, stacklevel=2)
            return list(search.records(limit))

    def evidence(self, id: str) -> list[Record]:
        """By date, all the evidence for the edge that has the piece with this id."""
        with indexed(self._store) as store, store.reading():
            search = Search(store, Query())
            edge = search.edge_of(id)
            return [search.evidence_record(edge, row) for row in search.evidence(edge)]

    def mark(self, id: str, verdict: str | None) -> None:
        """Call a piece of evidence "right" or "wrong", or take that back with None."""
        with self._store.writing():
            upgrade(self._store)
            set_mark(self._store, id, verdict)

    def page(self, limit: int = LIMIT) -> str:
        """HTML with the stories or findings that have most documents."""
        return format_collection(self._store, limit)

    def close(self) -> None:
        self._store.close()

    def __len__(self) -> int:
        with self._store.reading():
            return self._store.size()

    def __contains__(self, id: str | int) -> bool:
        with self._store.reading():
            return self._store.number_of(id) is not None

    def __enter__(self) -> "Collection":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _several(given: str | Sequence[str] | None) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given or ())
