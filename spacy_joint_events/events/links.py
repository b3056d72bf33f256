"""Section 3.1: events as clues and labelled links between tokens (Algorithm 1)."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..inference.clauses import Atom
from .predicates import event, event_type, relation, role, site
from .sentences import Sentence


@dataclass(frozen=True)
class TokenArgument:
    role: str
    token: int
    number: int = 1


@dataclass(frozen=True)
class TokenEvent:
    """The paper's (i, t, A), with a nested event named by its clue."""

    clue: int
    type: str
    arguments: tuple[TokenArgument, ...]
    modifications: tuple[str, ...] = ()


class TokenRelation(NamedTuple):
    """It is kept with its source's sentence, and the target's is `gap` sentences on."""

    source: int
    target: int
    type: str
    gap: int = 0


@dataclass(frozen=True)
class GoldSentence:
    """`spans` has all the tokens of each clue and site."""

    sentence: Sentence
    events: list[TokenEvent] = field(default_factory=list)
    sites: dict[int, str] = field(default_factory=dict)
    relations: set[TokenRelation] = field(default_factory=set)
    spans: dict[int, range] = field(default_factory=dict)


def events_to_links(gold: GoldSentence) -> set[Atom]:
    """Algorithm 1: the clues C and links L, as the ground atoms that hold."""
    atoms = {site(token) for token in gold.sites}
    for each in gold.events:
        atoms |= {event(each.clue), event_type(each.clue, each.type)}
        atoms |= {role(each.clue, argument.token, argument.role) for argument in each.arguments}
    return atoms | {relation(i, j, r) for i, j, r, gap in gold.relations if not gap}
