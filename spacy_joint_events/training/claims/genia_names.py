"""The GENIA event corpus as a shared task would have it: events over names, and not phrases."""

import re
from dataclasses import replace

from ...data.document import Document, Entity, Event

_NAMES = {
    **dict.fromkeys(("Protein_molecule", "Protein_complex"), "Protein"),
    **dict.fromkeys(
        "Organic_compound_other Lipid Inorganic_compound Element Nucleotide".split(),
        "Simple_chemical",
    ),
}
# These are names too if they hold no other, and are not all in lower case.
_CLASSES = {"Protein_family_or_group", "Peptide"}
# "IL-2 mRNA" and "IL-2 promoter" stand for IL-2, and "IL-2-induced genes" doesn't.
_PHRASES = _CLASSES | {"DNA_domain_or_region", "DNA_family_or_group", "RNA_molecule", "Other"}
_ITS_OWN = re.compile(
    r"(?:[ )]+(?:genes?|mRNAs?|transcripts?|promoters?|proteins?|activity|family|enhancer|subunits?"
    r"|molecules?|cDNA|levels?|function|complex(?:es)?|kinases?|(?:transcription )?factors?))*"
)
_PROCESS = re.compile(r"proliferation|apoptosis|differentiation|death|migration|survival|growth")
_EVENT_TYPES = {
    "Protein_amino_acid_phosphorylation": "Phosphorylation",
    "Protein_amino_acid_dephosphorylation": "Dephosphorylation",
    "Protein_amino_acid_acetylation": "Acetylation",
    "Protein_amino_acid_deacetylation": "Deacetylation",
    "Protein_ubiquitination": "Ubiquitination",
}


def over_names(document: Document) -> Document:
    terms = document.entities
    molecules = [each for each in terms if each.type in _NAMES]
    names = [
        replace(term, type=_NAMES.get(term.type, "Protein"))
        for term in terms
        if term.type in _NAMES
        or (
            term.type in _CLASSES
            and not document.quote(term)[1:].islower()
            and not any(_holds(term, each) for each in molecules)
        )
    ]
    names = list({(each.start, each.end): each for each in names}.values())
    names = [each for each in names if not any(o is not each and _holds(o, each) for o in names)]
    meant = {
        term.id: name.id
        for term in terms
        if term.type in _PHRASES or term.type in _NAMES
        for name in names
        if _holds(term, name) and _ITS_OWN.fullmatch(document.text, name.end, term.end)
    }

    def renamed(event: Event) -> Event:
        is_process = event.type.startswith("Cell") and _PROCESS.search(document.quote(event))
        kind = "Growth" if is_process else _EVENT_TYPES.get(event.type, event.type)
        arguments = [replace(a, target=meant.get(a.target, a.target)) for a in event.arguments]
        return replace(event, type=kind, arguments=tuple(arguments))

    # The other terms stay, as what the events that have no place in the schema are about.
    entities = {each.id: each for each in [*terms, *names]}.values()
    return replace(document, entities=list(entities), events=list(map(renamed, document.events)))


def _holds(outer: Entity, inner: Entity) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end
