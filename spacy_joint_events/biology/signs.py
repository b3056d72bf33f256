"""What the event types of the BioNLP shared tasks mean for an edge's sign and name."""

from collections import Counter
from collections.abc import Iterable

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


STANCES = "supporting", "negated", "speculated", "opposite"
SUPPORTING, NEGATED, SPECULATED, OPPOSITE = STANCES


def stance(sign: int, negated: bool, speculated: bool, leading: int) -> str:
    if negated or speculated:
        return NEGATED if negated else SPECULATED
    return SUPPORTING if sign == leading else OPPOSITE


def leading_sign(evidence: Iterable[tuple[object, int, bool]]) -> int:
    """From (document, sign, is plainly stated): that of most documents, and of equals the first."""
    votes = dict.fromkeys(evidence)
    plain = [sign for _, sign, is_plain in votes if is_plain]
    return Counter(plain or [sign for _, sign, _ in votes]).most_common(1)[0][0]
