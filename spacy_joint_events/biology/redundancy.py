"""What a reader needn't be shown twice."""

from dataclasses import replace

from ..data.document import Document
from .edges import find_edges
from .signs import RELATIONS


def without_redundant_relations(document: Document) -> Document:
    """Of the types of `literature`, those go that an event or another relation says better."""
    if not any(relation.type in RELATIONS for relation in document.relations):
        return document
    telling = {edge.event for edge in find_edges(document)}
    kept = [each for each in document.relations if each.id in telling or each.type not in RELATIONS]
    return replace(document, relations=kept)
