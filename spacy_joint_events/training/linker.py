"""Fitting what links news on some stories, and tuning its thresholds on others."""

import random
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache
from types import SimpleNamespace

import numpy as np
from tqdm import tqdm

from ..alignment.items import KINDS, PREDICATE, ItemId
from ..alignment.model import Document
from ..learning.logistic import fit_logistic
from ..linking import retrieval
from ..linking.listing import Listing
from ..linking.model import LinkModel
from ..linking.network import Network
from ..linking.profiles import Profile
from ..linking.same_story import story_features
from ..linking.scoring import conll_scores
from ..linking.store import STORY, Entry, Store
from ..linking.stories import Aligning, Stories

_STORY_L2 = 1.0
_NEIGHBOURS = 5
_STORY_THRESHOLDS, _ITEM_THRESHOLDS = (0.4, 0.5, 0.6), (0.25, 0.3, 0.35, 0.4, 0.45)


@dataclass(frozen=True, eq=False)
class Told:
    """An article with its true story, and the true cluster of each item by its id."""

    story: Hashable
    document: Document
    clusters: Mapping[ItemId, str]


def fit_linker(train: Sequence[Told], aligner: Aligning) -> LinkModel:
    """With thresholds that are yet to be tuned."""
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

    inputs, labels = defaultdict(list), defaultdict(list)
    for a, b in tqdm(pairs, "Pairs", leave=False, disable=None):
        aligned = aligner.aligned(a.document, b.document)
        left, right = ([t.clusters[name] for _, name in t.document.items.ids] for t in (a, b))
        for kind in aligned.problem.local:
            same = np.equal.outer(np.array(left), np.array(right))[aligned.problem.block(kind)]
            for n, rows in enumerate(aligned.inputs(kind, stories.get((a, b)))):
                first = n + 1 if a is b else 0
                inputs[KINDS[kind]].append(rows[first:])
                labels[KINDS[kind]].append(same[n, first:])
    networks = {k: Network.fit(np.vstack(inputs[k]), np.concatenate(labels[k])) for k in inputs}
    return replace(model, networks=networks)


def _candidates(profiles: Mapping[Told, Profile]) -> Iterator[tuple[Told, Told]]:
    """Each article with those that retrieval offers it as it arrives."""
    articles = list(profiles)
    with closing(Store(None)) as store, store.writing():
        for place, (article, profile) in enumerate(profiles.items()):
            for number in retrieval.retrieve(store, profile, LinkModel.candidates):
                yield article, articles[number - 1]
            retrieval.index(store, store.add_document(Entry(place)), profile)


def _aligned_pairs(stories: Mapping[tuple[Told, Told], float]) -> Iterator[tuple[Told, Told]]:
    """For each article, the likeliest few of its story, and the likeliest of another."""
    taken: dict[tuple[Told, bool], int] = defaultdict(int)
    for a, b in sorted(stories, key=lambda pair: -stories[pair]):
        is_same = a.story == b.story
        taken[a, is_same] += 1
        if taken[a, is_same] <= (_NEIGHBOURS if is_same else 1):
            yield a, b


def tune_linker(
    model: LinkModel, dev: Sequence[Told], aligner: Aligning, report: Callable[[str], None]
) -> LinkModel:
    """The story's threshold by the events' CoNLL F1, and then each kind's by its own."""
    dev = random.Random(0).sample(dev, len(dev))
    documents = {each.document.article.text: each.document for each in dev}
    cached = SimpleNamespace(
        aligned=cache(aligner.aligned), restore=lambda text, _: documents[text]
    )

    @cache
    def scores(story: float, items: float) -> dict[str, float]:
        thresholds = dict.fromkeys(KINDS, items) | {STORY: story}
        found = _scores(replace(model, thresholds=thresholds), dev, cached)
        cells = ", ".join(f"{kind} {f1:.1f}" for kind, f1 in found.items())
        report(f"Thresholds {story} and {items}: CoNLL F1 on dev {cells}")
        return found

    story = max(_STORY_THRESHOLDS, key=lambda t: scores(t, model.thresholds[PREDICATE])[PREDICATE])
    best = {k: max((scores(story, t)[k], t) for t in _ITEM_THRESHOLDS)[1] for k in KINDS}
    return replace(model, thresholds=best | {STORY: story})


def _scores(model: LinkModel, articles: Sequence[Told], aligner: Aligning) -> dict[str, float]:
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
