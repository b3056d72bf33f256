"""Linking an article. It is parsed first, and the store is changed only afterwards."""

import hashlib
from functools import partial

from spacy.language import Language

from ...alignment.document_pair import check_length
from ...alignment.documents.items import ARGUMENT, PREDICATE
from ...alignment.link_model import LinkModel
from ...errors import PipelineError
from ...pipeline.aligner import LINKING_FILE
from ...pipeline.loading import NEWS_PIPELINE, PRETRAINED, describe, find_aligner
from ..incoming import Submission
from ..store.contents import (
    BUNDLED,
    LINKING,
    ORIGIN,
    OWN,
    PIPELINE,
    STORIES,
    Entry,
    Insert,
    Store,
    pipeline_name,
    to_json,
)
from .removal import remove_article
from .story_linker import Stories

THRESHOLDS = "thresholds"


class NewsLinker:
    def __init__(self, store: Store, nlp: Language) -> None:
        self._store, self._nlp, self._aligner = store, nlp, find_aligner(nlp)
        if not self._aligner.knowledge.resources.vectors.words:
            raise PipelineError("Linking news needs an aligner with the bundled word vectors.")
        path = PRETRAINED / NEWS_PIPELINE / "cross_doc_aligner" / LINKING_FILE
        default = LinkModel.from_bytes(path.read_bytes())
        model = self._aligner.linking or default
        # A link model is fitted to one aligner, and so tells which that is.
        is_bundled = model is not default and model.to_bytes() == default.to_bytes()
        self._stories = Stories(store, model, self._aligner)
        self._thresholds = model.thresholds
        weights = self._aligner.weights.astype("<f4").tobytes() + model.to_bytes()
        self.settings = {
            LINKING: STORIES,
            PIPELINE: pipeline_name(describe(nlp)),
            ORIGIN: BUNDLED if is_bundled else OWN,
            "fingerprint": hashlib.sha256(weights).hexdigest()[:16],
            THRESHOLDS: to_json(model.thresholds),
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
