"""The best recall that a model of a corpus could reach, and what stands in the way of the rest."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from spacy.language import Language

from ...data.document import Document
from ...data.schema import Schema
from ...errors import InputError
from ...evaluation.counts import compare
from ...evaluation.exact import relation_keys
from ...evaluation.rules import Rules
from ...events.joint_model import ParsedDocument
from ...events.placement import Placement
from ...events.reach import Obstacles, best_answer
from ...formats.standoff.file_sets import files_of
from ...pipeline.loading import find_extractor
from ...text.offsets import Offsets
from ..corpora.examples import example_of, parsed_gold
from ..corpora.own_corpus import OwnCorpus

_EXACTLY = Rules(task=2, strict=True, official=False)


@dataclass
class Recall:
    """Each of the `losses` has the place of one that is out of reach, and the reason."""

    total: int = 0
    losses: list[InputError] = field(default_factory=list)

    @property
    def share(self) -> float:
        return 1 - len(self.losses) / self.total


@dataclass
class Ceiling:
    events: Recall = field(default_factory=Recall)
    relations: Recall = field(default_factory=Recall)
    inside_tokens: Counter[str] = field(default_factory=Counter)


def find_ceiling(corpus: OwnCorpus, schema: Schema, nlp: Language) -> Ceiling:
    """By exact spans, with entities given, and dictionaries that have all the corpus's clues."""
    examples = list(map(example_of, parsed_gold(nlp, corpus.documents)))
    extractor = find_extractor(nlp)
    extractor.initialize(lambda: examples, nlp=nlp, declared=schema)
    model, knowledge = extractor.event_model, extractor.knowledge
    ceiling = Ceiling()
    for gold, example in zip(corpus.documents, examples, strict=True):
        parses = [parse.read(example.predicted) for parse in knowledge.parses]
        sentences = ParsedDocument(gold, parses).sentences(schema)
        usual, twins = knowledge.one_word_mentions, model.settings.twins
        placement = Placement(gold, sentences, usual, twins=twins, relations=schema.relations)
        answer = best_answer(model, gold, placement.gold())
        obstacles = Obstacles(model, gold, placement, answer)
        for recall, reached in (
            (ceiling.events, _events_reached(gold, answer)),
            (ceiling.relations, _relations_reached(gold, answer, schema)),
        ):
            recall.total += len(reached)
            lost = (name for name, is_reached in reached.items() if not is_reached)
            recall.losses += [
                files_of(gold).line_of[name].error(obstacles.reason(name)) for name in lost
            ]
        ceiling.inside_tokens.update(_inside_tokens(gold, parses[0].tokens))
    return ceiling


def _events_reached(gold: Document, answer: Document) -> dict[str, bool]:
    comparison = compare(gold, answer, _EXACTLY)
    return {item[1].id: item in comparison.gold_matched for item in comparison.gold}


def _relations_reached(gold: Document, answer: Document, schema: Schema) -> dict[str, bool]:
    wanted, found = (relation_keys(side, gold, schema.symmetric_types) for side in (gold, answer))
    return {relation.id: key in found for key, relation in wanted.items()}


def _inside_tokens(gold: Document, tokens: Sequence[Offsets]) -> Iterator[str]:
    starts, ends = {start for start, _ in tokens}, {end for _, end in tokens}
    sorts = {"entities": [*gold.entities, *gold.sites], "triggers": gold.triggers}
    for sort, mentions in sorts.items():
        yield from (sort for each in mentions if each.start not in starts or each.end not in ends)
