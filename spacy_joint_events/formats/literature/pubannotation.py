"""A record as PubAnnotation's JSON. As in its GENIA projects, each event is a denotation."""

import re
from typing import Any

from ...data.codec import Record
from ...data.document import NEGATION, SPECULATION, fresh_ids

_OUR_FIELDS = ("format_version", "version", "date", "revised", "model", "sections")


def to_pubannotation(record: Record) -> Record:
    denotations = [_denotation(entity, entity) for entity in record["entities"]]
    denotations += [_denotation(event, event["trigger"]) for event in record["events"]]
    relations: list[tuple[str, str, Any]] = []
    attributes: list[tuple[str, str, Any]] = []
    for entity in record["entities"]:
        attributes += [(entity["id"], "db_id", each) for each in entity.get("db_ids", ())]
    for event in record["events"]:
        for argument in event["arguments"]:
            role = argument["role"]
            relations.append((argument["target"], f"{role[0].lower()}{role[1:]}Of", event["id"]))
        flags = {NEGATION: event["negated"], SPECULATION: event["speculated"]}
        own = {name: True for name, is_set in flags.items() if is_set} | event.get("attributes", {})
        attributes += [(event["id"], *each) for each in (own | {"score": event["score"]}).items()]
    taken = [denotation["id"] for denotation in denotations]
    is_pmc = re.fullmatch(r"PMC\d+", record["id"])
    return {
        "sourcedb": "PubMed" if "version" in record else "PMC" if is_pmc else "unknown",
        "sourceid": record["id"],
        **{name: record[name] for name in _OUR_FIELDS if name in record},
        "text": record["text"],
        "denotations": denotations,
        "relations": _triples(relations, "R", taken),
        "attributes": _triples(attributes, "A", taken),
    }


def _denotation(item: Record, span: Record) -> Record:
    return {
        "id": item["id"],
        "span": {"begin": span["start"], "end": span["end"]},
        "obj": item["type"],
    }


def _triples(triples: list[tuple[str, str, Any]], prefix: str, taken: list[str]) -> list[Record]:
    names = fresh_ids(prefix, taken)
    return [{"id": next(names), "subj": s, "pred": p, "obj": o} for s, p, o in triples]
