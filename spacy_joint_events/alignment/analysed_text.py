"""The aligner's view of one text, and that as plain data, so that it is never parsed again."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..text.characters import plain_word
from ..text.parses import Parse
from .documents.article import Article
from .documents.grammar import participants
from .documents.items import Item, Items
from .documents.lexical_resources import Lexicon, WordVectors
from .documents.names import NameReader, Names, fullest
from .documents.roles import Role, owners, roles_of
from .documents.temporal_order import AFTER, INVERSE, IS_INCLUDED, SIMULTANEOUS, TemporalRelation
from .factors.link_sets import Layout
from .factors.sides import Side

MAX_ITEMS = 1_500
_MIN_PROBABILITY = 0.5


@dataclass(frozen=True, eq=False)
class AnalysedText:
    article: Article
    items: Items
    relations: Sequence[TemporalRelation] = ()
    lexicon: Lexicon = field(default_factory=Lexicon)
    has_given_arguments: bool = False

    @cached_property
    def sides(self) -> list[Side]:
        items = self.items
        return [Side(self.article, own, items.arguments, self.lexicon) for own in items.by_kind]

    @cached_property
    def names(self) -> list[Names]:
        """Of each item. A predicate has none."""
        read = NameReader(self.article)
        named = (fullest(filter(None, map(read, item.mentions))) for item in self.items.arguments)
        return [*[()] * len(self.items.predicates), *named]

    @cached_property
    def roles(self) -> list[list[Role]]:
        """Of each predicate."""
        article, owner = self.article, owners(self.article, self.items)
        heads = (article.head_of(item.mentions[0]) for item in self.items.predicates)
        return [roles_of(article, head, owner) for head in heads]

    @cached_property
    def layout(self) -> Layout:
        article, predicates, arguments = self.article, self.items.predicates, self.items.arguments
        by_token, by_id = defaultdict(list), {}
        for k, item in enumerate(arguments, len(predicates)):
            by_id[item.id] = k
            for mention in item.mentions:
                by_token[article.head_of(mention)].append(k)
        governs = np.zeros((len(self.items),) * 2, np.float32)
        for i, item in enumerate(predicates):
            if item.participants is None:
                tokens = participants(article, article.head_of(item.mentions[0]))
                governs[i, [k for token in tokens for k in by_token[token]]] = 1
            else:
                governs[i, [by_id[name] for name in item.participants if name in by_id]] = 1

        places = {item.id: i for i, item in enumerate(predicates)}
        orders = defaultdict(list)
        for each in self.relations:
            relation, ends = each.relation, (places[each.source], places[each.target])
            if relation in (AFTER, IS_INCLUDED):
                relation, ends = INVERSE[relation], ends[::-1]
            if relation != SIMULTANEOUS and each.probability >= _MIN_PROBABILITY:
                orders[relation].append((*ends, each.probability))
        return Layout(
            len(predicates), governs + governs.T, {r: np.array(o) for r, o in orders.items()}
        )


def to_analysis(document: AnalysedText) -> dict[str, Any]:
    article, items = document.article, document.items
    return {
        "parse": article.parse.to_record(),
        "lemmas": article.lemmas,
        "names": article.names,
        "items": [[[*vars(item).values()] for item in own] for own in items.by_kind],
        "relations": [[*vars(relation).values()] for relation in document.relations],
        "has_given_arguments": document.has_given_arguments,
    }


def from_analysis(
    text: str, analysis: Mapping[str, Any], vectors: WordVectors, lexicon: Lexicon
) -> AnalysedText:
    parse, lemmas = Parse.from_record(analysis["parse"]), analysis["lemmas"]
    words = [plain_word(text[start:end]).lower() for start, end in parse.tokens]
    article = Article(text, parse, lemmas, analysis["names"], *vectors.look_up(words, lemmas))
    items = Items(*([_item(*fields) for fields in own] for own in analysis["items"]))
    relations = [TemporalRelation(*fields) for fields in analysis["relations"]]
    return AnalysedText(article, items, relations, lexicon, analysis["has_given_arguments"])


def _item(name: str | int, mentions: list[list[int]], kind: str, named: Any) -> Item:
    spans = tuple((start, end) for start, end in mentions)
    return Item(name, spans, kind, None if named is None else tuple(named))


def within_limit(document: AnalysedText) -> tuple[AnalysedText, Items]:
    """The document with as many of its first items as can be aligned, and the rest of them."""
    items = document.items
    if len(items) <= MAX_ITEMS:
        return document, Items()
    kinds = items.by_kind
    end = sorted(item.mentions[0] for own in kinds for item in own)[MAX_ITEMS]
    first = Items(*([item for item in own if item.mentions[0] < end] for own in kinds))
    rest = Items(*([item for item in own if item.mentions[0] >= end] for own in kinds))
    known = {item.id for item in first.predicates}
    relations = [each for each in document.relations if {each.source, each.target} <= known]
    return replace(document, items=first, relations=relations), rest
