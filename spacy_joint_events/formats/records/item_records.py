"""The aligner's items and temporal relations as plain records, in JSON or on a Doc."""

from collections.abc import Collection
from dataclasses import asdict
from typing import Any

from pydantic import BaseModel, Field, StrictInt, StrictStr

from ...alignment.documents.items import PREDICATE, Item, ItemId
from ...alignment.documents.temporal_order import INVERSE, TemporalRelation
from ...errors import JointEventsError, validating

Id = StrictStr | StrictInt


class _ItemFields(BaseModel, defer_build=True):
    id: Id
    type: Any = None
    participants: tuple[Id, ...] | None = None


class _PredicateFields(_ItemFields):
    start: int
    end: int


class _ArgumentFields(_ItemFields):
    mentions: list[tuple[int, int]] = Field(min_length=1)


class _RelationFields(BaseModel, defer_build=True):
    source: Id
    target: Id
    relation: str
    probability: float = Field(1.0, ge=0, le=1)


def read_items(records: Any, kind: str, length: int, side: str) -> list[Item]:
    """`length` is that of the text, and `side` names the document in messages."""
    if not isinstance(records, list | tuple):
        raise JointEventsError(f"the {kind}s of {side} should be a list")
    items: dict[ItemId, Item] = {}
    for number, record in enumerate(records, start=1):
        record = item_record(record, kind) if isinstance(record, Item) else record
        with validating(f"{kind} {number} of {side}"):
            own = (_PredicateFields if kind == PREDICATE else _ArgumentFields).model_validate(
                record
            )
        spans = own.mentions if isinstance(own, _ArgumentFields) else [(own.start, own.end)]
        if own.id in items:
            raise JointEventsError(f"{side} has the {kind} id {own.id!r} twice")
        for start, end in spans:
            if not 0 <= start < end <= length:
                raise JointEventsError(
                    f"the {kind} {own.id!r} of {side} has the offsets {start}-{end}, which are "
                    f"empty or outside the text ({length} characters)"
                )
        items[own.id] = Item(own.id, tuple(sorted(spans)), str(own.type or ""), own.participants)
    return list(items.values())


def item_record(item: Item, kind: str) -> dict[str, Any]:
    record: dict[str, Any] = {"id": item.id}
    if kind == PREDICATE:
        record["start"], record["end"] = item.mentions[0]
    else:
        record["mentions"] = [list(mention) for mention in item.mentions]
    if item.type:
        record["type"] = item.type
    if item.participants is not None:
        record["participants"] = list(item.participants)
    return record


def read_relations(records: Any, predicates: Collection[ItemId]) -> list[TemporalRelation]:
    relations = []
    for record in records:
        record = asdict(record) if isinstance(record, TemporalRelation) else record
        with validating(f"the temporal relation {record!r:.100}"):
            own = _RelationFields.model_validate(record)
            if (
                any(e not in predicates for e in (own.source, own.target))
                or own.relation not in INVERSE
            ):
                raise ValueError(f"it should name two predicates, and one of {', '.join(INVERSE)}")
        relations.append(TemporalRelation(own.source, own.target, own.relation, own.probability))
    return relations
