"""A document on its way into a store, with the events or items that its JSON record gives."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from pathlib import Path
from typing import Any

from spacy.tokens import Doc

from ..alignment.documents.items import KINDS, Item
from ..biology.entity_types import PROTEIN, standard_type
from ..data import codec
from ..data.document import Deletion, Document, Failure
from ..data.nesting import children_first
from ..errors import JointEventsError
from ..formats.literature.builder import DocumentBuilder
from ..formats.literature.json_documents import read_record
from ..formats.records.item_records import item_record, read_items
from ..pipeline import adapter
from ..pipeline.storage import entity_fields, get_annotation, get_standoff
from ..text.characters import one_line
from .store.contents import Entry, to_json
from .stories.headlines import FIELDS as HEADLINE


@dataclass(frozen=True)
class Submission:
    """`is_biomedical` is what its form says, whatever its text is about.

    One that `is_nameless` has an id that was made up from its place in the input. One with a
    `file` is named after that.
    """

    document: Document
    is_biomedical: bool = False
    doc: Doc | None = None
    is_nameless: bool = False
    file: Path | None = None

    @classmethod
    def of(cls, document: Document, *, is_biomedical: bool = False) -> "Submission":
        has_genes = any(standard_type(entity.type) == PROTEIN for entity in document.entities)
        return cls(document, is_biomedical or has_genes or cls(document).is_extracted)

    @property
    def record(self) -> Mapping[str, Any]:
        return self.document.origin.fields

    @property
    def headline(self) -> dict[str, str]:
        """Its title, url and source, where it has them."""
        document = self.document
        titles = [document.text[s.start : s.end] for s in document.sections if s.type == "title"]
        given = {name: self.record.get(name) for name in HEADLINE}
        given["title"] = next(iter(titles), given["title"])
        return {
            k: one_line(v).strip() for k, v in given.items() if isinstance(v, str) and v.strip()
        }

    @property
    def has_items(self) -> bool:
        return any(f"{kind}s" in self.record for kind in KINDS)

    @property
    def id(self) -> str | int:
        name = self.record.get("id")
        return name if type(name) is int else self.document.id

    @property
    def is_extracted(self) -> bool:
        return all(isinstance(self.record.get(key), list) for key in ("entities", "events"))

    def extracted(self) -> Document:
        """With the entities and events of its record."""
        found = codec.from_record({**self.record, "id": self.id, "text": self.document.text})
        return replace(found, citation=self.document.citation, sections=self.document.sections)

    def items(self, kind: str) -> list[Item] | None:
        given = self.record.get(f"{kind}s")
        length = len(self.document.text)
        return None if given is None else read_items(given, kind, length, "the document")

    def raw(self) -> "Submission":
        """With nothing given but the text and the citation."""
        origin = replace(self.document.origin, fields={"id": self.id, **self.headline})
        document = replace(self.document, entities=(), is_raw=True, origin=origin)
        return replace(self, document=document, doc=None)

    def named_by_text(self) -> "Submission":
        mark = hashlib.sha256(self.document.text.encode()).hexdigest()[:8]
        return self.named(f"{self.document.id}#{mark}")

    def named(self, name: str) -> "Submission":
        return replace(self, document=replace(self.document, id=name))

    def entry(self, entity_types: Sequence[tuple[str, str]] = ()) -> Entry:
        """Mapping its entities to other types changes a document too."""
        document, entities = self.document, self.document.entities
        citation = document.citation
        items = [self.record.get(f"{kind}s") and self._item_records(kind) for kind in KINDS]
        types = {entity.type.casefold() for entity in entities if not self.is_extracted}
        ids = {entity.id: entity.db_ids for entity in entities if entity.db_ids}
        given: list[Any] = [
            [
                document.text,
                ids,
                [citation.version, citation.date, citation.revised],
                [*map(astuple, document.sections)],
            ],
            None if document.is_raw else [(e.id, e.type, e.start, e.end) for e in entities],
            items,
            self.record["events"] if self.is_extracted else None,
            sorted(pair for pair in entity_types if pair[0].casefold() in types),
        ]
        if self.is_extracted and self.record.get("relations"):
            given.append(self.record["relations"])
        digest = hashlib.sha256(to_json(given).encode()).hexdigest()[:32]
        return Entry(self.id, digest, citation.version, citation.revised, citation.date)

    def _item_records(self, kind: str) -> list[dict[str, Any]]:
        return [item_record(item, kind) for item in self.items(kind) or ()]


Incoming = Submission | Deletion | Failure


def from_record(record: Mapping[str, Any], place: str) -> Incoming:
    """`place` is for errors."""
    item = read_record(record, "", DocumentBuilder(place, None))
    return Submission.of(item) if isinstance(item, Document) else item


def from_doc(doc: Doc, fields: Mapping[str, Any]) -> Incoming:
    if get_annotation(doc):
        document = adapter.from_doc(doc)
        record = codec.to_record(replace(document, events=children_first(document.events)))
    else:
        entities = get_standoff(doc)
        record = {"text": doc.text, "entities": entities and [*map(entity_fields, entities)]}
    record |= {"id": doc._.doc_id, "predicates": doc._.predicates, "arguments": doc._.arguments}
    incoming = from_record(record | dict(fields), "the Doc")
    return replace(incoming, doc=doc) if isinstance(incoming, Submission) else incoming


def from_python(document: Mapping[str, Any] | Doc | str, fields: Mapping[str, Any]) -> Incoming:
    if isinstance(document, Doc):
        incoming = from_doc(document, fields)
    elif isinstance(document, Mapping | str):
        record = {"text": document} if isinstance(document, str) else document
        incoming = from_record({**record, **fields}, "the record")
    else:
        raise JointEventsError("add takes a text, a dict or a Doc. For files there is add_files.")
    if isinstance(incoming, Submission) and not incoming.document.id:
        raise JointEventsError('A document needs an id, as in add(text, id="a").')
    return incoming
