"""Section 3.1: events as clues and labelled links between tokens (Algorithm 1)."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..inference.logic import Atom
from ..text.offsets import TokenIndex
from ..text.spelling import plain_word
from .annotation import Annotation, Mention
from .predicates import event, event_type, role, site
from .sentences import Sentence
from .stop_words import STOP_WORDS
from .words import stem


@dataclass(frozen=True)
class TokenArgument:
    role: str
    token: int
    number: int = 1


@dataclass(frozen=True)
class TokenEvent:
    """The paper's (i, t, A), with a nested event named by its clue."""

    clue: int
    type: str
    arguments: tuple[TokenArgument, ...]
    modifications: tuple[str, ...] = ()


@dataclass(frozen=True)
class GoldSentence:
    sentence: Sentence
    events: list[TokenEvent] = field(default_factory=list)
    sites: set[int] = field(default_factory=set)


def events_to_links(gold: GoldSentence) -> set[Atom]:
    """Algorithm 1: the clues C and links L, as the ground atoms that hold."""
    atoms = {site(token) for token in gold.sites}
    for each in gold.events:
        atoms |= {event(each.clue), event_type(each.clue, each.type)}
        atoms |= {role(each.clue, argument.token, argument.role) for argument in each.arguments}
    return atoms


def count_one_word_mentions(annotations: Sequence[Annotation]) -> dict[str, dict[str, int]]:
    """By type, how often each stem is a whole trigger or site."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for annotation in annotations:
        for mention in [*annotation.triggers, *annotation.sites]:
            if " " not in (word := plain_word(annotation.quote(mention)).lower()):
                counts[mention.type][stem(word)] += 1
    return {kind: dict(stems) for kind, stems in counts.items()}


def place_events(
    annotation: Annotation,
    sentences: Sequence[Sentence],
    one_word_mentions: Mapping[str, Mapping[str, int]],
) -> list[GoldSentence]:
    """Put each event on the tokens of its sentence. Links can't leave a sentence."""
    gold = [GoldSentence(sentence) for sentence in sentences]
    places = {
        entity.id: (number, token)
        for number, sentence in enumerate(sentences)
        for token, entity in sentence.entities.items()
    }
    index = TokenIndex([sentence.span for sentence in sentences])
    for mention in [*annotation.triggers, *annotation.sites]:
        for number in index.overlapping(mention.start, mention.end)[:1]:
            head = _head(sentences[number], mention, one_word_mentions.get(mention.type, {}))
            if head is not None:
                places[mention.id] = number, head
    events = [each for each in annotation.events if each.trigger.id in places]
    places |= {each.id: places[each.trigger.id] for each in events}

    site_ids = {mention.id for mention in annotation.sites}
    for each in events:
        number, clue = places[each.id]
        arguments = []
        for filler in each.arguments:
            where, token = places.get(filler.target, (None, clue))
            if where == number and token != clue:
                arguments.append(TokenArgument(filler.role, token, filler.number))
                if filler.target in site_ids:
                    gold[number].sites.add(token)
        gold[number].events.append(TokenEvent(clue, each.type, (*arguments,), each.modifications))
    return gold


def _head(sentence: Sentence, mention: Mention, usual: Mapping[str, int]) -> int | None:
    """The word that most often does the job alone: "binding" in "binding activity"."""
    covered = TokenIndex(sentence.tokens).overlapping(mention.start, mention.end)
    free = [token for token in sentence.highest_first(covered) if token not in sentence.entities]

    def fitness(token: int) -> tuple[bool, int]:
        word = sentence.words[token]
        return word not in STOP_WORDS and any(map(str.isalpha, word)), usual.get(stem(word), 0)

    return max(free, key=fitness, default=None)
