"""What an article says of each of its events: who did what, when, and how much it matters."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from .analysed_text import AnalysedText
from .documents import names
from .documents.article import LONGEST_HEADLINE, Article
from .documents.english import SPEECH, VAGUE, word_set
from .documents.figures import Figure, find_figures
from .documents.grammar import tense_of
from .documents.roles import OBJECT, PLACE, SUBJECT, Role, same_occasion, stated_times
from .documents.summaries import Summariser, Summary
from .documents.temporal_order import AFTER, BEFORE
from .documents.times import Period, find_times

PAST, FUTURE = "past", "future"
_TENSES = {"past": PAST, "pluperfect": PAST, "perfect": PAST, "future": FUTURE}
_BEFALLING = word_set("strike hit shake rock jolt batter devastate flood invade bomb visit reach")
_CLAUSES = {"conj": 0.8, "advcl": 0.7, "xcomp": 0.6, "relcl": 0.4, "acl": 0.35}
# With one of these, a clause is no fact, or can't be understood by itself.
_UNTELLING = word_set("would could might should i we you it they that this what which them")
_UNITS, _ALIKE = word_set("% percent points"), 0.6
_LEAST_PROBABILITY = 0.6


class Frame(NamedTuple):
    """One mention of an event. `place` and the events that come `after` it are items' places.

    A `time` that is not `is_stated` is that of a noun's verb, as in "the trial opened on Monday".
    `day` is the one that it is likely to be on, if it is the day's news and may well recur.
    """

    summary: Summary
    weight: float = 0
    roles: Sequence[Role] = ()
    time: Period | None = None
    is_stated: bool = False
    tense: str = ""
    place: int | None = None
    is_speech: bool = False
    after: Sequence[int] = ()
    day: int | None = None

    def to_record(self) -> dict[str, Any]:
        defaults = self._field_defaults
        return {k: v for k, v in self._asdict().items() if v not in ([], defaults.get(k, []))}

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Frame":
        time = Period(*record["time"]) if "time" in record else None
        return cls(**{"summary": [], **record, "time": time})


class Reading:
    """Of a document that was published then."""

    def __init__(self, document: AnalysedText, published: Period | None) -> None:
        self._document, article = document, document.article
        self.times, self._published = find_times(article, published), published
        self._heads = [article.head_of(item.mentions[0]) for item in document.items.predicates]

    def figures(self) -> list[Figure]:
        events = {head: place for place, head in enumerate(self._heads)}
        return list(find_figures(self._document.article, events, self.times))

    def frames(self) -> Iterator[Frame]:
        document, article = self._document, self._document.article
        stated = stated_times(article, self.times, set(self._heads))
        places = {
            head: self._place(head, own)
            for head, own in zip(self._heads, document.roles, strict=True)
        }
        summarise, later, days = self._summariser(), self._later(), self._days(stated)
        for n, (head, roles) in enumerate(zip(self._heads, document.roles, strict=True)):
            occasion = [head, *same_occasion(article, head)]
            is_named = any(document.names[p] for role, p in roles if role in (SUBJECT, OBJECT))
            summary, is_fluent = summarise(head)
            weight = _weight(article, head, roles) * (1.3 if is_named else 1)
            yield Frame(
                summary,
                round(weight * (1 if is_fluent else 0.4), 3),
                roles,
                time := next((stated[t] for t in occasion if t in stated), None),
                head in stated or (time is not None and article.parse.tags[head][0] == "V"),
                _TENSES.get(tense_of(article, head), ""),
                next((places[t] for t in occasion if places.get(t) is not None), None),
                article.lemmas[head] in SPEECH,
                later[n],
                days.get(head),
            )

    def _days(self, stated: Mapping[int, Period]) -> dict[int, int]:
        """Shares fall every day, and a report says once which day it means. That day holds for
        like verbs, and for those that give a change in percent or points."""
        article, published = self._document.article, self._published
        if published is None or published.days > 1:
            return {}
        tags = article.parse.tags
        fresh = {
            head: time.first
            for head, time in sorted(stated.items())
            if time.days == 1 and 0 <= published.first - time.first <= 1 and tags[head][0] == "V"
        }
        measured = {
            article.sentence_of[t] for t, word in enumerate(article.words) if word in _UNITS
        }
        days: dict[int, int] = {}
        for head in self._heads:
            is_retold = tense_of(article, head) == "pluperfect" or article.lemmas[head] in SPEECH
            if head in stated or is_retold:
                days |= {head: fresh[head]} if head in fresh and not is_retold else {}
            elif article.sentence_of[head] in measured:
                days[head] = next(iter(fresh.values()), published.first)
            elif tags[head][0] == "V":
                like = (
                    day
                    for t, day in fresh.items()
                    if article.vectors[t] @ article.vectors[head] > _ALIKE
                )
                if (day := next(like, None)) is not None:
                    days[head] = day
        return days

    def _place(self, head: int, roles: Sequence[Role]) -> int | None:
        """Where it is said to be, or else the place that it befalls."""
        document = self._document
        befalls = document.article.lemmas[head] in _BEFALLING
        struck = [p for role, p in roles if befalls and role == OBJECT and self._is_place(p)]
        return next(iter([place for role, place in roles if role == PLACE] + struck), None)

    def _is_place(self, place: int) -> bool:
        """The recogniser takes many a lone foreign name for a person's or a firm's."""
        document, items = self._document, self._document.items
        if any(name.kind == names.PLACE for name in document.names[place]):
            return True
        mentions, article = items.mentions[items.ids[place]], document.article
        is_lone = all(len(article.tokens_of(mention)) == 1 for mention in mentions)
        acts = any((SUBJECT, place) in own for own in document.roles)
        return is_lone and not acts and article.parse.tags[article.head_of(mentions[0])] == "NNP"

    def _summariser(self) -> Summariser:
        document, article = self._document, self._document.article
        people: dict[int, int] = {}
        known: dict[int, int] = {}
        for place, item in enumerate(document.items.arguments, len(self._heads)):
            heads = [article.head_of(mention) for mention in item.mentions]
            if any(map(article.is_content, heads)):
                known |= dict.fromkeys(heads, place)
            for name in (name for name in document.names[place] if name.kind == names.PERSON):
                people |= {head: place for head in heads if article.words[head] == name.words[-1]}
        return Summariser(article, people, known)

    def _later(self) -> dict[int, list[int]]:
        places = {item.id: n for n, item in enumerate(self._document.items.predicates)}
        later = defaultdict(list)
        for each in self._document.relations:
            if each.relation in (BEFORE, AFTER) and each.probability >= _LEAST_PROBABILITY:
                ends = places[each.source], places[each.target]
                first, second = ends if each.relation == BEFORE else ends[::-1]
                later[first].append(second)
        return later


def _weight(article: Article, head: int, roles: Sequence[Role]) -> float:
    """News comes first, in main clauses, with its participants, and as a fact."""
    parse = article.parse
    label, tag = parse.labels[head], parse.tags[head]
    is_reported = label == "ccomp" and article.lemmas[parse.heads[head]] in SPEECH
    if label in ("compound", "amod", "nmod"):
        weight = 0.1
    elif tag.startswith("V"):
        weight = 1 if label == "ROOT" else 0.8 if is_reported else _CLAUSES.get(label, 0.5)
    else:
        weight = 0.7 if label in ("nsubj", "nsubjpass") else 0.35
    own = {role for role, _ in roles}
    is_subject = label in ("nsubj", "nsubjpass")
    has_subject = article.dependents(head, "nsubj", "nsubjpass")
    weight *= 1 if own & {SUBJECT, OBJECT} or has_subject or is_subject else 0.4
    weight *= 0.6 if article.lemmas[head] in VAGUE else 1
    near = article.dependents(head, "aux", "mark", "nsubj", "nsubjpass", "dobj")
    weight *= 1 if _UNTELLING.isdisjoint(article.words[t] for t in near) else 0.45
    weight *= 0.4 if any(article.words[t] in ("if", "unless", "whether") for t in near) else 1
    weight *= 0.5 if article.quoted[head] else 1
    if head in article.headline:
        # In capitals, it is too often misparsed to be quoted.
        return weight * 0.2
    # The first sentence after a headline is the lead.
    first = article.text.find("\n", 0, LONGEST_HEADLINE)
    is_headed = first > 0 and article.text[first - 1] not in '.!?"”'
    opening = article.tokens_of((0, first)) if is_headed else range(0)
    sentence = article.sentence_of[head] - (article.sentence_of[opening[-1]] + 1 if opening else 0)
    is_echoed = any(article.words[t][:5] == article.words[head][:5] for t in opening)
    return weight * (1.3 if is_echoed else 1) * (0.6 if sentence < 0 else (1 + sentence) ** -0.6)
