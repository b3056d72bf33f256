"""Fitting what links news on some stories, and tuning its thresholds on others."""

import random
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from tqdm import tqdm

from ...alignment.analysed_text import AnalysedText
from ...alignment.documents.article import Matrix
from ...alignment.documents.items import KINDS, Item, ItemId, Items
from ...alignment.factors.link_sets import Links
from ...alignment.link_model import DETECTED, Aligned, LinkModel
from ...alignment.profiles import Profile, story_features
from ...collection.store.contents import STORY, Entry, Store
from ...collection.stories.story_linker import Aligning, index, retrieve
from ...learning.logistic import Mlp, fit_logistic, logistic

_STORY_L2 = 4.0
_NEIGHBOURS = 5
_EPOCHS, _DROPOUT = 4, 0.1
# Every so many pairs are used with lone mentions too.
_UNCHAINED = 4
# This had the best F1 of pairs in five-fold cross-validation over the train and dev topics.
_STORY_THRESHOLD = 0.5


@dataclass(frozen=True, eq=False)
class GoldArticle:
    """`clusters` has the true one of each item by its id, where the annotation says."""

    story: Hashable
    document: AnalysedText
    clusters: Mapping[ItemId, str]

    def unchained(self) -> "GoldArticle":
        """With each mention of an entity as an argument of its own."""
        items = self.document.items
        wholes = {
            Item(f"{item.id}.{n}", (mention,)): item.id
            for item in items.arguments
            for n, mention in enumerate(item.mentions)
        }
        document = replace(self.document, items=Items(items.predicates, list(wholes)))
        clusters = {part.id: self.clusters[whole] for part, whole in wholes.items()}
        return GoldArticle(self.story, document, {**self.clusters, **clusters})

    def as_detected(self, detected: AnalysedText) -> "GoldArticle":
        """A detected item is in the cluster that holds most of its heads, if any does."""
        article = detected.article
        owners = self.document.items.by_token(article)
        clusters = {}
        for (kind, name), mentions in detected.items.mentions.items():
            heads = [(kind, article.head_of(mention)) for mention in mentions]
            if votes := [self.clusters[owners[head]] for head in heads if head in owners]:
                clusters[name] = max(votes, key=votes.count)
        return GoldArticle(self.story, detected, clusters)


Detect = Callable[[str], AnalysedText]
Pair = tuple[GoldArticle, GoldArticle]
# By network, its inputs and their labels.
Examples = Mapping[str, list[tuple[Matrix, Links]]]


def fit_linker(train: Sequence[GoldArticle], aligner: Aligning, detect: Detect) -> LinkModel:
    """With thresholds that are yet to be tuned. `detect` finds the items of a text."""
    model, stories = fit_stories(train)
    return replace(model, networks=fit_networks(link_examples(train, stories, aligner, detect)))


def fit_stories(train: Sequence[GoldArticle]) -> tuple[LinkModel, dict[Pair, float]]:
    """A model with no networks, and what it says of the pairs that retrieval offers."""
    train = random.Random(0).sample(train, len(train))
    profiles = {each: Profile.of(each.document.article) for each in train}
    candidates = list(_candidates(profiles))
    features = [story_features(profiles[a], profiles[b]) for a, b in candidates]
    inputs = np.array([list(each.values()) for each in features], np.float32)
    weights = fit_logistic(inputs, np.array([a.story == b.story for a, b in candidates]), _STORY_L2)
    thresholds = dict.fromkeys(KINDS, 0.35) | {STORY: _STORY_THRESHOLD}
    model = LinkModel(dict(zip(features[0], weights.tolist(), strict=True)), {}, thresholds)
    return model, dict(zip(candidates, logistic(inputs @ weights).tolist(), strict=True))


def link_examples(
    train: Sequence[GoldArticle], stories: Mapping[Pair, float], aligner: Aligning, detect: Detect
) -> Examples:
    """Users' items are seldom gold chains, so the pairs come again in the other forms."""
    pairs = [*((each, each) for each in train), *_aligned_pairs(stories)]
    # A story at a time, so that what is observed of its articles needn't stay in memory.
    order = {story: n for n, story in enumerate(dict.fromkeys(each.story for each in train))}
    pairs.sort(key=lambda pair: order[pair[0].story])
    given = lru_cache(40)(lambda each: replace(each, document=replace(each.document)))
    unchained = lru_cache(40)(GoldArticle.unchained)
    detected = lru_cache(40)(lambda each: each.as_detected(detect(each.document.article.text)))
    examples = defaultdict(list)
    for n, pair in enumerate(tqdm(pairs, "Pairs", leave=False, disable=None)):
        for form in (given, detected, unchained)[: 2 + (n % _UNCHAINED == 0)]:
            a, b = map(form, pair)
            aligned = aligner.aligned(a.document, b.document)
            for network, rows in _labelled_rows(a, b, aligned, stories.get(pair)):
                examples[network].append(rows)
    return examples


def fit_networks(examples: Examples) -> dict[str, Mlp]:
    networks = {}
    for name, own in examples.items():
        inputs, labels = (np.concatenate(column) for column in zip(*own, strict=True))
        if len(labels):
            networks[name] = Mlp.fit(inputs, labels, epochs=_EPOCHS, dropout=_DROPOUT)
    return networks


def _labelled_rows(
    a: GoldArticle, b: GoldArticle, aligned: Aligned, same_story: float | None
) -> Iterator[tuple[str, tuple[Matrix, Links]]]:
    """By network, the inputs and labels of the links between annotated items."""
    left, right = (
        np.array([each.clusters.get(name, "") for _, name in each.document.items.ids], str)
        for each in (a, b)
    )
    for own in aligned.candidates.values():
        ones, others = left[own.ends[0]], right[own.ends[1]]
        known = (ones != "") & (others != "")
        rows = own.inputs(same_story)[known], (ones == others)[known]
        is_detected = own.networks[0] in DETECTED
        yield from ((name, rows) for name in own.networks[: 1 if is_detected else None])


def _candidates(
    profiles: Mapping[GoldArticle, Profile],
) -> Iterator[tuple[GoldArticle, GoldArticle]]:
    """Each article with those that retrieval offers it as it arrives."""
    articles = list(profiles)
    with closing(Store(None)) as store, store.writing():
        for place, (article, profile) in enumerate(profiles.items()):
            for number in retrieve(store, profile, LinkModel.candidates):
                yield article, articles[number - 1]
            index(store, store.add_document(Entry(place)), profile)


def _aligned_pairs(
    stories: Mapping[tuple[GoldArticle, GoldArticle], float],
) -> Iterator[tuple[GoldArticle, GoldArticle]]:
    """For each article, the likeliest few of its story, and the likeliest of another."""
    taken: dict[tuple[GoldArticle, bool], int] = defaultdict(int)
    for a, b in sorted(stories, key=lambda pair: -stories[pair]):
        is_same = a.story == b.story
        taken[a, is_same] += 1
        if taken[a, is_same] <= (_NEIGHBOURS if is_same else 1):
            yield a, b
