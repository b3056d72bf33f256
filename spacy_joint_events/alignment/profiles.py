"""What is kept of an article to find its story by, and whether two articles tell one story.

Look-alike stories have their words in common, and differ in who, where, when and how many.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..text.characters import plain_marks
from ..text.parses import Parse
from .documents.article import LEAD, Article
from .documents.english import MONTHS, WEEKDAYS, in_digits
from .documents.lexical_resources import WordVectors, unit
from .factors.similarities import dot

Weights = Mapping[str, float]

WORD_KINDS = (
    *("words", "people", "places", "bodies", "rare names"),
    *("numbers", "years", "months", "days"),
)

_WORD = re.compile(r"\w")
_ADDRESS = re.compile(r"://|^www\.|\w@\w")
_YEAR = re.compile(r"(19|20)\d\d")
_MONTHS = {month[:length]: month for month in MONTHS for length in (3, 4, None)}
_NAMED = {"PERSON": "people", "ORG": "bodies", "GPE": "places", "LOC": "places", "FAC": "places"}
_OF_A_HEADLINE = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d]{2,}")
_COMMON, _RARE = 0.45, 0.8
# A word's weight halves this far into the text, since news says the main things first.
_HALF_WAY = 100
_MOST_WORDS = 400


@dataclass(frozen=True)
class Profile:
    """`whole` and `lead` have a vector of length 1 for each kind of word, and `meaning` is one."""

    whole: Mapping[str, Weights]
    lead: Mapping[str, Weights]
    meaning: list[float]

    @classmethod
    def of(cls, article: Article) -> "Profile":
        tokens = [
            token
            for token, word in enumerate(article.words)
            if article.is_content(token) and _WORD.search(word) and not _ADDRESS.search(word)
        ]
        lead = [token for token in tokens if token < tokens[0] + LEAD]
        meaning = unit(article.rarity[lead] ** 2 @ article.vectors[lead])
        return cls(
            _by_kind(article, tokens), _by_kind(article, lead), [*map(_short, meaning.tolist())]
        )


def headed(article: Article, headline: str, vectors: WordVectors) -> Article:
    """With a headline before it, and good only for a profile.

    Capitals mislead a tagger, so each word is read as the text has it, or else as a plain noun.
    """
    found = list(_OF_A_HEADLINE.finditer(plain_marks(headline)))
    words, parse = [each[0].lower() for each in found], article.parse
    uses = dict(zip(article.words, article.first_use, strict=True))

    def joined(own: Iterable[str], others: Sequence[str]) -> list[str]:
        pairs = zip(words, own, strict=True)
        return [*(others[uses[word]] if word in uses else value for word, value in pairs), *others]

    lemmas, start = joined(words, article.lemmas), len(headline)
    directions, rarity = vectors.look_up(words, lemmas[: len(words)])
    tags = (
        "CD" if w[0].isdigit() else "NN" if r > _COMMON else ""
        for w, r in zip(words, rarity, strict=True)
    )
    tokens = [*(each.span() for each in found), *((a + start, b + start) for a, b in parse.tokens)]
    return Article(
        headline + article.text,
        Parse(tokens, joined(tags, parse.tags), (), ()),
        lemmas,
        joined([""] * len(words), article.names),
        np.vstack([directions, article.vectors]),
        np.concatenate([rarity, article.rarity]),
    )


def _by_kind(article: Article, tokens: Iterable[int]) -> dict[str, Weights]:
    weights: dict[str, Counter[str]] = {kind: Counter() for kind in WORD_KINDS}
    worths = (article.rarity**3 / (1 + np.arange(len(article.rarity)) / _HALF_WAY)).tolist()
    for token in tokens:
        term, kinds = _classified(article, token)
        for kind in ("words", *kinds):
            weights[kind][term] += worths[token]
    return {kind: _unit(dict(own.most_common(_MOST_WORDS))) for kind, own in weights.items()}


def _classified(article: Article, token: int) -> tuple[str, list[str]]:
    """A token's term, and the kinds of word that it is of."""
    word, tag = article.words[token], article.parse.tags[token]
    if tag == "CD":
        return in_digits(word), ["numbers", *["years"] * bool(_YEAR.fullmatch(word))]
    if word in WEEKDAYS:
        return word, ["days"]
    is_name = tag.startswith("NNP")
    if is_name and (month := _MONTHS.get(word.rstrip("."))):
        return month, ["months"]
    kinds = ["rare names"] * bool(is_name and article.rarity[token] > _RARE)
    if article.names[token] in _NAMED:
        kinds.append(_NAMED[article.names[token]])
    return article.lemmas[token], kinds


def _unit(weights: Weights) -> Weights:
    total = sum(weights.values())
    return {word: _short((weight / total) ** 0.5) for word, weight in weights.items()}


def _short(number: float) -> float:
    return round(float(number), 3)


def story_features(a: Profile, b: Profile) -> dict[str, float]:
    """They are the same in either order."""
    return dict(_features(a, b))


def _features(a: Profile, b: Profile) -> Iterator[tuple[str, float]]:
    yield "bias", 1
    yield "alike meaning", float(np.dot(a.meaning, b.meaning))
    yield "alike leads", dot(a.lead["words"], b.lead["words"]) ** 0.5
    for kind in WORD_KINDS:
        yield f"alike {kind}", dot(a.whole[kind], b.whole[kind]) ** 0.5
    for kind in ("people", "places", "numbers", "months", "days"):
        found = (_share(one.lead[kind], other, True) for one, other in ((a, b), (b, a)))
        yield f"the leads' {kind} are shared", min(found)
    for kind in ("words", "people", "places", "rare names"):
        shares = [_share(one.lead[kind], other, True) for one, other in ((a, b), (b, a))]
        yield f"one lead's {kind} are shared", max(shares)
        if kind == "words":
            yield "the leads' words are shared", min(shares)
    yield (
        "one text's words are shared",
        max(_share(a.whole["words"], b, True), _share(b.whole["words"], a, True)),
    )
    # That one text says more than the other is no contradiction, so both have to differ.
    for kind in ("people", "places", "bodies", "rare names", "years", "months", "days"):
        missing = (_share(one.whole[kind], other, False) for one, other in ((a, b), (b, a)))
        yield f"other {kind}", min(missing)
    missing = (_share(one.lead["numbers"], other, False) for one, other in ((a, b), (b, a)))
    yield "other numbers in the leads", min(missing)


def _share(words: Weights, other: Profile, is_there: bool) -> float:
    """The share of some words that the other text has, or lacks."""
    known = other.whole["words"]
    return sum(weight**2 for word, weight in words.items() if (word in known) == is_there)
