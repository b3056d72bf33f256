"""The best answer that any weights could give: gold, passed through the model's representation."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ..data.conformity import breaches
from ..data.document import Document, Event, Relation
from ..data.nesting import children_first
from ..text.offsets import TokenIndex
from .candidate_search import find_candidates
from .candidates import Candidates
from .decoding.assembly import links_to_events
from .decoding.confidence import Decoded, relation_evidence, weigh_relations
from .decoding.distant_relations import DistantPairs
from .decoding.grouping import affinities_of, gold_answer, questions
from .decoding.offset_events import annotate
from .decoding.whole_spans import grow_gold_spans
from .features.observed import TokenTable
from .joint_model import EventModel
from .links import GoldSentence, events_to_links
from .placement import Placement


def best_answer(model: EventModel, gold: Document, sentences: Sequence[GoldSentence]) -> Document:
    if not sentences:
        return annotate(gold.text, gold.entities, [])
    table = TokenTable([model.lexicon.add_twins(e.sentence) for e in sentences], model.lexicon)
    candidates = find_candidates(table, model.schema, model.settings)
    decoded = [_best_of_sentence(model, *each) for each in zip(candidates, sentences, strict=True)]
    spans = grow_gold_spans(sentences)[0] if model.whole_spans else [{}] * len(sentences)
    relations = [dict(each.relations) for each in decoded]
    distant = DistantPairs(table.sentences, [e.events for e in decoded], model.schema, model.reach)
    for number, found, score in distant.best(distant.truth(sentences).astype(float)):
        relations[number][found] = relation_evidence(score)
    decoded = [
        replace(each, spans=own_spans, relations=own)
        for each, own_spans, own in zip(decoded, spans, relations, strict=True)
    ]
    return annotate(gold.text, gold.entities, decoded)


def _best_of_sentence(model: EventModel, candidates: Candidates, gold: GoldSentence) -> Decoded:
    world = candidates.world(model.decoder.most_of(events_to_links(gold), candidates))
    asked = list(questions(0, world.types, world.roles, model.schema))
    answers = [1 if gold_answer(question, gold.events, model.schema) else -1 for question in asked]
    (affinity,) = affinities_of(asked, answers, sentences=1)
    decoded = Decoded(candidates, np.zeros(candidates.size), links_to_events(world, affinity), True)
    return replace(decoded, relations=weigh_relations(decoded, world.relations), sites=world.sites)


class Obstacles:
    """Says why an event or a relation is not in the best answer."""

    def __init__(
        self, model: EventModel, gold: Document, placement: Placement, answer: Document
    ) -> None:
        self._found = {(each.start, each.end) for each in [*answer.triggers, *answer.sites]}
        self._model, self._placement = model, placement
        self._sites = {site.id for site in gold.sites}
        self._breaches = {name for name, _ in breaches(model.schema, gold)}
        self._sentences = TokenIndex([sentence.span for sentence in placement.sentences])
        self._mentions = {mention.id: mention for mention in [*gold.entities, *gold.sites]}
        self._given = {entity.id for entity in gold.entities}
        self._relations = {relation.id: relation for relation in gold.relations}
        self._mentions |= {event.id: event.trigger for event in gold.events}
        self._blocked: dict[str, str | None] = {}
        for event in children_first(gold.events):
            self._blocked[event.id] = next(self._obstacles(event), None)

    @cached_property
    def _table(self) -> TokenTable:
        return TokenTable(self._placement.sentences, self._model.lexicon)

    def reason(self, name: str) -> str:
        if name in self._relations:
            return next(self._relation_obstacles(self._relations[name]))
        return self._blocked[name] or "links can't tell it from other events of the same word"

    def _relation_obstacles(self, relation: Relation) -> Iterator[str]:
        places, targets = self._placement.places, [each.target for each in relation.arguments]
        if relation.id in self._breaches:
            yield "the schema doesn't allow it"
        if not all(name in places for name in targets):
            yield "its trigger or predicted entity is out of reach"
        if len({places[name] for name in targets}) == 1:
            yield "one word is both of its arguments"
        if len({places[name][0] for name in targets}) > 1:
            yield "its arguments lie across sentences"
        if not self._given.issuperset(targets):
            yield "its trigger or predicted entity is out of reach"
        yield "its pair has another relation, or its sentence too many pairs"

    def _obstacles(self, event: Event) -> Iterator[str]:
        places, targets = self._placement.places, [each.target for each in event.arguments]
        if event.id in self._breaches:
            yield "the schema doesn't allow it"
        mentions = [self._mentions[name] for name in (event.id, *targets)]
        if len({tuple(self._sentences.overlapping(m.start, m.end)[:1]) for m in mentions}) > 1:
            yield "its arguments lie across sentences"
        if any(self._blocked.get(name) for name in targets):
            yield "it contains an event that is out of reach"
        if not all(name in places for name in (event.id, *targets)):
            yield "a word of it is already two other things"
        if len({places[name] for name in targets}) < len(targets):
            yield "one word is two of its arguments"
        (number, clue), settings = places[event.id], self._model.settings
        sentence = self._placement.sentences[number]
        for name in (event.id, *(name for name in targets if name in self._sites)):
            token, mention = places[name][1], self._mentions[name]
            starts, ends = zip(*sentence.tokens, strict=True)
            if mention.start not in starts or mention.end not in ends:
                yield "its trigger or a predicted entity is not on token boundaries"
            entry = self._model.lexicon.look_up(sentence.words[token], token >= sentence.length)
            precision = entry.site_precision if name in self._sites else entry.clue_precision
            if precision <= settings.min_precision:
                yield "its trigger or a predicted entity is a word that is too seldom one"
        first = self._table.starts[number]
        ends = first + np.array([places[name][1] for name in targets], np.intp)
        clues = np.full_like(ends, first + clue)
        if not self._table.are_within(clues, ends, settings.max_path).all():
            yield f"an argument is more than {settings.max_path} steps away in the parse"
        for name in (event.id, *(name for name in targets if name in self._sites)):
            mention = self._mentions[name]
            if (mention.start, mention.end) not in self._found and not self._is_word(name):
                yield "its trigger or a predicted entity can't be grown to its whole span"

    def _is_word(self, name: str) -> bool:
        (number, token), mention = self._placement.places[name], self._mentions[name]
        return self._placement.sentences[number].tokens[token] == (mention.start, mention.end)
