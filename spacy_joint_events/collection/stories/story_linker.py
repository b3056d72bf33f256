"""Linking news, an article at a time: retrieve, decide on the story, align, and merge.

An article's last item stands for the article itself, and that item's cluster is its story.
"""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from ...alignment.analysed_text import MAX_ITEMS, AnalysedText, to_analysis, within_limit
from ...alignment.documents.items import KINDS, Items
from ...alignment.link_model import Aligned, LinkModel
from ...alignment.profiles import Profile
from ...learning.average_linkage import find_merges
from ..store.contents import STORY, Entry, Store
from . import comparisons

_NEW = -1
_RECENT = 48
# So many of a story's latest articles represent it.
_REPRESENTATIVES = 50
# Once so many pairs of items have been scored, an article gets no more partners.
_MOST_PAIRS = 250_000
# An article is indexed by so many terms. Of the articles with one term only the latest are
# looked at, since a story has rarer terms too.
_TERMS, _POSTINGS = 40, 100


class Aligning(Protocol):
    def aligned(self, source: AnalysedText, target: AnalysedText) -> Aligned: ...

    def restore(self, text: str, analysis: Mapping[str, Any]) -> AnalysedText: ...


def story_of(store: Store, number: int) -> int:
    query = "SELECT cluster FROM items WHERE document = ? ORDER BY place DESC LIMIT 1"
    return store.value(query, number)


class Stories:
    def __init__(self, store: Store, model: LinkModel, aligner: Aligning) -> None:
        self._store, self._model, self._aligner = store, model, aligner
        self._recent: dict[str, AnalysedText] = {}

    def add(self, entry: Entry, whole: AnalysedText) -> int:
        """Returns its number."""
        store = self._store
        document, rest = within_limit(whole)
        if len(rest):
            message = f"{entry.id}: only the first {MAX_ITEMS:,} items are linked"
            warnings.warn(message, stacklevel=2)
        text, profile = document.article.text, Profile.of(document.article)
        number = store.add_document(
            entry, text=text, analysis=to_analysis(document), profile=vars(profile)
        )
        candidates = self._compare(number, profile)
        index(store, number, profile)
        members = self._story_members(number, candidates)
        self._align(
            number, document, {other: candidates[other] for other in self._partners(members)}
        )
        clusters = self._merge_items(number, document.items, [*members])

        keys = [*document.items.ids, *rest.ids]
        for place, (kind, name) in enumerate(keys):
            mentions = [(name, a, b, text[a:b]) for a, b in whole.items.mentions[kind, name]]
            store.add_item(
                (number, place), clusters.get(place) or store.new_cluster(kind), mentions
            )
        story = store.merge(members.values()) if members else store.new_cluster(STORY)
        store.add_item((number, len(keys)), story, [])
        self._remember(entry.digest, document)
        return number

    def _compare(self, number: int, profile: Profile) -> dict[int, float]:
        """The candidates with the probability that they tell its story, the likeliest first."""
        store, probabilities = self._store, {}
        for other in retrieve(store, profile, self._model.candidates):
            known = Profile(**store.content(other, "profile"))
            probabilities[other] = self._model.same_story(profile, known)
            comparisons.add_comparison(store, number, other, probabilities[other])
        return dict(sorted(probabilities.items(), key=lambda each: -each[1]))

    def _story_members(self, number: int, candidates: Mapping[int, float]) -> dict[int, int]:
        """The candidates that tell its story, each with the story that it had."""
        store, threshold = self._store, self._model.thresholds[STORY]
        stories = {other: story_of(store, other) for other in candidates}
        # The candidates alone would make two stories seem closer than they are.
        query = "SELECT document FROM items WHERE cluster = ? ORDER BY rowid DESC LIMIT ?"
        for story in sorted({stories[c] for c, p in candidates.items() if p >= threshold}):
            stories |= dict.fromkeys(store.column(query, story, _REPRESENTATIVES), story)
        merges = find_merges(
            [[_NEW], *([story] for story in stories.values())],
            comparisons.of_stories(store, [number, *stories]),
            threshold,
        )
        own = next((merged for merged in merges if _NEW in merged), [])
        return {other: stories[other] for other in candidates if stories[other] in own}

    def _partners(self, members: Mapping[int, int]) -> list[int]:
        """The likeliest, after one from each of the stories that the article joins."""
        best = {story: other for other, story in reversed([*members.items()])}.values()
        ranked = sorted(members, key=lambda other: other not in best)
        return ranked[: max(self._model.partners, len(best))]

    def _align(self, number: int, document: AnalysedText, partners: Mapping[int, float]) -> None:
        """With itself too, since it may tell of one event twice."""
        store, pairs = self._store, 0
        comparisons.add_comparison(store, number, number, None)
        for other, same_story in [(number, None), *partners.items()]:
            target = document if other == number else self._document(other)
            links = self._model.same_items(self._aligner.aligned(document, target), same_story)
            comparisons.set_links(store, number, other, links)
            if other != number and (pairs := pairs + links.size) > _MOST_PAIRS:
                break

    def _merge_items(self, number: int, items: Items, members: Sequence[int]) -> dict[int, int]:
        """By place, the clusters that the new items join."""
        store, kinds = self._store, [kind for kind, _ in items.ids]
        # New items have no cluster yet, and stand in by negative numbers.
        labels = [[~place for place in range(len(items))], *map(store.labels, members)]
        known = comparisons.of_items(store, [number, *members])
        clusters: dict[int, int] = {}
        for kind in KINDS:
            threshold, doubt = self._model.thresholds[kind], self._model.doubt
            for merged in find_merges(labels, known, threshold, doubt):
                places = [~label for label in merged if label < 0]
                if places and kinds[places[0]] == kind:
                    old = [label for label in merged if label > 0]
                    clusters |= dict.fromkeys(places, store.merge(old or [store.new_cluster(kind)]))
        return clusters

    def _document(self, number: int) -> AnalysedText:
        store = self._store
        digest = store.entry(number).digest
        document = self._recent.get(digest) or self._aligner.restore(
            store.content(number, "text"), store.content(number, "analysis")
        )
        self._remember(digest, document)
        return document

    def _remember(self, digest: str, document: AnalysedText) -> None:
        self._recent.pop(digest, None)
        self._recent[digest] = document
        if len(self._recent) > _RECENT:
            del self._recent[next(iter(self._recent))]


def _key_terms(profile: Profile) -> list[tuple[str, float]]:
    whole, lead = profile.whole["words"], profile.lead["words"]
    weights = {term: whole.get(term, 0) + lead.get(term, 0) for term in {*whole, *lead}}
    return sorted(weights.items(), key=lambda each: (-each[1], each[0]))[:_TERMS]


def index(store: Store, number: int, profile: Profile) -> None:
    rows = ((term, number, weight) for term, weight in _key_terms(profile))
    store.connection.executemany("INSERT INTO terms VALUES (?, ?, ?)", rows)


def retrieve(store: Store, profile: Profile, count: int) -> list[int]:
    """The articles that share most with it. A term counts less the more articles have it."""
    query = "SELECT document, weight FROM terms WHERE term = ? ORDER BY document DESC LIMIT ?"
    scores: dict[int, float] = {}
    for term, weight in _key_terms(profile):
        postings = store.execute(query, (term, _POSTINGS)).fetchall()
        worth = weight / (1 + len(postings) / 20)
        for number, own in postings:
            scores[number] = scores.get(number, 0) + worth * own
    return sorted(scores, key=lambda number: (-scores[number], -number))[:count]
