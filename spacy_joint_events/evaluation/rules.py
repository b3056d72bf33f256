"""What a task scores. This is the one place that knows the 2009 types and roles."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..data.document import Document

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

PROTEIN, SITE_TYPE = "Protein", "Entity"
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

    def __str__(self) -> str:
        matching = "strict" if self.strict else "approximate span and recursive"
        if self.official:
            return f"Task {self.task}, {matching} matching"
        subject = "Modifications" if self.task == 3 else "Events with all their arguments"
        return f"{subject}, {matching} matching (our generalisation of the 2009 rules: unofficial)"


def follows_2009_schema(annotations: Iterable[Document]) -> bool:
    return all(map(_follows_2009_schema, annotations))


def _follows_2009_schema(document: Document) -> bool:
    spans = [*document.entities, *document.sites]
    return all(span.type in (PROTEIN, SITE_TYPE, *EVENT_TYPES) for span in spans) and all(
        event.type in EVENT_TYPES
        and {THEME} <= {filler.role for filler in event.arguments} <= {*ROLES}
        and {*event.modifications} <= {*MODIFICATIONS}
        for event in document.events
    )
