"""The whole aligner as pure functions of two documents and an array of weights."""

import math
from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass

import numpy as np

from ..errors import JointEventsError
from ..learning.simplex_qp import Array
from . import structure
from .article import Article
from .items import KINDS, Items, Link
from .joint_factors import Layout, Links
from .lexicon import Lexicon
from .local_scores import LocalFeatures
from .problem import Problem, split_weights
from .sides import Side
from .string_edits import EditModel
from .temporal import AFTER, INVERSE, IS_INCLUDED, SIMULTANEOUS, TemporalRelation

MAX_ITEMS = 1_500
_MIN_PROBABILITY = 0.5
_REASONS = 8


@dataclass(frozen=True, eq=False)
class Document:
    article: Article
    items: Items
    relations: Sequence[TemporalRelation] = ()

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
                tokens = structure.participants(article, article.head_of(item.mentions[0]))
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


def make_problem(source: Document, target: Document, lexicon: Lexicon, edits: EditModel) -> Problem:
    """With no joint factors yet."""
    if (most := max(len(source.items), len(target.items))) > MAX_ITEMS:
        raise JointEventsError(
            f"A document has {most:,} items, and the limit is {MAX_ITEMS:,}: split it."
        )
    local = {}
    for kind, name in enumerate(("predicates", "arguments")):
        a, b = (Side(each.article, getattr(each.items, name), lexicon) for each in (source, target))
        if len(a) and len(b):
            local[kind] = LocalFeatures.between(a, b, edits)
    return Problem(source.layout(), target.layout(), local, {})


def to_links(source: Items, target: Items, links: Links) -> list[Link]:
    left, right = source.ids, target.ids
    return [Link(left[i][1], right[j][1], left[i][0]) for i, j in np.argwhere(links).tolist()]


def to_matrix(source: Items, target: Items, links: Sequence[Link]) -> Links:
    left, right = ({key: n for n, key in enumerate(items.ids)} for items in (source, target))
    matrix = np.zeros((len(source), len(target)), bool)
    for each in links:
        matrix[left[each.kind, each.source], right[each.kind, each.target]] = True
    return matrix


def lemma_baseline(source: Document, target: Document) -> list[Link]:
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


def align(
    source: Items, target: Items, problem: Problem, weights: Array, threshold: float
) -> tuple[list[Link], bool]:
    """The links with their reasons, and whether they are proved to be the best.

    A link's score is the logistic of what the alignment's score would lose without it.
    """
    scores = problem.local_scores(weights) - threshold
    chosen, exact = problem.decode(scores, weights)
    local_weights, _ = split_weights(weights)
    marginals = problem.marginals(chosen, weights)
    links = []
    for plain, (i, j) in zip(
        to_links(source, target, chosen), np.argwhere(chosen).tolist(), strict=True
    ):
        kind = KINDS.index(plain.kind)
        rows, columns = problem.block(kind)
        place = i - (rows.start or 0), j - (columns.start or 0)
        reasons = problem.local[kind].contributions(local_weights[kind], *place)
        reasons["bias"] -= threshold
        reasons |= {name: float(values[i, j]) for name, values in marginals.items()}
        score = (1 + math.tanh(sum(reasons.values()) / 2)) / 2
        links.append(
            Link(
                plain.source,
                plain.target,
                plain.kind,
                round(score, 4),
                _largest(reasons, marginals),
            )
        )
    return links, exact


def _largest(reasons: dict[str, float], always: Container[str]) -> tuple[tuple[str, float], ...]:
    """The weightiest features, the joint factors that count, and the sum of the rest."""
    ranked = sorted(reasons, key=lambda name: -abs(reasons[name]))
    kept = [
        name for n, name in enumerate(ranked) if reasons[name] and (n < _REASONS or name in always)
    ]
    rest = sum(value for name, value in reasons.items() if name not in kept)
    return (*((name, round(reasons[name], 3)) for name in kept), ("other features", round(rest, 3)))
