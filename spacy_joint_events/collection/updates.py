"""Deciding what becomes of each document, and which pipeline it needs."""

from spacy.language import Language

from ..batch.extracting import Job
from ..biology.subjects import is_biology
from ..errors import InputError, JointEventsError, PipelineError
from ..formats.sources import Deletion, Failure
from ..pipeline.loading import DEFAULT_PIPELINE, NEWS_PIPELINE, load
from .incoming import Arrival, Incoming
from .linkers import NewsLinker, PaperLinker, remove, settings_of
from .store.contents import FINDINGS, LINKING, STORIES, Entry, Store
from .store.database import StoreError

ADDED, REPLACED, UNCHANGED, OUTDATED = "added", "replaced", "unchanged", "outdated"
REMOVED, ABSENT, FAILED = "removed", "absent", "failed"


class MisfitError(StoreError):
    """A document that is for another model than the store's."""


class Intake:
    """With no `nlp`, it is the bundled one that the store or its first document calls for."""

    def __init__(self, store: Store, nlp: Language | None, job: Job) -> None:
        self._store, self._job, self._is_chosen = store, job, nlp is not None
        self.linker: NewsLinker | PaperLinker | None = None
        if nlp is not None:
            self._use(nlp)

    def _use(self, nlp: Language) -> None:
        extracts = "joint_event_extractor" in nlp.pipe_factories.values()
        store = self._store
        linker = PaperLinker(store, nlp, self._job) if extracts else NewsLinker(store, nlp)
        with store.reading():
            store.check(linker.settings)
        self.linker = linker

    def take(self, incoming: Incoming) -> str:
        """An InputError that is no StoreError is the fault of this document alone."""
        if isinstance(incoming, Failure):
            raise incoming.error
        if isinstance(incoming, Deletion):
            return REMOVED if self.remove(incoming.id, incoming.version) else ABSENT
        try:
            return self._add(incoming)
        except (InputError, PipelineError):
            raise
        except JointEventsError as error:
            raise InputError(incoming.source.path, str(error), incoming.source.line) from None

    def remove(self, name: str | int, version: int | None = None) -> bool:
        store = self._store
        with store.writing():
            number = store.number_of(name)
            if number is None or version not in (None, store.entry(number).version or 1):
                return False
            remove(store, number)
        return True

    def check(self, arrival: Arrival) -> None:
        """Refuse the store if it is of another model than this document calls for."""
        with self._store.reading():
            linking = self._checked_linking(arrival)
        if linking:
            self._linker(arrival, linking)

    def _checked_linking(self, arrival: Arrival) -> str | None:
        """What the store links, unless it is new. A document that doesn't fit it is refused."""
        store = self._store
        linking = store.settings().get(LINKING)
        wanted = settings_of(arrival.record) if arrival.is_extracted and linking == FINDINGS else {}
        if not self._is_chosen and (
            arrival.is_biomedical or (arrival.has_items and linking == FINDINGS)
        ):
            wanted[LINKING] = _called_for(arrival)
        try:
            store.check(wanted)
        except StoreError as error:
            raise MisfitError(error.path, error.cause) from None
        return linking

    def _add(self, arrival: Arrival) -> str:
        store = self._store
        with store.reading():
            linking = self._checked_linking(arrival)
            if arrival.is_nameless and self._has_namesake(arrival):
                arrival = arrival.named_by_text()
            entry = arrival.entry(self._job.entity_types)
            if (outcome := self._outcome(entry)) in (UNCHANGED, OUTDATED):
                return outcome
        insert = self._linker(arrival, linking or _called_for(arrival)).prepare(arrival)
        with store.writing():
            # Another process may have added it meanwhile.
            if (outcome := self._outcome(entry)) in (ADDED, REPLACED):
                insert(entry, store.number_of(entry.id))
        return outcome

    def _has_namesake(self, arrival: Arrival) -> bool:
        """Whether its made-up id is another text's, as that of line 1 of yesterday's feed."""
        store = self._store
        if store.number_of(arrival.named_by_text().id) is not None:
            return True
        number = store.number_of(arrival.id)
        return number is not None and store.text(number) != arrival.source.text

    def _outcome(self, entry: Entry) -> str:
        if (number := self._store.number_of(entry.id)) is None:
            return ADDED
        if (known := self._store.entry(number)).digest == entry.digest:
            return UNCHANGED
        return OUTDATED if entry.is_older_than(known) else REPLACED

    def _linker(self, arrival: Arrival, linking: str) -> NewsLinker | PaperLinker:
        if self.linker is None:
            if arrival.is_extracted:
                return PaperLinker(self._store, None, self._job)
            self._use(load(DEFAULT_PIPELINE if linking == FINDINGS else NEWS_PIPELINE))
        assert self.linker is not None
        return self.linker


def _called_for(arrival: Arrival) -> str:
    return FINDINGS if arrival.is_biomedical or is_biology(arrival.source.text) else STORIES
