"""The one schema that every corpus of the `literature` pipeline is mapped onto."""

from ...biology.entity_types import CHEMICAL, PROCESS, PROTEIN
from ...data.document import NEGATION, SPECULATION
from ...data.schema import RelationType, Schema, Slot

# The type of sites and locations, as in the shared task of 2009.
SITE = "Entity"

REGULATIONS = ("Negative_regulation", "Positive_regulation", "Regulation")
MODIFICATIONS = tuple(
    """
    Acetylation Deacetylation Glycosylation Deglycosylation Hydroxylation Dehydroxylation
    Methylation Demethylation Phosphorylation Dephosphorylation Ubiquitination Deubiquitination
    DNA_methylation DNA_demethylation Cleavage
    """.split()
)
INCREASES, DECREASES, REGULATES = "Increases", "Decreases", "Regulates"
BINDS, ASSOCIATES = "Binds", "Associates"

# Few corpora tell a family from a protein, so the extractor takes both for proteins.
_MOLECULES = (CHEMICAL, PROTEIN)
_PLAIN = (
    *"Activation Binding Conversion Degradation Dissociation Gene_expression Inactivation".split(),
    *"Localization Pathway Transcription Translation Transport".split(),
)
_EVENTS = tuple(sorted([*_PLAIN, *MODIFICATIONS, *REGULATIONS]))

_GENE, _MOLECULE = Slot((PROTEIN,), least=1), Slot(_MOLECULES, least=1)
_AGENT = Slot((CHEMICAL, PROCESS, PROTEIN), _EVENTS)
_REACTION = {"Theme": Slot(_MOLECULES, least=1, most=3), "Product": Slot(_MOLECULES, most=3)}
_PART = Slot(site_types=(SITE,), owner="Theme")
_REGULATION = {"Theme": Slot(_AGENT.entity_types, _EVENTS, least=1), "Cause": _AGENT}
_MODIFICATION = {"Theme": _MOLECULE, "Cause": Slot(_MOLECULES), "Site": _PART}
_SLOTS = {
    **dict.fromkeys(REGULATIONS, _REGULATION),
    **dict.fromkeys(MODIFICATIONS, _MODIFICATION),
    **{kind: {"Theme": _GENE} for kind in ("Gene_expression", "Transcription", "Translation")},
    **{kind: {"Theme": _MOLECULE, "Cause": _AGENT} for kind in ("Activation", "Inactivation")},
    **dict.fromkeys(("Conversion", "Dissociation"), _REACTION),
    "Binding": {
        "Theme": Slot(_MOLECULES, least=1, most=4),
        "Site": Slot(site_types=(SITE,), most=4, owner="Theme"),
    },
    "Degradation": {"Theme": _MOLECULE, "Cause": Slot(_MOLECULES)},
    "Localization": {"Theme": _MOLECULE, "AtLoc": _PART, "ToLoc": _PART},
    "Transport": {"Theme": _MOLECULE, "FromLoc": _PART, "ToLoc": _PART},
    "Pathway": {"Participant": Slot(_MOLECULES, least=1, most=4)},
}

_ENDS = ("Arg1", "Arg2")
_PAIRS = ((CHEMICAL, PROTEIN), (PROTEIN, CHEMICAL), (PROTEIN, PROTEIN))
_RELATIONS = {
    **dict.fromkeys((INCREASES, DECREASES, REGULATES), RelationType(_ENDS, _PAIRS)),
    BINDS: RelationType(_ENDS, _PAIRS, symmetric=True),
    # It holds wherever another does, and of pairs that are only said to go together.
    ASSOCIATES: RelationType(_ENDS, _PAIRS, symmetric=True, exclusive=False),
}

SCHEMA = Schema(
    (CHEMICAL, PROCESS, PROTEIN),
    dict(sorted(_SLOTS.items())),
    (NEGATION, SPECULATION),
    relations=_RELATIONS,
)
