"""From the events and relations of decoded sentences to the annotation of their document."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice, product

from ...data.document import Argument, Document, Entity, Event, Relation, fresh_ids
from ...learning.logistic import logistic
from ...text.offsets import Offsets
from ..links import TokenRelation
from ..settings import MAX_EVENTS_PER_CLUE
from .agreement import Agreement
from .confidence import Calibration, Decoded, probability, with_nested
from .sharing import Sharing


def annotate(text: str, entities: Sequence[Entity], sentences: Sequence[Decoded]) -> Document:
    return Results(entities).annotate(text, sentences)


class Results:
    """Of one document. `evidence` has, by id, what a calibration makes each score from.

    With a calibration, events and relations that are less likely than `min_score` are left out.
    """

    def __init__(
        self,
        entities: Sequence[Entity],
        calibration: Calibration | None = None,
        min_score: float = 0.0,
    ) -> None:
        self.evidence: dict[str, list[float]] = {}
        self._entities, self._calibration = entities, calibration or Calibration()
        self._min_score = min_score
        self._mentions: dict[tuple[Offsets, str], Entity] = {}
        self._events: list[Event] = []
        self._relations: list[Relation] = []
        # For each sentence so far.
        self._by_clue: list[dict[int, list[Event]]] = []
        self._agreements: list[Agreement] = []
        taken = [entity.id for entity in entities]
        self._mention_ids, self._event_ids = fresh_ids("T", taken), fresh_ids("E", taken)
        self._relation_ids = fresh_ids("R", taken)

    def annotate(self, text: str, sentences: Sequence[Decoded]) -> Document:
        inexact = [each.candidates.sentence.span for each in sentences if not self._add(each)]
        for number, decoded in enumerate(sentences):
            for found in sorted(decoded.relations):
                self._relate(sentences, number, found)
        wholes: list[Event | Relation] = [*self._events, *self._relations]
        used = {argument.target for each in wholes for argument in each.arguments}
        sites = [each for each in self._mentions.values() if each.id in used]
        answer = Document(
            text, self._entities, sites, self._events, relations=self._relations, inexact=inexact
        )
        folded = [each.candidates.sentence for each in sentences if each.candidates.sentence.alike]
        if folded:
            sharing = Sharing(answer, folded)
            answer = sharing.shared()
            self.evidence |= {name: self.evidence[of] for name, of in sharing.originals.items()}
        return answer

    def _mention(self, decoded: Decoded, token: int, kind: str) -> Entity:
        tokens, span = decoded.candidates.sentence.tokens, decoded.spans.get(token, [token])
        key = (tokens[span[0]][0], tokens[span[-1]][1]), kind
        if key not in self._mentions:
            self._mentions[key] = Entity(next(self._mention_ids), kind, *key[0])
        return self._mentions[key]

    def _relate(self, sentences: Sequence[Decoded], number: int, found: TokenRelation) -> None:
        """Add the relation, unless an event of it was left out, or the schema forbids it."""
        source = self._argument(sentences, number, found.source)
        target = self._argument(sentences, number + found.gap, found.target)
        kind = sentences[number].candidates.schema.relations[found.type]
        if not source or not target or (source.type, target.type) not in kind.joins:
            return
        doubt = sum(1 - each.score for each in (source, target) if isinstance(each, Event))
        evidence = [*sentences[number].relations[found], doubt]
        if self._calibration.agreement:
            evidence += self._agreements[number].of_relation(found, (source, target))
        weights = self._calibration.relation_weights
        score = round(
            probability(weights, evidence) if weights else float(logistic(evidence[0])), 4
        )
        if not weights or score >= self._min_score:
            name = next(self._relation_ids)
            arguments = kind.arguments(source.id, target.id)
            self._relations.append(Relation(name, found.type, arguments, score))
            self.evidence[name] = evidence

    def _argument(
        self, sentences: Sequence[Decoded], number: int, token: int
    ) -> Entity | Event | None:
        """Of a clue's events, the likeliest stands in its relations."""
        decoded, by_clue = sentences[number], self._by_clue[number]
        if token in by_clue:
            return max(by_clue[token], key=lambda event: event.score, default=None)
        if token in decoded.sites:
            return self._mention(decoded, token, decoded.candidates.usual_site_types.get(token, ""))
        return decoded.candidates.sentence.entities.get(token)

    def _add(self, decoded: Decoded) -> bool:
        """Add one event for each choice among the nested ones. False if the result is inexact."""
        candidates, sentence = decoded.candidates, decoded.candidates.sentence
        exact = decoded.exact and candidates.complete
        by_clue: dict[int, list[Event]] = defaultdict(list)
        self._by_clue.append(by_clue)
        agreement = Agreement(decoded) if self._calibration.agreement else None
        self._agreements += [agreement] if agreement else []
        for found in decoded.events:
            siblings = by_clue[found.clue]
            if len(siblings) == MAX_EVENTS_PER_CLUE:
                exact = False
                continue
            trigger = self._mention(decoded, found.clue, found.type)
            options: list[Sequence[Entity | Event]] = []
            for argument in found.arguments:
                j = argument.token
                if j in sentence.entities:
                    options.append([sentence.entities[j]])
                elif j in by_clue:
                    options.append(by_clue[j])
                else:
                    slot = candidates.schema.slot(found.type, argument.role)
                    options.append([self._mention(decoded, j, candidates.site_type(j, slot))])
            room = MAX_EVENTS_PER_CLUE - len(siblings)
            exact &= math.prod(map(len, options)) <= room
            own, weights = decoded.evidence(found), self._calibration.weights
            for targets in islice(product(*options), room):
                nested = [target for target in targets if isinstance(target, Event)]
                evidence = with_nested(own, [self.evidence[each.id] for each in nested])
                evidence += agreement.of_event(targets) if agreement else []
                score = probability(weights, evidence) if weights else decoded.raw_score(found)
                score = round(min([score, *(each.score for each in nested)]), 4)
                if not weights or score >= self._min_score:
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
                    if agreement:
                        agreement.add(siblings[-1], targets)
        return exact
