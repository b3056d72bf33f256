"""Gold entities on the recogniser's pieces, and its answers scored against them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...data.document import Entity
from ...entities.inventory import Inventory
from ...entities.piece_features import ObservedText
from ...entities.span_model import LabelledSegment
from ...evaluation.counts import Counts
from ...text.offsets import TokenIndex


@dataclass(frozen=True)
class GoldText:
    """Every entity of the `types` is labelled. Of other types, no label says nothing.

    `doubts` are stretches that may or may not be of their type or subtype.
    """

    observed: ObservedText
    entities: Sequence[Entity]
    types: Collection[str]
    corpus: int = 0
    doubts: Sequence[Entity] = ()

    @cached_property
    def placed(self) -> dict[range, list[tuple[range, Entity]]]:
        """By segment: its entities, each on the pieces that it touches."""
        index, placed = TokenIndex(self.observed.pieces), defaultdict(list)
        segments = [segment for segment in self.observed.segments for _ in segment]
        for entity in self.entities:
            run = index.overlapping(entity.start, entity.end)
            if run and run[-1] in segments[run.start]:
                placed[segments[run.start]].append((run, entity))
        return placed

    def count_unreachable(self) -> int:
        """Entities that end inside a piece, or cross the end of a segment."""
        pieces = self.observed.pieces
        return len(self.entities) - sum(
            (pieces[run.start][0], pieces[run[-1]][1]) == (entity.start, entity.end)
            for own in self.placed.values()
            for run, entity in own
        )

    def segments(self, inventory: Inventory) -> Iterator[LabelledSegment]:
        columns = inventory.columns
        complete = np.array(
            [(d if d in inventory.subtypes else kind) in self.types for kind, d in columns]
        )
        index = TokenIndex(self.observed.pieces)
        doubted = np.zeros((len(self.observed.pieces), len(columns)), bool)
        for doubt in self.doubts:
            run, kind = index.overlapping(doubt.start, doubt.end), doubt.type
            output = (inventory.subtypes[kind], kind) if kind in inventory.subtypes else (kind, "")
            doubted[run.start : run.stop, columns[output]] = True
        for segment in self.observed.segments:
            unsure, gold = doubted[segment.start : segment.stop], []
            known = complete & ~unsure
            for run, entity in self.placed.get(segment, ()):
                kind = inventory.subtypes.get(entity.type, entity.type)
                details = ["", *entity.attributes, *([entity.type] if kind != entity.type else [])]
                first, last = run.start - segment.start, run[-1] - segment.start
                gold += [(first, last, columns[kind, d]) for d in details]
                known[first : last + 1, columns[kind, ""]] = True
            rows = np.array(gold, np.intp).reshape(-1, 3)
            features = self.observed.features.cut(segment)
            yield LabelledSegment(features, rows, complete, known, unsure, self.corpus)


def count_entities(
    texts: Iterable[GoldText], answers: Iterable[Sequence[Entity]], inventory: Inventory
) -> dict[str, Counts]:
    """Exact spans, by type. Where a corpus doesn't tell a subtype apart, it counts as its type."""
    gold: Counter[str] = Counter()
    predicted, matched = gold.copy(), gold.copy()
    for text, answer in zip(texts, answers, strict=True):
        merged = {sub: kind for sub, kind in inventory.subtypes.items() if sub not in text.types}
        expected, found = (
            {(t, e.start, e.end) for e in own if (t := merged.get(e.type, e.type)) in text.types}
            for own in (text.entities, answer)
        )
        for counts, spans in ((gold, expected), (predicted, found), (matched, expected & found)):
            counts.update(kind for kind, _, _ in spans)
    return {
        t: Counts(gold[t], matched[t], predicted[t], matched[t]) for t in sorted(gold | predicted)
    }
