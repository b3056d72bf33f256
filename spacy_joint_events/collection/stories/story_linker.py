"""Linking news, an article at a time: retrieve, decide on the story, align, and merge.

An article's last item stands for the article itself, and that item's cluster is its story.
"""

import warnings
from collections.abc import Mapping, Sequence
from functools import lru_cache
from heapq import nlargest
from itertools import chain, zip_longest
from typing import Any, NamedTuple, Protocol

from ...alignment.analysed_text import MAX_ITEMS, AnalysedText, to_analysis, within_limit
from ...alignment.documents.article import Article
from ...alignment.documents.items import KINDS, Items
from ...alignment.documents.times import Period, period_of
from ...alignment.frames import Frame
from ...alignment.link_model import Aligned, LinkModel
from ...alignment.profiles import Profile
from ...alignment.timing import Dating, event_odds, recency
from ...learning.average_linkage import find_merges
from ..store.contents import STORY, Entry, Store
from . import comparisons
from .claims import Claim, Clashes, claims_of, dating_of, stored_claims
from .comparisons import story_of
from .entities import index_names

_NEW = -1
_RECENT, _PROFILES = 24, 500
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


class _Known(NamedTuple):
    document: AnalysedText
    frames: Sequence[Frame]
    published: Period | None


def _frames(document: AnalysedText, claims: Sequence[Claim]) -> list[Frame]:
    return [*map(Frame.from_record, claims[: len(document.items.predicates)])]


class Stories:
    def __init__(self, store: Store, model: LinkModel, aligner: Aligning) -> None:
        self._store, self._model, self._aligner = store, model, aligner
        self._recent: dict[str, _Known] = {}
        self._profiles = lru_cache(_PROFILES)(self._read_profile)

    def add(self, entry: Entry, whole: AnalysedText, headed: Article | None = None) -> int:
        """Returns its number. `headed` is the article with a headline that its text lacks."""
        store = self._store
        document, rest = within_limit(whole)
        if len(rest):
            message = f"{entry.id}: only the first {MAX_ITEMS:,} items are linked"
            warnings.warn(message, stacklevel=2)
        text, profile = document.article.text, Profile.of(headed or document.article)
        claims, own = claims_of(document, entry.date)
        new = _Known(document, _frames(document, claims), period_of(entry.date))
        number = store.add_document(
            entry, text=text, analysis=to_analysis(document), profile=vars(profile)
        )
        candidates = self._compare(number, profile, Dating(new.published, own["referred"]))
        index(store, number, profile)
        index_names(store, number, chain(*document.names))
        members = self._story_members(number, candidates)
        self._align(number, new, {other: candidates[other] for other in self._partners(members)})
        clusters = self._merge_items(number, document.items, claims, [*members])

        keys = [*document.items.ids, *rest.ids]
        for place, ((kind, name), claim) in enumerate(zip_longest(keys, claims)):
            mentions = [(name, a, b, text[a:b]) for a, b in whole.items.mentions[kind, name]]
            cluster = clusters.get(place) or store.new_cluster(kind)
            store.add_item((number, place), cluster, mentions, claim=claim or None)
        story = store.merge(members.values()) if members else store.new_cluster(STORY)
        store.add_item((number, len(keys)), story, [], claim=own)
        self._remember(entry.digest, new)
        return number

    def _compare(self, number: int, profile: Profile, dating: Dating) -> dict[int, float]:
        """The candidates with the probability that they tell its story, the likeliest first."""
        store, probabilities = self._store, {}
        for other in retrieve(store, profile, self._model.candidates, dating):
            known, dated = self._profile(other)
            probabilities[other] = self._model.same_story(profile, known, dating.days_to(dated))
            comparisons.add_comparison(store, number, other, probabilities[other])
        return dict(sorted(probabilities.items(), key=lambda each: -each[1]))

    def _profile(self, number: int) -> tuple[Profile, Dating]:
        # A number comes again if its transaction was rolled back.
        return self._profiles(number, self._store.entry(number).digest)

    def _read_profile(self, number: int, digest: str) -> tuple[Profile, Dating]:
        return Profile(**self._store.content(number, "profile")), dating_of(self._store, number)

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

    def _align(self, number: int, new: _Known, partners: Mapping[int, float]) -> None:
        """With itself too, since it may tell of one event twice."""
        store, pairs = self._store, 0
        comparisons.add_comparison(store, number, number, None)
        for other, same_story in [(number, None), *partners.items()]:
            target = new if other == number else self._known(other)
            aligned = self._aligner.aligned(new.document, target.document)
            by_time = event_odds(new.frames, target.frames, (new.published, target.published))
            links = self._model.same_items(aligned, same_story, by_time)
            comparisons.set_links(store, number, other, links)
            if other != number and (pairs := pairs + links.size) > _MOST_PAIRS:
                break

    def _merge_items(
        self, number: int, items: Items, claims: Sequence[Claim], members: Sequence[int]
    ) -> dict[int, int]:
        """By place, the clusters that the new items join."""
        store, model, kinds = self._store, self._model, [kind for kind, _ in items.ids]
        # New items have no cluster yet, and stand in by negative numbers.
        labels = [[~place for place in range(len(items))], *map(store.labels, members)]
        known, clash = comparisons.of_items(store, [number, *members]), Clashes(store, claims)
        thresholds = {model.thresholds[kind] for kind in KINDS}
        merges = {t: find_merges(labels, known, t, model.doubt, clash) for t in thresholds}
        clusters: dict[int, int] = {}
        for kind in KINDS:
            for merged in merges[model.thresholds[kind]]:
                places = [~label for label in merged if label < 0]
                if places and kinds[places[0]] == kind:
                    old = [label for label in merged if label > 0]
                    clusters |= dict.fromkeys(places, store.merge(old or [store.new_cluster(kind)]))
        return clusters

    def _known(self, number: int) -> _Known:
        store, entry = self._store, self._store.entry(number)
        if not (known := self._recent.get(entry.digest)):
            document = self._aligner.restore(
                *(store.content(number, p) for p in ("text", "analysis"))
            )
            frames = _frames(document, stored_claims(store, number))
            known = _Known(document, frames, period_of(entry.date))
        self._remember(entry.digest, known)
        return known

    def _remember(self, digest: str, known: _Known) -> None:
        self._recent.pop(digest, None)
        self._recent[digest] = known
        if len(self._recent) > _RECENT:
            del self._recent[next(iter(self._recent))]


def _key_terms(profile: Profile) -> list[tuple[str, float]]:
    whole, lead = profile.whole["words"], profile.lead["words"]
    weights = {term: whole.get(term, 0) + lead.get(term, 0) for term in {*whole, *lead}}
    return sorted(weights.items(), key=lambda each: (-each[1], each[0]))[:_TERMS]


def index(store: Store, number: int, profile: Profile) -> None:
    rows = ((term, number, weight) for term, weight in _key_terms(profile))
    store.connection.executemany("INSERT INTO terms VALUES (?, ?, ?)", rows)


def retrieve(store: Store, profile: Profile, count: int, dating: Dating | None = None) -> list[int]:
    """The articles that share most with it. A term counts less the more articles have it, and an
    article the further off it is in time."""
    query = """SELECT document, weight, date FROM terms JOIN documents ON document = number
        WHERE term = ? ORDER BY document DESC LIMIT ?"""
    scores: dict[int, float] = {}
    dates = {}
    for term, weight in _key_terms(profile):
        postings = store.execute(query, (term, _POSTINGS)).fetchall()
        worth = weight / (1 + len(postings) / 20)
        for number, own, date in postings:
            scores[number], dates[number] = scores.get(number, 0) + worth * own, date
    if dating and dating.published:
        # Time at most halves a score, so the rest can't come first.
        least = min(nlargest(count, scores.values()), default=0) / 2
        for number in (number for number in scores if scores[number] >= least):
            scores[number] *= recency(dating.days_to(Dating(period_of(dates[number]))))
    return sorted(scores, key=lambda number: (-scores[number], -number))[:count]
