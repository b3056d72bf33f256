"""Task 3, which the paper left out: which events are negated or speculated."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..learning.features import Observed, keys_of
from .links import TokenEvent
from .observed import TokenTable
from .observed_pairs import Pairs
from .templates import Templates

MODIFICATION = "modification"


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
    """ "independent" and "unaffected" are their own cues."""
    yield from (event.clue.true, event.type, event.clue.stem, event.clue.word, event.clue.pos)


@modification_templates.formula(MODIFICATION)
def cues_nearby(event: EventViews) -> Iterator[Observed]:
    for first, last in ((-1, -1), (-3, -1), (-7, -1), (1, 3)):
        yield event.clue.window(first, last).stem
    for first, last in ((-30, -1), (1, 15)):
        far = event.clue.window(first, last).stem
        yield far.scaled(np.full(len(far.keys), 0.4))


@modification_templates.formula(MODIFICATION)
def cues_in_the_parse(event: EventViews) -> Iterator[Observed]:
    """ "did not induce", "failed to induce", "examined whether ... induces"."""
    for parse in event.clue.parses:
        d, near = event.clue.dep(parse)
        yield from (d, near.stem, d & near.stem)
        further, far = near.dep(parse)
        second = further & far.stem
        yield second.scaled(np.full(len(second.keys), 0.5))


@modification_templates.formula(MODIFICATION)
def cues_at_the_arguments(event: EventViews) -> Iterator[Observed]:
    """ "induces A but not B"."""
    for link in event.first_and_last_link:
        yield link.target.window(-3, -1).stem
        for parse, path in enumerate(link.paths):
            d, near = link.target.dep(parse)
            yield d & near.stem
            yield path.walks[1].stem
