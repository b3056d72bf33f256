"""A paper's PMID, PMCID and DOI, from the many ways in which they are written."""

import re
from dataclasses import replace

from ...data.document import Citation

_PMID = re.compile(
    r"(?:.*pubmed(?:\.ncbi\.nlm\.nih\.gov)?[/:]|pmid:? *)?([1-9]\d{0,8})(?:\.0|/)?", re.I
)
_PMCID = re.compile(r"(?:.*/articles/|pmcid:? *)?(?:PMC)?(\d{1,9})(?:\.\d+|/)?", re.I)
DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"]*[^\s\".,;]")
_LONGEST = 300
# What files call PubMed Central, in lower case.
PMC_NAMES = ("pmc", "pubmed central", "pubmedcentral")


def with_ids(
    citation: Citation, pmid: object = None, pmcid: object = None, doi: object = None
) -> Citation:
    """What is no such id is passed over. Those that the citation has already stay."""
    pmid, pmcid, doi = (str(each or "").strip()[:_LONGEST] for each in (pmid, pmcid, doi))
    number, in_pmc, found = _PMID.fullmatch(pmid), _PMCID.fullmatch(pmcid), DOI.search(doi)
    return replace(
        citation,
        pmid=citation.pmid or (number[1] if number else None),
        pmcid=citation.pmcid or (f"PMC{in_pmc[1]}" if in_pmc else None),
        doi=citation.doi or (found[0] if found and found[0].isprintable() else None),
    )


def ids_in(notes: str) -> tuple[str | None, ...]:
    """The first PMID, PMCID and DOI that links or notes name as such."""
    patterns = (
        r"(?:\bPMID:? *|\bpubmed(?:\.ncbi\.nlm\.nih\.gov)?/)(\d+)",
        r"\b(PMC\d+)",
        rf"(?i:doi\.org/|\bdoi:\s*)({DOI.pattern})",
    )
    return tuple(found[1] if (found := re.search(each, notes)) else None for each in patterns)


def is_paper_id(word: str) -> bool:
    word = re.sub(r"^(?:https?://(?:dx\.)?doi\.org/|doi: *)", "", word[:_LONGEST], flags=re.I)
    return any(form.fullmatch(word) for form in (_PMID, _PMCID, DOI))
