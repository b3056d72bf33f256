"""The concepts that a name may stand for, apart from its document, and how likely each is."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from ..entity_types import CHEMICAL, FAMILY, PROTEIN
from .lexicon import PEPTIDE, Concept, Lexicon, Meaning, Standing
from .variants import variants

Scores = dict[Concept, float]

# ENOUGH gives an id, if no other concept comes within _MARGIN. An official name is STRONG.
ENOUGH, STRONG, USERS_OWN = 2.0, 5.5, 100.0
_MARGIN, _ONE_PAPER = 1.0, 3.0
_BY_STANDING = {
    Standing.OFFICIAL: 6.0,
    Standing.SYNONYM: 3.0,
    Standing.BORROWED: 2.5,
    Standing.FORMER: 2.5,
    Standing.RODENT: 1.5,
}
# Recognisers confuse genes with their families, and MeSH files some drugs under proteins.
_MAY_BE = {PROTEIN: (PROTEIN, FAMILY), FAMILY: (PROTEIN, FAMILY), CHEMICAL: (CHEMICAL, PEPTIDE)}
_SHORT = re.compile(r"[A-Za-z]{1,3}-?\d?")
_ACRONYM = re.compile(r"(\d-)?([A-Za-z]{1,2}|[A-Z][A-Za-z]?[A-Z]s?|[A-Z]{4}s?)-?")


def is_acronym(name: str) -> bool:
    """A few letters, which stand for different things in different papers."""
    return bool(_ACRONYM.fullmatch(name))


def choose(scores: Scores) -> Concept | None:
    best, second = [*sorted(scores.values(), reverse=True), -math.inf, -math.inf][:2]
    return max(scores, key=scores.__getitem__) if best >= max(ENOUGH, second + _MARGIN) else None


@lru_cache(maxsize=2**13)
def candidates(name: str, entity_type: str, lexicon: Lexicon, own: Lexicon | None) -> Scores:
    """Those of the variants that are nearest to the name. The user's `own` lexicon comes first."""
    types = _MAY_BE.get(entity_type, (entity_type,))
    tiers = variants(name, entity_type)
    for steps, names in enumerate(tiers):
        users = [m for each in names for m in own_meanings(each, own)] if own else []
        if users := [m for m in users if m.concept.type in types]:
            return {m.concept: USERS_OWN + m.has_same_case for m in sorted(users)}
        found = list(_scored(names, types, lexicon))
        if found and not any(is_curated or not concept.db_ids for _, concept, is_curated in found):
            # Corpora give "p-Akt" one member's id, and one paper alone may be mistaken.
            is_lone = max(found)[0] <= _ONE_PAPER
            further = _scored(next(tiers, ()), types, lexicon)
            found = [f for f in further if f[2] and (is_lone or f[1].type == FAMILY)] or found
        if found:
            return {concept: score - 0.5 * steps for score, concept, _ in sorted(found)}
    return {}


def own_meanings(name: str, own: Lexicon) -> list[Meaning]:
    """Case counts where there are few letters: a user's "CAT" is no cat."""
    return [m for m in own.meanings(name) if m.has_same_case or not re.fullmatch(r"\D{,4}", name)]


def _scored(
    names: Sequence[str], types: Sequence[str], lexicon: Lexicon
) -> Iterator[tuple[float, Concept, bool]]:
    for name in names:
        meanings = [m for m in lexicon.meanings(name) if m.concept.type in types]
        curated = [m for m in meanings if m.standing != Standing.TRAINING]
        # "Akt" is the family, whichever member a corpus chose. "TNF" is a gene's own symbol.
        if not any(m.standing == Standing.OFFICIAL and m.concept.type == PROTEIN for m in curated):
            families = [m for m in curated if m.standing <= Standing.SYNONYM]
            meanings = [m for m in families if m.concept.type == FAMILY] or meanings
        by_concept = defaultdict(list)
        for meaning in meanings:
            by_concept[meaning.concept].append(meaning)
        for concept, own in by_concept.items():
            yield _score(name, concept, own), concept, any(m in curated for m in own)


def _score(name: str, concept: Concept, meanings: Sequence[Meaning]) -> float:
    curated = [m for m in meanings if m.standing != Standing.TRAINING]
    papers = sum(m.papers for m in meanings if m.standing == Standing.TRAINING)
    has_same_case = any(m.has_same_case for m in meanings)
    score = max((_BY_STANDING[m.standing] for m in curated), default=0) + 0.5 * has_same_case
    # What is much written about is the likelier meaning, and more so if under this very name.
    fame = max((m.papers for m in curated if m.standing != Standing.RODENT), default=0)
    score += 0.6 * math.log2(1 + fame)
    score += 1 + 1.5 * math.log2(1 + papers) if papers else 0
    if concept.type == FAMILY and any(m.standing == Standing.OFFICIAL for m in curated):
        score -= 2
    if concept.type == PROTEIN and score < STRONG and not papers and _SHORT.fullmatch(name):
        # "Cas1" and "Mtb" are old names of genes, and mean other things in most papers.
        score -= 0.5 if has_same_case else 1.5
    if is_acronym(name):
        score -= {1: 6, 2: 2}.get(sum(map(str.isalnum, name)), 1)
        if concept.type not in (PROTEIN, FAMILY):
            score -= 1 if has_same_case else 4
    return score
