"""Linking an article. It is parsed first, and the store is changed only afterwards."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress

from spacy.language import Language
from spacy.tokens import Doc

from ...alignment.document_pair import check_length
from ...alignment.documents.items import ARGUMENT, PREDICATE
from ...alignment.link_model import LinkModel
from ...alignment.profiles import headed
from ...errors import JointEventsError, PipelineError
from ...pipeline.aligner import LINKING_FILE
from ...pipeline.aligner_input import with_paragraphs
from ...pipeline.blas import one_batch, use_numpy_blas
from ...pipeline.loading import NEWS_PIPELINE, PRETRAINED, describe, find_aligner
from ...pipeline.lockstep import run_pipeline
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
from .headlines import set_headline
from .removal import remove_article
from .story_linker import Stories

THRESHOLDS = "thresholds"
_LONGEST_TITLE = 500


class NewsLinker:
    def __init__(self, store: Store, nlp: Language) -> None:
        self._store, self._nlp, self._aligner = store, use_numpy_blas(nlp), find_aligner(nlp)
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

    @one_batch()
    def parse(self, submissions: Iterable[Submission]) -> dict[str, Doc]:
        """By text, those that need it. Several at once are quicker than each by itself."""
        docs = {}
        for each in submissions:
            # One that is too long is refused when its turn comes.
            with suppress(JointEventsError):
                check_length(text := each.document.text)
                if each.doc is None or not each.doc.has_annotation("DEP"):
                    docs[text] = with_paragraphs(self._nlp.make_doc(text))
        return dict(zip(docs, run_pipeline(self._nlp, [*docs.values()]), strict=True))

    @one_batch()
    def prepare(self, submission: Submission, parsed: Doc | None = None) -> Insert:
        check_length(submission.document.text)
        text, doc, headline = submission.document.text, submission.doc, submission.headline
        if doc is None or not doc.has_annotation("DEP"):
            doc = self.parse([submission])[text] if parsed is None else parsed
        document = self._aligner.document(
            doc, submission.items(PREDICATE), submission.items(ARGUMENT)
        )
        title = headline.get("title", "")[:_LONGEST_TITLE]
        is_apart = " ".join(title.split()) not in " ".join(text[: 3 * _LONGEST_TITLE].split())
        vectors = self._aligner.knowledge.resources.vectors
        apart = headed(document.article, title, vectors) if is_apart else None

        def insert(entry: Entry, replaced: int | None) -> None:
            def add() -> int:
                with one_batch():
                    number = self._stories.add(entry, document, apart)
                set_headline(self._store, number, headline)
                return number

            self._store.claim(self.settings)
            if replaced is None:
                add()
            else:
                remove_article(self._store, replaced, self._thresholds, add)

        return insert
