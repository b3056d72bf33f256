"""A text's entities and events, by character offset. Gold and predicted alike."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import count
from typing import Any

from ..text.offsets import Offsets

# Events in the shared tasks' corpora nest five deep at most.
MAX_DEPTH = 100


@dataclass(frozen=True)
class Entity:
    id: str
    type: str
    start: int
    end: int


@dataclass(frozen=True)
class Argument:
    """An argument, by the id of its target. `Theme2` is the role `Theme`, number 2."""

    role: str
    target: str
    number: int = 1

    @property
    def numbered_role(self) -> str:
        # A number after `Arg1` would make another name of it.
        bare = self.number == 1 or self.role[-1].isdigit()
        return self.role if bare else f"{self.role}{self.number}"


@dataclass(frozen=True)
class Event:
    """A modification is a flag, such as `Negation`, or has a value: `Confidence=High`."""

    id: str
    type: str
    trigger: Entity
    arguments: tuple[Argument, ...]
    modifications: tuple[str, ...] = ()
    score: float = 1.0


@dataclass(frozen=True)
class Document:
    """`entities` are the extractor's input (.a1), and `sites` the ones it finds (.a2).

    `inexact` lists the sentences whose events are valid but perhaps not the optimum.
    """

    text: str
    entities: Sequence[Entity] = ()
    sites: Sequence[Entity] = ()
    events: Sequence[Event] = ()
    equivalences: Sequence[Sequence[str]] = ()
    inexact: Sequence[Offsets] = ()

    @property
    def triggers(self) -> list[Entity]:
        return list(dict.fromkeys(event.trigger for event in self.events))

    def quote(self, mention: Entity) -> str:
        return self.text[mention.start : mention.end]

    def to_record(self) -> dict[str, Any]:
        """Plain data, which is all that survives in a Doc. The Doc has the text."""
        return {
            "entities": [dict(vars(mention)) for mention in self.entities],
            "sites": [dict(vars(mention)) for mention in self.sites],
            "events": [
                {
                    **vars(event),
                    "trigger": dict(vars(event.trigger)),
                    "arguments": [dict(vars(filler)) for filler in event.arguments],
                }
                for event in self.events
            ],
            "equivalences": [list(group) for group in self.equivalences],
            "inexact": [list(sentence) for sentence in self.inexact],
        }

    @classmethod
    def from_record(cls, record: Mapping[str, Any], text: str) -> "Document":
        events = [
            Event(
                event["id"],
                event["type"],
                Entity(**event["trigger"]),
                tuple(Argument(**filler) for filler in event["arguments"]),
                tuple(event["modifications"]),
                event["score"],
            )
            for event in record["events"]
        ]
        return cls(
            text,
            [Entity(**mention) for mention in record["entities"]],
            [Entity(**mention) for mention in record["sites"]],
            events,
            [tuple(group) for group in record["equivalences"]],
            [(start, end) for start, end in record["inexact"]],
        )


def split_modification(modification: str) -> tuple[str, str]:
    """Its name, and its value, which is empty for a flag."""
    name, _, value = modification.partition("=")
    return name, value


def children_first(events: Iterable[Event]) -> list[Event]:
    """Each event after its arguments. Raises graphlib.CycleError if there is no such order."""
    by_id = {event.id: event for event in events}
    children = {
        event.id: [filler.target for filler in event.arguments if filler.target in by_id]
        for event in by_id.values()
    }
    return [by_id[name] for name in TopologicalSorter(children).static_order()]


def nesting_depths(events: Iterable[Event]) -> dict[str, int]:
    """By id: 1 for an event that contains no other, 2 for one that contains such events, ..."""
    depths: dict[str, int] = {}
    for event in children_first(events):
        depths[event.id] = 1 + max((depths.get(f.target, 0) for f in event.arguments), default=0)
    return depths


def fresh_ids(prefix: str, taken: Iterable[str] = ()) -> Iterator[str]:
    """T5, T6, ... after the highest number that is taken."""
    suffixes = [name.removeprefix(prefix) for name in taken if name.startswith(prefix)]
    last = max((int(suffix) for suffix in suffixes if suffix.isdecimal()), default=0)
    return (f"{prefix}{number}" for number in count(last + 1))


NEGATION = "Negation"
SPECULATION = "Speculation"
