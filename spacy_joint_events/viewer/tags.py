"""What a diagram shows: a tag over each entity and trigger, and wires between the tags."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache

from ..data.document import Entity, Event
from ..data.nesting import Sentence, outermost

_EMS = {
    0.2: "'′",
    0.22: "ijl’",
    0.28: " !,./:;I[\\]ft|",
    0.33: '()-`r{}“”"',
    0.39: "*°",
    0.5: "Jcksvxyzγκ",
    0.61: "FTZ",
    0.67: "&ABEKPSVXY",
    0.72: "CDHNRUw",
    0.78: "GOQ",
    0.83: "Mm",
    0.94: "%W@—",
}
_BY_CHARACTER = {character: ems for ems, group in _EMS.items() for character in group}
_USUAL = 0.56


def text_width(text: str, size: float) -> float:
    return size * sum(map(_ems, text))


@cache
def _ems(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        return 1
    return _BY_CHARACTER.get(character, _USUAL)


TAG_SIZE, TAG_PADDING, PART_GAP = 11, 6, 4
PORT_GAP = 9
_MOST_FOCI = 60


@dataclass(eq=False)
class Tag:
    """Events with one trigger, type and modifications share a tag."""

    items: list[Entity | Event]
    ports: int = 0
    # Set by the layout. `x` is the tag's middle, and `left` and `right` are the ends of its words.
    row: int = 0
    x: float = 0
    left: float = 0
    right: float = 0

    @property
    def item(self) -> Entity | Event:
        return self.items[0]

    @property
    def parts(self) -> list[tuple[str, str]]:
        """The pieces of its label, each with its class."""
        scores = [item.score for item in self.items if isinstance(item, Event)]
        ends = dict.fromkeys(f"{end(scores):.2f}" for end in (min, max) if scores)
        return [*label_parts(self.item), *([("score", "–".join(ends))] if ends else [])]

    @property
    def width(self) -> float:
        label = sum(text_width(text, TAG_SIZE) + PART_GAP for _, text in self.parts) - PART_GAP
        return max(label, PORT_GAP * self.ports) + 2 * TAG_PADDING


@dataclass(eq=False)
class Wire:
    """The arcs of one role that leave a tag in one direction. They share a line and a label."""

    source: Tag
    role: str
    targets: list[Tag] = field(default_factory=list)


def label_parts(item: Entity | Event) -> list[tuple[str, str]]:
    parts = [("type", item.type.replace("_", " "))]
    if isinstance(item, Entity):
        return parts
    flags = [("maybe", "maybe")] * item.speculated + [("not", "not")] * item.negated
    return [*flags, *parts, *(("attribute", other) for other in item.attributes)]


def make_tags(sentence: Sentence) -> dict[Entity | Event, Tag]:
    tags: dict[object, Tag] = {}
    for item in [*sentence.entities, *sentence.events]:
        assert isinstance(item, Entity | Event)
        key = item.start, item.end, type(item), *label_parts(item)
        tags.setdefault(key, Tag([])).items.append(item)
    return {item: tag for tag in tags.values() for item in tag.items}


def make_wires(sentence: Sentence, tags: dict[Entity | Event, Tag]) -> list[Wire]:
    wires: dict[object, Wire] = {}
    for event in sentence.events:
        for role, argument in sentence.document.arguments_of(event):
            source, target = tags[event], tags[argument]
            key = source, role, argument.start < event.start
            wire = wires.setdefault(key, Wire(source, role))
            if target not in wire.targets:
                source.ports += not wire.targets
                target.ports += 1
                wire.targets.append(target)
    return list(wires.values())


class Focus:
    """Pointing at an event fades all that is not part of it. CSS does that, with no script.

    The element that is pointed at has the class `onN`, and those that stay have `inN`.
    """

    def __init__(self, sentence: Sentence) -> None:
        document = sentence.document
        self.tags = make_tags(sentence)
        self.events = outermost(sentence.events)
        self._classes: dict[object, dict[str, None]] = defaultdict(dict)
        groups: list[tuple[object, list[Event]]] = [(event, [event]) for event in self.events]
        for tag in dict.fromkeys(self.tags[event] for event in sentence.events):
            groups.append((tag, [item for item in tag.items if isinstance(item, Event)]))
        self.count = min(len(groups), _MOST_FOCI)
        for number, (pointed, events) in enumerate(groups[:_MOST_FOCI]):
            self._classes[pointed][f"on{number}"] = None
            for part in (part for event in events for part in document.parts_of(event)):
                arguments = document.arguments_of(part) if isinstance(part, Event) else ()
                arcs = [(self.tags[part], role, self.tags[target]) for role, target in arguments]
                for element in [self.tags[part], *arcs]:
                    self._classes[element][f"in{number}"] = None

    def classes(self, *elements: object) -> str:
        """Of events, tags, or arcs. An arc is its source's tag, its role and its target's tag."""
        return " ".join(dict.fromkeys(name for each in elements for name in self._classes[each]))
