"""Section 6: the baselines, each factor alone, cross-validation, and detected mentions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ...alignment.analysed_text import AnalysedText
from ...alignment.document_pair import lemma_baseline
from ...alignment.documents.items import KINDS, GoldLinks, Item, ItemId, Link
from ...alignment.fitting import Labelled
from ...alignment.scoring import Tallies, tally
from ...errors import JointEventsError
from ...formats.corpora.pairs import DocumentRecord, PairRecord
from ...pipeline.aligner import AlignerSettings
from .trainer import Trainer, fit_and_tune, given_items


def score_pairs(
    trainer: Trainer, pairs: Sequence[PairRecord], *, detect: bool = False
) -> dict[str, Tallies]:
    """The trained aligner and the lemma rule, on the given items or on detected ones."""
    results: dict[str, list[tuple[GoldLinks, Sequence[Link]]]] = {"aligner": [], "lemma": []}
    read = partial(_detected, trainer) if detect else trainer.document
    for a, b, gold in trainer.documents(pairs, read):
        results["aligner"].append((gold, trainer.aligner.align_documents(a, b).links))
        results["lemma"].append((gold, lemma_baseline(a, b)))
    return {name: tally(own) for name, own in results.items()}


def without_arguments(pairs: Sequence[PairRecord]) -> Iterator[PairRecord]:
    for pair in pairs:
        gold = pair.gold or GoldLinks()
        links = ([e for e in own if e.kind == KINDS[0]] for own in (gold.sure, gold.possible))
        source, target = (replace(each, arguments=[]) for each in (pair.source, pair.target))
        yield PairRecord(source, target, GoldLinks(*links), pair.topic)


def _detected(trainer: Trainer, record: DocumentRecord) -> AnalysedText:
    """The items found in the annotated sentences, under the ids of the gold ones that they are.

    An item is the gold one that holds most of its heads. Any second claim to that is wrong.
    """
    found = trainer.document(DocumentRecord(record.id, record.text))
    article = found.article
    owners = given_items(record).by_token(article)
    annotated = {article.sentence_of[token] for _, token in owners}

    def renamed(kind: str, items: Sequence[Item]) -> Iterator[Item]:
        claimed: set[ItemId] = set()
        for item in items:
            mentions = [
                m for m in item.mentions if article.sentence_of[article.head_of(m)] in annotated
            ]
            votes = [owners[key] for m in mentions if (key := (kind, article.head_of(m))) in owners]
            name = max(
                (v for v in votes if v not in claimed), key=votes.count, default=f"wrong {item.id}"
            )
            claimed.add(name)
            if mentions:
                yield Item(name, tuple(mentions))

    predicates, arguments = map(renamed, KINDS, found.items.by_kind)
    named = trainer.document(DocumentRecord(record.id, record.text, [*predicates], [*arguments]))
    return replace(named, has_given_arguments=False)


def score_variant(
    train: Sequence[Labelled],
    dev: Sequence[Labelled],
    test: Sequence[Labelled],
    settings: AlignerSettings,
) -> Tallies:
    """Train with these settings, tune on dev, and score on test."""
    weights, threshold, _ = fit_and_tune(train, dev, settings, lambda line: None)
    return tally(
        (p.gold, p.with_factors(settings.factors).predict(weights, threshold)) for p in test
    )


def variants(settings: AlignerSettings) -> dict[str, AlignerSettings]:
    """The rows of the paper's Figure 3, between Lemma and all factors."""
    alone = {f"+{name}": replace(settings, factors=[name]) for name in settings.factors}
    return {"local": replace(settings, factors=[]), **alone}


def cross_validate(
    pairs: Sequence[Labelled], topics: Sequence[str], settings: AlignerSettings, folds: int
) -> Tallies:
    """No topic is in two folds. Each fold is tested once, with the next one as dev."""
    if len(set(topics)) < folds:
        raise JointEventsError(
            f"{folds} folds need as many topics, and the pairs have {len(set(topics))}."
        )
    fold_of = {topic: n % folds for n, topic in enumerate(sorted(set(topics)))}
    members = np.array([fold_of[topic] for topic in topics])
    tallies = np.zeros((len(pairs), len(KINDS), 4), np.int64)
    for fold in range(folds):
        test, dev = members == fold, members == (fold + 1) % folds
        parts = (
            [pairs[n] for n in np.flatnonzero(part).tolist()] for part in (~test & ~dev, dev, test)
        )
        tallies[test] = score_variant(next(parts), next(parts), next(parts), settings)
    return tallies
