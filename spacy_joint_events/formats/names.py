"""The modifications that have a flag of their own in events and JSONL records."""

NEGATION = "Negation"
SPECULATION = "Speculation"
