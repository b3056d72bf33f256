"""What a recogniser can say: types, their attributes, and which may overlap."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ..data.document import Document, split_modification
from ..text.offsets import Offsets

SAME, NESTED, CROSSING = "same", "nested", "crossing"
# An overlap that fewer of a type's entities have is taken for an annotator's slip.
_RAREST_OVERLAP = 0.005

# How, and the two types: the outer one first, or else in the order of their names.
Overlap = tuple[str, str, str]


def overlap(one: Offsets, one_type: str, other: Offsets, other_type: str) -> Overlap:
    """Of two spans that share something."""
    if one != other:
        if one[0] <= other[0] and other[1] <= one[1]:
            return NESTED, one_type, other_type
        if other[0] <= one[0] and one[1] <= other[1]:
            return NESTED, other_type, one_type
    return SAME if one == other else CROSSING, min(one_type, other_type), max(one_type, other_type)


@dataclass(frozen=True)
class Inventory:
    """`attributes` and `required` are by type: the values it may have, and the names it must.

    `subtypes` gives the type that each is a kind of. A corpus may label the type without telling
    its kinds apart, so a subtype is scored like an attribute.
    """

    types: Sequence[str]
    overlaps: Sequence[Overlap] = ()
    attributes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    required: Mapping[str, Sequence[str]] = field(default_factory=dict)
    subtypes: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def learn(cls, documents: Iterable[Document], types: Collection[str]) -> "Inventory":
        counts: Counter[str] = Counter()
        overlaps: Counter[Overlap] = Counter()
        values: dict[str, set[str]] = defaultdict(set)
        names: dict[str, set[str]] = {}
        for document in documents:
            open_spans: list[tuple[Offsets, str]] = []
            entities = [entity for entity in document.entities if entity.type in types]
            for span, kind in sorted({((e.start, e.end), e.type) for e in entities}):
                open_spans = [each for each in open_spans if each[0][1] > span[0]]
                overlaps.update(overlap(span, kind, *each) for each in open_spans)
                open_spans.append((span, kind))
            for entity in entities:
                counts[entity.type] += 1
                values[entity.type].update(entity.attributes)
                own = {split_modification(each)[0] for each in entity.attributes}
                names[entity.type] = names.get(entity.type, own) & own
        usual = [
            each
            for each, count in overlaps.items()
            if count >= _RAREST_OVERLAP * min(counts[each[1]], counts[each[2]])
        ]
        return cls(
            sorted(types),
            sorted(usual),
            {kind: sorted(own) for kind, own in sorted(values.items()) if own},
            {kind: sorted(own) for kind, own in sorted(names.items()) if own},
        )

    @cached_property
    def columns(self) -> dict[tuple[str, str], int]:
        """A span's outputs: each type with "", and then with each attribute and subtype."""
        details = [(kind, value) for kind, own in self.attributes.items() for value in own]
        details += [(kind, subtype) for subtype, kind in self.subtypes.items()]
        outputs = [*((kind, "") for kind in self.types), *sorted(details)]
        return {output: column for column, output in enumerate(outputs)}

    @property
    def labels(self) -> list[str]:
        return sorted([*self.types, *self.subtypes])
