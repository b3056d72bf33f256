"""From scored spans to a text's entities: the same name gets the same type, and few overlap."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import compress

import numpy as np

from ..data.document import Entity, fresh_ids, split_modification
from ..learning.layers import Array
from .inventory import Inventory, overlap
from .piece_features import ObservedText, occurrences
from .span_model import ScoredSpans

# A name is looked for throughout the text if it is so likely somewhere.
_WORTH_A_SEARCH = 0.2

Probabilities = dict[range, Array]
Phrase = tuple[str, ...]


@dataclass(frozen=True)
class Selection:
    """An entity needs a probability of `threshold`, or that which `by_type` gives.

    `consistency` is the share of it that comes from the mean over the name's occurrences in the
    text, and `definitions` the share of that mean which comes from its long or short form.
    """

    threshold: float = 0.45
    consistency: float = 0.3
    definitions: float = 0.0
    by_type: Mapping[str, float] = field(default_factory=dict)

    def entities(
        self, text: ObservedText, spans: ScoredSpans, inventory: Inventory
    ) -> list[Entity]:
        runs = map(range, spans.firsts.tolist(), (spans.lasts + 1).tolist())
        own = dict(zip(runs, spans.probabilities, strict=True))
        shared = self._share(text, own, inventory) if self.consistency else own
        least = [self.by_type.get(kind, self.threshold) for kind in inventory.types]
        chosen = sorted(_choose(shared, inventory, least), key=_outer_first)
        entities, ids = [], fresh_ids("T")
        for run, kind in chosen:
            subtype, attributes = _details(kind, shared[run], inventory)
            start, end = text.pieces[run.start][0], text.pieces[run[-1]][1]
            entities.append(Entity(next(ids), subtype, start, end, attributes=attributes))
        return entities

    def _share(self, text: ObservedText, own: Probabilities, inventory: Inventory) -> Probabilities:
        """An occurrence inside a surer entity, which couldn't hold it, is passed over."""

        def phrase(run: range) -> Phrase:
            return tuple(text.words[run.start : run.stop])

        types = len(inventory.types)
        best = _table(own, inventory).max(axis=1)
        likely = set(compress(own, (best >= _WORTH_A_SEARCH).tolist()))
        sure = {i: run for run, _ in _choose(own, inventory, 0.5) for i in run}
        segment = {i: n for n, run in enumerate(text.segments) for i in run}
        groups: dict[Phrase, list[range]] = defaultdict(list)
        for run in occurrences(text.words, map(phrase, likely)):
            may_be = run in likely or (
                all(sure.get(i, run) == run for i in run) and _is_whole(text, run)
            )
            if may_be and segment[run.start] == segment[run[-1]]:
                groups[phrase(run)].append(run)

        nothing = np.zeros(len(inventory.columns), np.float32)
        means = {}
        for name, runs in groups.items():
            scored = [own[run] for run in runs if run in own]
            means[name] = np.add.reduce(scored) / len(scored)
            means[name][:types] *= len(scored) / len(runs)
        targets = dict(means)
        for short, long in text.short_forms:
            # The entity may be more or less than the words that the short form spells.
            ending = [
                own.get(range(i, long.stop), nothing) for i in range(long.start - 4, long.stop)
            ]
            for name, other in (
                (phrase(short), np.max(ending, axis=0)),
                (phrase(long), means.get(phrase(short), nothing)),
            ):
                if name in means:
                    targets[name] = means[name].copy()
                    targets[name][:types] += self.definitions * (other - means[name])[:types]

        # An attribute belongs to one mention, and a subtype to the name.
        is_of_name = [not detail or detail in inventory.subtypes for _, detail in inventory.columns]
        weights, shared = self.consistency * np.array(is_of_name, np.float32), dict(own)
        kept = 1 - weights
        for name, runs in groups.items():
            unscored, drawn = targets[name].copy(), weights * targets[name]
            unscored[:types] = 0
            for run in runs:
                shared[run] = kept * own.get(run, unscored) + drawn
        return shared


def _table(spans: Probabilities, inventory: Inventory) -> Array:
    """(spans, types)"""
    rows = np.reshape(list(spans.values()), (-1, len(inventory.columns)))
    return rows[:, : len(inventory.types)]


def _is_whole(text: ObservedText, run: range) -> bool:
    """Whether no letter or digit touches it."""
    edges = [(i - 1, i) for i in (run.start, run.stop) if 0 < i < len(text.words)]
    return not any(
        text.pieces[a][1] == text.pieces[b][0] and (text.words[a] + text.words[b]).isalnum()
        for a, b in edges
    )


def _choose(
    spans: Probabilities, inventory: Inventory, least: float | list[float]
) -> Iterator[tuple[range, str]]:
    """The likeliest first, and each only if it overlaps the earlier ones as the corpus's do."""
    runs, allowed = list(spans), set(inventory.overlaps)
    table = _table(spans, inventory)
    rows, columns = np.nonzero(table >= least)
    taken: dict[int, list[tuple[tuple[int, int], str]]] = defaultdict(list)
    for n in np.argsort(-table[rows, columns], kind="stable").tolist():
        run, kind = runs[rows[n]], inventory.types[columns[n]]
        span = run.start, run.stop
        if all(overlap(span, kind, *other) in allowed for i in run for other in taken[i]):
            for i in run:
                taken[i].append((span, kind))
            yield run, kind


def _outer_first(chosen: tuple[range, str]) -> tuple[int, int, str]:
    run, kind = chosen
    return run.start, -run.stop, kind


def _details(kind: str, probabilities: Array, inventory: Inventory) -> tuple[str, tuple[str, ...]]:
    """The entity's subtype, or else its type, and its attributes."""

    def chance(detail: str) -> float:
        return probabilities[inventory.columns[kind, detail]]

    subtypes = [
        name for name, of in inventory.subtypes.items() if of == kind and chance(name) > 0.5
    ]
    values = defaultdict(list)
    for attribute in inventory.attributes.get(kind, ()):
        values[split_modification(attribute)[0]].append(attribute)
    attributes = tuple(
        max(own, key=chance)
        for name, own in values.items()
        if name in inventory.required.get(kind, ()) or sum(map(chance, own)) > 0.5
    )
    return max(subtypes, key=chance, default=kind), attributes
