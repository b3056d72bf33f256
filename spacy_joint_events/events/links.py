"""Section 3.1: events as clues and labelled links between tokens (Algorithm 1)."""

from dataclasses import dataclass, field

from ..inference.clauses import Atom
from .predicates import event, event_type, role, site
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


@dataclass(frozen=True)
class GoldSentence:
    sentence: Sentence
    events: list[TokenEvent] = field(default_factory=list)
    sites: dict[int, str] = field(default_factory=dict)


def events_to_links(gold: GoldSentence) -> set[Atom]:
    """Algorithm 1: the clues C and links L, as the ground atoms that hold."""
    atoms = {site(token) for token in gold.sites}
    for each in gold.events:
        atoms |= {event(each.clue), event_type(each.clue, each.type)}
        atoms |= {role(each.clue, argument.token, argument.role) for argument in each.arguments}
    return atoms
