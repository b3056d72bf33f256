"""Which of a document's events comes first: sieves, and a classifier for the rest."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import exp
from typing import Any

import numpy as np

from ...learning.logistic import fit_logistic
from .article import Article, per_token
from .english import MONTHS, REPORTING, WEEKDAYS
from .grammar import TO_COME, tense_of
from .items import Item, ItemId

BEFORE, AFTER, SIMULTANEOUS = "before", "after", "simultaneous"
INCLUDES, IS_INCLUDED = "includes", "is_included"
INVERSE = {
    BEFORE: AFTER,
    AFTER: BEFORE,
    INCLUDES: IS_INCLUDED,
    IS_INCLUDED: INCLUDES,
    SIMULTANEOUS: SIMULTANEOUS,
}
# We predict the order of two events' starts.
ORDERS = (BEFORE, AFTER)

_FOLLOWING_EVENTS = 3
_L2 = 1.5
_CONNECTIVES = {
    **dict.fromkeys(("after", "following", "since", "once", "because"), AFTER),
    **dict.fromkeys(("before", "until", "till"), BEFORE),
}


@dataclass(frozen=True)
class TemporalRelation:
    """Read as "source is before target"."""

    source: ItemId
    target: ItemId
    relation: str
    probability: float = 1.0


def _introduction(article: Article, token: int) -> tuple[str, int]:
    """The connective or preposition that introduces a token, and what it hangs on."""
    heads = article.parse.heads
    if article.parse.labels[token] in ("pobj", "pcomp"):
        return article.words[heads[token]], heads[heads[token]]
    marks = article.dependents(token, "mark")
    return (article.words[marks[0]] if marks else ""), heads[token]


def by_connective(article: Article, a: int, b: int) -> str | None:
    """As in "left after he ate"."""
    for main, subordinate in ((a, b), (b, a)):
        word, governor = _introduction(article, subordinate)
        if governor == main and word in _CONNECTIVES:
            return _CONNECTIVES[word] if main == a else INVERSE[_CONNECTIVES[word]]
    return None


@per_token
def _date(article: Article, token: int) -> list[int | None]:
    """The year, month and weekday that are named just below a token."""
    below = [token]
    for _ in range(3):
        children = (child for t in below for child in article.children[t])
        below = [token, *(c for c in children if article.parse.tags[c][:1] != "V")]
    words = [article.words[t] for t in below if article.parse.tags[t] in ("NNP", "CD")]
    years = [int(word) for word in words if re.fullmatch(r"(19|20)\d\d", word)]
    places = [[names.index(w) for w in words if w in names] for names in (MONTHS, WEEKDAYS)]
    return [min(values, default=None) for values in (years, *places)]


def by_dates(article: Article, a: int, b: int) -> str | None:
    """Their years, or else their months, or else their weekdays."""
    for one, other in zip(_date(article, a), _date(article, b), strict=True):
        if one is not None and other is not None and one != other:
            return BEFORE if one < other else AFTER
    return None


def _by_rank(ranks: Mapping[str, int], article: Article, a: int, b: int) -> str | None:
    one, other = ranks.get(tense_of(article, a)), ranks.get(tense_of(article, b))
    if one is None or other is None or one == other:
        return None
    return BEFORE if one < other else AFTER


def by_aspect(article: Article, a: int, b: int) -> str | None:
    """What had happened is before what happened."""
    return _by_rank({"pluperfect": 0, "past": 1}, article, a, b)


def by_tense(article: Article, a: int, b: int) -> str | None:
    ranks = {"pluperfect": 0, "past": 0, "perfect": 0, "VBZ": 1, "VBP": 1, "future": 2}
    return _by_rank(ranks, article, a, b)


def by_report(article: Article, a: int, b: int) -> str | None:
    """What has begun is before the telling of it, and statements are told in their order."""
    first, second = (article.lemmas[token] in REPORTING for token in (a, b))
    if first and second:
        return BEFORE
    if first or second:
        is_to_come = tense_of(article, b if first else a) in TO_COME
        return BEFORE if is_to_come == first else AFTER
    return None


def by_purpose(article: Article, a: int, b: int) -> str | None:
    """As in "left to eat"."""
    for main, other, relation in ((a, b, BEFORE), (b, a, AFTER)):
        if article.parse.heads[other] == main and tense_of(article, other) in TO_COME:
            return relation
    return None


SIEVES = (by_connective, by_dates, by_report, by_aspect, by_tense, by_purpose)


def _features(article: Article, a: int, b: int) -> list[str]:
    tenses = tense_of(article, a), tense_of(article, b)
    labels, heads = article.parse.labels, article.parse.heads
    features = [
        "bias",
        f"tenses {tenses}",
        f"same sentence {article.sentence_of[a] == article.sentence_of[b]}",
    ]
    for name, token, other, tense in (("first", a, b, tenses[0]), ("second", b, a, tenses[1])):
        features += [f"{name} {tense}", f"{name} label {labels[token]}"]
        features.append(f"{name} after {_introduction(article, token)[0]}")
        features.append(f"{name} reports {bool(article.dependents(token, 'ccomp'))}")
        if heads[token] == other:
            features.append(f"{name} below as {labels[token]}")
    return features


def _first_sieve(article: Article, a: int, b: int) -> tuple[str, str] | None:
    for sieve in SIEVES:
        if relation := sieve(article, a, b):
            return sieve.__name__, relation
    return None


@dataclass(frozen=True)
class TemporalModel:
    """A sieve's probability is its precision in training.

    `weights` are the classifier's: by feature, what it adds to each of the `ORDERS`.
    """

    precisions: Mapping[str, float]
    weights: Mapping[str, Sequence[float]]

    @classmethod
    def fit(cls, examples: Sequence[tuple[Article, int, int, str]]) -> "TemporalModel":
        """Each example has two head tokens in text order, and the order of their starts.

        Annotators call events simultaneous when they overlap, which leaves that order open.
        """
        examples = [each for each in examples if each[3] in ORDERS]
        hits: dict[str, list[bool]] = {sieve.__name__: [True, False] for sieve in SIEVES}
        for article, a, b, relation in examples:
            if verdict := _first_sieve(article, a, b):
                hits[verdict[0]].append(verdict[1] == relation)
        features = [set(_features(article, a, b)) for article, a, b, _ in examples]
        names = sorted(set().union(*features))
        inputs = np.array([[n in own for n in names] for own in features], np.float32)
        inputs = inputs.reshape(len(features), len(names))
        log_odds = fit_logistic(inputs, np.array([each[3] == AFTER for each in examples]), _L2)
        weights = dict(zip(names, np.outer(log_odds, [-0.5, 0.5]).round(4).tolist(), strict=True))
        return cls({name: float(np.mean(own)) for name, own in hits.items()}, weights)

    def to_record(self) -> dict[str, Any]:
        classifier = {"weights": self.weights, "classes": len(ORDERS)}
        return {"precisions": self.precisions, "classifier": classifier}

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "TemporalModel":
        return cls(record["precisions"], record["classifier"]["weights"])

    def order(self, article: Article, a: int, b: int) -> tuple[str, float]:
        """For two head tokens in text order."""
        if verdict := _first_sieve(article, a, b):
            return verdict[1], self.precisions[verdict[0]]
        known = [self.weights.get(name, (0, 0)) for name in _features(article, a, b)]
        before, after = map(sum, zip(*known, strict=True))
        return AFTER if after > before else BEFORE, 1 / (1 + exp(-abs(after - before)))

    def relations(self, article: Article, events: Sequence[Item]) -> Iterator[TemporalRelation]:
        """Between each event and the next few, in its sentence or the one after."""
        heads = sorted((article.head_of(event.mentions[0]), n) for n, event in enumerate(events))
        for place, (a, source) in enumerate(heads):
            for b, target in heads[place + 1 : place + 1 + _FOLLOWING_EVENTS]:
                if a != b and article.sentence_of[b] - article.sentence_of[a] <= 1:
                    yield TemporalRelation(
                        events[source].id, events[target].id, *self.order(article, a, b)
                    )
