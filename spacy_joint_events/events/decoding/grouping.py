"""Which arguments of one clue share an event: "A binds B" is one, "A and B bind" two.

Links can't say this, and Algorithm 2 always puts them together. Here it is learned.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ...data.schema import Schema
from ...learning.hashing import FeatureRows, Observed, keys_of
from ..features.observed import TokenTable
from ..features.observed_pairs import Pairs
from ..formulae.templates import Templates
from ..links import TokenArgument, TokenEvent
from .assembly import Affinity, always_together

GROUPING = "grouping"
# A clue with more arguments is a list, whose pairs would cost much and tell nothing.
MAX_GROUPED_ARGUMENTS = 40

_Pair = tuple[int, frozenset[tuple[str, int]]]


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
            if first.owner or second.owner:
                is_open = first.owner == other.role or second.owner == one.role
            else:
                is_open = one.role != other.role or first.most > 1
            if is_open and one.token != other.token:
                yield Question(sentence, clue, kind, one, other)


def gold_answer(question: Question, events: Sequence[TokenEvent], schema: Schema) -> bool:
    slots = schema.slots[question.type]
    # Site2 belongs to Theme2, and to no other theme of its event.
    by_number = slots[question.one.role].owner or slots[question.other.role].owner
    for event in events:
        numbers = {replace(argument, number=1): argument.number for argument in event.arguments}
        one, other = numbers.get(question.one), numbers.get(question.other)
        if event.clue == question.clue and one and other and (one == other or not by_number):
            return True
    return False


def affinities_of(
    asked: Sequence[Question], answers: Iterable[float], sentences: int
) -> list[Affinity]:
    """One for each of the table's sentences. A positive answer puts the two together."""
    known: list[dict[_Pair, float]] = [{} for _ in range(sentences)]
    for question, answer in zip(asked, answers, strict=True):
        known[question.sentence][_pair(question.clue, question.one, question.other)] = answer
    return [partial(_affinity, own) for own in known]


def _pair(clue: int, one: TokenArgument, other: TokenArgument) -> _Pair:
    return clue, frozenset({(one.role, one.token), (other.role, other.token)})


def _affinity(
    known: dict[_Pair, float], clue: int, one: TokenArgument, other: TokenArgument
) -> float:
    # A clue with too many arguments to ask about keeps a role's fillers apart.
    unasked = always_together(clue, one, other) if one.role != other.role else 0.0
    return known.get(_pair(clue, one, other), unasked)


class Siblings:
    """The observed side of some questions."""

    def __init__(self, table: TokenTable, asked: Sequence[Question]) -> None:
        starts = table.starts[[question.sentence for question in asked]]
        tokens = np.array([(q.clue, q.one.token, q.other.token) for q in asked], np.intp)
        clue, one, other = tokens.reshape(-1, 3).T + starts
        self.to_one, self.to_other = Pairs(table, clue, one), Pairs(table, clue, other)
        self.across = Pairs(table, one, other)
        self.roles = Observed(keys_of(f"{q.one.role} {q.other.role}" for q in asked))
        self.same_role = Observed.of([q.one.role == q.other.role for q in asked])
        self.type = Observed(keys_of(question.type for question in asked))
        words = [(table.sentences[q.sentence].words, q.one.token, q.other.token) for q in asked]
        self.same_word = Observed.of([own[j] == own[k] for own, j, k in words])

    def __len__(self) -> int:
        return len(self.across)


sibling_templates: Templates[Siblings] = Templates()


def ground_questions(
    table: TokenTable, asked: Sequence[Question], groups: Sequence[str]
) -> FeatureRows:
    return sibling_templates.ground(GROUPING, Siblings(table, asked), [GROUPING, *groups])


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
