"""The entity types of the `literature` pipeline."""

PROTEIN = "Protein"
FAMILY = "Family"
CHEMICAL = "Chemical"
PROCESS = "Process"
DISEASE = "Disease"
SPECIES = "Species"
CELL = "Cell"

ENTITY_TYPES = (PROTEIN, FAMILY, CHEMICAL, PROCESS, DISEASE, SPECIES, CELL)
