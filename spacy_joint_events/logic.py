"""All that it takes to write a global formula."""

from .events.formulae.network import global_formula
from .events.predicates import World, event, event_type, relation, role, site
from .inference.clauses import Clause, any_of, at_least, at_most, implies, never

__all__ = [
    "Clause",
    "World",
    "any_of",
    "at_least",
    "at_most",
    "event",
    "event_type",
    "global_formula",
    "implies",
    "never",
    "relation",
    "role",
    "site",
]
