"""Database ids in one spelling, so that an entity is one node whoever annotated it."""

import re

from ..data.document import Entity
from .entity_types import PROTEIN, SPECIES, broad_type

_PREFIXES = {
    spelling: prefix
    for prefix, spellings in {
        "NCBIGene": "ncbigene geneid entrez entrezgene egid",
        "UniProt": "uniprot uniprotkb up",
        "HGNC": "hgnc",
        "MESH": "mesh",
        "UMLS": "umls",
        "CHEBI": "chebi",
        "GO": "go",
        "FPLX": "fplx famplex",
        "NCBITaxon": "ncbitaxon ncbitaxonomy taxonomy taxon taxid",
    }.items()
    for spelling in spellings.split()
}
# As PubTator's older files and scispaCy's linkers give them.
_BARE = {"UMLS": re.compile(r"C\d{7}"), "MESH": re.compile(r"[CD](\d{6}|\d{9})")}
_NUMBERED = {PROTEIN: "NCBIGene", SPECIES: "NCBITaxon"}


def standard_ids(entity: Entity) -> tuple[str, ...]:
    is_mapped = entity.type == PROTEIN and entity.given_type.lower() not in ("", "protein")
    label = "Gene" if is_mapped else entity.given_type or entity.type
    return tuple(dict.fromkeys(standard_id(name, label) for name in entity.db_ids))


def standard_id(name: str, label: str = "") -> str:
    """A bare number is NCBI's if the input's `label` says that it is of a gene or a species."""
    prefix, colon, local = name.partition(":")
    if colon:
        return f"{_PREFIXES.get(re.sub('[ _]', '', prefix.lower()), prefix)}:{local}"
    # NCBI has numbers for proteins too, so that label alone doesn't tell.
    if name.isdecimal() and label.lower() != "protein" and broad_type(label) in _NUMBERED:
        return f"{_NUMBERED[broad_type(label)]}:{name}"
    return next((f"{p}:{name}" for p, pattern in _BARE.items() if pattern.fullmatch(name)), name)
