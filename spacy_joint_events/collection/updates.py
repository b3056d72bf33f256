"""Deciding what becomes of each document, and which pipeline it needs."""

import json
from dataclasses import replace
from pathlib import Path

from spacy.language import Language

from ..batch.extracting import Job
from ..biology.subjects import is_biology
from ..data.document import Deletion, Failure
from ..errors import InputError, JointEventsError, PipelineError
from ..formats.files import encodable
from ..pipeline.loading import DEFAULT_PIPELINE, NEWS_PIPELINE, load
from .findings.finding_linker import remove_paper
from .findings.paper_linker import PaperLinker, bundled_pipelines, settings_of
from .incoming import Incoming, Submission
from .store.contents import FINDINGS, LINKING, PIPELINE, STORIES, Entry, Insert, Store
from .store.database import StoreError
from .stories.headlines import has_headline, set_headline
from .stories.news_linker import THRESHOLDS, NewsLinker
from .stories.removal import remove_article
from .story_search import index_article
from .upgrading import upgrade

ADDED, REPLACED, UNCHANGED, OUTDATED = "added", "replaced", "unchanged", "outdated"
REMOVED, ABSENT, FAILED = "removed", "absent", "failed"
# The part of a document in the store that has the path of the file that it is named after.
_FILE = "file"


class MisfitError(StoreError):
    """A document that is for another model than the store's."""


class Updater:
    """With no `nlp`, it is the bundled one that the store or its first document calls for."""

    def __init__(self, store: Store, nlp: Language | None, job: Job) -> None:
        """`job.model` is the name or path of `nlp`, if it has one."""
        self._store, self.job, self._is_chosen = store, job, nlp is not None
        self.linker: NewsLinker | PaperLinker | None = None
        if nlp is not None:
            self._use(nlp)

    def _use(self, nlp: Language) -> None:
        extracts = "joint_event_extractor" in nlp.pipe_factories.values()
        store = self._store
        linker = PaperLinker(store, nlp, self.job) if extracts else NewsLinker(store, nlp)
        with store.reading():
            store.check(linker.settings)
        self.linker = linker

    def take(self, incoming: Incoming, prepared: Insert | None = None) -> str:
        """An InputError that is no StoreError is the fault of this document alone."""
        if isinstance(incoming, Failure):
            raise incoming.error
        if isinstance(incoming, Deletion):
            return REMOVED if self.remove(incoming.id, incoming.version) else ABSENT
        try:
            return self._add(incoming, prepared)
        except (InputError, PipelineError):
            raise
        except JointEventsError as error:
            raise InputError(
                incoming.document.origin.path, str(error), incoming.document.origin.line
            ) from None

    def remove(self, name: str | int, version: int | None = None) -> bool:
        store = self._store
        with store.writing():
            number = store.number_of(name)
            if number is None or not store.entry(number).is_deleted_by(version):
                return False
            upgrade(store)
            if (settings := store.settings())[LINKING] == FINDINGS:
                remove_paper(store, number)
            else:
                remove_article(store, number, json.loads(settings[THRESHOLDS]))
        return True

    def check(self, submission: Submission) -> None:
        """Refuse the store if it is of another model than this document calls for."""
        with self._store.reading():
            linking = self._checked_linking(submission)
        if linking:
            self._linker(submission, linking)

    def _checked_linking(self, submission: Submission) -> str | None:
        """What the store links, unless it is new. A document that doesn't fit it is refused."""
        store = self._store
        linking = store.settings().get(LINKING)
        wanted = (
            settings_of(submission.record.get("model"))
            if submission.is_extracted and linking == FINDINGS
            else {}
        )
        if not self._is_chosen and (
            submission.is_biomedical or (submission.has_items and linking == FINDINGS)
        ):
            wanted[LINKING] = _called_for(submission)
        try:
            store.check(wanted)
        except StoreError as error:
            raise MisfitError(error.path, error.cause) from None
        return linking

    def linker_for(self, submission: Submission) -> NewsLinker | PaperLinker | None:
        """None if the store needs nothing of it, as things stand."""
        _, _, outcome, linking = self._plan(submission)
        return None if outcome in (UNCHANGED, OUTDATED) else self._linker(submission, linking)

    def _plan(self, submission: Submission) -> tuple[Submission, Entry, str, str]:
        """It under the name that it gets, its entry and outcome, and what it is linked into."""
        with self._store.reading():
            linking = self._checked_linking(submission) or _called_for(submission)
            if submission.is_nameless and self._has_namesake(submission):
                submission = submission.named_by_text()
            elif submission.file:
                submission = submission.named(self._name_of_file(submission, submission.file))
            entry = submission.entry(self.job.entity_types)
            return submission, entry, self._outcome(entry), linking

    def _add(self, submission: Submission, prepared: Insert | None) -> str:
        store = self._store
        submission, entry, outcome, linking = self._plan(submission)
        with store.reading():
            has_moved = outcome == UNCHANGED and submission.file and not self._has_file(entry)
            is_retitled = (
                outcome == UNCHANGED
                and linking == STORIES
                and not has_headline(store, store.number_of(entry.id) or 0, submission.headline)
            )
        if has_moved:
            with store.writing():
                self._note_file(submission)
        if is_retitled:
            self._retitle(submission)
        if outcome in (UNCHANGED, OUTDATED):
            return outcome
        insert = prepared or self._linker(submission, linking).prepare(submission)
        with store.writing():
            # Another process may have added it meanwhile.
            if (outcome := self._outcome(entry)) in (ADDED, REPLACED):
                upgrade(store)
                insert(entry, store.number_of(entry.id))
                self._note_file(submission)
                if store.settings()[LINKING] == STORIES:
                    index_article(store, store.number_of(entry.id) or 0)
        return outcome

    def _retitle(self, submission: Submission) -> None:
        """A headline is no part of the digest, so that older stores still know their articles."""
        with self._store.writing():
            upgrade(self._store)
            if number := self._store.number_of(submission.id):
                set_headline(self._store, number, submission.headline)
                index_article(self._store, number)

    def _name_of_file(self, submission: Submission, file: Path) -> str:
        """The id that the file had before, or else one with enough folders to be its own."""
        store, given = self._store, submission.document.id
        parts = [*file.parts[1:-1], given.rpartition("/")[2]]
        ends = [encodable("/".join(parts[-n:])) for n in range(1, len(parts) + 1)]
        numbers = {name: store.number_of(name) for name in [given, *ends]}
        files = {name: number and store.content(number, _FILE) for name, number in numbers.items()}
        if own := [name for name, known in files.items() if known == str(file)]:
            return own[0]
        text = submission.document.text
        for name in [given, *(name for name in ends if len(name) > len(given))]:
            number = numbers[name]
            is_unclaimed = name == given and not files[name]
            # With the same text, it is this file before it moved.
            if number is None or is_unclaimed or store.text(number) == text:
                return name
        return encodable(file.as_posix())

    def _has_file(self, entry: Entry) -> bool:
        number = self._store.number_of(entry.id)
        file = number and self._store.content(number, _FILE)
        return isinstance(file, str) and Path(file).exists()

    def _note_file(self, submission: Submission) -> None:
        if submission.file and (number := self._store.number_of(submission.id)):
            self._store.set_content(number, _FILE, str(submission.file))

    def _has_namesake(self, submission: Submission) -> bool:
        """Whether its made-up id is another text's, as that of line 1 of yesterday's feed."""
        store = self._store
        if store.number_of(submission.named_by_text().id) is not None:
            return True
        number = store.number_of(submission.id)
        return number is not None and store.text(number) != submission.document.text

    def _outcome(self, entry: Entry) -> str:
        if (number := self._store.number_of(entry.id)) is None:
            return ADDED
        if (known := self._store.entry(number)).digest == entry.digest:
            return UNCHANGED
        return OUTDATED if entry.is_older_than(known) else REPLACED

    def _linker(self, submission: Submission, linking: str) -> NewsLinker | PaperLinker:
        if self.linker is None:
            if submission.is_extracted:
                return PaperLinker(self._store, None, self.job)
            with self._store.reading():
                known = self._store.settings().get(PIPELINE, "").partition(" ")[0]
            for_papers = bundled_pipelines().get(known, DEFAULT_PIPELINE)
            self.job = replace(self.job, model=for_papers if linking == FINDINGS else NEWS_PIPELINE)
            self._use(load(self.job.model))
        assert self.linker is not None
        return self.linker


def _called_for(submission: Submission) -> str:
    return FINDINGS if submission.is_biomedical or is_biology(submission.document.text) else STORIES
