"""An aligner's AnalysedText as plain data, so that a stored article is never parsed again."""

from collections.abc import Mapping
from dataclasses import astuple, replace
from typing import Any

from ...text.characters import plain_word
from ...text.parses import Parse
from ..document_pair import MAX_ITEMS, AnalysedText
from .article import Article
from .items import Item, Items
from .lexical_resources import Lexicon, WordVectors
from .temporal_order import TemporalRelation


def to_analysis(document: AnalysedText) -> dict[str, Any]:
    article, items = document.article, document.items
    return {
        "parse": article.parse.to_record(),
        "lemmas": article.lemmas,
        "names": article.names,
        "items": [[astuple(item) for item in own] for own in (items.predicates, items.arguments)],
        "relations": [astuple(relation) for relation in document.relations],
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


def _item(name: str | int, mentions: list[list[int]], kind: str, participants: Any) -> Item:
    spans = tuple((start, end) for start, end in mentions)
    return Item(name, spans, kind, None if participants is None else tuple(participants))


def within_limit(document: AnalysedText) -> tuple[AnalysedText, Items]:
    """The document with as many of its first items as can be aligned, and the rest of them."""
    items = document.items
    if len(items) <= MAX_ITEMS:
        return document, Items()
    kinds = items.predicates, items.arguments
    end = sorted(item.mentions[0] for own in kinds for item in own)[MAX_ITEMS]
    first = Items(*([item for item in own if item.mentions[0] < end] for own in kinds))
    rest = Items(*([item for item in own if item.mentions[0] >= end] for own in kinds))
    known = {item.id for item in first.predicates}
    relations = [each for each in document.relations if {each.source, each.target} <= known]
    return replace(document, items=first, relations=relations), rest
