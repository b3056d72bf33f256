"""An event's or a relation's score: the probability that it is right, from the evidence."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, starmap
from operator import mul

import numpy as np

from ...learning.logistic import logistic
from ...learning.weights import Scores
from ..candidates import Candidates
from ..links import TokenEvent, TokenRelation
from .assembly import Affinity, always_together

# A score past this tells no more, and stands for a rival that doesn't exist.
_DECISIVE = 4.0
# The first so many columns of evidence are doubts, which an event inherits from those in it.
_DOUBTS = 5

_ClueScores = tuple[list[float], dict[tuple[int, str], float]]


@dataclass(frozen=True)
class Decoded:
    """A sentence's events, each after those that it contains.

    `scores` are those that were decoded, and `log_odds` the neural scorers' part of them.
    `relations` has the evidence for each, and `spans` the tokens of the clues and sites.
    """

    candidates: Candidates
    scores: Scores
    events: Sequence[TokenEvent]
    exact: bool
    log_odds: Scores | None = None
    affinity: Affinity = always_together
    relations: Mapping[TokenRelation, Sequence[float]] = field(default_factory=dict)
    sites: Sequence[int] = ()
    spans: Mapping[int, range] = field(default_factory=dict)

    @cached_property
    def _by_clue(self) -> list[dict[int, _ClueScores]]:
        """Of both kinds of score: each true clue's for its types, and for its links."""
        candidates, names = self.candidates, self.candidates.schema.event_types
        clues = {event.clue for event in self.events}
        rows = {i: row for row, i in enumerate(candidates.arguments)}

        def read(flat: Scores) -> dict[int, _ClueScores]:
            by_clue, _, by_link, _ = candidates.tables(flat)
            found = {}
            for i, links in candidates.by_role(by_link, clues).items():
                possible, (first, *row) = candidates.types_of(i), by_clue[rows[i]].tolist()
                typed = zip(names, row, strict=True)
                found[i] = [first + s if t in possible else -math.inf for t, s in typed], links
            return found

        decoded = read(self.scores)
        if self.log_odds is not None:
            return [decoded, read(self.log_odds)]
        even = {
            i: ([s if s == -math.inf else 0.0 for s in types], dict.fromkeys(links, 0.0))
            for i, (types, links) in decoded.items()
        }
        return [decoded, even]

    @property
    def heads(self) -> dict[int, str]:
        """The tokens of the clues and sites, with their types."""
        usual = self.candidates.usual_site_types
        return {j: usual.get(j, "") for j in self.sites} | {e.clue: e.type for e in self.events}

    def raw_score(self, found: TokenEvent) -> float:
        """The logistic of the score of the event's own atoms. It ranks, and is no probability."""
        types, links = self._by_clue[0][found.clue]
        total = types[self.candidates.schema.event_types.index(found.type)]
        total += sum(links.get((each.token, each.role), 0.0) for each in found.arguments)
        return float(logistic(total))

    def evidence(self, found: TokenEvent) -> list[float]:
        """For the event's own clue and links. Calibrations depend on the order."""
        schema = self.candidates.schema
        slots, t = schema.slots[found.type], schema.event_types.index(found.type)
        core = [each for each in found.arguments if not slots[each.role].owner]
        # The roles in which a further argument would make this a different event.
        open_roles = {
            r
            for r, slot in slots.items()
            if not slot.owner and sum(each.role == r for each in core) < slot.most
        }
        taken = {each.token for each in found.arguments}

        def parts(kind: int) -> tuple[list[float], list[float], float]:
            types, links = self._by_clue[kind][found.clue]
            own = [links.get((each.token, each.role), 0.0) for each in core]
            others = (s for (j, r), s in links.items() if r in open_roles and j not in taken)
            return types, own, max(others, default=-math.inf)

        (types, own, left_out), (type_odds, own_odds, left_out_odds) = parts(0), parts(1)
        rival = max(types[:t] + types[t + 1 :], default=-math.inf)
        other_odds = float(np.logaddexp.reduce([0, *type_odds[:t], *type_odds[t + 1 :]]))
        together = [self.affinity(found.clue, *pair) for pair in combinations(core, 2)]
        return [
            _doubt(type_odds[t] - other_odds),
            sum(map(_doubt, own_odds)),
            _doubt(types[t] + max(own, default=0)),
            sum(map(_doubt, own)),
            _doubt(types[t] - rival),
            _doubt(-left_out),
            _doubt(-left_out_odds),
            _doubt(_DECISIVE * min(together, default=math.inf)),
            min(types[t], _DECISIVE) / _DECISIVE,
            min([*own, _DECISIVE]) / _DECISIVE,
            float(len(core) > 1),
            *[0.0] * t,
            1.0,
            *[0.0] * (len(types) - t - 1),
            1.0,
        ]


def weigh_relations(
    decoded: Decoded, relations: Iterable[tuple[int, int, str]]
) -> dict[TokenRelation, Sequence[float]]:
    """The evidence for each relation(i, j, r) of the sentence. A symmetric one counts once."""
    candidates, schema = decoded.candidates, decoded.candidates.schema
    found: dict[TokenRelation, Sequence[float]] = {}
    if not (relations := list(relations)):
        return found
    table = candidates.tables(decoded.scores)[3]
    scores = np.where(candidates.possible_relations, table, -np.inf).tolist()
    log_odds = 0 * table if decoded.log_odds is None else candidates.tables(decoded.log_odds)[3]
    odds, rows_of = log_odds.tolist(), candidates.pair_rows
    # By end and token, the rows of the pairs that have it there.
    sharing: dict[tuple[int, int], list[int]] = defaultdict(list)
    for (i, j), row in rows_of.items():
        sharing[0, i].append(row)
        sharing[1, j].append(row)
    for i, j, r in relations:
        column, row = schema.relation_types.index(r), rows_of[i, j]
        mirror = row
        if schema.relations[r].symmetric:
            mirror = rows_of[j, i]
            i, j = sorted((i, j), key=lambda token: (candidates.sentence.host(token), token))
        score, own = (scores[row][column] + scores[mirror][column]) / 2, rows_of[i, j]
        rivals = (
            scores[row][:column] + scores[row][column + 1 :],
            [scores[other][column] for other in sharing[0, i] if other != own],
            [scores[other][column] for other in sharing[1, j] if other != own],
        )
        margins = [score - max(each, default=-math.inf) for each in rivals]
        mean_odds = (odds[row][column] + odds[mirror][column]) / 2
        found[TokenRelation(i, j, r)] = relation_evidence(score, [mean_odds, *margins])
    return found


def relation_evidence(score: float, others: Sequence[float] = ()) -> list[float]:
    """The score comes first. Within a sentence, `others` are its log-odds and three margins."""
    score = min(float(score), _DECISIVE)
    if not others:  # Between sentences, scores are on another scale.
        return [score, *[0.0] * 5, score, 1.0, 1.0]
    return [score, *map(_doubt, [score, *others]), 0.0, 0.0, 1.0]


def _doubt(score: float) -> float:
    """Minus the log of the logistic, so that the doubts of independent parts add up."""
    return math.log1p(math.exp(min(-score, _DECISIVE)))


def with_nested(own: Sequence[float], nested: Sequence[Sequence[float]]) -> list[float]:
    """An event's evidence in full, from its own and the full evidence of the events in it."""
    inherited = [
        sum(each[1 + n] + each[1 + _DOUBTS + n] for each in nested) for n in range(_DOUBTS)
    ]
    return [float(bool(nested)), *inherited, *own]


@dataclass(frozen=True)
class Calibration:
    """Logistic regressions on the evidence, fitted on documents that were held out.

    `weights` are for events. Either has none if there was too little to fit it on. With
    `agreement`, both also weigh what the other says of the same two entities.
    """

    weights: Sequence[float] = ()
    relation_weights: Sequence[float] = ()
    agreement: bool = False

    def for_types(self, old: Sequence[str], new: Sequence[str]) -> "Calibration":
        """For a schema with other event types. One that is new is taken for an average one."""
        if not self.weights:
            return self
        *shared, bias = self.weights
        by_type = dict(zip(old, shared[-len(old) :], strict=True))
        weights = [*shared[: -len(old)], *(by_type.get(t, 0.0) for t in new), bias]
        return Calibration(weights, self.relation_weights)


def probability(weights: Sequence[float], evidence: Sequence[float]) -> float:
    return (1 + math.tanh(sum(starmap(mul, zip(weights, evidence, strict=True))) / 2)) / 2
