"""What the event types of the BioNLP shared tasks mean for an edge's sign and name."""

import re
from collections import Counter
from collections.abc import Iterable

from ..data.document import Document, Event

# An event of these types passes its effect on to its theme.
REGULATIONS = {
    **dict.fromkeys(["positive_regulation", "catalysis", "activation"], 1),
    **dict.fromkeys(["negative_regulation", "inactivation"], -1),
    "regulation": 0,
}

PROCESS_NAMES = {
    "gene_expression": "expression",
    "protein_catabolism": "degradation",
    "catabolism": "degradation",
}
MODIFICATIONS = (
    "phosphorylation ubiquitination acetylation methylation glycosylation hydroxylation sumoylation"
).split()
# More of one of these is less of the other.
REVERSES = {f"de{name}": name for name in MODIFICATIONS} | {"dissociation": "binding"}
# Their own cause is an enzyme.
REACTIONS = {*MODIFICATIONS, *REVERSES, "cleavage", "conversion", "dna_methylation"} - {
    "dissociation"
}
BINDING, DEGRADATION, PATHWAY = "binding", "degradation", "pathway"
PRODUCTION = frozenset({"expression", "transcription", "translation", "synthesis"})

# As a cause, these stand for their theme at work. Others, such as a mutation, may go either way.
AT_WORK = PRODUCTION | {BINDING, "localization", "phosphorylation"}

VERBS = {1: "increases", -1: "decreases", 0: "regulates"}
BINDS, ASSOCIATES = "binds", "associates"
UNDIRECTED = BINDS, ASSOCIATES

# The relation types of the `literature` pipeline: each one's edge, sign and process.
RELATIONS = {
    "Increases": ("increases", 1, ""),
    "Decreases": ("decreases", -1, ""),
    "Increases_expression": ("increases_expression", 1, "expression"),
    "Decreases_expression": ("decreases_expression", -1, "expression"),
    "Regulates": ("regulates", 0, ""),
    "Binds": (BINDS, 0, ""),
    "Associates": (ASSOCIATES, 0, ASSOCIATES),
    "Positive_correlation": (ASSOCIATES, 1, ASSOCIATES),
    "Negative_correlation": (ASSOCIATES, -1, ASSOCIATES),
}

_NEUTRAL = r"(?:regulat|modulat|control|affect|effect|influenc|impact)"
_SIGNED = re.compile(rf"\b(negative|positive|down|up)(?:ly)?[-\s]+(?={_NEUTRAL})", re.I)
_BOTH_WAYS = re.compile(r"(?:negative|positive|down|up)(?:ly|-)?\s+(?:and|or)\s+$", re.I)
_STABILISES = re.compile(r"(de-?)?stabili[sz]", re.I)
_INDEPENDENT = re.compile(r"independent(?:ly)?\b", re.I)


def process_name(event_type: str) -> str:
    name = event_type.lower()
    return PROCESS_NAMES.get(name, name)


def regulation_sign(document: Document, event: Event) -> int:
    """That of its type, unless the text says "negatively regulates" or the like."""
    text = document.text
    for found in _SIGNED.finditer(text, max(event.start - 15, 0), event.end + 15):
        if found.start() < event.end and event.start <= found.end():
            if _BOTH_WAYS.search(text, max(found.start() - 20, 0), found.start()):
                return 0
            return -1 if found[1].lower() in ("negative", "down") else 1
    if stabilises := _STABILISES.match(text, event.start, event.end):
        return -1 if stabilises[1] else 1
    return REGULATIONS[process_name(event.type)]


def is_negated(document: Document, event: Event) -> bool:
    """In "A-independent", the trigger is the negation too."""
    return event.negated or bool(
        _INDEPENDENT.search(document.text, max(event.start - 2, 0), event.end)
    )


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
