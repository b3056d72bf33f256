"""The two ways to link. Each runs its pipeline first, and changes the store only afterwards."""

import hashlib
import json
import warnings
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from spacy.language import Language

from ..alignment.document_pair import check_length
from ..alignment.documents.items import ARGUMENT, PREDICATE
from ..alignment.link_model import LinkModel
from ..batch.extracting import Extractor, Job
from ..data.document import Document, Failure
from ..errors import PipelineError
from ..pipeline.aligner import LINKING_FILE
from ..pipeline.loading import NEWS_PIPELINE, PRETRAINED, describe, find_aligner
from .findings.finding_linker import add_paper, remove_paper
from .findings.papers import Paper, with_arguments, with_predicates
from .incoming import Submission
from .store.contents import FINDINGS, LINKING, STORIES, Entry, Store, to_json
from .stories.removal import remove_article
from .stories.story_linker import Stories

# Puts a prepared document in the store, in place of the one with this number if there is one.
Insert = Callable[[Entry, int | None], None]

_THRESHOLDS = "thresholds"


def remove(store: Store, number: int) -> None:
    """It needs no pipeline."""
    settings = store.settings()
    if settings[LINKING] == FINDINGS:
        remove_paper(store, number)
    else:
        remove_article(store, number, json.loads(settings[_THRESHOLDS]))


def _named(model: Mapping[str, Any]) -> str:
    return f"{model.get('name')} {model.get('version')}"


def settings_of(model: object) -> dict[str, str]:
    """What the `model` of an extracted document tells."""
    return {"pipeline": _named(model)} if isinstance(model, Mapping) and model else {}


class NewsLinker:
    def __init__(self, store: Store, nlp: Language) -> None:
        self._store, self._nlp, self._aligner = store, nlp, find_aligner(nlp)
        if not self._aligner.knowledge.resources.vectors.words:
            raise PipelineError("Linking news needs an aligner with the bundled word vectors.")
        bundled = PRETRAINED / NEWS_PIPELINE / "cross_doc_aligner" / LINKING_FILE
        model = self._aligner.linking or LinkModel.from_bytes(bundled.read_bytes())
        self._stories = Stories(store, model, self._aligner)
        self._thresholds = model.thresholds
        weights = self._aligner.weights.astype("<f4").tobytes() + model.to_bytes()
        self.settings = {
            LINKING: STORIES,
            "pipeline": _named(describe(nlp)),
            "fingerprint": hashlib.sha256(weights).hexdigest()[:16],
            _THRESHOLDS: to_json(model.thresholds),
        }

    def prepare(self, submission: Submission) -> Insert:
        check_length(submission.document.text)
        is_parsed = submission.doc is not None and submission.doc.has_annotation("DEP")
        doc = (
            submission.doc if submission.doc and is_parsed else self._nlp(submission.document.text)
        )
        document = self._aligner.document(
            doc, submission.items(PREDICATE), submission.items(ARGUMENT)
        )

        def insert(entry: Entry, replaced: int | None) -> None:
            self._store.claim(self.settings)
            add = partial(self._stories.add, entry, document)
            if replaced is None:
                add()
            else:
                remove_article(self._store, replaced, self._thresholds, add)

        return insert


class PaperLinker:
    """With no `nlp` it takes only what has been extracted."""

    def __init__(self, store: Store, nlp: Language | None, job: Job) -> None:
        self._store, self.extractor = store, Extractor(nlp, job) if nlp else None
        self.settings = {LINKING: FINDINGS}
        if self.extractor:
            model = self.extractor.model
            self.settings |= {"pipeline": _named(model.name), "fingerprint": model.fingerprint}

    def prepare(self, submission: Submission) -> Insert:
        document = submission.extracted() if submission.is_extracted else self._extract(submission)
        paper = Paper.of(document)
        if (arguments := submission.items(ARGUMENT)) is not None:
            paper = with_arguments(paper, arguments)
        if (predicates := submission.items(PREDICATE)) is not None:
            paper = with_predicates(paper, predicates)

        def insert(entry: Entry, replaced: int | None) -> None:
            self._store.claim(self.settings)
            self._store.claim(settings_of(document.model))
            if replaced is None:
                add_paper(self._store, entry, paper)
            else:
                remove_paper(self._store, replaced, (entry, paper))

        return insert

    def _extract(self, submission: Submission) -> Document:
        assert self.extractor is not None
        extracted = self.extractor([submission.document])
        for message in extracted.warnings:
            warnings.warn(message, stacklevel=2)
        (outcome,) = extracted.outcomes
        if isinstance(outcome, Failure):
            raise outcome.error
        return outcome
