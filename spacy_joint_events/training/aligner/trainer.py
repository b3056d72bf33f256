"""Training the aligner on pairs of documents."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from spacy.language import Language
from spacy.tokens import Doc
from tqdm import tqdm

from ...alignment.analysed_text import AnalysedText
from ...alignment.documents.article import Article
from ...alignment.documents.items import GoldLinks, Items
from ...alignment.documents.mentions import Annotated, MentionDetector
from ...alignment.documents.temporal_order import (
    AFTER,
    BEFORE,
    INCLUDES,
    INVERSE,
    IS_INCLUDED,
    TemporalModel,
)
from ...alignment.factors.string_edits import EditModel
from ...alignment.fitting import Labelled, Loss, fit_prior, fit_weights, tune_threshold
from ...errors import JointEventsError
from ...formats.corpora.pairs import DocumentRecord, PairRecord
from ...formats.corpora.timeml import TimeML
from ...learning.svm import Array, Fitted
from ...pipeline.aligner import AlignerSettings
from ...pipeline.aligner_knowledge import AlignerKnowledge, Resources
from ...pipeline.loading import find_aligner
from ...pipeline.named_parser import ExpectedParse

Report = Callable[[str], None]

_RECENT = 32


class Trainer:
    """Holds a pipeline with an aligner, and parses each text once."""

    def __init__(self, nlp: Language, report: Report = print, parsed: Iterable[Doc] = ()) -> None:
        self.nlp, self.aligner, self.report = nlp, find_aligner(nlp), report
        self.docs = {doc.text: doc for doc in parsed}

    def parse(self, texts: Iterable[str]) -> list[Doc]:
        wanted = list(dict.fromkeys(texts))
        new = [text for text in wanted if text not in self.docs]
        docs = self.nlp.pipe(tqdm(new, "Parsing", leave=False, disable=None), batch_size=8)
        self.docs.update(zip(new, docs, strict=True))
        return [self.docs[text] for text in wanted]

    def article(self, text: str) -> Article:
        return self.aligner.article(self.parse([text])[0])

    def document(self, record: DocumentRecord) -> AnalysedText:
        return self.aligner.document(
            self.parse([record.text])[0], record.predicates, record.arguments
        )

    def detected(self, text: str) -> AnalysedText:
        return self.aligner.document(self.parse([text])[0])

    def labelled(self, pairs: Sequence[PairRecord]) -> list[Labelled]:
        return [
            Labelled(a.items, b.items, self.aligner.problem(a, b), gold)
            for a, b, gold in self.documents(pairs, self.document)
        ]

    def documents(
        self, pairs: Sequence[PairRecord], read: Callable[[DocumentRecord], AnalysedText]
    ) -> Iterator[tuple[AnalysedText, AnalysedText, GoldLinks]]:
        """A story's articles come up in several pairs in a row, and are read once for them."""
        self.parse(_texts(pairs))
        recent = lru_cache(_RECENT)(read)
        for pair in tqdm(pairs, "Pairs", leave=False, disable=None):
            yield recent(pair.source), recent(pair.target), pair.gold or GoldLinks()

    def prepare(
        self,
        train: Sequence[PairRecord],
        resources: Resources,
        *,
        timelines: Sequence[TimeML] = (),
    ) -> None:
        """Fit all but the weights: the edit model and, given timelines, the temporal one."""
        if not any(pair.gold and pair.gold.sure for pair in train):
            raise JointEventsError("The training pairs have no sure links to learn from.")
        docs = self.parse(_texts(train))
        parse = ExpectedParse.learn(self.aligner.settings.parse, docs, self.nlp)
        with_lemmas = any(doc.has_annotation("LEMMA") for doc in docs)
        knowledge = AlignerKnowledge(resources, EditModel.fit(_variants(train)), parse, with_lemmas)
        self.aligner.knowledge = knowledge
        if timelines:
            examples = [
                example
                for each in timelines
                for example in ordered_pairs(self.article(each.text), each)
            ]
            resources = replace(resources, temporal=TemporalModel.fit(examples))
        self.aligner.knowledge = replace(knowledge, resources=resources)

    def fit_detector(
        self, records: Iterable[DocumentRecord], of_events: Iterable[DocumentRecord] = ()
    ) -> None:
        """Only the events are learned of the articles that are `of_events`."""
        examples = [
            Annotated(self.article(text), given_items(record), has_arguments)
            for own, has_arguments in ((records, True), (of_events, False))
            for text, record in {each.text: each for each in own}.items()
        ]
        knowledge = self.aligner.knowledge
        detector = MentionDetector.fit(examples, knowledge.resources.lexicon)
        resources = replace(knowledge.resources, detector=detector)
        self.aligner.knowledge = replace(knowledge, resources=resources)

    def fit(self, train: Sequence[Labelled], dev: Sequence[Labelled]) -> None:
        settings = self.aligner.settings
        self.aligner.weights, threshold, f1 = fit_and_tune(train, dev, settings, self.report)
        self.aligner.knowledge = replace(self.aligner.knowledge, threshold=threshold)
        self.report(f"Threshold {threshold}: micro F1 {100 * f1:.1f} on dev")


def fit_and_tune(
    train: Sequence[Labelled], dev: Sequence[Labelled], settings: AlignerSettings, report: Report
) -> tuple[Array, float, float]:
    """The weights, the threshold and the F1 on dev."""
    loss = Loss(settings.false_negative_cost, settings.loss_scale, settings.size_smoothing)

    def progress(state: Fitted) -> None:
        report(f"Oracle {state.oracle_calls}: objective {state.objective:.2f}, gap {state.gap:.2f}")

    weights = fit_weights(
        [pair.with_factors(settings.factors) for pair in train],
        loss,
        c=settings.c,
        tolerance=settings.tolerance,
        prior=None if settings.prior_l2 is None else fit_prior(train, settings.prior_l2),
        report=progress,
    ).weights
    dev = [pair.with_factors(settings.factors) for pair in dev]
    return weights, *tune_threshold(dev, weights, settings.loss_scale)


def ordered_pairs(article: Article, timeline: TimeML) -> Iterator[tuple[Article, int, int, str]]:
    """Each link as two head tokens in text order, and the order of the events' starts."""
    heads = {event.id: article.head_of(event.mentions[0]) for event in timeline.events}
    for each in timeline.relations:
        a, b = heads[each.source], heads[each.target]
        order = {INCLUDES: BEFORE, IS_INCLUDED: AFTER}.get(each.relation, each.relation)
        if a != b:
            yield (article, a, b, order) if a < b else (article, b, a, INVERSE[order])


def given_items(record: DocumentRecord) -> Items:
    return Items(record.predicates or (), record.arguments or ())


def _texts(pairs: Iterable[PairRecord]) -> list[str]:
    return [each.text for pair in pairs for each in (pair.source, pair.target)]


def _variants(pairs: Iterable[PairRecord]) -> list[tuple[str, str]]:
    """The last words of linked items, where they start alike and so are one word's spellings."""
    found = set()
    for pair in pairs:
        left, right = (
            {
                key: {each.text[a:b].lower().rpartition(" ")[2] for a, b in mentions}
                for key, mentions in given_items(each).mentions.items()
            }
            for each in (pair.source, pair.target)
        )
        for link in pair.gold.sure if pair.gold else ():
            words = left[link.kind, link.source], right[link.kind, link.target]
            found |= {(a, b) for a in words[0] for b in words[1] if a != b and a[:2] == b[:2]}
    return sorted(found)
