"""Who takes part in each event, in which role, and when it happens."""

from collections.abc import Container, Iterator, Mapping

from .article import Article
from .english import SPEECH, word_set
from .grammar import OBJECTS, subjects
from .items import Items
from .times import Period

SUBJECT, OBJECT, PLACE, TIME = "subject", "object", "place", "time"
# A role, and the participant's place among the items. Any other role is a preposition.
Role = tuple[str, int]

PLACES, TIMES = ("GPE", "LOC", "FAC"), ("DATE", "TIME")
_OF_PLACE = word_set("in at near on off outside across inside around throughout")
# With these, a time is a bound of the event, or no time of it.
_NOT_WHEN = word_set("since until till before after by from than to for through like between")
_WITHIN_A_PHRASE = word_set("pobj prep npadvmod compound nmod poss appos advmod amod nummod")


def owners(article: Article, items: Items) -> dict[int, int]:
    """By token, the place of the item that covers it. A head has the first claim."""
    mentions = [(m, place) for place, own in enumerate(items.mentions.values()) for m in own]
    covering = {token: place for mention, place in mentions for token in article.tokens_of(mention)}
    return covering | {article.head_of(mention): place for mention, place in mentions}


def doers(article: Article, token: int) -> list[int]:
    """Its subjects. In "asked Clinton to speak", that is Clinton."""
    parse = article.parse
    if parse.labels[token] == "xcomp" and not article.dependents(token, "nsubj"):
        if asked := article.dependents(parse.heads[token], "dobj"):
            return asked
    elif article.dependents(token, "auxpass") and not article.dependents(token, "agent"):
        return []
    return subjects(article, token)


def _participants(article: Article, token: int) -> Iterator[tuple[str, int]]:
    parse, is_noun = article.parse, article.parse.tags[token].startswith("N")
    yield from ((SUBJECT, each) for each in doers(article, token))
    if parse.labels[token] in ("acl", "amod") and parse.tags[token] == "VBN":
        yield OBJECT, parse.heads[token]
    for child in article.children[token]:
        label, word = parse.labels[child], article.words[child]
        if label in OBJECTS:
            yield from ((OBJECT, each) for each in (child, *article.dependents(child, "conj")))
            yield from _places_within(article, child, _OF_PLACE)
        elif label in ("compound", "nmod", "npadvmod") and article.names[child] in PLACES:
            yield PLACE, child
        elif label == "npadvmod":
            yield TIME if article.names[child] in TIMES else "", child
        for noun in article.dependents(child, "pobj") if label in ("prep", "dative") else ():
            is_place = word in _OF_PLACE and article.names[noun] in PLACES
            yield PLACE if is_place else OBJECT if is_noun and word == "of" else word, noun
            yield from _places_within(
                article, noun, (*_OF_PLACE, "of") if word in _OF_PLACE else ()
            )


def _places_within(
    article: Article, noun: int, prepositions: Container[str]
) -> Iterator[tuple[str, int]]:
    """As in "killed 22 people in the province of Aceh"."""
    for inner in article.dependents(noun, "prep"):
        for token in (
            article.dependents(inner, "pobj") if article.words[inner] in prepositions else ()
        ):
            if article.names[token] in PLACES:
                yield PLACE, token
            else:
                yield from _places_within(article, token, ("of",))


def roles_of(article: Article, token: int, owner: Mapping[int, int]) -> list[Role]:
    """Those of an event's participants that are items. Passives are undone."""
    found: dict[int, str] = {}
    for role, head in _participants(article, token):
        # "Hundreds of houses" are houses.
        parts = (t for of in article.dependents(head, "prep") for t in article.children[of])
        place = owner.get(head, owner.get(next(parts, head)))
        if role and place is not None and place != owner.get(token):
            found.setdefault(place, TIME if article.names[head] in TIMES else role)
    return [(role, place) for place, role in found.items()]


def stated_times(
    article: Article, times: Mapping[int, Period], events: set[int]
) -> dict[int, Period]:
    """By the head of the event or verb that each is said of. Of two, the narrower counts."""
    parse, found = article.parse, {}
    for token, period in sorted(times.items(), key=lambda each: -each[1].days):
        while parse.labels[token] in _WITHIN_A_PHRASE and article.words[token] not in _NOT_WHEN:
            token = parse.heads[token]
            if token in events or parse.tags[token].startswith("V"):
                found[token] = period
                break
    return found


def same_occasion(article: Article, token: int) -> Iterator[int]:
    """The words that an event has its time and place from, if it has none of its own.

    In "a quake struck on Monday, killing 22", those of "quake" and "killing" are of "struck".
    """
    parse = article.parse
    for _ in range(3):
        label, head = parse.labels[token], parse.heads[token]
        is_participle = label == "advcl" and parse.tags[token] == "VBG"
        is_when = label == "advcl" and any(
            article.words[t] in ("when", "as") for t in article.children[token]
        )
        is_joined = label == "conj" and not article.dependents(token, "nsubj", "nsubjpass", "aux")
        is_subject = label in ("nsubj", "nsubjpass") and article.lemmas[head] not in SPEECH
        if not (is_participle or is_when or is_joined or is_subject):
            break
        yield (token := head)
    for child in article.dependents(token, "advcl", "relcl"):
        is_participle = parse.tags[child] == "VBG" and not article.dependents(child, "mark", "aux")
        if is_participle or any(
            article.words[t] in ("when", "that") for t in article.children[child]
        ):
            yield child
