"""The best recall that a model of a corpus could reach, and what stands in the way of the rest."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from spacy.language import Language

from ...data.document import Document
from ...data.schema import Schema
from ...errors import InputError
from ...evaluation.counts import compare
from ...evaluation.rules import Rules
from ...events.joint_model import ParsedDocument
from ...events.placement import Placement
from ...events.reach import Obstacles, best_answer
from ...formats.standoff.file_sets import files_of
from ...pipeline.loading import find_extractor
from ...text.offsets import Offsets
from ..corpora.examples import example_of, parsed_gold
from ..corpora.own_corpus import OwnCorpus

_EVERY_ARGUMENT = Rules(task=2, official=False)


@dataclass
class Ceiling:
    """Each of the `losses` has the place of an event that is out of reach, and the reason."""

    events: int = 0
    losses: list[InputError] = field(default_factory=list)
    inside_tokens: Counter[str] = field(default_factory=Counter)

    @property
    def recall(self) -> float:
        return 1 - len(self.losses) / self.events


def find_ceiling(corpus: OwnCorpus, schema: Schema, nlp: Language) -> Ceiling:
    """With the entities given, and dictionaries that have every clue of the corpus."""
    examples = list(map(example_of, parsed_gold(nlp, corpus.documents)))
    extractor = find_extractor(nlp)
    extractor.initialize(lambda: examples, nlp=nlp, declared=schema)
    model, knowledge = extractor.event_model, extractor.knowledge
    ceiling = Ceiling()
    for gold, example in zip(corpus.documents, examples, strict=True):
        parses = [parse.read(example.predicted) for parse in knowledge.parses]
        sentences = ParsedDocument(gold, parses).sentences(schema)
        usual, twins = knowledge.one_word_mentions, model.settings.twins
        placement = Placement(gold, sentences, usual, twins=twins)
        comparison = compare(gold, best_answer(model, gold, placement.gold()), _EVERY_ARGUMENT)
        obstacles = Obstacles(model, gold, placement)
        ceiling.events += len(comparison.gold)
        ceiling.losses += [
            files_of(gold).line_of[item[1].id].error(obstacles.reason(item[1].id))
            for item in comparison.gold
            if item not in comparison.gold_matched
        ]
        ceiling.inside_tokens.update(_inside_tokens(gold, parses[0].tokens))
    return ceiling


def _inside_tokens(gold: Document, tokens: Sequence[Offsets]) -> Iterator[str]:
    starts, ends = {start for start, _ in tokens}, {end for _, end in tokens}
    sorts = {"entities": [*gold.entities, *gold.sites], "triggers": gold.triggers}
    for sort, mentions in sorts.items():
        yield from (sort for each in mentions if each.start not in starts or each.end not in ends)
