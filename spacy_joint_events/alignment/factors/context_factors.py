"""Section 3: how alike two items are by what stands around them in their sentences."""

import numpy as np

from ..documents.english import OTHER_OCCASION
from ..documents.grammar import TO_COME, tense_of
from .sides import Side, once
from .similarities import (
    Features,
    Twig,
    both_and_one,
    both_and_one_way,
    by_lemmas,
    by_vectors,
    clash,
    coverage,
    overlap,
    tree_edit_distances,
)


def dates_and_numbers(a: Side, b: Side) -> Features:
    for where, place in (("mention", "tokens"), ("participants", "participants")):
        for name, find in (("numbers", Side.numbers_in), ("dates", Side.dates_in)):
            values = find(a, place), find(b, place)
            yield f"same {name} in {where}", overlap(*values)
            yield f"other {name} in {where}", clash(*values)


def context(a: Side, b: Side) -> Features:
    yield "sentence words", by_lemmas(a, b, "sentences")
    yield "sentence vectors", by_vectors(a, b, "sentences")
    yield "nearby words", by_lemmas(a, b, "window")
    yield "nearby vectors", by_vectors(a, b, "neighbours")
    yield "clause vectors", by_vectors(a, b, "clauses")


def paraphrased_context(a: Side, b: Side) -> Features:
    """How much of what is said around one item is said around the other, in whatever words."""
    yield from both_and_one_way("echoed sentence", *coverage(a, b, "sentences"))
    for place in ("window", "participants"):
        yield from both_and_one_way(f"echoed {place}", *coverage(a, b, place))


def syntax(a: Side, b: Side) -> Features:
    yield "participant words", by_lemmas(a, b, "participants")
    yield "participant vectors", by_vectors(a, b, "participants")
    for name, place in (("subject", "subjects"), ("object", "objects")):
        yield f"{name} vectors", by_vectors(a, b, place)
        yield f"other {name}", clash(a.lemmas_of(place), b.lemmas_of(place))
    yield "governor vectors", by_vectors(a, b, "governors")


@once
def _twigs(side: Side, by_label: bool) -> list[Twig]:
    article = side.article
    column = article.parse.labels if by_label else article.lemmas
    return [(column[head], [column[t] for t in article.children[head]]) for head in side.first]


def tree_edits(a: Side, b: Side) -> Features:
    """Between the two heads with their dependents, by dependency label and by lemma."""
    for name, by_label in (("tree shape", True), ("tree words", False)):
        left, right = _twigs(a, by_label), _twigs(b, by_label)
        largest = np.maximum.outer([len(c) for _, c in left], [len(c) for _, c in right]) + 1
        yield name, 1 - tree_edit_distances(left, right) / largest.astype(np.float32)


@once
def _standing(side: Side) -> dict[str, list[bool]]:
    article, heads = side.article, side.first
    labels = [article.parse.labels[head] for head in heads]
    clauses = (map(article.words.__getitem__, clause) for clause in side.clauses)
    return {
        "main verb": [label == "ROOT" for label in labels],
        "modifier": [label in ("compound", "amod") for label in labels],
        "reporting": [bool(article.dependents(head, "ccomp")) for head in heads],
        "to come": [tense_of(article, head) in TO_COME for head in heads],
        "another occasion": [not OTHER_OCCASION.isdisjoint(words) for words in clauses],
    }


def standing(a: Side, b: Side) -> Features:
    """Whether an item is the news, or its background, its source or its outlook."""
    for name, left in _standing(a).items():
        yield from both_and_one(name, left, _standing(b)[name])


CONTEXT_FACTORS = (dates_and_numbers, context, paraphrased_context, syntax, tree_edits, standing)
