"""From two documents to the problem of aligning them, and between links and matrices."""

from collections.abc import Container, Sequence

import numpy as np

from ..errors import JointEventsError
from .analysed_text import MAX_ITEMS, AnalysedText
from .documents.items import Items, Link
from .factors.link_sets import Links
from .factors.local_scores import LocalFeatures
from .factors.similarities import overlap
from .factors.string_edits import EditModel
from .name_constraints import NameConstraint
from .objective import Problem

MAX_CHARACTERS = 200_000


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise JointEventsError(
            f"A text has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}."
        )


def make_problem(
    source: AnalysedText, target: AnalysedText, edits: EditModel, kinds: Container[int] = (0, 1)
) -> Problem:
    """With no joint factors yet. Only items of these `kinds` can be linked."""
    if (most := max(len(source.items), len(target.items))) > MAX_ITEMS:
        raise JointEventsError(
            f"A document has {most:,} items, and the limit is {MAX_ITEMS:,}: split it."
        )
    local = {
        kind: LocalFeatures.between(a, b, edits)
        for kind, (a, b) in enumerate(zip(source.sides, target.sides, strict=True))
        if len(a) and len(b) and kind in kinds
    }
    return Problem(
        source.layout, target.layout, local, {}, NameConstraint(source.names, target.names)
    )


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
    links = np.zeros((len(source.items), len(target.items)), bool)
    for kind, sides in enumerate(zip(source.sides, target.sides, strict=True)):
        lemmas = ([{s.article.lemmas[head] for head in own} for own in s.heads] for s in sides)
        links[source.layout.of_kind(kind), target.layout.of_kind(kind)] = overlap(*lemmas)
    return to_links(source.items, target.items, links)
