"""Document pairs as JSON lines, with their items and gold links where these are known."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, StrictBool

from ...alignment.documents.items import ARGUMENT, KINDS, PREDICATE, GoldLinks, Item, Link
from ...errors import InputError, JointEventsError, validating
from ..files import encodable
from ..records.item_records import Id, item_record, read_items
from ..streams import READ_ERRORS, open_stream, read_error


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


@dataclass(frozen=True)
class BadPair:
    """`ids` has those of the source and the target, or None for one that can't be read."""

    error: InputError
    ids: tuple[Any, ...]


def read_pairs(
    path: Path, encoding: str | None = None, *, with_links: bool = False
) -> Iterator[PairRecord | BadPair]:
    """One or the other for each line that isn't blank. A file that can't be read raises at once."""
    try:
        with path.open("rb") as file:
            stream = open_stream(file, str(path), encoding)
            stream.verify()
            lines = list(stream.lines())
    except READ_ERRORS as error:
        raise read_error(str(path), error) from None
    return (
        _read_line(path, number, line, with_links)
        for number, line in lines
        if isinstance(line, InputError) or line.strip()
    )


def _read_line(
    path: Path, number: int, line: str | InputError, with_links: bool
) -> PairRecord | BadPair:
    if isinstance(line, InputError):
        return BadPair(line, (None, None))
    record = None
    try:
        record = json.loads(line)
        return _pair(record, number, with_links)
    except JointEventsError as error:
        cause = str(error)
    except json.JSONDecodeError as error:
        cause = f"not JSON: {error.msg} at column {error.colno}"
    except (ValueError, RecursionError):
        cause = "JSON with too long a number, or nested too deeply"
    sides = (record.get(s) if isinstance(record, dict) else None for s in ("source", "target"))
    ids = tuple(side.get("id") if isinstance(side, dict) else None for side in sides)
    return BadPair(InputError(path, cause, number), ids)


def read_gold_pairs(path: Path) -> list[PairRecord]:
    pairs = []
    for pair in read_pairs(path, with_links=True):
        if isinstance(pair, BadPair):
            raise pair.error
        pairs.append(pair)
    if not pairs:
        raise InputError(path, "no pairs")
    return pairs


class _SideFields(BaseModel, defer_build=True):
    id: Any = None
    text: str
    predicates: Any = None
    arguments: Any = None


class _PairFields(BaseModel, defer_build=True):
    source: _SideFields
    target: _SideFields


class _LinkFields(BaseModel, defer_build=True):
    source: Id
    target: Id
    kind: Literal["predicate", "argument"] | None = None
    sure: StrictBool = True


class _GoldPairFields(_PairFields):
    links: list[_LinkFields]


def _pair(record: Any, line: int, with_links: bool) -> PairRecord:
    with validating("the line"):
        own = (_GoldPairFields if with_links else _PairFields).model_validate(record)
    source, target = _side(own.source, "source"), _side(own.target, "target")
    gold = _gold(own.links, source, target) if isinstance(own, _GoldPairFields) else None
    return PairRecord(source, target, gold, str(record.get("topic", source.id)), line)


def _side(own: _SideFields, side: str) -> DocumentRecord:
    text = encodable(own.text)
    items = [
        None if given is None else read_items(given, kind, len(text), side)
        for kind, given in zip(KINDS, (own.predicates, own.arguments), strict=True)
    ]
    return DocumentRecord(own.id if "id" in own.model_fields_set else side, text, *items)


def _gold(links: list[_LinkFields], source: DocumentRecord, target: DocumentRecord) -> GoldLinks:
    ids = [
        {(PREDICATE, item.id) for item in each.predicates or ()}
        | {(ARGUMENT, item.id) for item in each.arguments or ()}
        for each in (source, target)
    ]
    sure: list[Link] = []
    possible: list[Link] = []
    for link in links:
        a, b = link.source, link.target
        kinds = [
            k for k in KINDS if (k, a) in ids[0] and (k, b) in ids[1] and link.kind in (k, None)
        ]
        if len(kinds) != 1:
            raise JointEventsError(
                f"the link from {a!r} to {b!r} should join two given items of one kind"
            )
        (sure if link.sure else possible).append(Link(a, b, kinds[0]))
    return GoldLinks(sure, possible)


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
