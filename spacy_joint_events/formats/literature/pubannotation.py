"""A document as PubAnnotation's JSON. As in its GENIA projects, each event is a denotation."""

from typing import Any

from ...data.codec import FORMAT_VERSION, Record, attribute_values, present
from ...data.document import NEGATION, SPECULATION, Document, Entity, Event, fresh_ids


def to_pubannotation(document: Document) -> Record:
    entities = [*document.entities, *document.sites]
    spans: list[Entity | Event] = [*entities, *document.events]
    relations: list[tuple[str, str, Any]] = []
    attributes: list[tuple[str, str, Any]] = []
    for entity in entities:
        attributes += [(entity.id, "db_id", each) for each in entity.db_ids]
        values = attribute_values(entity.attributes) | present({"name": entity.name or None})
        attributes += [(entity.id, *each) for each in values.items()]
    for event in document.events:
        for argument in event.arguments:
            role = argument.role
            relations.append((argument.target, f"{role[0].lower()}{role[1:]}Of", event.id))
        flags = [flag for flag in (NEGATION, SPECULATION) if flag in event.modifications]
        values = attribute_values([*flags, *event.attributes]) | {"score": event.score}
        attributes += [(event.id, *each) for each in values.items()]
    # PubAnnotation's relations are binary, so one with more arguments has a triple for each other.
    binary = []
    for relation in document.relations:
        first, second, *others = (each.target for each in relation.arguments)
        binary.append({"id": relation.id, "subj": first, "pred": relation.type, "obj": second})
        relations += [(first, relation.type, other) for other in others]
        attributes.append((relation.id, "score", relation.score))
    taken = [span.id for span in spans] + [each.id for each in document.relations]
    return {
        **_source(document),
        "format_version": FORMAT_VERSION,
        **present(vars(document.citation)),
        "model": dict(document.model),
        "sections": [present(vars(section)) for section in document.sections],
        "text": document.text,
        "denotations": [
            {"id": span.id, "span": {"begin": span.start, "end": span.end}, "obj": span.type}
            for span in spans
        ],
        "relations": binary + _triples(relations, "R", taken),
        "attributes": _triples(attributes, "A", taken),
    }


def _source(document: Document) -> Record:
    """PubAnnotation knows a paper of PMC by its bare number. Any other id is kept beside it."""
    citation, name = document.citation, document.id
    pmid = citation.pmid or (name if citation.version is not None and name.isdecimal() else None)
    pmcid = document.paper_ids[1]
    if pmcid and (name.startswith(pmcid) or not pmid):
        database, number, implied = "PMC", pmcid.removeprefix("PMC"), pmcid
    else:
        database, number, implied = ("PubMed", pmid, pmid) if pmid else ("unknown", name, name)
    return {"sourcedb": database, "sourceid": number} | (
        {} if name == (citation.pmid or implied) else {"id": name}
    )


def _triples(triples: list[tuple[str, str, Any]], prefix: str, taken: list[str]) -> list[Record]:
    names = fresh_ids(prefix, taken)
    return [{"id": next(names), "subj": s, "pred": p, "obj": o} for s, p, o in triples]
