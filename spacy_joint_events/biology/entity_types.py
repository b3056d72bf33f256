"""The entity types of the `literature` pipeline."""

PROTEIN = "Protein"
FAMILY = "Family"
CHEMICAL = "Chemical"
PROCESS = "Process"
DISEASE = "Disease"
SPECIES = "Species"
CELL = "Cell"

ENTITY_TYPES = (PROTEIN, FAMILY, CHEMICAL, PROCESS, DISEASE, SPECIES, CELL)

# As PubTator, scispaCy and the shared tasks call them, in lower case and without separators.
_LABELS = {
    PROTEIN: "gene geneorgeneproduct geneproduct geneprotein geney ggp dna rna mirna",
    FAMILY: "complex familyname genefamily proteinfamily proteincomplex genen",
    CHEMICAL: "chemicalentity simplechemical chebi drug aminoacid metabolite",
    PROCESS: "biologicalprocess bioprocess gobp",
    DISEASE: "diseaseorphenotypicfeature cancer disorder",
    SPECIES: "organism organismtaxon taxon",
    CELL: "cellline celltype cl",
}
_BY_LABEL = {
    each: kind for kind, labels in _LABELS.items() for each in [kind.lower(), *labels.split()]
}


def standard_type(label: str) -> str:
    """One of `ENTITY_TYPES` for a label that is known to mean it. Any other stays as it is."""
    return _BY_LABEL.get("".join(filter(str.isalnum, label.lower())), label)


def broad_type(label: str) -> str:
    """Recognisers call one name a gene here and a family there."""
    return PROTEIN if (kind := standard_type(label)) == FAMILY else kind
