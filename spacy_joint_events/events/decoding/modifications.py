"""Task 3, which the paper left out: which events are negated or speculated."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...data.document import split_modification
from ...data.schema import Schema
from ...learning.hashing import Observed, keys_of
from ..features.observed import TokenTable
from ..features.observed_pairs import Pairs
from ..formulae.templates import Templates
from ..links import TokenEvent

MODIFICATION = "modification"


def choose_modifications(
    schema: Schema, event_type: str, scores: Sequence[float]
) -> tuple[str, ...]:
    """Those that score above zero. An attribute with values, "Tense=Past", gets the best one."""
    best: dict[str, tuple[float, str]] = {}
    for kind, score in zip(schema.modifications, scores, strict=True):
        if score > 0 and schema.modifies(kind, event_type):
            attribute, _ = split_modification(kind)
            best[attribute] = max(best.get(attribute, (0.0, "")), (score, kind))
    return tuple(kind for _, kind in best.values())


class EventViews:
    """The observed side of some events, each with the number of its sentence in the table."""

    def __init__(self, table: TokenTable, events: Sequence[tuple[int, TokenEvent]]) -> None:
        starts = table.starts[[sentence for sentence, _ in events]]
        ends = [
            [event.clue, *(argument.token for argument in event.arguments)] for _, event in events
        ]
        tokens = np.array([(own[0], own[:2][-1], own[-1]) for own in ends], np.intp)
        clue, first, last = tokens.reshape(-1, 3).T + starts
        self.clue = table.tokens(clue)
        self.first_and_last_link = Pairs(table, clue, first), Pairs(table, clue, last)
        self.type = Observed(keys_of(event.type for _, event in events))

    def __len__(self) -> int:
        return len(self.clue)


modification_templates: Templates[EventViews] = Templates()


@modification_templates.formula(MODIFICATION)
def clue_itself(event: EventViews) -> Iterator[Observed]:
    """Some clues, such as "unaffected", are their own cues."""
    clue = event.clue
    yield from (clue.true, event.type, clue.stem, clue.word, clue.pos, clue.cue)


@modification_templates.formula(MODIFICATION)
def cues_nearby(event: EventViews) -> Iterator[Observed]:
    for first, last in ((-1, -1), (-2, -1), (-4, -1), (-8, -1), (-30, -1), (1, 4), (1, 15)):
        near = event.clue.window(first, last)
        yield near.cue
        yield event.type & near.cue
    for first, last in ((-1, -1), (-3, -1), (1, 3)):
        yield event.clue.window(first, last).stem
    yield event.clue.window(-10, -1).stem.scaled(0.4)


@modification_templates.formula(MODIFICATION)
def cues_in_the_parse(event: EventViews) -> Iterator[Observed]:
    """As in "did not induce", "failed to induce" and "examined whether it induces"."""
    for parse in event.clue.parses:
        d, near = event.clue.dep(parse)
        yield from (d & near.stem, near.cue, (d & near.cue_or_none).scaled(0.5))
        yield event.type & near.cue
        further, far = near.dep(parse)
        yield far.cue
        yield (further & far.stem).scaled(0.3)


@modification_templates.formula(MODIFICATION)
def cues_at_the_arguments(event: EventViews) -> Iterator[Observed]:
    """As in "induces A but not B"."""
    for link in event.first_and_last_link:
        yield link.target.window(-2, -1).cue
        yield link.target.window(-5, -1).cue
        yield link.direction & link.between(30).cue
        yield link.direction & link.between(30).cue & link.between(30).cue
        for parse, path in enumerate(link.paths):
            yield link.target.dep(parse)[1].cue
            yield path.walks[1].cue
            yield path.walks[1].dep(parse)[1].cue
