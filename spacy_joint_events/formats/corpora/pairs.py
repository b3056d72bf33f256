"""Document pairs as JSON lines, with their items and gold links where these are known."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...alignment.documents.items import ARGUMENT, KINDS, PREDICATE, GoldLinks, Item, Link
from ...errors import InputError, JointEventsError
from ..files import encodable, numbered_lines
from ..records.item_records import field_of, item_record, read_items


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


def read_pairs(path: Path, *, with_links: bool = False) -> Iterator[PairRecord | BadPair]:
    """One or the other for each line that isn't blank. A file that can't be read raises at once."""
    lines: Iterable[tuple[int, str | bytes]]
    try:
        lines = numbered_lines(path)
    except InputError as error:
        if error.line is None:
            raise
        # A damaged byte is to cost only its own line.
        lines = enumerate(path.read_bytes().splitlines(), start=1)
    return (_read_line(path, number, line, with_links) for number, line in lines if line.strip())


def _read_line(
    path: Path, number: int, line: str | bytes, with_links: bool
) -> PairRecord | BadPair:
    record = None
    try:
        record = json.loads(line)
        return _pair(record, number, with_links)
    except JointEventsError as error:
        cause = str(error)
    except json.JSONDecodeError as error:
        cause = f"not JSON: {error.msg} at column {error.colno}"
    except UnicodeDecodeError as error:
        cause = f"byte {error.start + 1} is not {error.encoding}"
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


def _pair(record: Any, line: int, with_links: bool) -> PairRecord:
    source, target = (
        _document(field_of(record, s, dict, "the line"), s) for s in ("source", "target")
    )
    gold = (
        _gold(field_of(record, "links", list, "the line"), source, target) if with_links else None
    )
    return PairRecord(source, target, gold, str(record.get("topic", source.id)), line)


def _document(record: Mapping[str, Any], side: str) -> DocumentRecord:
    text = encodable(field_of(record, "text", str, side))
    items = [
        None
        if record.get(f"{kind}s") is None
        else read_items(record[f"{kind}s"], kind, len(text), side)
        for kind in KINDS
    ]
    return DocumentRecord(record.get("id", side), text, *items)


def _gold(records: list[Any], source: DocumentRecord, target: DocumentRecord) -> GoldLinks:
    ids = [
        {(PREDICATE, item.id) for item in each.predicates or ()}
        | {(ARGUMENT, item.id) for item in each.arguments or ()}
        for each in (source, target)
    ]
    sure: list[Link] = []
    possible: list[Link] = []
    for record in records:
        a, b = (field_of(record, side, (str, int), "each link") for side in ("source", "target"))
        name, is_sure = f"the link from {a!r} to {b!r}", record.get("sure", True)
        if record.get("kind", PREDICATE) not in KINDS:
            raise JointEventsError(f'{name} should have {" or ".join(KINDS)} as its "kind"')
        if not isinstance(is_sure, bool):
            raise JointEventsError(f'{name} should have true or false as "sure"')
        kinds = [
            k for k in KINDS if (k, a) in ids[0] and (k, b) in ids[1] and record.get("kind", k) == k
        ]
        if len(kinds) != 1:
            raise JointEventsError(f"{name} should join two given items of one kind")
        (sure if is_sure else possible).append(Link(a, b, kinds[0]))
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
