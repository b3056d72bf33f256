"""Fitting what links news on some stories, and tuning its thresholds on others."""

import random
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache
from statistics import fmean
from types import SimpleNamespace

import numpy as np
from tqdm import tqdm

from ...alignment.analysed_text import AnalysedText
from ...alignment.documents.article import Matrix
from ...alignment.documents.items import ARGUMENT, KINDS, PREDICATE, Item, ItemId, Items
from ...alignment.factors.link_sets import Links
from ...alignment.link_model import CHAINS, Aligned, LinkModel
from ...alignment.profiles import Profile, story_features
from ...collection.store.contents import STORY, Entry, Store
from ...collection.store.listing import Listing
from ...collection.stories.story_linker import Aligning, Stories, index, retrieve
from ...evaluation.coreference_scores import conll_scores
from ...learning.logistic import Mlp, fit_logistic

_STORY_L2 = 4.0
_NEIGHBOURS = 5
# Thresholds are tuned on the mean of so many orders of arrival.
_ORDERS = 3
# Every so many pairs are used in these forms too.
_UNCHAINED, _DETECTED = 4, 6
_STORY_THRESHOLDS, _ITEM_THRESHOLDS = (0.45, 0.5, 0.55), (0.25, 0.3, 0.35, 0.4)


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


def fit_linker(
    train: Sequence[GoldArticle], aligner: Aligning, detect: Callable[[str], AnalysedText]
) -> LinkModel:
    """With thresholds that are yet to be tuned. `detect` finds the items of a text."""
    train = random.Random(0).sample(train, len(train))
    profiles = {each: Profile.of(each.document.article) for each in train}
    candidates = list(_candidates(profiles))
    features = [story_features(profiles[a], profiles[b]) for a, b in candidates]
    weights = fit_logistic(
        np.array([list(each.values()) for each in features], np.float32),
        np.array([a.story == b.story for a, b in candidates]),
        _STORY_L2,
    )
    thresholds = dict.fromkeys(KINDS, 0.35) | {STORY: 0.5}
    model = LinkModel(dict(zip(features[0], weights.tolist(), strict=True)), {}, thresholds)
    stories = {(a, b): model.same_story(profiles[a], profiles[b]) for a, b in candidates}
    pairs = [*((each, each) for each in train), *_aligned_pairs(stories)]

    # Users' items are seldom gold chains, so some pairs come again in the other forms.
    unchained = cache(GoldArticle.unchained)
    detected = cache(lambda each: each.as_detected(detect(each.document.article.text)))
    examples = [
        (form(a), form(b), stories.get((a, b)))
        for form, step in ((lambda each: each, 1), (unchained, _UNCHAINED), (detected, _DETECTED))
        for a, b in pairs[::step]
    ]
    inputs, labels = defaultdict(list), defaultdict(list)
    for a, b, same_story in tqdm(examples, "Pairs", leave=False, disable=None):
        aligned = aligner.aligned(a.document, b.document)
        for kind, rows, same in _labelled_rows(a, b, aligned, same_story):
            for network in dict.fromkeys([KINDS[kind], aligned.network(kind)]):
                inputs[network].append(rows)
                labels[network].append(same)
    networks = {k: Mlp.fit(np.vstack(inputs[k]), np.concatenate(labels[k])) for k in inputs}
    return replace(model, networks={CHAINS: networks[ARGUMENT]} | networks)


def _labelled_rows(
    a: GoldArticle, b: GoldArticle, aligned: Aligned, same_story: float | None
) -> Iterator[tuple[int, Matrix, Links]]:
    """The inputs and labels of the links between annotated items, each pair once."""
    left, right = (
        np.array([each.clusters.get(name, "") for _, name in each.document.items.ids], str)
        for each in (a, b)
    )
    same, known = np.equal.outer(left, right), np.outer(left != "", right != "")
    known = np.triu(known, 1) if a is b else known
    for kind in aligned.problem.local:
        block = aligned.problem.block(kind)
        by_item = zip(aligned.inputs(kind, same_story), same[block], known[block], strict=True)
        yield from ((kind, rows[kept], own[kept]) for rows, own, kept in by_item)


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


def tune_linker(
    model: LinkModel, dev: Sequence[GoldArticle], aligner: Aligning, report: Callable[[str], None]
) -> LinkModel:
    """The story's threshold by the events' CoNLL F1, and then each kind's by its own."""
    orders = [random.Random(seed).sample(dev, len(dev)) for seed in range(_ORDERS)]
    documents = {each.document.article.text: each.document for each in dev}
    cached = SimpleNamespace(
        aligned=cache(aligner.aligned), restore=lambda text, _: documents[text]
    )

    @cache
    def scores(story: float, items: float) -> dict[str, float]:
        thresholds = dict.fromkeys(KINDS, items) | {STORY: story}
        runs = [_scores(replace(model, thresholds=thresholds), own, cached) for own in orders]
        found = {kind: fmean(run[kind] for run in runs) for kind in runs[0]}
        cells = ", ".join(f"{kind} {f1:.1f}" for kind, f1 in found.items())
        report(f"Thresholds {story} and {items}: CoNLL F1 on dev {cells}")
        return found

    story = max(_STORY_THRESHOLDS, key=lambda t: scores(t, model.thresholds[PREDICATE])[PREDICATE])
    best = {k: max((scores(story, t)[k], t) for t in _ITEM_THRESHOLDS)[1] for k in KINDS}
    return replace(model, thresholds=best | {STORY: story})


def _scores(
    model: LinkModel, articles: Sequence[GoldArticle], aligner: Aligning
) -> dict[str, float]:
    gold: dict[str, dict[Hashable, list[Hashable]]] = {
        k: defaultdict(list) for k in (*KINDS, STORY)
    }
    with closing(Store(None)) as store, store.writing():
        stories = Stories(store, model, aligner)
        for doc, each in enumerate(articles):
            stories.add(Entry(doc, str(doc)), each.document)
            gold[STORY][each.story].append(doc)
            for (kind, name), spans in each.document.items.mentions.items():
                gold[kind][each.clusters[name]] += [(doc, name, *span) for span in spans]
        found = defaultdict(list)
        found[STORY] = [[d["doc"] for d in s["documents"]] for s in Listing(store).stories()]
        for cluster in Listing(store).clusters():
            mentions = [(m["doc"], m["item"], m["start"], m["end"]) for m in cluster["mentions"]]
            found[cluster["kind"]].append(mentions)
    return {kind: conll_scores([*gold[kind].values()], found[kind])["conll"] for kind in gold}
