"""The best answer that any weights could give: gold, passed through the model's representation."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..data.conformity import breaches
from ..data.document import Document, Event
from ..data.nesting import children_first
from ..text.offsets import TokenIndex
from .candidates import Candidates, find_candidates
from .decoding.assembly import links_to_events
from .decoding.confidence import Decoded
from .decoding.grouping import affinities_of, gold_answer, questions
from .decoding.offset_events import annotate
from .features.observed import TokenTable
from .joint_model import EventModel
from .links import GoldSentence, events_to_links
from .placement import Placement


def best_answer(model: EventModel, gold: Document, sentences: Sequence[GoldSentence]) -> Document:
    decoded = []
    for each in sentences:
        if each.events:
            table = TokenTable([model.lexicon.add_twins(each.sentence)], model.lexicon)
            (candidates,) = find_candidates(table, model.schema, model.settings)
            decoded.append(_best_events(model, candidates, each))
    return annotate(gold.text, gold.entities, decoded)


def _best_events(model: EventModel, candidates: Candidates, gold: GoldSentence) -> Decoded:
    world = candidates.world(model.decoder.most_of(events_to_links(gold), candidates))
    asked = list(questions(0, world.types, world.roles, model.schema))
    answers = [1 if gold_answer(question, gold.events, model.schema) else -1 for question in asked]
    (affinity,) = affinities_of(asked, answers, sentences=1)
    return Decoded(candidates, np.zeros(candidates.size), links_to_events(world, affinity), True)


class Obstacles:
    """Says why an event is not in the best answer."""

    def __init__(self, model: EventModel, gold: Document, placement: Placement) -> None:
        self._model, self._placement = model, placement
        self._sites = {site.id for site in gold.sites}
        self._breaches = {name for name, _ in breaches(model.schema, gold)}
        self._sentences = TokenIndex([sentence.span for sentence in placement.sentences])
        self._mentions = {mention.id: mention for mention in [*gold.entities, *gold.sites]}
        self._mentions |= {event.id: event.trigger for event in gold.events}
        self._blocked: dict[str, str | None] = {}
        for event in children_first(gold.events):
            self._blocked[event.id] = next(self._obstacles(event), None)

    def reason(self, name: str) -> str:
        return self._blocked[name] or "links can't tell it from other events of the same word"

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
            start, end = sentence.tokens[token]
            if start < mention.start or mention.end < end:
                yield "its trigger or a predicted entity is not on token boundaries"
            entry = self._model.lexicon.look_up(sentence.words[token], token >= sentence.length)
            precision = entry.site_precision if name in self._sites else entry.clue_precision
            if precision <= settings.min_precision:
                yield "its trigger or a predicted entity is a word that is too seldom one"
        distances = sentence.distances(clue, (places[name][1] for name in targets))
        if max(distances, default=0) > settings.max_path:
            yield f"an argument is more than {settings.max_path} steps away in the parse"
