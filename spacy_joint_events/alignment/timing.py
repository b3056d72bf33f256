"""How dates weigh in linking. The settings were chosen on BASIL's articles of 2010 and 2012."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..learning.svm import Array
from .documents.article import LEAD
from .documents.times import Period
from .frames import FUTURE, PAST, Frame

# What so many days between two articles add to the log-odds that they tell one story, and that
# two of their events which have no time in common are the same.
_DAYS = np.log1p([2, 7, 14, 30, 90, 365, 3_650])
_FOR_STORIES = (1.5, -0.7, -1.3, -2, -3.5, -6, -11)
_FOR_EVENTS = (0, -0.3, -0.6, -1, -1.2, -1.5, -2)
# Between these cosines of two articles' words, the most that time can add goes from none to all.
_COSINES = (0.25, 0.35)
# An article that opens with another's day or month counts as being so many days from it, and
# one that opens with its year as so many.
_BY_MONTH, _BY_YEAR = 5, 45
_OPENING = 2 * LEAD
_WEEK = 7
# Time zones can put one event on two days.
_NEXT_DAY = -2.0
# For events that are the news of two different days.
_OTHER_DAY = -6.0


class Dating(NamedTuple):
    """When an article was published, and the earlier times that its opening refers to."""

    published: Period | None = None
    referred: Sequence[Period] = ()

    @classmethod
    def of(cls, published: Period | None, times: Mapping[int, Period]) -> "Dating":
        if published is None:
            return cls()
        opening = (period for token, period in times.items() if token < _OPENING)
        return cls(published, sorted({each for each in opening if each.last < published.first}))

    def days_to(self, other: "Dating") -> float | None:
        """None unless both have dates. A vague date counts as a quarter of its length away."""
        if self.published is None or other.published is None:
            return None
        days = [self.published.gap(other.published)]
        days[0] = max(days[0], self.published.days // 4, other.published.days // 4)
        for one, target in ((self, other), (other, self)):
            for period in one.referred:
                precise = [each for each in target.referred if each.days == period.days == 1]
                if (target.published and period.gap(target.published) <= 2) or period in precise:
                    days.append(_BY_MONTH if period.days <= 31 else _BY_YEAR)
        return min(days)


def story_odds(days: float | None, cosine: float) -> float:
    """A day has many stories, so being near in time helps only articles with like words."""
    if days is None:
        return 0.0
    odds = np.interp(np.log1p(days), _DAYS, _FOR_STORIES)
    return float(min(odds, np.interp(cosine, _COSINES, (0, _FOR_STORIES[0]))))


def nearness(days: float | None) -> float:
    """How much a pair of articles counts in an average. So a long story is judged by the part of
    it that is near in time, and can move on. Undated pairs all count alike."""
    return (1 + (_WEEK if days is None else days) / _WEEK) ** -2


def recency(days: float | None) -> float:
    """How much an article counts in retrieval, from 1 on the same day down to a half."""
    return 1.0 if days is None else 0.5 + 0.5 / (1 + days / (2 * _WEEK))


def _bounds(frames: Sequence[Frame], published: Period | None) -> Array:
    """The first and last day that each event can be on."""
    bounds = np.full((len(frames), 2), (-np.inf, np.inf))
    for row, frame in zip(bounds, frames, strict=True):
        if frame.time and frame.is_stated:
            row[:] = frame.time[:2]
        elif published and frame.tense == PAST:
            row[1] = published.last
        elif published and frame.tense == FUTURE:
            row[0] = published.first - 1
    return bounds


def event_odds(
    left: Sequence[Frame], right: Sequence[Frame], dates: tuple[Period | None, Period | None]
) -> Array:
    """What the events' times add to the log-odds of each link."""
    a, b = _bounds(left, dates[0]), _bounds(right, dates[1])
    gaps = np.maximum(a[:, None, 0] - b[:, 1], b[:, 0] - a[:, None, 1])
    odds = np.where(gaps > 1, -np.inf, np.where(gaps == 1, _NEXT_DAY, 0))
    if dates[0] and dates[1]:
        apart = np.interp(np.log1p(dates[0].gap(dates[1])), _DAYS, _FOR_EVENTS)
        # An event that the later article dates is one that it looks back on.
        later = a[:, None] if dates[0] > dates[1] else b[None]
        days = (np.array([f.day or np.nan for f in own], float) for own in (left, right))
        odds += _OTHER_DAY * (np.abs(np.subtract.outer(*days)) > 0) * (dates[0] != dates[1])
        odds += apart * ~np.isfinite(later).all(axis=-1)
    return odds


def times_clash(left: Sequence[Period], right: Sequence[Period]) -> bool:
    """Whether two clusters of events, with the times stated of them, can't be the same."""
    return bool(left and right) and all(a.gap(b) > 1 for a in left for b in right)
