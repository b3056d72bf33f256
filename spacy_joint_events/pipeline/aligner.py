"""The `cross_doc_aligner` component."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model

from ..alignment.analysed_text import AnalysedText, from_analysis
from ..alignment.document_pair import make_problem
from ..alignment.documents.article import Article
from ..alignment.documents.chains import find_chains
from ..alignment.documents.items import ARGUMENT, PREDICATE, Item, Items
from ..alignment.documents.temporal_order import TemporalRelation
from ..alignment.explaining import align, margins
from ..alignment.factors.joint_factors import JOINT_FACTORS
from ..alignment.link_model import Aligned, LinkModel
from ..alignment.objective import Problem
from ..errors import PipelineError
from ..formats.corpora.lexical import read_ppdb
from ..formats.records.item_records import read_items, read_relations
from ..learning.svm import Array
from .aligner_input import completed, event_items, read_article
from .aligner_knowledge import AlignerKnowledge
from .blas import one_thread
from .doc_links import Alignment, store_links
from .saving import SavedAsFiles
from .storage import get_annotation, text_length

_KNOWLEDGE, _MODEL, LINKING_FILE = "knowledge.gz", "model", "linking"
# The threshold is tuned on given items. Detected ones may be wrong, so their links must be surer.
_DOUBT_OF_DETECTION = 0.25
_HOW_TO_TRAIN = (
    'Use spacy_joint_events.load("news"), or train it on pairs: see docs/reference/aligner.md.'
)


@dataclass(frozen=True)
class AlignerSettings:
    """docs/reference/aligner.md explains each."""

    parse: str
    coref_prefix: str
    ppdb: str | None
    factors: Sequence[str]
    prior_l2: float | None
    c: float
    false_negative_cost: float
    loss_scale: float
    size_smoothing: float
    tolerance: float

    def __post_init__(self) -> None:
        if unknown := [name for name in self.factors if name not in JOINT_FACTORS]:
            raise PipelineError(
                f"There is no factor {unknown[0]!r}, only {', '.join(JOINT_FACTORS)}."
            )


class CrossDocAligner(SavedAsFiles, TrainablePipe):
    """Says which predicates and arguments of two Docs are the same. Its work is in `align`."""

    file_names, optional_file_names = (_KNOWLEDGE, _MODEL), (LINKING_FILE,)

    def __init__(
        self, vocab: Vocab, model: Model[Any, Any], name: str, settings: AlignerSettings
    ) -> None:
        self.vocab, self.model, self.name, self.settings = vocab, model, name, settings
        self.cfg: dict[str, Any] = {}
        self._knowledge: AlignerKnowledge | None = None
        self.linking: LinkModel | None = None

    @property
    def knowledge(self) -> AlignerKnowledge:
        if self._knowledge is None:
            raise PipelineError(f"{self.name} is not trained. {_HOW_TO_TRAIN}")
        return self._knowledge

    @knowledge.setter
    def knowledge(self, knowledge: AlignerKnowledge) -> None:
        if self.settings.ppdb:
            lexicon = replace(
                knowledge.resources.lexicon, paraphrases=read_ppdb(Path(self.settings.ppdb))
            )
            knowledge = replace(knowledge, resources=replace(knowledge.resources, lexicon=lexicon))
        self._knowledge = knowledge

    @property
    def weights(self) -> Array:
        return np.asarray(self.model.get_param("W"), np.float64)[0]

    @weights.setter
    def weights(self, weights: Array) -> None:
        self.model.set_dim("nI", len(weights), force=True)
        self.model.initialize()
        self.model.set_param("W", self.model.ops.asarray2f(weights[None].tolist()))

    def align(self, source: Doc, target: Doc) -> Alignment:
        """The links between two processed Docs. They are stored on both as well."""
        if not isinstance(source, Doc) or not isinstance(target, Doc):
            raise PipelineError("align takes two Docs, as in align(nlp(text), nlp(other)).")
        alignment = self.align_documents(self.document(source), self.document(target))
        store_links(source, target, alignment)
        return alignment

    def align_documents(self, source: AnalysedText, target: AnalysedText) -> Alignment:
        threshold, are_given = (
            self.knowledge.threshold,
            source.has_given_arguments and target.has_given_arguments,
        )
        if self.knowledge.resources.detector and not are_given:
            threshold += _DOUBT_OF_DETECTION * self.settings.loss_scale
        with one_thread():
            problem = self.problem(source, target).with_factors(self.settings.factors)
            links, exact = align(source.items, target.items, problem, self.weights, threshold)
        return Alignment(links, source.items, target.items, exact)

    def aligned(self, source: AnalysedText, target: AnalysedText) -> Aligned:
        """For linking. Detected chains are not aligned within their own text."""
        kinds = (0,) if source is target and not source.has_given_arguments else (0, 1)
        with one_thread():
            problem = make_problem(source, target, self.knowledge.edits, kinds)
            problem = problem.with_factors(self.settings.factors if source is not target else ())
            gains = margins(problem, self.weights, self.knowledge.threshold)
            return Aligned.of(source, target, problem, gains)

    def restore(self, text: str, analysis: Mapping[str, Any]) -> AnalysedText:
        resources = self.knowledge.resources
        return from_analysis(text, analysis, resources.vectors, resources.lexicon)

    def problem(self, source: AnalysedText, target: AnalysedText) -> Problem:
        return make_problem(source, target, self.knowledge.edits)

    def article(self, doc: Doc) -> Article:
        knowledge = self.knowledge
        parse = knowledge.parse.read(doc)
        if knowledge.with_lemmas and len(doc) and not doc.has_annotation("LEMMA"):
            raise PipelineError(
                f"{self.name} needs the lemmas of the pipeline that it was trained on, which "
                "for news is en_core_web_md. Add it to that pipeline."
            )
        return read_article(
            doc, parse, knowledge.resources.vectors, with_lemmas=knowledge.with_lemmas
        )

    def document(
        self,
        doc: Doc,
        predicates: Sequence[Item] | None = None,
        arguments: Sequence[Item] | None = None,
    ) -> AnalysedText:
        """The Doc with its items and temporal relations: those given here, on it, or found."""
        article = self.article(doc)
        if predicates is None and doc._.predicates is not None:
            predicates = read_items(doc._.predicates, PREDICATE, text_length(doc), "the Doc")
        if arguments is None and doc._.arguments is not None:
            arguments = read_items(doc._.arguments, ARGUMENT, text_length(doc), "the Doc")
        are_given = arguments is not None
        if predicates is None or arguments is None:
            found = self._find_items(doc, article)
            predicates = found.predicates if predicates is None else predicates
            arguments = found.arguments if arguments is None else arguments
        # A text of nothing but whitespace may have no token for an item to stand on.
        items = Items(predicates, arguments) if article.lemmas else Items()
        resources = self.knowledge.resources
        if resources.detector is None and (annotation := get_annotation(doc)):
            items = completed(items, annotation)
        relations = self._relations(doc, article, items.predicates)
        return AnalysedText(article, items, relations, resources.lexicon, are_given)

    def _find_items(self, doc: Doc, article: Article) -> Items:
        resources = self.knowledge.resources
        if resources.detector is None:
            annotation = get_annotation(doc)
            if annotation is None:
                raise PipelineError(
                    f"{self.name} has no items: run the event extractor on the Doc, or set "
                    "doc._.predicates and doc._.arguments."
                )
            return event_items(annotation)
        with one_thread():
            predicates, mentions = resources.detector.find(article, resources.lexicon)
        chains = [
            tuple(sorted((span.start_char, span.end_char) for span in group))
            for key, group in doc.spans.items()
            if key.startswith(self.settings.coref_prefix) and len(group)
        ]
        taken = {article.head_of(mention) for chain in chains for mention in chain}
        free = [mention for mention in mentions if article.head_of(mention) not in taken]
        chains += find_chains(article, free, resources.lexicon)
        return Items(
            [Item(f"p{n}", (mention,)) for n, mention in enumerate(predicates, 1)],
            [Item(f"a{n}", chain) for n, chain in enumerate(sorted(chains), 1)],
        )

    def _relations(
        self, doc: Doc, article: Article, predicates: Sequence[Item]
    ) -> list[TemporalRelation]:
        if doc._.temporal_relations is None:
            temporal = self.knowledge.resources.temporal
            return list(temporal.relations(article, predicates)) if temporal else []
        return read_relations(doc._.temporal_relations, {item.id for item in predicates})

    def predict(self, docs: Iterable[Doc]) -> None:
        """One Doc alone has no links."""

    def set_annotations(self, docs: Iterable[Doc], scores: None) -> None:
        pass

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Keeps what is trained. An Example has one Doc, and the aligner learns from pairs."""
        if self._knowledge is None:
            raise PipelineError(f"{self.name} can't be initialised from Examples. {_HOW_TO_TRAIN}")

    def update(self, examples: Iterable[Example], *, losses: Any = None, **options: Any) -> Any:
        """Leaves the weights alone, so that the pipes around it can be trained."""
        return {} if losses is None else losses

    def _files(self) -> dict[str, bytes]:
        knowledge = self._knowledge.to_bytes() if self._knowledge else b""
        linking = {LINKING_FILE: self.linking.to_bytes()} if self.linking else {}
        return {_KNOWLEDGE: knowledge, _MODEL: self.model.to_bytes(), **linking}

    def _restore(self, files: Mapping[str, bytes]) -> "CrossDocAligner":
        if files[_KNOWLEDGE]:
            self.knowledge = AlignerKnowledge.from_bytes(files[_KNOWLEDGE])
            self.model.from_bytes(files[_MODEL])
        self.linking = LinkModel.from_bytes(files[LINKING_FILE]) if LINKING_FILE in files else None
        return self
