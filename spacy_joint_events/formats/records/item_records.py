"""The aligner's items and temporal relations as plain records, in JSON or on a Doc."""

from collections.abc import Collection, Mapping
from dataclasses import asdict
from numbers import Integral, Real
from typing import Any

from ...alignment.documents.items import PREDICATE, Item, ItemId
from ...alignment.documents.temporal_order import INVERSE, TemporalRelation
from ...errors import JointEventsError
from ...text.offsets import Offsets


def field_of(record: Any, key: str, kind: type | tuple[type, ...], owner: str) -> Any:
    if not isinstance(record, Mapping) or key not in record:
        raise JointEventsError(f'{owner} should be an object with "{key}"')
    if not isinstance(record[key], kind) or isinstance(record[key], bool):
        raise JointEventsError(f'{owner} has a wrong kind of "{key}": {record[key]!r:.40}')
    return record[key]


def read_items(records: Any, kind: str, length: int, side: str) -> list[Item]:
    """`length` is that of the text, and `side` names the document in messages."""
    if not isinstance(records, list | tuple):
        raise JointEventsError(f"the {kind}s of {side} should be a list")
    items: dict[Any, Item] = {}
    for record in records:
        record = item_record(record, kind) if isinstance(record, Item) else record
        name = field_of(record, "id", (str, int), f"each {kind} of {side}")
        owner = f"the {kind} {name!r} of {side}"
        if kind == PREDICATE:
            spans = [[field_of(record, key, Integral, owner) for key in ("start", "end")]]
        else:
            spans = field_of(record, "mentions", (list, tuple), owner)
        if name in items:
            raise JointEventsError(f"{side} has the {kind} id {name!r} twice")
        if not spans:
            raise JointEventsError(f"{owner} has no mentions")
        mentions = tuple(sorted(_offsets(span, length, owner) for span in spans))
        known = None
        if record.get("participants") is not None:
            known = tuple(field_of(record, "participants", (list, tuple), owner))
            if not all(isinstance(each, str | int) for each in known):
                raise JointEventsError(f"the participants of {owner} should be ids or names")
        items[name] = Item(name, mentions, str(record.get("type") or ""), known)
    return list(items.values())


def _is_integer(value: Any) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def _offsets(span: Any, length: int, owner: str) -> Offsets:
    if not isinstance(span, list | tuple) or [*map(_is_integer, span)] != [True, True]:
        raise JointEventsError(f"{owner} has {span!r:.40} for a [start, end]")
    start, end = map(int, span)
    if not 0 <= start < end <= length:
        raise JointEventsError(
            f"{owner} has the offsets {start}-{end}, which are empty or outside the text "
            f"({length} characters)"
        )
    return start, end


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
        owner = f"the temporal relation {record!r:.100}"
        source, target = (field_of(record, end, (str, int), owner) for end in ("source", "target"))
        relation, probability = (
            field_of(record, "relation", str, owner),
            record.get("probability", 1),
        )
        if source not in predicates or target not in predicates or relation not in INVERSE:
            raise JointEventsError(
                f"{owner} should name two predicates, and one of {', '.join(INVERSE)}"
            )
        if not isinstance(probability, Real) or not 0 <= float(probability) <= 1:
            raise JointEventsError(f"{owner} should have a probability from 0 to 1")
        relations.append(TemporalRelation(source, target, relation, float(probability)))
    return relations
