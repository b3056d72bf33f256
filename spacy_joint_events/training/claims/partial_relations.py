"""Learning relations from claims, where most labels of most pairs are unknown."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations, product

import numpy as np
from numpy.typing import NDArray

from ...events.features.dictionaries import Lexicon
from ...events.features.observed import TokenTable
from ...events.features.observed_mentions import MentionPairs
from ...events.formulae.relation_formulae import RELATION, relation_templates
from ...events.sentences import Sentence
from ...learning.hashing import FeatureRows, Indices
from ...learning.weights import Scores
from .claim_corpora import ClaimText, loss_test
from .wide_schema import ASSOCIATES, DECREASES, INCREASES, SCHEMA

_TYPES = SCHEMA.relation_types
_OPPOSITE = {INCREASES: DECREASES, DECREASES: INCREASES}


@dataclass(frozen=True)
class LabelledPairs:
    """The pairs of mentions in one text. `false[pair, relation]` is known not to hold.

    Each of the `bags` is a relation's number, and rows of pairs of which at least one has it.
    A row has both orders of a pair if the relation is symmetric, and else one.
    """

    features: FeatureRows
    false: NDArray[np.bool_]
    bags: Sequence[tuple[int, Indices]]
    ends: Sequence[tuple[str, str]] = ()  # The ids of each row's two entities.

    def targets(self, scores: Scores) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """What is true, and what is known. The best-scoring pair of a bag stands for it."""
        true = np.zeros_like(self.false)
        for relation, rows in self.bags:
            true[rows[scores[rows, relation].sum(axis=1).argmax()], relation] = True
        return true, true | self.false


def label_pairs(
    text: ClaimText, sentences: Sequence[Sentence], lexicon: Lexicon, groups: Sequence[str]
) -> LabelledPairs | None:
    """None if the text says nothing of any pair."""
    sentences = [lexicon.add_twins(each) for each in sentences if len(each.entities) > 1]
    # By the two entities' ids: the pair's row, and their tokens in the table.
    pairs: dict[tuple[str, str], tuple[int, int, int]] = {}
    labelled, start = [], 0
    for sentence in sentences:
        for (i, a), (j, b) in permutations(sentence.entities.items(), 2):
            joins = (a.type, b.type) in SCHEMA.related
            if any(own := [joins and text.labels(r, a.type, b.type) for r in _TYPES]):
                pairs[a.id, b.id] = len(pairs), start + i, start + j
                labelled.append(own)
        start += len(sentence.words)
    if not pairs:
        return None
    false, bags, is_lost = np.array(labelled), [], loss_test(text.document)
    # Names that are related anywhere in the text may be associated wherever they meet.
    names = {each.id: text.document.quote(each).casefold() for each in text.document.entities}
    claimed = (ends for claim in text.claims for ends in product(claim.subjects, claim.objects))
    related = {frozenset(map(names.get, ends)) for ends in claimed}
    false[
        [frozenset(map(names.get, ends)) in related for ends in pairs], _TYPES.index(ASSOCIATES)
    ] = 0
    implied = (claim._replace(type=ASSOCIATES) for claim in text.claims)
    for claim in dict.fromkeys([*text.claims, *implied]):
        # A relation has the sign of the words, and `export` allows for a loss of function.
        is_reversed = claim.type in _OPPOSITE and is_lost(min(claim.subjects))
        kind = _OPPOSITE[claim.type] if is_reversed else claim.type
        relation, symmetric = _TYPES.index(kind), kind in SCHEMA.symmetric_types
        rows = [
            [pairs[each][0] for each in (ends, ends[::-1])[: 1 + symmetric]]
            for ends in product(sorted(claim.subjects), sorted(claim.objects))
            if ends in pairs
        ]
        if rows:
            false[rows, relation] = False
            bags.append((relation, np.array(rows)))
    table = TokenTable(sentences, lexicon)
    _, sources, targets = np.array(list(pairs.values())).T
    features = relation_templates.ground(
        RELATION, MentionPairs(table, sources, targets), [RELATION, *groups]
    )
    return LabelledPairs(features, false, bags, list(pairs))
