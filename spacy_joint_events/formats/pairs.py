"""Document pairs as JSON lines, with their items and gold links where these are known."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..alignment.items import ARGUMENT, KINDS, PREDICATE, GoldLinks, Item, Link
from ..errors import InputError, JointEventsError
from ..text.offsets import Offsets
from .files import numbered_lines


@dataclass(frozen=True)
class DocumentRecord:
    """Items that are None are to be detected."""

    id: Any
    text: str
    predicates: Sequence[Item] | None = None
    arguments: Sequence[Item] | None = None

    def __hash__(self) -> int:
        return hash(self.text)


@dataclass(frozen=True)
class PairRecord:
    source: DocumentRecord
    target: DocumentRecord
    gold: GoldLinks | None = None
    topic: str = ""
    line: int = 0


def read_pairs(path: Path, *, with_links: bool = False) -> Iterator[PairRecord | InputError]:
    """A record or an error for each line that isn't blank."""
    for number, line in numbered_lines(path):
        if line.strip():
            try:
                yield _pair(json.loads(line), number, with_links)
            except json.JSONDecodeError as error:
                yield InputError(path, f"not JSON: {error.msg} at column {error.colno}", number)
            except JointEventsError as error:
                yield InputError(path, str(error), number)


def read_gold_pairs(path: Path) -> list[PairRecord]:
    pairs = []
    for pair in read_pairs(path, with_links=True):
        if isinstance(pair, InputError):
            raise pair
        pairs.append(pair)
    return pairs


def _field(record: Any, key: str, kind: type | tuple[type, ...], owner: str) -> Any:
    if not isinstance(record, Mapping) or key not in record:
        raise JointEventsError(f'{owner} should be an object with "{key}"')
    if not isinstance(record[key], kind) or isinstance(record[key], bool):
        raise JointEventsError(f'{owner} has a wrong kind of "{key}": {record[key]!r:.40}')
    return record[key]


def _pair(record: Any, line: int, with_links: bool) -> PairRecord:
    source, target = (
        _document(_field(record, s, dict, "the line"), s) for s in ("source", "target")
    )
    gold = _gold(_field(record, "links", list, "the line"), source, target) if with_links else None
    return PairRecord(source, target, gold, str(record.get("topic", source.id)), line)


def _document(record: Mapping[str, Any], side: str) -> DocumentRecord:
    # Half of a surrogate pair is valid JSON, and can't be tokenised.
    text = _field(record, "text", str, side).encode(errors="replace").decode()
    items = [
        None
        if record.get(f"{kind}s") is None
        else read_items(record[f"{kind}s"], kind, len(text), side)
        for kind in KINDS
    ]
    return DocumentRecord(record.get("id", side), text, *items)


def read_items(records: Any, kind: str, length: int, side: str) -> list[Item]:
    """`length` is that of the text, and `side` names the document in messages."""
    if not isinstance(records, list | tuple):
        raise JointEventsError(f"the {kind}s of {side} should be a list")
    items: dict[Any, Item] = {}
    for record in records:
        name = _field(record, "id", (str, int), f"each {kind} of {side}")
        owner = f"the {kind} {name!r} of {side}"
        if kind == PREDICATE:
            spans = [[_field(record, key, int, owner) for key in ("start", "end")]]
        else:
            spans = _field(record, "mentions", (list, tuple), owner)
        if name in items:
            raise JointEventsError(f"{side} has the {kind} id {name!r} twice")
        if not spans:
            raise JointEventsError(f"{owner} has no mentions")
        mentions = tuple(sorted(_offsets(span, length, owner) for span in spans))
        known = None
        if record.get("participants") is not None:
            known = tuple(_field(record, "participants", (list, tuple), owner))
            if not all(isinstance(each, str | int) for each in known):
                raise JointEventsError(f"the participants of {owner} should be ids")
        items[name] = Item(name, mentions, str(record.get("type") or ""), known)
    return list(items.values())


def _offsets(span: Any, length: int, owner: str) -> Offsets:
    if not isinstance(span, list | tuple) or [*map(type, span)] != [int, int]:
        raise JointEventsError(f"{owner} has {span!r:.40} for a [start, end]")
    start, end = span
    if not 0 <= start < end <= length:
        raise JointEventsError(
            f"{owner} has the offsets {start}-{end}, which are empty or outside the text "
            f"({length} characters)"
        )
    return start, end


def _gold(records: list[Any], source: DocumentRecord, target: DocumentRecord) -> GoldLinks:
    ids = [
        {(PREDICATE, item.id) for item in each.predicates or ()}
        | {(ARGUMENT, item.id) for item in each.arguments or ()}
        for each in (source, target)
    ]
    sure: list[Link] = []
    possible: list[Link] = []
    for record in records:
        a, b = (_field(record, side, (str, int), "each link") for side in ("source", "target"))
        kinds = [
            k for k in KINDS if (k, a) in ids[0] and (k, b) in ids[1] and record.get("kind", k) == k
        ]
        if len(kinds) != 1:
            raise JointEventsError(
                f"the link from {a!r} to {b!r} should join two given items of one kind"
            )
        (sure if record.get("sure", True) else possible).append(Link(a, b, kinds[0]))
    return GoldLinks(sure, possible)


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


def pair_record(pair: PairRecord) -> dict[str, Any]:
    """A line for training."""
    record: dict[str, Any] = {"topic": pair.topic}
    for side, each in (("source", pair.source), ("target", pair.target)):
        record[side] = {"id": each.id, "text": each.text}
        for kind, items in zip(KINDS, (each.predicates, each.arguments), strict=True):
            if items is not None:
                record[side][f"{kind}s"] = [item_record(item, kind) for item in items]
    gold = pair.gold or GoldLinks()
    record["links"] = [
        {"source": each.source, "target": each.target, "kind": each.kind, "sure": is_sure}
        for is_sure, links in ((True, gold.sure), (False, gold.possible))
        for each in links
    ]
    return record
