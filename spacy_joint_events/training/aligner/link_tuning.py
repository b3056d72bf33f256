"""Tuning the linker's thresholds, with the items given and with them detected."""

import random
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache
from types import SimpleNamespace
from typing import Any

from ...alignment.analysed_text import AnalysedText
from ...alignment.documents.article import Article
from ...alignment.documents.items import KINDS
from ...alignment.link_model import DETECTED, LinkModel
from ...collection.store.contents import Entry, Store
from ...collection.stories.story_linker import Aligning, Stories
from ...evaluation.coreference_scores import conll_scores
from .news_linking import Detect, GoldArticle

_THRESHOLDS = (0.3, 0.35, 0.4)
# What may be added to the log-odds of the networks for detected items.
_SHIFTS = (-0.5, 0.0, 0.5)
# A shift has to gain so much F1, since the order of arrival moves a score by more.
_LEAST_GAIN = 0.25

# A document, an item's id, a start and an end.
Mention = tuple[Any, ...]


def tune_linker(
    model: LinkModel,
    dev: Sequence[GoldArticle],
    aligner: Aligning,
    detect: Detect,
    report: Callable[[str], None],
) -> LinkModel:
    """Each kind's threshold by CoNLL F1, and then the bias of its network for detected items."""
    dev = random.Random(0).sample(dev, len(dev))

    def best(
        name: str, models: Mapping[float, LinkModel], documents: Sequence[AnalysedText]
    ) -> list[float]:
        by_text = {each.article.text: each for each in documents}
        cached = SimpleNamespace(aligned=cache(aligner.aligned), restore=lambda t, _: by_text[t])
        scores = {
            value: score_linker(each, dev, documents, cached) for value, each in models.items()
        }
        for value, own in scores.items():
            cells = ", ".join(f"{kind} {f1:.1f}" for kind, f1 in own.items())
            report(f"{name} {value}: CoNLL F1 on dev {cells}")
        return [
            max((own[kind] + _LEAST_GAIN * (not v), -v, v) for v, own in scores.items())[2]
            for kind in KINDS
        ]

    def with_thresholds(*values: float) -> LinkModel:
        return replace(
            model, thresholds={**model.thresholds, **dict(zip(KINDS, values, strict=True))}
        )

    given = [each.document for each in dev]
    tried = {value: with_thresholds(value, value) for value in _THRESHOLDS}
    model = with_thresholds(*best("Threshold", tried, given))
    tried = {shift: shifted(model, (shift, shift)) for shift in _SHIFTS}
    return shifted(model, best("Shift", tried, [detect(each.article.text) for each in given]))


def shifted(model: LinkModel, shifts: Sequence[float]) -> LinkModel:
    networks = dict(model.networks)
    for name, shift in zip(DETECTED, shifts, strict=True):
        if network := networks.get(name):
            networks[name] = replace(network, output_bias=network.output_bias + shift)
    return replace(model, networks=networks)


def score_linker(
    model: LinkModel,
    articles: Sequence[GoldArticle],
    documents: Sequence[AnalysedText],
    aligner: Aligning,
) -> dict[str, float]:
    """CoNLL F1 by kind. `documents` are the articles as they are linked."""
    gold: dict[str, dict[Mention, Hashable]] = defaultdict(dict)
    found: dict[str, dict[Mention, Hashable]] = defaultdict(dict)
    with closing(Store(None)) as store, store.writing():
        stories = Stories(store, model, aligner)
        numbers = [stories.add(Entry(n, str(n)), each) for n, each in enumerate(documents)]
        for doc, each, document in zip(numbers, articles, documents, strict=True):
            for (kind, name), spans in each.document.items.mentions.items():
                gold[kind] |= {(doc, name, *span): each.clusters[name] for span in spans}
            mentions = document.items.mentions.items()
            for ((kind, name), spans), label in zip(mentions, store.labels(doc), strict=False):
                found[kind] |= {(doc, name, *span): label for span in spans}
    if not documents[0].has_given_arguments:
        parsed = {doc: each.article for doc, each in zip(numbers, documents, strict=True)}
        for kind, own in found.items():
            found[kind] = {name: own[m] for m, name in as_gold(own, gold[kind], parsed).items()}
    return {k: conll_scores(grouped(gold[k]), grouped(found[k]))["conll"] for k in KINDS}


def as_gold(
    mentions: Iterable[Mention], gold: Iterable[Mention], parsed: Mapping[Any, Article]
) -> dict[Mention, Mention]:
    """A detected mention stands for a gold one that holds its head. Elsewhere in an annotated
    sentence it is wrong, and in other sentences it doesn't count."""
    free, annotated, names = defaultdict(list), set(), {}

    def sentence(doc: Any, span: Any) -> tuple[Any, int]:
        return doc, parsed[doc].sentence_of[parsed[doc].head_of(span)]

    for mention in sorted(gold, key=lambda mention: mention[3] - mention[2]):
        free[mention[0]].append(mention)
        annotated.add(sentence(mention[0], mention[2:]))
    for mention in mentions:
        doc, span = mention[0], mention[2:]
        head, _ = parsed[doc].parse.tokens[parsed[doc].head_of(span)]
        if match := next((each for each in free[doc] if each[2] <= head < each[3]), None):
            free[doc].remove(match)
            names[mention] = match
        elif sentence(doc, span) in annotated:
            names[mention] = (doc, "detected", *span)
    return names


def grouped(keys: Mapping[Any, Hashable]) -> list[list[Any]]:
    groups = defaultdict(list)
    for member, key in keys.items():
        groups[key].append(member)
    return [*groups.values()]
