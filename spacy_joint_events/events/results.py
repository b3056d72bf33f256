"""From the events of decoded sentences to the annotation of their document."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, product

from ..learning.logistic import logistic
from ..learning.weights import Scores
from .annotation import Annotation, EventRecord, Filler, Mention, fresh_ids
from .candidates import Candidates
from .limits import MAX_EVENTS_PER_CLUE
from .links import TokenEvent
from .predicates import event, event_type, role


@dataclass(frozen=True)
class Decoded:
    """A sentence's events, each after those that it contains."""

    candidates: Candidates
    scores: Scores
    events: Sequence[TokenEvent]
    exact: bool

    def confidence(self, found: TokenEvent) -> float:
        """The logistic of the score of the event's own atoms. It ranks, and is no probability."""
        atoms = [event(found.clue), event_type(found.clue, found.type)]
        atoms += [role(found.clue, argument.token, argument.role) for argument in found.arguments]
        total = sum(self.scores[self.candidates.place(atom)] for atom in atoms)
        return float(logistic(total))


def annotate(text: str, entities: Sequence[Mention], sentences: Sequence[Decoded]) -> Annotation:
    builder = _Builder(entities)
    inexact = [each.candidates.sentence.span for each in sentences if not builder.add(each)]
    return Annotation(text, entities, builder.sites, builder.events, inexact=inexact)


class _Builder:
    def __init__(self, entities: Sequence[Mention]) -> None:
        self.sites: list[Mention] = []
        self.events: list[EventRecord] = []
        taken = [entity.id for entity in entities]
        self._mention_ids, self._event_ids = fresh_ids("T", taken), fresh_ids("E", taken)

    def add(self, decoded: Decoded) -> bool:
        """Add one event for each choice among the nested ones. False if the result is inexact."""
        candidates, sentence = decoded.candidates, decoded.candidates.sentence
        exact = decoded.exact and candidates.complete
        mentions: dict[tuple[int, str], Mention] = {}
        by_clue: dict[int, list[EventRecord]] = defaultdict(list)

        def mention(token: int, kind: str) -> Mention:
            key = sentence.host(token), kind
            if key not in mentions:
                mentions[key] = Mention(next(self._mention_ids), kind, *sentence.tokens[token])
            return mentions[key]

        for found in decoded.events:
            siblings = by_clue[found.clue]
            if len(siblings) == MAX_EVENTS_PER_CLUE:
                exact = False
                continue
            trigger = mention(found.clue, found.type)
            options = []
            for argument in found.arguments:
                j = argument.token
                if j in sentence.entities:
                    targets = [(sentence.entities[j].id, 1.0)]
                elif j in by_clue:
                    targets = [(child.id, child.score) for child in by_clue[j]]
                else:
                    slot = candidates.schema.slot(found.type, argument.role)
                    targets = [(mention(j, candidates.site_type(j, slot)).id, 1.0)]
                options.append([(Filler(argument.role, t, argument.number), s) for t, s in targets])
            room = MAX_EVENTS_PER_CLUE - len(siblings)
            exact &= math.prod(map(len, options)) <= room
            own_score = decoded.confidence(found)
            for choice in islice(product(*options), room):
                fillers = tuple(filler for filler, _ in choice)
                score = round(min([own_score, *(score for _, score in choice)]), 4)
                name = next(self._event_ids)
                record = EventRecord(name, found.type, trigger, fillers, found.modifications, score)
                siblings.append(record)
                self.events.append(record)
        used = {f.target for own in by_clue.values() for each in own for f in each.arguments}
        self.sites += [each for each in mentions.values() if each.id in used]
        return exact
