"""A document on its way into a store, with the events or items that its JSON record gives."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from typing import Any

from spacy.tokens import Doc

from ..alignment.documents.items import KINDS, Item
from ..errors import JointEventsError
from ..formats.literature.builder import Draft
from ..formats.literature.json_documents import read_record
from ..formats.records.item_records import item_record, read_items
from ..formats.sources import Deletion, Failure, Source
from ..pipeline.storage import get_annotation, get_standoff
from ..viewer.rendering import to_shown_record
from .store.contents import Entry, to_json


@dataclass(frozen=True)
class Arrival:
    """`is_biomedical` is what its form says, whatever its text is about.

    One that `is_nameless` has an id that was made up from its place in the input.
    """

    source: Source
    is_biomedical: bool = False
    doc: Doc | None = None
    is_nameless: bool = False

    @classmethod
    def of(cls, source: Source, *, is_biomedical: bool = False) -> "Arrival":
        types = {entity.type.casefold() for entity in source.entities or ()}
        has_genes = not types.isdisjoint({"protein", "gene"})
        return cls(source, is_biomedical or has_genes or cls(source).is_extracted)

    @property
    def record(self) -> Mapping[str, Any]:
        return self.source.fields

    @property
    def has_items(self) -> bool:
        return any(f"{kind}s" in self.record for kind in KINDS)

    @property
    def id(self) -> str | int:
        name = self.record.get("id")
        return name if type(name) is int else self.source.id

    @property
    def is_extracted(self) -> bool:
        return all(isinstance(self.record.get(key), list) for key in ("entities", "events"))

    def items(self, kind: str) -> list[Item] | None:
        given = self.record.get(f"{kind}s")
        length = len(self.source.text)
        return None if given is None else read_items(given, kind, length, "the document")

    def raw(self) -> "Arrival":
        """With nothing given but the text and the citation."""
        source = replace(self.source, entities=None, db_ids={}, fields={"id": self.id})
        return replace(self, source=source, doc=None)

    def named_by_text(self) -> "Arrival":
        mark = hashlib.sha256(self.source.text.encode()).hexdigest()[:8]
        return replace(self, source=replace(self.source, id=f"{self.source.id}#{mark}"))

    def entry(self, entity_types: Sequence[tuple[str, str]] = ()) -> Entry:
        """Mapping its entities to other types changes a document too."""
        source, entities = self.source, self.source.entities
        items = [self.record.get(f"{kind}s") and self._item_records(kind) for kind in KINDS]
        types = {entity.type.casefold() for entity in entities or () if not self.is_extracted}
        given = [
            [
                source.text,
                source.db_ids,
                astuple(source.citation),
                [*map(astuple, source.sections)],
            ],
            None if entities is None else [(e.id, e.type, e.start, e.end) for e in entities],
            items,
            self.record["events"] if self.is_extracted else None,
            sorted(pair for pair in entity_types if pair[0].casefold() in types),
        ]
        digest = hashlib.sha256(to_json(given).encode()).hexdigest()[:32]
        citation = source.citation
        return Entry(self.id, digest, citation.version, citation.revised, citation.date)

    def _item_records(self, kind: str) -> list[dict[str, Any]]:
        return [item_record(item, kind) for item in self.items(kind) or ()]


Incoming = Arrival | Deletion | Failure


def from_record(record: Mapping[str, Any], place: str) -> Incoming:
    """`place` is for errors."""
    item = read_record(record, "", Draft(place, None))
    return Arrival.of(item) if isinstance(item, Source) else item


def from_doc(doc: Doc, fields: Mapping[str, Any]) -> Incoming:
    if get_annotation(doc):
        record = dict(to_shown_record(doc))
    else:
        entities = get_standoff(doc)
        record = {"text": doc.text, "entities": entities and [*map(vars, entities)]}
    record |= {"id": doc._.doc_id, "predicates": doc._.predicates, "arguments": doc._.arguments}
    incoming = from_record(record | dict(fields), "the Doc")
    return replace(incoming, doc=doc) if isinstance(incoming, Arrival) else incoming


def from_python(document: Mapping[str, Any] | Doc | str, fields: Mapping[str, Any]) -> Incoming:
    if isinstance(document, Doc):
        incoming = from_doc(document, fields)
    elif isinstance(document, Mapping | str):
        record = {"text": document} if isinstance(document, str) else document
        incoming = from_record({**record, **fields}, "the record")
    else:
        raise JointEventsError("add takes a text, a dict or a Doc. For files there is add_files.")
    if isinstance(incoming, Arrival) and not incoming.source.id:
        raise JointEventsError('A document needs an id, as in add(text, id="a").')
    return incoming
