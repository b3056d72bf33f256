"""What a name means with no document around it, as in a search."""

from ..entity_types import CHEMICAL, DISEASE, FAMILY, PROCESS, PROTEIN, SPECIES
from ..identifiers import standard_id
from .candidates import Scores, candidates, choose
from .lexicon import PEPTIDE, Concept, bundled_lexicon

_TYPES = PROTEIN, CHEMICAL, PROCESS, DISEASE, SPECIES
# The lexicon has these two only by their common names.
_COMMON = {"mus musculus": "mouse", "rattus norvegicus": "rat"}


def meanings(name: str, kind: str = "") -> Scores:
    """Of a name or id, as an entity of this type or of any. An id may lack its database."""
    lexicon, name = bundled_lexicon(), _COMMON.get(name.lower(), name)
    if ":" in name and (concept := lexicon.concept_of(standard_id(name))):
        return {concept: 100.0}
    scores = (candidates(name, each, lexicon, None) for each in ([kind] if kind else _TYPES))
    found = {c: score for own in scores for c, score in own.items() if c.db_ids}
    # MeSH has many families a second time.
    if any(concept.type == FAMILY for concept in found):
        found = {concept: score for concept, score in found.items() if concept.type != PEPTIDE}
    if found or kind or not any(map(str.isdigit, name)):
        return found
    ids = (lexicon.concept_of(f"{database}:{name}") for database in ("NCBIGene", "UniProt", "MESH"))
    return dict.fromkeys(filter(None, ids), 100.0)


def usual_meaning(name: str, kind: str = "") -> Concept | None:
    return choose(meanings(name, kind))
