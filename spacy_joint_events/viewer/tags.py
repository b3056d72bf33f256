"""What a diagram shows: a tag over each entity and trigger, and wires between the tags."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

from ..data.document import Document, Entity, Event, Relation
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

Arc = tuple[Entity | Event, str, Entity | Event]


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
        return [*parts, *(("attribute", each) for each in item.attributes)]
    flags = [("maybe", "maybe")] * item.speculated + [("not", "not")] * item.negated
    return [*flags, *parts, *(("attribute", other) for other in item.attributes)]


def make_tags(sentence: Sentence) -> dict[Entity | Event, Tag]:
    tags: dict[object, Tag] = {}
    for item in [*sentence.entities, *sentence.events]:
        assert isinstance(item, Entity | Event)
        key = item.start, item.end, type(item), *label_parts(item)
        tags.setdefault(key, Tag([])).items.append(item)
    return {item: tag for tag in tags.values() for item in tag.items}


def arcs_of(document: Document, item: Event | Relation) -> list[Arc]:
    """A relation runs from its first argument to each other, under its type."""
    arguments = document.arguments_of(item)
    if isinstance(item, Event):
        return [(item, role, target) for role, target in arguments]
    return [(arguments[0][1], item.type.replace("_", " "), target) for _, target in arguments[1:]]


def make_wires(sentence: Sentence, tags: dict[Entity | Event, Tag]) -> list[Wire]:
    wires: dict[object, Wire] = {}
    items: list[Event | Relation] = [*sentence.events, *sentence.relations]
    for first, role, last in (arc for item in items for arc in arcs_of(sentence.document, item)):
        source, target = tags[first], tags[last]
        wire = wires.setdefault((source, role, last.start < first.start), Wire(source, role))
        if target not in wire.targets:
            source.ports += not wire.targets
            target.ports += 1
            wire.targets.append(target)
    return list(wires.values())


class Focus:
    """Pointing at an event or a relation fades all else. CSS does that, with no script.

    The element that is pointed at has the class `onN`, and those that stay have `inN`.
    """

    def __init__(self, sentence: Sentence) -> None:
        document = sentence.document
        self.tags = make_tags(sentence)
        self.listed: list[Event | Relation] = [*outermost(sentence.events), *sentence.relations]
        self._classes: dict[object, dict[str, None]] = defaultdict(dict)
        groups: list[tuple[object, Sequence[Event | Relation]]] = [(e, [e]) for e in self.listed]
        for tag in dict.fromkeys(self.tags[event] for event in sentence.events):
            groups.append((tag, [item for item in tag.items if isinstance(item, Event)]))
        self.count = min(len(groups), _MOST_FOCI)
        for number, (pointed, items) in enumerate(groups[:_MOST_FOCI]):
            self._classes[pointed][f"on{number}"] = None
            for element in (each for item in items for each in self._elements(document, item)):
                self._classes[element][f"in{number}"] = None

    def _elements(self, document: Document, item: Event | Relation) -> Iterator[object]:
        parts: list[Entity | Event | Relation] = [item]
        for part in document.parts_of(item) if isinstance(item, Event) else parts:
            if not isinstance(part, Relation):
                yield self.tags[part]
            for first, role, last in () if isinstance(part, Entity) else arcs_of(document, part):
                source, target = self.tags[first], self.tags[last]
                yield from (source, target, (source, role, target))

    def classes(self, *elements: object) -> str:
        """Of events, tags, or arcs. An arc is its source's tag, its role and its target's tag."""
        return " ".join(dict.fromkeys(name for each in elements for name in self._classes[each]))
