"""Learning events from corpora that each label only some types (Miwa et al. 2013)."""

from collections.abc import Sequence, Set
from dataclasses import replace
from itertools import compress

from ...events.candidates import Candidates, find_candidates
from ...events.features.dictionaries import Lexicon
from ...events.features.observed import TokenTable
from ...events.joint_model import EventModel
from ...events.problems import Problem, ground_problems
from ...events.settings import Settings
from .wide_schema import SCHEMA, SITE


class PartialEventModel(EventModel):
    """The model as one corpus sees it: an atom that it doesn't label is no candidate.

    Such an atom is then neither right nor wrong, and carries no loss. The weights are laid out as
    the whole model's are.
    """

    def __init__(self, lexicon: Lexicon, settings: Settings, labelled: Set[str]) -> None:
        schema = replace(SCHEMA, relations={})
        super().__init__(schema, lexicon, settings, whole_spans=settings.whole_spans)
        self._labelled = labelled

    def problems(self, table: TokenTable, groups: Sequence[str] | None = None) -> list[Problem]:
        found = find_candidates(table, self.schema, self.settings)
        candidates = [_narrowed(each, self._labelled) for each in found]
        groups = self.settings.local_formulae if groups is None else groups
        return list(ground_problems(table, candidates, groups, with_facts=False))


def _narrowed(found: Candidates, labelled: Set[str]) -> Candidates:
    types = {
        i: (found.types[i] & labelled if found.types else labelled - {SITE})
        for i in found.arguments
    }
    clues = {i: targets for i, targets in found.arguments.items() if types[i]}
    found = replace(found, arguments=clues, types=types, sites=found.sites * (SITE in labelled))
    arguments: dict[int, list[int]] = {i: [] for i in clues}
    for i, j in compress(found.links, found.possible_roles.any(axis=1)):
        arguments[i].append(j)
    return replace(found, arguments=arguments)
