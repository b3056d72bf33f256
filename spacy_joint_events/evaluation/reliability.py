"""How far a score can be trusted: of an event, and of a whole evaluation."""

from collections.abc import Sequence
from dataclasses import astuple, replace
from statistics import fmean

import numpy as np

from ..data.document import Document
from .counts import Counts, compare, score_events
from .rules import Rules, follows_2009_schema

Pairs = Sequence[tuple[Document, Document]]

_BINS = 10
_RESAMPLES = 2_000


def verdicts(gold: Document, answer: Document) -> dict[str, bool]:
    """By id, whether each event that task 1 counts is right."""
    comparison = compare(gold, answer, Rules(1, False, follows_2009_schema([gold])))
    return {item[1].id: item in comparison.answers_matched for item in comparison.answers}


def reliability_bins(pairs: Pairs) -> list[tuple[int, float, float]]:
    """For each tenth of the scale that has events: how many, their mean score and share right."""
    bins: list[list[tuple[float, bool]]] = [[] for _ in range(_BINS)]
    for gold, answer in pairs:
        scores = {event.id: event.score for event in answer.events}
        for name, is_right in verdicts(gold, answer).items():
            bins[min(int(scores[name] * _BINS), _BINS - 1)].append((scores[name], is_right))
    return [
        (len(own), fmean(score for score, _ in own), fmean(right for _, right in own))
        for own in bins
        if own
    ]


def calibration_error(bins: Sequence[tuple[int, float, float]]) -> float:
    """The mean gap between score and share right, weighted by the bins' sizes."""
    gaps = sum(count * abs(score - right) for count, score, right in bins)
    return gaps / max(sum(count for count, _, _ in bins), 1)


def counts_from(pairs: Pairs, threshold: float) -> Counts:
    """Task 1 for the events that score at least this. None scores more than those in it."""
    kept = [
        (gold, replace(answer, events=[e for e in answer.events if e.score >= threshold]))
        for gold, answer in pairs
    ]
    return score_events(kept).total


def f1_interval(pairs: Pairs, task: int = 1) -> tuple[float, float]:
    """The middle 95% of F1 when the documents are drawn again with replacement."""
    official = follows_2009_schema(gold for gold, _ in pairs)
    counts = np.array(
        [astuple(score_events([pair], task=task, official=official).total) for pair in pairs]
    )
    draws = np.random.default_rng(0).integers(len(pairs), size=(_RESAMPLES, len(pairs)))
    scores = [Counts(*counts[draw].sum(axis=0).tolist()).f1 for draw in draws]
    low, high = np.percentile(scores, [2.5, 97.5]).tolist()
    return low, high
