"""Pairs of biomedical abstracts, with links derived from their gold events.

No annotator made these links: two events are linked if they have one type and the same
proteins, and two entities if they have one name.
"""

from collections.abc import Iterator, Mapping

from ...alignment.documents.items import ARGUMENT, PREDICATE, GoldLinks, Link
from ...data.document import Document
from ...formats.corpora.pairs import DocumentRecord, PairRecord
from ...pipeline.aligner_input import event_items


def derived_pairs(annotations: Mapping[str, Document]) -> Iterator[PairRecord]:
    """Each abstract with the next one that has an event on one of the same proteins."""
    items = {name: event_items(document) for name, document in annotations.items()}
    proteins = {
        n: {p for e in own.predicates for p in e.participants or ()} for n, own in items.items()
    }
    names = list(items)
    for place, name in enumerate(names):
        other = next((n for n in names[place + 1 :] if proteins[name] & proteins[n]), None)
        if other is not None:
            source, target = items[name], items[other]
            links = [
                Link(a.id, b.id, PREDICATE)
                for a in source.predicates
                for b in target.predicates
                if (a.type, a.participants) == (b.type, b.participants)
            ]
            links += [
                Link(a.id, b.id, ARGUMENT)
                for a in source.arguments
                for b in target.arguments
                if a.id == b.id
            ]
            a, b = (
                DocumentRecord(n, annotations[n].text, items[n].predicates, items[n].arguments)
                for n in (name, other)
            )
            yield PairRecord(a, b, GoldLinks(links), name)
