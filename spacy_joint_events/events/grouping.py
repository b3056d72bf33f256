"""Which arguments of one clue share an event: "A binds B" is one, "A and B bind" two.

Links can't say this, and Algorithm 2 always puts them together. Here it is learned.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ..learning.features import Observed, keys_of
from .links import TokenArgument, TokenEvent
from .observed import TokenTable
from .observed_pairs import Pairs
from .schema import Schema
from .templates import Templates

GROUPING = "grouping"
# A clue with more arguments is a list, whose pairs would cost much and tell nothing.
MAX_GROUPED_ARGUMENTS = 40


class Question(NamedTuple):
    """Do these two arguments of a clue, in the table's nth sentence, go together?"""

    sentence: int
    clue: int
    type: str
    one: TokenArgument
    other: TokenArgument


def questions(
    sentence: int,
    types: Iterable[tuple[int, str]],
    roles: Iterable[tuple[int, int, str]],
    schema: Schema,
) -> Iterator[Question]:
    """The pairs that the schema leaves open: two core arguments, or a site and an owner."""
    links = defaultdict(list)
    for i, j, r in sorted(roles):
        links[i].append(TokenArgument(r, j))
    for clue, kind in types:
        slots = schema.slots[kind]
        known = [link for link in links[clue] if link.role in slots]
        for one, other in combinations(known, 2) if len(known) <= MAX_GROUPED_ARGUMENTS else ():
            first, second = slots[one.role], slots[other.role]
            if first.site_type or second.site_type:
                is_open = first.owner == other.role or second.owner == one.role
            else:
                is_open = one.role != other.role or first.most > 1
            if is_open and one.token != other.token:
                yield Question(sentence, clue, kind, one, other)


def gold_answer(question: Question, events: Sequence[TokenEvent], schema: Schema) -> bool:
    slots = schema.slots[question.type]
    # Site2 belongs to Theme2, and to no other theme of its event.
    by_number = slots[question.one.role].site_type or slots[question.other.role].site_type
    for event in events:
        numbers = {replace(argument, number=1): argument.number for argument in event.arguments}
        one, other = numbers.get(question.one), numbers.get(question.other)
        if event.clue == question.clue and one and other and (one == other or not by_number):
            return True
    return False


class Siblings:
    """The observed side of some questions."""

    def __init__(self, table: TokenTable, asked: Sequence[Question]) -> None:
        starts = table.starts[[question.sentence for question in asked]]
        tokens = np.array([(q.clue, q.one.token, q.other.token) for q in asked], np.intp)
        clue, one, other = tokens.reshape(-1, 3).T + starts
        self.to_one, self.to_other = Pairs(table, clue, one), Pairs(table, clue, other)
        self.across = Pairs(table, one, other)
        self.roles = Observed(keys_of(f"{q.one.role} {q.other.role}" for q in asked))
        self.type = Observed(keys_of(question.type for question in asked))
        words = [(table.sentences[q.sentence].words, q.one.token, q.other.token) for q in asked]
        self.same_word = Observed.of([own[j] == own[k] for own, j, k in words])

    def __len__(self) -> int:
        return len(self.across)


sibling_templates: Templates[Siblings] = Templates()


@sibling_templates.formula(GROUPING)
def roles_and_places(pair: Siblings) -> Iterator[Observed]:
    sides = pair.to_one.direction & pair.to_other.direction
    clue, across = pair.to_one.source, pair.across
    for premise in (pair.type, pair.same_word, sides, sides & clue.stem, across.distance):
        yield pair.roles & premise
    yield pair.roles & across.entities_between
    yield pair.roles & across.phrase(3)
    yield pair.roles & across.source.protein & across.target.protein


@sibling_templates.formula(GROUPING)
def paths_between(pair: Siblings) -> Iterator[Observed]:
    clue = pair.to_one.source
    for one, other, across in zip(
        pair.to_one.paths, pair.to_other.paths, pair.across.paths, strict=True
    ):
        first_edges = one.first_edge & other.first_edge
        same_start = Observed.of(one.first_edge.keys == other.first_edge.keys)
        same_outline = Observed.of(one.outline.keys == other.outline.keys)
        for premise in (
            across.labelled,
            across.labelled & clue.stem,
            across.outline,
            across.edges,
            first_edges,
            first_edges & clue.stem,
            one.outline & other.outline,
            same_start,
            same_start & same_outline,
        ):
            yield pair.roles & premise
