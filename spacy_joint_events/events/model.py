"""The whole extractor as pure functions of a document and an array of weights."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..inference.cutting_planes import Limits
from ..learning.weights import Weights, score_rows
from ..text.parses import Parse
from .annotation import Annotation
from .assembly import Affinity, always_together, links_to_events
from .decoding import Decoder
from .grouping import affinities_of, ground_questions, questions
from .lexicon import Lexicon
from .links import TokenEvent
from .modifications import MODIFICATION, EventViews, choose_modifications, modification_templates
from .network import Network
from .observed import TokenTable
from .predicates import World
from .problems import Problem, ground_problems
from .results import Decoded, annotate
from .schema import Schema
from .selection import find_candidates
from .sentences import Sentence, split_sentences
from .settings import Settings

# Enough tokens to make numpy's calls worth their cost, and few enough to bound memory.
_TOKENS_PER_TABLE = 1_000


@dataclass(frozen=True)
class Document:
    """A text and its entities, with its events too if it is for training, and its parses."""

    annotation: Annotation
    parses: Sequence[Parse]

    def sentences(self, schema: Schema) -> list[Sentence]:
        """Those that can hold an event: where every type needs an argument, it takes an entity."""
        entities = [e for e in self.annotation.entities if e.type in schema.entity_types]
        keep_all = not schema.needs_entities
        if not entities and not keep_all:
            return []
        return split_sentences(self.annotation.text, entities, self.parses, keep_all=keep_all)


class EventModel:
    def __init__(
        self, schema: Schema, lexicon: Lexicon, settings: Settings, limits: Limits | None = None
    ) -> None:
        self.schema, self.lexicon, self.settings = schema, lexicon, settings
        network = Network.choose(settings.formulae, settings.hard, settings.soft)
        self.decoder = Decoder(schema, network, limits or Limits())

    def problems(self, table: TokenTable) -> list[Problem]:
        candidates = list(find_candidates(table, self.schema, self.settings))
        return list(ground_problems(table, candidates, self.settings.local_formulae))

    def extract(self, documents: Sequence[Document], weights: Weights) -> list[Annotation]:
        by_document = [
            list(map(self.lexicon.add_twins, document.sentences(self.schema)))
            for document in documents
        ]
        decoded = (
            each
            for run in _runs([sentence for sentences in by_document for sentence in sentences])
            for each in self._decode(TokenTable(run, self.lexicon), weights)
        )
        return [
            annotate(each.annotation.text, each.annotation.entities, [next(decoded) for _ in own])
            for each, own in zip(documents, by_document, strict=True)
        ]

    def _decode(self, table: TokenTable, weights: Weights) -> list[Decoded]:
        decoded, worlds = [], []
        for problem in self.problems(table):
            candidates, scores = problem.candidates, problem.scores(weights)
            solution = problem.solve(self.decoder, weights, scores)
            decoded.append(Decoded(candidates, scores, (), solution.exact))
            worlds.append(candidates.world(solution.atoms))
        events = list(map(links_to_events, worlds, self._affinities(table, worlds, weights)))
        events = self._modified(table, events, weights)
        return [replace(each, events=own) for each, own in zip(decoded, events, strict=True)]

    def _affinities(
        self, table: TokenTable, worlds: Sequence[World], weights: Weights
    ) -> list[Affinity]:
        if not self.settings.learn_grouping:
            return [always_together] * len(worlds)
        asked = [
            question
            for number, world in enumerate(worlds)
            for question in questions(number, world.types, world.roles, self.schema)
        ]
        rows = ground_questions(table, asked, self.settings.local_formulae)
        return affinities_of(asked, score_rows(weights, rows, 1)[:, 0].tolist(), len(worlds))

    def _modified(
        self, table: TokenTable, events: list[list[TokenEvent]], weights: Weights
    ) -> list[list[TokenEvent]]:
        kinds = self.schema.modifications
        numbered = [(number, event) for number, own in enumerate(events) for event in own]
        rows = modification_templates.ground(
            MODIFICATION, EventViews(table, numbered), [MODIFICATION]
        )
        modified: list[list[TokenEvent]] = [[] for _ in events]
        for (number, event), scores in zip(
            numbered, score_rows(weights, rows, len(kinds)).tolist(), strict=True
        ):
            chosen = choose_modifications(self.schema, event.type, scores)
            modified[number].append(replace(event, modifications=chosen))
        return modified


def _runs(sentences: Sequence[Sentence]) -> Iterator[list[Sentence]]:
    run: list[Sentence] = []
    tokens = 0
    for sentence in sentences:
        run.append(sentence)
        tokens += len(sentence.words)
        if tokens >= _TOKENS_PER_TABLE:
            yield run
            run, tokens = [], 0
    if run:
        yield run
