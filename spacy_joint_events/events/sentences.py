"""Section 2: one tokenisation for the entities and every parse, cut into sentences."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from ..data.document import Entity
from ..text.carry import carry_parse
from ..text.characters import plain_word
from ..text.offsets import Offsets, TokenIndex, entity_cuts, split_at
from ..text.parses import Parse
from .features.dependency_paths import Tree

Mention = Offsets | Entity


class Alike(NamedTuple):
    """The conjuncts of one shape in a sentence's nth long list. It has kept only the first."""

    list_number: int
    conjuncts: Sequence[Sequence[Mention]]


@dataclass(frozen=True, eq=False)
class Sentence:
    """Tokens count from zero. `entities` has each entity at its head token.

    A token is one entity, clue or site at most. A word that is two, as "overexpression" is an
    expression and its rise, has a twin after the sentence's last token. `hosts` has the token
    that each twin repeats, and whose place in the text and the parses it shares.
    """

    tokens: Sequence[Offsets]
    words: Sequence[str]
    tags: Sequence[str]
    trees: Sequence[Tree]
    entities: dict[int, Entity] = field(default_factory=dict)
    inside_entities: set[int] = field(default_factory=set)
    hosts: Sequence[int] = ()
    alike: Sequence[Alike] = ()

    @cached_property
    def length(self) -> int:
        """Without the twins."""
        return len(self.tokens) - len(self.hosts)

    @property
    def span(self) -> Offsets:
        return self.tokens[0][0], self.tokens[self.length - 1][1]

    def host(self, token: int) -> int:
        return token if token < self.length else self.hosts[token - self.length]

    def with_twins(self, hosts: Sequence[int]) -> "Sentence":
        if not hosts:
            return self
        return replace(
            self,
            tokens=[*self.tokens, *(self.tokens[host] for host in hosts)],
            words=[*self.words, *(self.words[host] for host in hosts)],
            tags=[*self.tags, *(self.tags[host] for host in hosts)],
            hosts=[*self.hosts, *hosts],
        )

    def highest_first(self, tokens: Iterable[int]) -> list[int]:
        """By depth in the first parse, and from the right, where English names have their head."""
        heads = self.trees[0].heads
        among = set(tokens)

        def depth(token: int) -> int:
            steps = 0
            while heads[token] != token and heads[token] in among:
                token, steps = heads[token], steps + 1
            return steps

        return sorted(among, key=lambda token: (depth(token), -token))


def split_sentences(
    text: str, entities: Sequence[Entity], parses: Sequence[Parse], *, keep_all: bool = False
) -> list[Sentence]:
    """The sentences that have an entity, on the first parse's tokens cut at the entities."""
    words = [token for token in parses[0].tokens if not text[token[0] : token[1]].isspace()]
    tokens = split_at(words, entity_cuts(text, ((e.start, e.end) for e in entities)))
    carried = [carry_parse(text, parse, tokens) for parse in parses]
    index = TokenIndex(tokens)
    # Short entities come first, so that of two nested ones the inner keeps its head.
    by_length = sorted(entities, key=lambda entity: entity.end - entity.start)
    placed = [(entity, index.overlapping(entity.start, entity.end)) for entity in by_length]
    unbreakable = {token for _, covered in placed for token in covered[1:]}
    starts = [run.start for run in carried[0].sentences if run.start not in unbreakable]
    runs = list(zip(starts, [*starts[1:], len(tokens)], strict=False))

    run_index = TokenIndex(runs)
    members: list[list[tuple[Entity, range]]] = [[] for _ in runs]
    for entity, covered in placed:
        if covered:
            members[run_index.overlapping(covered.start, covered.stop)[0]].append((entity, covered))
    return [
        _sentence(text, carried, first, end, inside)
        for (first, end), inside in zip(runs, members, strict=True)
        if inside or keep_all
    ]


def _sentence(
    text: str, parses: list[Parse], first: int, end: int, entities: list[tuple[Entity, range]]
) -> Sentence:
    tokens = parses[0].tokens[first:end]
    trees = [
        Tree(
            [h - first if first <= h < end else i for i, h in enumerate(parse.heads[first:end])],
            parse.labels[first:end],
        )
        for parse in parses
    ]
    words = [plain_word(text[start:stop]).lower() for start, stop in tokens]
    sentence = Sentence(tokens, words, parses[0].tags[first:end], trees)
    placed = [(entity, range(own.start - first, own.stop - first)) for entity, own in entities]
    return with_entities(sentence, placed)


def with_entities(sentence: Sentence, entities: Iterable[tuple[Entity, range]]) -> Sentence:
    """Of entities with the same head, the earlier keeps it."""
    hosts: list[int] = []
    for entity, own in entities:
        sentence.inside_entities.update(own)
        options = sentence.highest_first(own)
        if free := [token for token in options if token not in sentence.entities]:
            sentence.entities[free[0]] = entity
        else:
            sentence.entities[len(sentence.tokens) + len(hosts)] = entity
            hosts.append(options[0])
    return sentence.with_twins(hosts)
