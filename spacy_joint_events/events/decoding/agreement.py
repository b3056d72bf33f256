"""Where events and relations join the same two entities, each is evidence for the other."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations, product

import numpy as np

from ...data.document import Entity, Event
from ..links import TokenRelation
from .confidence import Decoded

_DECISIVE = 4.0


class Agreement:
    """Of one sentence. Events are added after those that they contain, and relations come last."""

    def __init__(self, decoded: Decoded) -> None:
        self._decoded, self._schema = decoded, decoded.candidates.schema
        self._entities = decoded.candidates.sentence.entities
        # By id, the tokens of the entities that something is about.
        self._ends = {entity.id: [token] for token, entity in self._entities.items()}
        self._event_scores: dict[frozenset[int], float] = {}

    def of_event(self, targets: Sequence[Entity | Event]) -> list[float]:
        """For an event with these arguments. Calibrations depend on the order."""
        pairs = self._pairs(targets)
        known = [self._relation_scores[pair] for pair in pairs if pair in self._relation_scores]
        best = map(max, zip(*known, strict=True)) if known else [0.0, 0.0]
        return [float(bool(pairs)), float(bool(known)), *best]

    def add(self, event: Event, targets: Sequence[Entity | Event]) -> None:
        required, roles = self._schema.required[event.type], [a.role for a in event.arguments]
        below = (each for role, each in zip(roles, targets, strict=True) if role in required)
        self._ends[event.id] = [token for each in below for token in self._ends.get(each.id, ())]
        for pair in self._pairs(targets):
            self._event_scores[pair] = max(event.score, self._event_scores.get(pair, 0.0))

    def of_relation(self, found: TokenRelation, ends: Sequence[Entity | Event]) -> list[float]:
        schema = self._schema
        pair = frozenset(() if found.gap else (found.source, found.target))
        shared = [self._event_scores.get(pair, 0.0), *self._relation_scores.get(pair, (0.0, 0.0))]
        shared += [float(end.type == kind) for end in ends for kind in schema.entity_types]
        # A relation that may hold beside others weighs all this in its own way.
        is_loose = not schema.relations[found.type].exclusive
        types = [float(found.type == kind) for kind in schema.relation_types]
        return [*shared, *(is_loose * each for each in shared), *types]

    def _pairs(self, targets: Sequence[Entity | Event]) -> list[frozenset[int]]:
        ends = [self._ends.get(target.id, ()) for target in targets]
        return [frozenset(pair) for a, b in combinations(ends, 2) for pair in product(a, b)]

    @cached_property
    def _relation_scores(self) -> dict[frozenset[int], Sequence[float]]:
        """For two tokens in either order, the best of the exclusive relations and of the others."""
        candidates, kinds = self._decoded.candidates, self._schema.relations
        if not candidates.pairs:
            return {}
        scores = candidates.tables(self._decoded.scores)[3].clip(-_DECISIVE, _DECISIVE)
        scores = np.where(candidates.possible_relations, scores, -_DECISIVE)
        mirrors = [candidates.pair_rows.get((j, i), n) for n, (i, j) in enumerate(candidates.pairs)]
        exclusive = np.array([kinds[name].exclusive for name in self._schema.relation_types])
        both = np.maximum(scores, scores[mirrors])
        best = [both[:, own].max(axis=1, initial=-_DECISIVE) for own in (exclusive, ~exclusive)]
        return dict(zip(map(frozenset, candidates.pairs), np.transpose(best).tolist(), strict=True))
