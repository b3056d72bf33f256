"""The figures that an article gives, such as the number of the dead."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from .article import Article
from .english import in_digits, word_set
from .times import Period

# These are told in many ways, and a story has one count of each.
_TOLLS = {
    **dict.fromkeys(word_set("kill die dead death toll perish fatality life body"), "dead"),
    **dict.fromkeys(word_set("injure injured injury wound wounded hurt"), "injured"),
    **dict.fromkeys(word_set("missing unaccounted"), "missing"),
    **dict.fromkeys(word_set("arrest detain"), "arrested"),
    **dict.fromkeys(word_set("evacuate"), "evacuated"),
    "magnitude": "magnitude",
}
_OF_ANOTHER_TIME = word_set("previous previously ago similar initially")
_NO_FIGURES = ("DATE", "TIME", "ORDINAL", "LAW", "PRODUCT", "ORG")


class Figure(NamedTuple):
    """`what` it counts. A toll has no `event`, and any other figure has the place of its own.

    `time` is the last day of the earliest time that its sentence names.
    """

    what: str
    value: str
    key: str
    event: int | None
    time: int | None


def find_figures(
    article: Article, events: Mapping[int, int], times: Mapping[int, Period]
) -> Iterator[Figure]:
    """`events` has their places by their heads."""
    parse = article.parse
    for token in (t for t, tag in enumerate(parse.tags) if tag == "CD"):
        sentence = parse.sentences[article.sentence_of[token]]
        is_part = parse.tags[parse.heads[token]] == "CD" and parse.labels[token] != "conj"
        if is_part or token in times or article.names[token] in _NO_FIGURES:
            continue
        noun = parse.heads[token] if parse.labels[token] in ("nummod", "compound") else token
        verb = parse.heads[noun]
        preposition = article.words[verb] if parse.labels[noun] == "pobj" else ""
        verb = parse.heads[verb] if preposition else verb
        near = article.words[max(sentence.start, token - 6) : min(sentence.stop, token + 6)]
        if preposition == "from" or not _OF_ANOTHER_TIME.isdisjoint(near):
            continue
        parts = [t for t in article.children[token] if parse.tags[t] in ("CD", "$") and t < token]
        value = " ".join(article.words[t] for t in [*parts, token]).replace("$ ", "$")
        value = value if value[0] in "$£€0123456789" else in_digits(value)
        time = min((each.last for t, each in times.items() if t in sentence), default=None)
        if toll := _toll(article, noun, verb, preposition):
            yield Figure(toll, value, toll, None, time)
        elif verb in events and (noun != token or value[0] in "$£€"):
            unit = article.words[noun] if noun != token else "amount"
            key = article.lemmas[noun] if noun != token else unit
            yield Figure(f"{unit} ({article.words[verb]})", value, key, events[verb], time)


def _toll(article: Article, noun: int, verb: int, preposition: str) -> str | None:
    parse, words = article.parse, [noun, *article.dependents(noun, "amod", "acl", "relcl")]
    if preposition in ("to", "at", "of") or parse.labels[noun] in ("attr", "dobj"):
        # "The toll rose to 30", and "raised the toll to 30".
        others = [verb, *article.dependents(verb, "nsubj", "nsubjpass", "dobj")]
        counts = [t for t in others if article.lemmas[t] in ("toll", "number", "magnitude")]
        below = [t for count in counts for t in article.children[count]]
        words += [*(c for t in below for c in (t, *article.children[t])), *counts]
    if not preposition:
        # "Two gunmen killed" are not the dead.
        is_doer = parse.labels[noun] == "nsubj" and article.dependents(verb, "dobj")
        words += [] if is_doer else [verb, *article.dependents(verb, "acomp", "oprd", "xcomp")]
    words += [noun + 1] if noun + 1 < len(article.words) and parse.tags[noun + 1] == "JJ" else []
    found = (_TOLLS.get(article.words[t]) or _TOLLS.get(article.lemmas[t]) for t in words)
    return next(filter(None, found), None)
