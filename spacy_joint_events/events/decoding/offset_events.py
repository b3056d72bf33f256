"""From the events of decoded sentences to the annotation of their document."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice, product

from ...data.document import Argument, Document, Entity, Event, fresh_ids
from ..settings import MAX_EVENTS_PER_CLUE
from .confidence import Calibration, Decoded, with_nested


def annotate(text: str, entities: Sequence[Entity], sentences: Sequence[Decoded]) -> Document:
    return Results(entities).annotate(text, sentences)


class Results:
    """Of one document. `evidence` has, by id, what a calibration makes each event's score from.

    With a calibration, events that are less likely than `min_score` are left out.
    """

    def __init__(
        self,
        entities: Sequence[Entity],
        calibration: Calibration | None = None,
        min_score: float = 0.0,
    ) -> None:
        self.evidence: dict[str, list[float]] = {}
        self._entities, self._calibration = entities, calibration
        self._min_score = min_score if calibration else 0.0
        self._sites: list[Entity] = []
        self._events: list[Event] = []
        taken = [entity.id for entity in entities]
        self._mention_ids, self._event_ids = fresh_ids("T", taken), fresh_ids("E", taken)

    def annotate(self, text: str, sentences: Sequence[Decoded]) -> Document:
        inexact = [each.candidates.sentence.span for each in sentences if not self._add(each)]
        return Document(text, self._entities, self._sites, self._events, inexact=inexact)

    def _add(self, decoded: Decoded) -> bool:
        """Add one event for each choice among the nested ones. False if the result is inexact."""
        candidates, sentence = decoded.candidates, decoded.candidates.sentence
        exact = decoded.exact and candidates.complete
        mentions: dict[tuple[int, str], Entity] = {}
        by_clue: dict[int, list[Event]] = defaultdict(list)

        def mention(token: int, kind: str) -> Entity:
            key = sentence.host(token), kind
            if key not in mentions:
                mentions[key] = Entity(next(self._mention_ids), kind, *sentence.tokens[token])
            return mentions[key]

        for found in decoded.events:
            siblings = by_clue[found.clue]
            if len(siblings) == MAX_EVENTS_PER_CLUE:
                exact = False
                continue
            trigger = mention(found.clue, found.type)
            options: list[Sequence[Entity | Event]] = []
            for argument in found.arguments:
                j = argument.token
                if j in sentence.entities:
                    options.append([sentence.entities[j]])
                elif j in by_clue:
                    options.append(by_clue[j])
                else:
                    slot = candidates.schema.slot(found.type, argument.role)
                    options.append([mention(j, candidates.site_type(j, slot))])
            room = MAX_EVENTS_PER_CLUE - len(siblings)
            exact &= math.prod(map(len, options)) <= room
            own, calibration = decoded.evidence(found), self._calibration
            for targets in islice(product(*options), room):
                nested = [target for target in targets if isinstance(target, Event)]
                evidence = with_nested(own, [self.evidence[each.id] for each in nested])
                score = (
                    calibration.probability(evidence) if calibration else decoded.raw_score(found)
                )
                score = round(min([score, *(each.score for each in nested)]), 4)
                if score >= self._min_score:
                    name = next(self._event_ids)
                    fillers = tuple(
                        Argument(argument.role, target.id, argument.number)
                        for argument, target in zip(found.arguments, targets, strict=True)
                    )
                    siblings.append(
                        Event(name, found.type, trigger, fillers, found.modifications, score)
                    )
                    self._events.append(siblings[-1])
                    self.evidence[name] = evidence
        used = {f.target for own in by_clue.values() for each in own for f in each.arguments}
        self._sites += [each for each in mentions.values() if each.id in used]
        return exact
