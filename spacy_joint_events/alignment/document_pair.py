"""From two documents to the problem of aligning them, and between links and matrices."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..errors import JointEventsError
from .documents.article import Article
from .documents.items import Items, Link
from .documents.lexical_resources import Lexicon
from .documents.mentions import participants
from .documents.temporal_order import AFTER, INVERSE, IS_INCLUDED, SIMULTANEOUS, TemporalRelation
from .factors.link_sets import Layout, Links
from .factors.local_scores import LocalFeatures
from .factors.sides import Side
from .factors.string_edits import EditModel
from .objective import Problem

MAX_ITEMS, MAX_CHARACTERS = 1_500, 200_000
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
        kinds = self.items.predicates, self.items.arguments
        return [Side(self.article, items, self.items.arguments, self.lexicon) for items in kinds]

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


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise JointEventsError(
            f"A text has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}."
        )


def make_problem(source: AnalysedText, target: AnalysedText, edits: EditModel) -> Problem:
    """With no joint factors yet."""
    if (most := max(len(source.items), len(target.items))) > MAX_ITEMS:
        raise JointEventsError(
            f"A document has {most:,} items, and the limit is {MAX_ITEMS:,}: split it."
        )
    local = {
        kind: LocalFeatures.between(a, b, edits)
        for kind, (a, b) in enumerate(zip(source.sides, target.sides, strict=True))
        if len(a) and len(b)
    }
    return Problem(source.layout, target.layout, local, {})


def to_links(source: Items, target: Items, links: Links) -> list[Link]:
    left, right = source.ids, target.ids
    return [Link(left[i][1], right[j][1], left[i][0]) for i, j in np.argwhere(links).tolist()]


def to_matrix(source: Items, target: Items, links: Sequence[Link]) -> Links:
    left, right = ({key: n for n, key in enumerate(items.ids)} for items in (source, target))
    matrix = np.zeros((len(source), len(target)), bool)
    for each in links:
        matrix[left[each.kind, each.source], right[each.kind, each.target]] = True
    return matrix


def lemma_baseline(source: AnalysedText, target: AnalysedText) -> list[Link]:
    """Link two items if the heads of some two of their mentions have one lemma."""
    left, right = (
        [
            {each.article.lemmas[each.article.head_of(mention)] for mention in item.mentions}
            for item in (*each.items.predicates, *each.items.arguments)
        ]
        for each in (source, target)
    )
    return [
        Link(a, b, kind)
        for (kind, a), lemmas in zip(source.items.ids, left, strict=True)
        for (other_kind, b), others in zip(target.items.ids, right, strict=True)
        if kind == other_kind and lemmas & others
    ]
