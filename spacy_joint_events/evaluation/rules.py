"""What a task scores. This is the one place that knows the 2009 types and roles."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..events.annotation import Annotation

SIMPLE_TYPES = (
    "Gene_expression",
    "Transcription",
    "Protein_catabolism",
    "Phosphorylation",
    "Localization",
)
REGULATIONS = ("Regulation", "Positive_regulation", "Negative_regulation")
EVENT_TYPES = (*SIMPLE_TYPES, "Binding", *REGULATIONS)
MODIFICATIONS = ("Negation", "Speculation")
SUBTOTALS = {
    "SVT-TOTAL": SIMPLE_TYPES,
    "EVT-TOTAL": (*SIMPLE_TYPES, "Binding"),
    "REG-TOTAL": REGULATIONS,
}

THEME, SITE = "Theme", "Site"
CORE_ROLES = (THEME, "Cause")
ROLES = (*CORE_ROLES, SITE, "CSite", "AtLoc", "ToLoc")


@dataclass(frozen=True)
class Rules:
    """`official` rules are the 2009 task's. The others generalise them to any schema."""

    task: int = 1
    strict: bool = False
    official: bool = True

    def keeps(self, role: str) -> bool:
        return self.task == 2 or not self.official or role in CORE_ROLES


def follows_2009_schema(annotations: Iterable[Annotation]) -> bool:
    return all(
        event.type in EVENT_TYPES and all(filler.role in ROLES for filler in event.arguments)
        for annotation in annotations
        for event in annotation.events
    )
