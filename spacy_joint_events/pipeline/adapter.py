"""Putting a Document on a spaCy Doc, and taking it off."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from spacy.language import Language
from spacy.tokens import Doc

from ..data.document import Document, Entity, Relation, fresh_ids
from ..errors import PipelineError
from ..formats.standoff.file_sets import standoff_of
from ..text.offsets import Offsets
from .recogniser import linked_ids
from .storage import get_annotation, get_grounded, get_parse, parse_names, set_standoff


def to_doc(nlp: Language, document: Document) -> Doc:
    """A Doc for the pipeline to run on, with the entities that the input gives."""
    doc = nlp.make_doc(document.text)
    if not document.is_raw:
        set_standoff(doc, document.entities)
    return doc


def from_doc(doc: Doc, given: Document | None = None) -> Document:
    """What a pipeline found, filled into the document that it was `given`, if any."""
    found = get_annotation(doc)
    if found is None:
        raise PipelineError("This Doc has not been through a joint_event_extractor.")
    given = given or Document(found.text, id=str(doc._.doc_id or ""))
    linked, own = linked_ids(doc, found.entities), {each.id: each for each in given.entities}

    def completed(entity: Entity) -> Entity:
        before = own.get(entity.id, entity)
        given_type = before.given_type or before.type
        db_ids = tuple(dict.fromkeys([*before.db_ids, *entity.db_ids, *linked.get(entity.id, ())]))
        grounded = get_grounded(doc, entity.start, entity.end, entity.type) or entity
        return replace(
            entity,
            db_ids=db_ids or grounded.db_ids,
            name=entity.name or grounded.name,
            given_type=given_type if given_type != entity.type else "",
        )

    return replace(
        given,
        entities=list(map(completed, found.entities)),
        sites=found.sites,
        events=found.events,
        relations=_joined(given, found.relations),
        inexact=found.inexact,
        sentences=_sentences(doc),
        is_raw=False,
    )


def annotate(nlp: Language, documents: Iterable[Document]) -> Iterator[Document]:
    """The documents with the pipeline's events and relations in place of their own."""
    documents = [replace(each, relations=()) for each in documents]
    return map(from_doc, nlp.pipe(to_doc(nlp, each) for each in documents), documents)


def _joined(given: Document, found: Sequence[Relation]) -> list[Relation]:
    """The input's relations, and then those found, with ids that none of its lines has."""
    files = standoff_of(given)
    taken = [*(files.line_of if files else ()), *(each.id for each in given.relations)]
    names = fresh_ids("R", [*taken, *(entity.id for entity in given.entities)])
    return [*given.relations, *(replace(each, id=next(names)) for each in found)]


def _sentences(doc: Doc) -> list[Offsets]:
    """Those of the first named parse, or else the Doc's own."""
    for found in filter(None, (get_parse(doc, name) for name in parse_names(doc))):
        parse = found[0]
        return [(parse.tokens[run[0]][0], parse.tokens[run[-1]][1]) for run in parse.sentences]
    has_sentences = len(doc) and doc.has_annotation("SENT_START")
    return [(each.start_char, each.end_char) for each in doc.sents] if has_sentences else []
