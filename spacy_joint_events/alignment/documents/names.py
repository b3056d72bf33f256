"""The names of people, organisations and places, and which of them can't be of the same one."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple
from unicodedata import normalize

from rapidfuzz.distance import OSA

from ...text.offsets import Offsets
from .article import Article
from .english import MONTHS, WEEKDAYS
from .name_lists import EMPTY_WORDS, GENERATIONS, HONORIFICS, NICKNAMES, PARTS, SAME_NAMES, TITLES

PERSON, ORGANISATION, PLACE = "person", "organisation", "place"
_KINDS = {"PERSON": PERSON, "ORG": ORGANISATION, "GPE": PLACE, "LOC": PLACE, "FAC": PLACE}
_MOST_WORDS = 10


class Name(NamedTuple):
    """`words` are in lower case and have no titles. `gender` is "m" or "f" if a title tells."""

    kind: str
    words: tuple[str, ...]
    text: str
    gender: str = ""
    generation: str = ""

    @classmethod
    def from_record(cls, record: Sequence[Any]) -> "Name":
        return cls(record[0], tuple(record[1]), *record[2:])

    @property
    def fullness(self) -> tuple[int, int, bool]:
        return len(self.words), sum(map(len, self.words)), bool(self.gender)


# All that one entity is called.
Names = tuple[Name, ...]


@lru_cache(2**14)
def _plain(word: str) -> str:
    return re.sub(r"[^\w']", "", normalize("NFKD", word))


class NameReader:
    """Reads an article's mentions as names. The recogniser's labels are put to a vote, since it
    often takes a surname for a place in one sentence and for a firm in the next."""

    def __init__(self, article: Article) -> None:
        self._article, self._words = article, [*map(_plain, article.words)]
        self._votes: dict[str, Counter[str]] = defaultdict(Counter)
        spelled = (article.text[start:end] for start, end in article.parse.tokens)
        counts = Counter(word for word in spelled if word.isalpha())
        # "Police" and "Escapee" have their capital from a headline or a sentence's start.
        self._common = {w for w in counts if w.islower() and counts[w] >= counts[w.title()] > 0}
        for token, label in enumerate(article.names):
            is_last = article.names[token + 1 : token + 2] != [label]
            if label in _KINDS and (is_last or label == "PERSON"):
                is_long = token and article.names[token - 1] == label
                weight = 1 if not is_long else 3 if label == "PERSON" else 0
                self._votes[self._words[token]][_KINDS[label]] += weight
            if self._follows_honorific(token):
                self._votes[self._words[token]][PERSON] += 3

    def _follows_honorific(self, token: int) -> bool:
        before = [word for word in self._words[max(token - 2, 0) : token] if word]
        is_name = self._article.parse.tags[token].startswith("NNP")
        return is_name and bool(before) and before[-1] in ("mr", "mrs", "ms", "sen", "rep", "dr")

    def __call__(self, mention: Offsets) -> Name | None:
        article, words = self._article, self._words
        head, covered = article.head_of(mention), article.tokens_of(mention)
        start = article.parse.tokens[head][0]
        if not article.text[start].isupper() or words[head] in (*WEEKDAYS, *MONTHS):
            return None
        if not (run := self._run(head, covered)):
            return None
        head = head if head in run else run[-1]
        kind, votes = _KINDS.get(article.names[head], ""), +self._votes.get(words[head], Counter())
        is_surname = len(run) < 5 and head == run[-1] and votes[PERSON] >= 3
        if len(run) == 1 or is_surname or not kind:
            kind = max(votes, key=votes.__getitem__, default=kind)
        if len(run) < 5 and any(map(self._follows_honorific, run)):
            kind = PERSON
        if not kind or len(run) > _MOST_WORDS or words[head] in TITLES - {"king", "pope", "bishop"}:
            return None
        if len(run) == 1 and article.words[head] in self._common:
            return None
        return self._person(run) if kind == PERSON else self._other(kind, run)

    def _run(self, head: int, covered: range) -> list[int]:
        """The tokens of the name that a head is in."""
        article = self._article

        def belongs(token: int) -> bool:
            if token not in covered:
                return False
            if article.names[head] in _KINDS and article.names[token] == article.names[head]:
                return True
            is_proper = article.parse.tags[token].startswith("NNP") and token < head
            return is_proper and article.names[head] != "PERSON" and not article.names[token]

        first = last = head
        while belongs(first - 1):
            first -= 1
        while belongs(last + 1):
            last += 1
        run = [*range(first, last + 1)]
        return self._as_in_the_body(run) if head in article.headline else run

    def _as_in_the_body(self, run: list[int]) -> list[int]:
        """Capitals tell nothing in a headline: of "Beck Wows Crowd", only "Beck" is a name."""
        article = self._article
        body = article.text[article.parse.tokens[article.headline[-1]][1] :]
        sizes = range(min(len(run), _MOST_WORDS), 0, -1)
        parts = (run[n : n + size] for size in sizes for n in range(len(run) - size + 1))
        return next((p for p in parts if self._text(p)[0].isupper() and self._text(p) in body), [])

    def _text(self, run: Sequence[int]) -> str:
        tokens = self._article.parse.tokens
        return " ".join(self._article.text[tokens[run[0]][0] : tokens[run[-1]][1]].split())

    def _person(self, run: list[int]) -> Name | None:
        words = self._words
        run = [t for t in run if words[t] not in ("", "'s", "'", "s", "the")]
        titles = [t for t in run[:-1] if words[t] in TITLES]
        run = [t for t in run if t > max(titles, default=-1)]
        # The recogniser often takes in a word before a name, or cuts it after an initial.
        while len(run) > 2 and not self._may_be_given_name(run[0]):
            run.pop(0)
        while len(run) > 1 and len(words[run[-1]]) == 1:
            run.pop()
        own = [words[t] for t in run if words[t] not in GENERATIONS]
        if not own:
            return None
        before = [word for word in words[max(run[0] - 2, 0) : run[0]] if word]
        gender = HONORIFICS.get(before[-1], "") if before else ""
        after = [word for word in words[run[-1] : run[-1] + 3] if word in GENERATIONS]
        # The formal "Joseph R. Biden Jr." is Joe Biden, but "Donald Trump Jr." is the son.
        generation = after[0] if after and len(own) < 3 else ""
        return Name(PERSON, tuple(own), self._text(run), gender, generation)

    def _may_be_given_name(self, token: int) -> bool:
        word = self._words[token]
        is_proper = self._article.parse.tags[token].startswith("NNP")
        return is_proper and word.isalpha() and word not in self._common

    def _other(self, kind: str, run: list[int]) -> Name | None:
        kept = [t for t in run if self._words[t].strip("'") and self._words[t] not in EMPTY_WORDS]
        if not kept or (len(kept) == 1 and len(self._words[kept[0]]) == 1):
            return None
        own = " ".join(self._words[t] for t in kept)
        text = self._text([kept[0], kept[-1]])
        return Name(kind, tuple(SAME_NAMES.get(own, own).split()), text)


def _alike(a: str, b: str) -> bool:
    """As two spellings of one name are: "Qaddafi" and "Gaddafi"."""
    shorter = min(len(a), len(b))
    return a == b or (shorter > 5 and OSA.distance(a, b) <= 1 + (shorter > 8))


def _differ_at_the_end(a: str, b: str) -> bool:
    """As "Clark" and "Clarke" do."""
    return len(a) > 3 and len(b) > 3 and a.rstrip("es") == b.rstrip("es")


def _same_given_name(a: str, b: str) -> bool:
    short, long = sorted((a, b), key=len)
    # "Dan" is Daniel, but "Paul" is not Paula.
    if long.startswith(short) and (len(short) == 1 or len(long) - len(short) != 1):
        return True
    is_respelled = (_alike(a, b) and a[-1] == b[-1]) or (len(short) == 2 and a[0] == b[0])
    return is_respelled or any(a in group and b in group for group in NICKNAMES)


def _same_person(short: Name, long: Name) -> bool:
    if short.gender and long.gender and short.gender != long.gender:
        return False
    if len(short.words) == 1:
        (word,) = short.words
        if short.generation and long.generation != short.generation and len(long.words) > 1:
            return False
        is_given = not short.gender and _same_given_name(word, long.words[0]) and len(word) > 1
        return any(_alike(word, each) for each in long.words[1:] or long.words) or (
            is_given and len(long.words) > 1
        )
    if short.generation != long.generation and len(long.words) < 3:
        return False
    if "".join(short.words) == "".join(long.words):
        return True
    (given, *middle, family), (*others, last) = short.words, long.words
    if not (_alike(family, last) or (given == others[0] and _differ_at_the_end(family, last))):
        # "Sarah Huckabee" before she married, or "Hugo Chavez" for "Hugo Chavez Frias".
        return short.words == long.words[: len(short.words)]
    if short.words[-2:] == long.words[-2:] and len(short.words[-2]) > 1:
        return True
    if middle and [w[0] for w in middle] != [w[0] for w in others[1:]]:
        return False
    return _same_given_name(given, others[0]) or given in others


def _abbreviates(short: str, long: str) -> bool:
    """ "Calif" for California, and "Republican" for Republicans."""
    return _alike(short, long) or (len(short) > 1 and long.startswith(short))


def _is_acronym(letters: str, words: Sequence[str]) -> bool:
    """The initials may have those of small words between them, or lack the last word's."""
    initials = "".join(word[0] for word in words)
    if len(words) < 2 or not 1 < len(letters) < 8:
        return False
    return sorted(letters.replace("o", "")) == sorted(initials.replace("o", "")) or (
        len(words) > 2 and letters in (initials[:-1], initials[-len(letters) :])
    )


def _same_body(short: Name, long: Name) -> bool:
    if "".join(short.words) == "".join(long.words):
        return True
    if len(short.words) == 1 and _is_acronym(short.words[0], long.words):
        return True

    def is_in(word: str, name: Name) -> bool:
        return any(_abbreviates(*sorted((word, each), key=len)) for each in name.words)

    if not all(is_in(word, long) for word in short.words):
        return False
    extra = {word.removesuffix("s") for word in long.words if not is_in(word, short)}
    if "new" in extra and short.kind == long.kind == PLACE:
        return False
    return not extra & PARTS or (is_in(long.words[-1], short) and len(short.words) > 1)


@lru_cache(2**16)
def match(a: Name, b: Name) -> bool:
    """Whether these are forms of one name."""
    short, long = sorted((a, b), key=lambda name: name.fullness)
    if short.kind == long.kind == PERSON:
        return _same_person(short, long)
    if PERSON in (a.kind, b.kind) and short.words != long.words:
        # The recogniser may have mistaken one of them, but Washington is no George.
        if len(short.words) > 1:
            return _same_person(short, long)
        return short.kind != PLACE and short.words == long.words[-1:]
    return _same_body(short, long)


def fullest(names: Iterable[Name]) -> Names:
    """Without those that are short for another. It has the gender that any of those gave it."""
    kept: list[Name] = []
    for name in sorted(dict.fromkeys(names), key=lambda each: each.fullness, reverse=True):
        place = next((n for n, full in enumerate(kept) if match(name, full)), None)
        if place is None:
            kept.append(name)
        elif name.gender:
            kept[place] = kept[place]._replace(gender=name.gender)
    return tuple(kept)


def _may_be_one(a: Name, b: Name) -> bool:
    """One spot goes by its town, its region or the body that is housed there."""
    return (PLACE in (a.kind, b.kind) and PERSON not in (a.kind, b.kind)) or match(a, b)


def clash(left: Names, right: Names) -> bool:
    """Whether two entities, each with its `fullest` names, are certainly not the same."""
    return bool(left and right) and not any(_may_be_one(a, b) for a in left for b in right)
