"""Learning events from corpora that each label only some types (Miwa et al. 2013)."""

from collections.abc import Sequence, Set
from copy import copy
from dataclasses import replace
from itertools import compress

from ...biology.perturbations import Perturbations
from ...data.document import Document
from ...events.candidate_search import find_candidates
from ...events.candidates import Candidates
from ...events.features.dictionaries import Lexicon
from ...events.features.observed import TokenTable
from ...events.joint_model import EventModel
from ...events.links import GoldSentence
from ...events.problems import Problem, ground_problems
from ...events.settings import Settings
from ...text.offsets import Offsets
from .wide_schema import REGULATIONS, SCHEMA, SITE

# The offsets of a clue and of an entity's head.
UnsureLink = tuple[Offsets, Offsets]


def unmarked_settings(document: Document, sentences: Sequence[GoldSentence]) -> set[UnsureLink]:
    """From each regulation that has no cause to the perturbed entities that aren't part of it.

    The corpora seldom mark A as a cause in "B rose in A-deficient mice", so that is unknown.
    """
    perturbations, unsure = Perturbations(document), set[UnsureLink]()
    for gold in sentences:
        tokens = gold.sentence.tokens
        perturbed = {j for j, each in gold.sentence.entities.items() if perturbations.of(each)}
        for clue in {event.clue for event in gold.events if event.type in REGULATIONS}:
            own = [each for event in gold.events if event.clue == clue for each in event.arguments]
            if all(each.role != "Cause" for each in own):
                others = perturbed.difference(each.token for each in own)
                unsure |= {(tokens[clue], tokens[j]) for j in others}
    return unsure


class PartialEventModel(EventModel):
    """The model as one corpus sees it: an atom that it doesn't label is no candidate.

    Such an atom is then neither right nor wrong, and carries no loss. The weights are laid out as
    the whole model's are.
    """

    def __init__(self, lexicon: Lexicon, settings: Settings, labelled: Set[str]) -> None:
        schema = replace(SCHEMA, relations={})
        super().__init__(schema, lexicon, settings, whole_spans=settings.whole_spans)
        self._labelled = labelled
        self._unsure: Set[UnsureLink] = frozenset()

    def unsure_of(self, links: Set[UnsureLink]) -> "PartialEventModel":
        """For one document, in which these links are no candidates either."""
        other = copy(self)
        other._unsure = links
        return other

    def problems(self, table: TokenTable, groups: Sequence[str] | None = None) -> list[Problem]:
        found = find_candidates(table, self.schema, self.settings)
        candidates = [_narrowed(each, self._labelled, self._unsure) for each in found]
        groups = self.settings.local_formulae if groups is None else groups
        return list(ground_problems(table, candidates, groups, with_facts=False))


def _narrowed(found: Candidates, labelled: Set[str], unsure: Set[UnsureLink]) -> Candidates:
    types = {
        i: (found.types[i] & labelled if found.types else labelled - {SITE})
        for i in found.arguments
    }
    clues = {i: targets for i, targets in found.arguments.items() if types[i]}
    found = replace(found, arguments=clues, types=types, sites=found.sites * (SITE in labelled))
    arguments: dict[int, list[int]] = {i: [] for i in clues}
    for i, j in compress(found.links, found.possible_roles.any(axis=1)):
        if (found.sentence.tokens[i], found.sentence.tokens[j]) not in unsure:
            arguments[i].append(j)
    return replace(found, arguments=arguments)
