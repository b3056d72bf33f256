"""Evidence as pages show it: its sentence with the claim marked, and links to its sources."""

import re
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import quote as escaped

from ..data.document import Document
from ..text.offsets import Offsets
from .markup import Mark, Run, disjoint, mark_spans

# A label, and an address.
Link = tuple[str, str]

# Of a long sentence, only so many characters are quoted around each part of the claim.
_REACH = 240
_DATABASES = {
    "NCBIGene": "https://www.ncbi.nlm.nih.gov/gene/{}",
    "HGNC": "https://www.genenames.org/data/gene-symbol-report/#!/hgnc_id/HGNC:{}",
    "UniProt": "https://www.uniprot.org/uniprotkb/{}",
    "MESH": "https://meshb.nlm.nih.gov/record/ui?ui={}",
    "GO": "https://amigo.geneontology.org/amigo/term/GO:{}",
    "CHEBI": "https://www.ebi.ac.uk/chebi/searchId.do?chebiId=CHEBI:{}",
    "NCBITaxon": "https://www.ncbi.nlm.nih.gov/Taxonomy/Browser/wwwtax.cgi?id={}",
    "FPLX": "https://identifiers.org/fplx:{}",
}


def paper_links(document: Document) -> list[Link]:
    """An id is the input's text, and can't lead anywhere but to its own site."""
    pmid, pmcid, doi = document.paper_ids
    pmid = pmid or re.sub("^PMID[-:_ ]?", "", document.id) * document.id.startswith("PMID")
    forms = (
        ("PubMed", pmid, "[0-9]{1,9}", "https://pubmed.ncbi.nlm.nih.gov/{}/"),
        ("PMC", pmcid, "PMC[0-9]{1,9}", "https://pmc.ncbi.nlm.nih.gov/articles/{}/"),
        ("DOI", doi, r"10\.[0-9.]+/\S{1,200}", "https://doi.org/{}"),
    )
    return [
        (label, address.format(escaped(name, errors="replace")))
        for label, name, form, address in forms
        if re.fullmatch(form, name)
    ]


def database_link(db_id: str) -> str:
    """Empty for a database that we don't know."""
    database, _, name = db_id.partition(":")
    return _DATABASES.get(database, "").format(escaped(name, safe="", errors="replace"))


def quote(document: Document, parts: Sequence[Offsets], marks: Iterable[Mark]) -> list[Run]:
    """The sentences that have the parts of a claim. Of marks that overlap, the earlier shows."""
    text, runs, ordered = document.text, list[Run](), sorted(marks)
    first, last = min(start for start, _ in parts), max(end for _, end in parts)
    around = [(a, b) for a, b in document.sentences if a < last and first < b] or [(0, len(text))]
    first, last = min(around[0][0], first), max(around[-1][1], last)
    reached = first
    for start, end in _passages(text, parts, first, last):
        runs += [(" … " if runs else "… ", [])] * (start > reached)
        runs += mark_spans(text, start, end, disjoint(ordered, start, end))
        reached = end
    return runs + [(" …", [])] * (reached < last)


def _passages(text: str, parts: Sequence[Offsets], first: int, last: int) -> Iterator[Offsets]:
    """What is near either end of each part, cut between words."""
    passages: list[Offsets] = []
    for at in sorted(each for part in parts for each in part):
        start, end = max(at - _REACH, first), min(at + _REACH, last)
        start = start if start == first else text.find(" ", start, at) + 1 or start
        end = end if end == last or (space := text.rfind(" ", at, end)) < 0 else space
        if passages and start <= passages[-1][1] + _REACH // 4:
            start = passages.pop()[0]
        passages.append((start, end))
    return iter(passages)
