"""Expressions of time, such as "Friday" and "last year", resolved against an article's date."""

import re
from calendar import monthrange
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from ...data.dates import iso_date
from .article import Article
from .english import MONTHS, WEEKDAYS, in_digits
from .grammar import is_to_come

_MONTHS = {month[:length]: n for n, month in enumerate(MONTHS, 1) for length in (3, 4, None)}
_DAYS = {"today": 0, "tonight": 0, "yesterday": -1, "tomorrow": 1}
_STEPS = {"last": -1, "this": 0, "next": 1}
_UNITS = ("day", "week", "month", "year")
_PARTS_OF_A_DAY = ("morning", "afternoon", "evening", "night")
# Where the tense leaves a month's year open, only one that is so near is resolved.
_SURELY_NEAR = 3
_YEAR = re.compile(r"(1[89]|20)\d\d")
_DAY = re.compile(r"([0-3]?\d)(?:st|nd|rd|th)?")


class Period(NamedTuple):
    """Its first and last day as ordinals, and itself in ISO 8601, as "2013-07" or "2013-W27"."""

    first: int
    last: int
    text: str

    @classmethod
    def of(cls, day: date, unit: str = "day") -> "Period":
        """The day, week, month or year that a day is in."""
        first = last = day
        text = day.isoformat()
        if unit == "week":
            # For many the week starts on Sunday.
            first, last = (day + timedelta(n - day.weekday()) for n in (-1, 6))
            text = "{}-W{:02}".format(*day.isocalendar()[:2])
        elif unit == "month":
            first, last = day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])
            text = text[:7]
        elif unit == "year":
            first, last, text = date(day.year, 1, 1), date(day.year, 12, 31), text[:4]
        return cls(first.toordinal(), last.toordinal(), text)

    @property
    def days(self) -> int:
        return self.last - self.first + 1

    def gap(self, other: "Period") -> int:
        """The days from the end of one to the start of the other, or 0 if they overlap."""
        return max(self.first - other.last, other.first - self.last, 0)


@lru_cache(10_000)
def period_of(written: str | None) -> Period | None:
    """Of an article's date, in its own time zone. None if it isn't understood."""
    if not (known := iso_date(written)[:10]):
        return None
    year, month, day = [*map(int, known.split("-")), 1, 1][:3]
    return Period.of(date(year, month, day), {4: "year", 7: "month"}.get(len(known), "day"))


def find_times(article: Article, published: Period | None) -> dict[int, Period]:
    """By the token that names each. With no date, only those that have a year are resolved."""
    found: dict[int, Period] = {}
    taken: set[int] = set()
    for token in _candidates(article):
        # A day may not be in the calendar, or be before its start.
        with suppress(ValueError, OverflowError):
            if token not in taken and (period := _resolve(article, token, published, taken)):
                found[token] = period
    return found


def _candidates(article: Article) -> Iterator[int]:
    """Months come first, since they take in the weekdays and years beside them."""
    words, tokens = article.words, article.parse.tokens
    for token, word in enumerate(words):
        is_name = article.names[token] in ("DATE", "TIME") or (
            article.parse.tags[token] == "NNP" and not article.names[token]
        )
        is_surname = word == "may" and token > 0 and article.parse.tags[token - 1] == "NNP"
        is_name &= not is_surname or words[token - 1] in WEEKDAYS
        if is_name and word.rstrip(".") in _MONTHS and article.text[tokens[token][0]].isupper():
            yield token
    for token, word in enumerate(words):
        if word in WEEKDAYS or word in _DAYS or word == "ago" or _YEAR.fullmatch(word):
            if article.names[token] not in ("ORG", "PERSON", "WORK_OF_ART", "MONEY", "CARDINAL"):
                yield token
        elif word in _UNITS or word in _PARTS_OF_A_DAY:
            yield token


def _resolve(
    article: Article, token: int, published: Period | None, taken: set[int]
) -> Period | None:
    def word_at(step: int) -> str:
        return article.words[token + step] if 0 <= token + step < len(article.words) else ""

    word, before = word_at(0), word_at(-1)
    if word.rstrip(".") in _MONTHS:
        return _with_month(article, token, published, taken)
    if _YEAR.fullmatch(word):
        return Period.of(date(int(word), 1, 1), "year")
    if published is None:
        return None
    today = date.fromordinal(published.first)
    if word == "ago":
        count = "1" if word_at(-2) in ("a", "an") else in_digits(word_at(-2))
        unit = before.removesuffix("s")
        period = _shifted(today, unit, -int(count)) if unit in _UNITS else None
    elif word in WEEKDAYS:
        back = (today.weekday() - WEEKDAYS.index(word)) % 7
        if before == "next" or (before != "last" and is_to_come(article, token)):
            days = -back % 7 or 7 * (before == "next")
        else:
            days = -(back or 7 * (before == "last"))
        period = _shifted(today, "day", days)
    elif word in _DAYS:
        period = _shifted(today, "day", _DAYS[word])
    elif before in _STEPS and word_at(-2) not in ("the", "his", "her", "its", "their", "'s"):
        period = _shifted(today, word if word in _UNITS else "day", _STEPS[before])
    else:
        return None
    return period if period and period.days >= published.days - 3 else None


def _shifted(today: date, unit: str, steps: int) -> Period:
    if unit in ("day", "week"):
        return Period.of(today + timedelta(steps * (7 if unit == "week" else 1)), unit)
    year, month = divmod(12 * today.year + today.month - 1 + steps * 12 ** (unit == "year"), 12)
    return Period.of(date(year, month + 1, 1), unit)


def _with_month(
    article: Article, token: int, published: Period | None, taken: set[int]
) -> Period | None:
    """As in "Monday, July 13, 2009", "13 July" and "last March"."""
    words = article.words
    after = [t for t in range(token + 1, min(token + 6, len(words))) if words[t] not in ",."]
    before = [t for t in range(token - 1, max(token - 5, -1), -1) if words[t] not in ",."]
    month, day, year = _MONTHS[words[token].rstrip(".")], 0, 0
    for beside in (after, before):
        if not day and beside and (number := _DAY.fullmatch(words[beside[0]])):
            day = int(number[1])
            taken.add(beside.pop(0))
    if len(after) > 2 and words[after[0]] in ("and", "or", "to") and words[after[1]] in _MONTHS:
        after = after[2:]
    after = after[1:] if after and words[after[0]] == "of" else after
    if after and _YEAR.fullmatch(words[after[0]]):
        year = int(words[after[0]])
        taken.add(after[0])
    previous = words[before[0]] if before else ""
    if previous in WEEKDAYS:
        taken.add(before[0])
    if not year:
        if published is None or published.days > 31:
            return None
        today = date.fromordinal(published.first)
        ahead = (month - today.month) or (day and day - today.day)
        relative = " ".join(words[t] for t in after[:2]).removesuffix(" year")
        if relative in _STEPS:
            year = today.year + _STEPS[relative]
            taken.add(after[1])
        elif previous == "next" or (previous != "last" and is_to_come(article, token)):
            year = today.year + (ahead < 0 and month != today.month)
        elif previous != "last" and is_to_come(article, token) is None:
            away = (month - today.month + 6) % 12 - 6
            if abs(away) > _SURELY_NEAR:
                return None
            year = (12 * today.year + today.month - 1 + away) // 12
        else:
            # "The vote on 6 November" may be days ahead, in whatever tense it is spoken of.
            is_soon = previous != "last" and 0 <= month - today.month <= bool(day)
            year = today.year - ((ahead > 0 or (previous == "last" and not ahead)) and not is_soon)
    return Period.of(date(year, month, day or 1), "day" if day else "month")
