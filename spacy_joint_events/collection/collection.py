"""`Collection`, the Python side of `joint-events link`."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from tqdm import tqdm

from ..batch.extracting import Job
from ..errors import InputError, JointEventsError
from ..formats.decoding import check_encoding
from ..formats.reading_options import ReadingOptions
from ..pipeline.loading import load
from .findings.finding_linker import add_aliases
from .incoming import Incoming, Submission, from_python
from .link_inputs import LinkInputs
from .overview import LIMIT, format_collection
from .replays import replayed
from .store.contents import FINDINGS, LINKING, STORY, Store
from .store.database import WAIT, StoreError
from .store.listing import Listing, Record
from .updates import FAILED, MisfitError, Updater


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
        job = Job("", entity_types=self._entity_types)
        try:
            self._updater = Updater(self._store, nlp, job)
        except BaseException:
            self.close()
            raise

    def add(self, document: Mapping[str, Any] | Doc | str, **fields: Any) -> str:
        """Returns "added", "replaced", "unchanged" or "outdated". `fields` are `id` and `date`."""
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
    ) -> Counter[str]:
        """Counts the outcomes. A bad document raises, unless `on_error` is there to be told.

        `beforehand` is called once the first document has shown that the store is the right one.
        The arguments after it are the command's options of those names.
        """
        columns = (text_columns,) if isinstance(text_columns, str) else tuple(text_columns)
        options = ReadingOptions(check_encoding(encoding), columns, id_column, lines)
        inputs = LinkInputs(map(Path, paths), options, self._store.path)

        def read() -> Iterator[Incoming]:
            return (e.raw() if raw and isinstance(e, Submission) else e for e in inputs)

        incoming = read()
        first = [*islice(incoming, 1)]
        if first and isinstance(first[0], Submission):
            self._updater.check(first[0])
        if beforehand:
            beforehand()
        ahead = read() if len(self) and not inputs.has_pipe else ()
        with replayed(ahead, self._store, self._entity_types) as outcome_at:
            progress = tqdm(
                chain(first, incoming), "Linking", unit=" documents", leave=False, disable=None
            )
            return Counter(
                outcome_at(place) or self._take(each, on_error)
                for place, each in enumerate(progress)
            )

    def _take(self, incoming: Incoming, on_error: Callable[[InputError], object] | None) -> str:
        try:
            return self._updater.take(incoming)
        except InputError as error:
            fault = error
            if isinstance(error, MisfitError) and isinstance(incoming, Submission):
                fault = InputError(
                    incoming.document.origin.path, error.cause, incoming.document.origin.line
                )
            if on_error is None or isinstance(fault, StoreError):
                raise fault from None
            on_error(fault)
            return FAILED

    def add_aliases(self, entities: Iterable[Sequence[str]]) -> None:
        """For each entity, its names and database ids. They hold for all documents, old and new."""
        with self._store.writing():
            self._store.claim({LINKING: FINDINGS})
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
