"""Gold annotation moved from character offsets onto the tokens of its sentences."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from ..data.document import Document, Entity
from ..data.nesting import children_first
from ..data.schema import RelationType
from ..text.characters import plain_word
from ..text.offsets import TokenIndex
from .features.dictionaries import stem
from .features.word_classes import STOP_WORDS
from .links import GoldSentence, TokenArgument, TokenEvent, TokenRelation
from .sentences import Sentence

# By type, how often each stem is a whole trigger or site.
OneWordMentions = Mapping[str, Mapping[str, int]]


def count_one_word_mentions(annotations: Sequence[Document]) -> OneWordMentions:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for document in annotations:
        for mention in [*document.triggers, *document.sites]:
            if " " not in (word := plain_word(document.quote(mention)).lower()):
                counts[mention.type][stem(word)] += 1
    return {kind: dict(stems) for kind, stems in counts.items()}


class Placement:
    """`places` has, by id, the sentence and token of each entity, site and event that has one.

    With `twins`, a clue or site whose word is taken by something else goes on its twin.
    Of the relations, those of the types in `relations` are placed.
    """

    def __init__(
        self,
        document: Document,
        sentences: Sequence[Sentence],
        usual: OneWordMentions,
        *,
        twins: bool,
        relations: Mapping[str, RelationType] | None = None,
    ) -> None:
        self._annotation, self._usual, self._twins = document, usual, twins
        self._relation_types = types = relations or {}
        self._relations = [
            (each.type, ends)
            for each in document.relations
            if each.type in types and (ends := types[each.type].ends(each))
        ]
        self._spans: dict[tuple[int, int], range] = {}
        self.sentences = list(sentences)
        self.places = {
            entity.id: (number, token)
            for number, sentence in enumerate(sentences)
            for token, entity in sentence.entities.items()
        }
        self._index = TokenIndex([sentence.span for sentence in sentences])
        self._types = {
            self.places[entity.id]: "" for entity in document.entities if entity.id in self.places
        }
        self._twin_of: dict[tuple[int, int], int] = {}
        used = {filler.target for event in document.events for filler in event.arguments}
        used.update(name for _, ends in self._relations for name in ends)
        for mention in document.sites:
            if mention.id in used:
                self._place(mention.id, mention)
        # Of two events on one word, the inner one stays on the word itself.
        for event in children_first(document.events):
            self._place(event.id, event.trigger, event.type)

    def gold(self) -> list[GoldSentence]:
        """The events of each sentence, without the arguments that lie outside it."""
        gold = [GoldSentence(sentence) for sentence in self.sentences]
        site_types = {mention.id: mention.type for mention in self._annotation.sites}
        for event in self._annotation.events:
            if event.id not in self.places:
                continue
            number, clue = self.places[event.id]
            arguments = []
            for filler in event.arguments:
                where, token = self.places.get(filler.target, (None, clue))
                if where == number and token != clue:
                    arguments.append(TokenArgument(filler.role, token, filler.number))
                    if filler.target in site_types:
                        gold[number].sites[token] = site_types[filler.target]
            found = TokenEvent(clue, event.type, tuple(arguments), event.modifications)
            gold[number].events.append(found)
        for kind, ends in self._relations:
            if all(name in self.places for name in ends):
                self._relate(gold, kind, *(self.places[name] for name in ends))
                for name in site_types.keys() & ends:
                    number, token = self.places[name]
                    gold[number].sites[token] = site_types[name]
        for (number, token), span in self._spans.items():
            gold[number].spans[token] = span
        return gold

    def _relate(self, gold: Sequence[GoldSentence], kind: str, *ends: tuple[int, int]) -> None:
        both_ways = self._relation_types[kind].symmetric
        for (m, i), (n, j) in [ends, ends[::-1]] if both_ways else [ends]:
            if (m, i) != (n, j):
                gold[m].relations.add(TokenRelation(i, j, kind, n - m))

    def _place(self, name: str, mention: Entity, kind: str | None = None) -> None:
        kind = kind or mention.type
        for number in self._index.overlapping(mention.start, mention.end)[:1]:
            sentence = self.sentences[number]
            index = TokenIndex(sentence.tokens[: sentence.length])
            covered = index.overlapping(mention.start, mention.end)
            token = _head(sentence, covered, self._usual.get(mention.type, {}))
            if token is not None and self._types.setdefault((number, token), kind) != kind:
                token = self._second_use(number, token, kind)
            if token is not None:
                self.places[name] = number, token
                self._spans.setdefault((number, token), covered)

    def _second_use(self, number: int, token: int, kind: str) -> int | None:
        sentence = self.sentences[number]
        if not self._twins:
            return None if token in sentence.entities else token
        if (number, token) not in self._twin_of:
            self._twin_of[number, token] = len(sentence.tokens)
            self.sentences[number] = sentence.with_twins([token])
        twin = self._twin_of[number, token]
        return twin if self._types.setdefault((number, twin), kind) == kind else None


def _head(sentence: Sentence, covered: range, usual: Mapping[str, int]) -> int | None:
    """The word that most often does the job alone: "binding" in "binding activity"."""

    def fitness(token: int) -> tuple[bool, bool, int]:
        word = sentence.words[token]
        has_content = word not in STOP_WORDS and any(map(str.isalpha, word))
        return token not in sentence.entities, has_content, usual.get(stem(word), 0)

    return max(sentence.highest_first(covered), key=fitness, default=None)
