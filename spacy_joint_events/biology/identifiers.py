"""Database ids in one spelling, so that an entity is one node whoever annotated it."""

import re

from ..data.document import Entity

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
    }.items()
    for spelling in spellings.split()
}
# As PubTator's older files and scispaCy's linkers give them.
_BARE = {"UMLS": re.compile(r"C\d{7}"), "MESH": re.compile(r"[CD](\d{6}|\d{9})")}


def standard_ids(entity: Entity) -> tuple[str, ...]:
    is_gene = (entity.given_type or entity.type).lower() == "gene"
    return tuple(dict.fromkeys(standard_id(name, is_gene) for name in entity.db_ids))


def standard_id(name: str, is_gene: bool = False) -> str:
    prefix, colon, local = name.partition(":")
    if colon:
        return f"{_PREFIXES.get(re.sub('[ _]', '', prefix.lower()), prefix)}:{local}"
    if is_gene and name.isdecimal():
        return f"NCBIGene:{name}"
    return next((f"{p}:{name}" for p, pattern in _BARE.items() if pattern.fullmatch(name)), name)
