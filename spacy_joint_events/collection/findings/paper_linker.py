"""Linking a paper. Its events are extracted first, and the store is changed only afterwards."""

import warnings
from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from spacy.language import Language
from spacy.util import get_model_meta

from ...alignment.documents.items import ARGUMENT, PREDICATE
from ...batch.extracting import Extractor, Job
from ...data.document import Document, Failure
from ...pipeline.loading import DEFAULT_PIPELINE, LITERATURE_PIPELINE, PRETRAINED
from ..incoming import Submission
from ..store.contents import (
    BUNDLED,
    FINDINGS,
    LINKING,
    ORIGIN,
    OWN,
    PIPELINE,
    Entry,
    Insert,
    Store,
    pipeline_name,
)
from .finding_linker import add_paper, remove_paper
from .papers import Paper, with_arguments, with_predicates


@cache
def bundled_pipelines() -> dict[str, str]:
    """The name that `load` takes, by the one that a pipeline has as a package."""
    metas = {n: get_model_meta(PRETRAINED / n) for n in (DEFAULT_PIPELINE, LITERATURE_PIPELINE)}
    return {f"{meta['lang']}_{meta['name']}": name for name, meta in metas.items()}


def settings_of(model: object) -> dict[str, str]:
    """What the `model` of an extracted document tells."""
    if not (isinstance(model, Mapping) and model):
        return {}
    is_bundled = str(model.get("name")) in bundled_pipelines()
    return {PIPELINE: pipeline_name(model), ORIGIN: BUNDLED if is_bundled else OWN}


class PaperLinker:
    """With no `nlp` it takes only what has been extracted."""

    def __init__(self, store: Store, nlp: Language | None, job: Job) -> None:
        self._store, self.extractor = store, Extractor(nlp, job) if nlp else None
        self.settings = {LINKING: FINDINGS}
        if nlp and self.extractor:
            model = self.extractor.model
            self.settings |= {
                PIPELINE: pipeline_name(model.name),
                ORIGIN: BUNDLED if nlp.path and nlp.path.parent == PRETRAINED else OWN,
                "fingerprint": model.fingerprint,
            }

    def prepare(self, submission: Submission, found: Document | Failure | None = None) -> Insert:
        """`found` is what the pipeline made of it, if that has been run elsewhere."""
        if submission.is_extracted:
            document = submission.extracted()
        elif isinstance(found := found or self._extract(submission), Failure):
            raise found.error
        else:
            document = found
        paper = _paper(document, submission)

        def insert(entry: Entry, replaced: int | None) -> None:
            self._store.claim(self.settings)
            if submission.is_extracted:
                self._store.claim(settings_of(document.model))
            # An earlier document of its batch may have taken the name that it had.
            is_renamed = document.id != str(entry.id)
            own = _paper(replace(document, id=str(entry.id)), submission) if is_renamed else paper
            if replaced is None:
                add_paper(self._store, entry, own)
            else:
                remove_paper(self._store, replaced, (entry, own))

        return insert

    def _extract(self, submission: Submission) -> Document | Failure:
        assert self.extractor is not None
        extracted = self.extractor([submission.document])
        for message in extracted.warnings:
            warnings.warn(message, stacklevel=2)
        return extracted.outcomes[0]


def _paper(document: Document, submission: Submission) -> Paper:
    paper = Paper.of(document)
    if (arguments := submission.items(ARGUMENT)) is not None:
        paper = with_arguments(paper, arguments)
    if (predicates := submission.items(PREDICATE)) is not None:
        paper = with_predicates(paper, predicates)
    return paper
