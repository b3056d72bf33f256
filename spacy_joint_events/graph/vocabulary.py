"""What the event types of the BioNLP shared tasks mean for an edge's sign and name."""

# An event of these types passes its effect on to its theme.
REGULATIONS = {"positive_regulation": 1, "negative_regulation": -1, "regulation": 0, "catalysis": 1}

PROCESS_NAMES = {
    "gene_expression": "expression",
    "protein_catabolism": "degradation",
    "catabolism": "degradation",
}
BINDING, DEGRADATION = "binding", "degradation"
PRODUCTION = frozenset({"expression", "transcription", "translation", "synthesis"})

# As a cause, these stand for their theme at work. Others, such as a mutation, may go either way.
AT_WORK = PRODUCTION | {BINDING, "localization", "phosphorylation"}

VERBS = {1: "increases", -1: "decreases", 0: "regulates"}
BINDS = "binds"


def process_name(event_type: str) -> str:
    name = event_type.lower()
    return PROCESS_NAMES.get(name, name)
