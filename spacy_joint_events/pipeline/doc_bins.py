"""Documents to and from spaCy's DocBin."""

from collections.abc import Iterator
from typing import Any

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..data.codec import to_record
from ..data.document import Deletion, Document, Entity, Failure, Outcome
from ..errors import InputError, JointEventsError
from ..formats.literature.builder import DocumentBuilder
from ..formats.literature.json_documents import read_record
from .docs import span_of
from .recogniser import all_spans, span_db_ids
from .storage import entity_fields, get_annotation, get_source, get_standoff, set_source


def pack(doc: Doc, document: Document | Deletion) -> bytes:
    """A DocBin of one Doc, with what its record has and a Doc has no place for."""
    doc._.doc_id = document.id
    places = {(span.start, span.end) for span in doc.ents}
    for entity in document.entities if isinstance(document, Document) else ():
        span = span_of(doc, entity)
        if entity.db_ids and (span.start, span.end) in places:
            for token in span:
                token.ent_kb_id_ = entity.db_ids[0]
    fields = {k: v for k, v in to_record(document).items() if k not in ("text", "sentences")}
    # The events are on the Doc already.
    set_source(doc, {**fields, "events": []})
    return DocBin(store_user_data=True, docs=[doc]).to_bytes()


def read_doc_bin(data: bytes, path: str, name: str) -> Iterator[Outcome]:
    """A Doc with no `doc._.doc_id` gets `name` and its number."""
    try:
        docs = DocBin().from_bytes(data).get_docs(Vocab())
        for number, doc in enumerate(docs, start=1):
            try:
                yield read_record(_record(doc), f"{name}:{number}", DocumentBuilder(path, None))
            except JointEventsError as error:
                yield Failure(InputError(path, str(error)), f"{name}:{number}")
    except (KeyError, ValueError):
        raise InputError(path, "the DocBin is damaged or truncated") from None


def _record(doc: Doc) -> dict[str, Any]:
    record = {**(get_source(doc) or {}), "text": doc.text}
    if "entities" in record:
        return record
    names = (doc._.doc_id, doc.user_data.get("id"), record.get("id"))
    record["id"] = next((name for name in names if name is not None), None)
    spans = {(span.start_char, span.end_char, span.label_): span for span in all_spans(doc)}
    db_ids = {(start, end): span_db_ids(span) for (start, end, _), span in spans.items()}
    mentions = get_standoff(doc)
    if mentions is None and (document := get_annotation(doc)):
        mentions = list(document.entities)
    if mentions is None and spans:
        mentions = [Entity("", kind, start, end) for start, end, kind in sorted(spans)]
    if mentions is not None:
        record["entities"] = [
            {"db_ids": db_ids.get((m.start, m.end))} | entity_fields(m) for m in mentions
        ]
    return record
