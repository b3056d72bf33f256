"""Documents to and from spaCy's DocBin."""

from collections.abc import Iterator, Mapping
from typing import Any

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..data.document import Entity
from ..errors import InputError, JointEventsError
from ..formats.literature.builder import Draft
from ..formats.literature.json_documents import read_record
from ..formats.sources import Failure, Item
from .docs import span_of
from .recogniser import all_spans, span_db_ids
from .storage import get_annotation, get_source, get_standoff, set_source


def pack(doc: Doc, record: Mapping[str, Any]) -> bytes:
    """A DocBin of one Doc, with what its record has and a Doc has no place for."""
    doc._.doc_id = record["id"]
    for entity in record.get("entities", ()):
        span = span_of(doc, Entity(entity["id"], entity["type"], entity["start"], entity["end"]))
        if entity.get("db_ids") and any(
            (e.start, e.end) == (span.start, span.end) for e in doc.ents
        ):
            for token in span:
                token.ent_kb_id_ = entity["db_ids"][0]
    fields = {name: value for name, value in record.items() if name not in ("text", "sentences")}
    # The events are on the Doc already.
    set_source(doc, {**fields, "events": []})
    return DocBin(store_user_data=True, docs=[doc]).to_bytes()


def read_doc_bin(data: bytes, path: str, name: str) -> Iterator[Item]:
    """A Doc with no `doc._.doc_id` gets `name` and its number."""
    try:
        docs = DocBin().from_bytes(data).get_docs(Vocab())
        for number, doc in enumerate(docs, start=1):
            try:
                yield read_record(_record(doc), f"{name}:{number}", Draft(path, None))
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
        record["entities"] = [{**vars(m), "db_ids": db_ids.get((m.start, m.end))} for m in mentions]
    return record
