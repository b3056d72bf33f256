"""JSON lines, and JSON files of any size: one record, a list of them, or BioC collections."""

import io
import json
import re
from collections.abc import Iterator
from typing import Any

import ijson

from ...data.document import Failure, Outcome
from ...errors import InputError
from ..streams import Stream
from .builder import DocumentBuilder
from .json_documents import read_record

_COLLECTIONS = ("documents", "PubTator3")
# Europe PMC, OpenAlex, Semantic Scholar and Crossref wrap a page of papers in these.
_WRAPPERS, _PAGES = ("resultList", "message"), ("result", "results", "data", "items")
_TEXT_KEYS = {"text", "title", "abstract", "passages", "display_name"}
_NOT_A_NUMBER = re.compile(rb"NaN|-?Infinity")


def read_jsonl(stream: Stream, name: str) -> Iterator[Outcome]:
    """A record with no id gets `name` and its line."""
    for number, line in stream.lines():
        if isinstance(line, InputError):
            yield Failure(line)
        elif line.strip():
            try:
                # Python writes a table's empty cell as NaN.
                value = json.loads(line, strict=False, parse_constant=lambda _: None)
            except (ValueError, RecursionError) as error:
                cause = f"not JSON: {getattr(error, 'msg', 'too long a number, or too deep')}"
                yield Failure(InputError(stream.path, cause, number))
                continue
            records = _unwrapped(value)
            for place, record in enumerate(records, start=1):
                own = f"{name}:{number}" + (f":{place}" if place > 1 else "")
                yield read_record(record, own, DocumentBuilder(stream.path, number))


def _unwrapped(value: Any) -> list[Any]:
    if not isinstance(value, dict):
        return [value]
    for key, inner in value.items():
        if key in _COLLECTIONS and isinstance(inner, list):
            return [_of_source(each, value) for each in inner]
        if key in (*_WRAPPERS, *_PAGES) and not _has_text(value):
            if isinstance(inner, list) and all(map(_has_text, inner[:1])):
                return inner
            if key in _WRAPPERS and isinstance(inner, dict):
                return _unwrapped(inner)
    return [value]


def _has_text(value: Any) -> bool:
    return isinstance(value, dict) and not _TEXT_KEYS.isdisjoint(map(str.lower, value))


def read_json(stream: Stream, name: str) -> Iterator[Outcome]:
    """A record with no id gets `name` and its number."""
    file = io.BufferedReader(stream.as_utf8())
    if file.peek(3).startswith(b"\xef\xbb\xbf"):
        file.read(3)
    number = 0
    try:
        events = ijson.basic_parse(_Eager(file), multiple_values=True, use_float=True)
        for event in events:
            for record in _records(event, events):
                number += 1
                yield read_record(record, f"{name}:{number}", DocumentBuilder(stream.path, None))
    except (ijson.JSONError, RecursionError) as error:
        cause = str(error).partition("\n")[0].strip()
        raise InputError(
            stream.path, f"malformed or truncated JSON after {number:,} documents: {cause}"
        ) from None


class _Eager:
    """Gives what there is, so that the part of an archive before a cut is parsed.

    Python writes a table's empty cell as NaN, which ijson refuses, so that becomes null.
    """

    def __init__(self, file: io.BufferedIOBase) -> None:
        self._file, self._held, self._in_string = file, b"", False

    def read(self, size: int) -> bytes:
        data = b""
        while size and not data:
            more = self._file.read1(size)
            whole = self._held + more
            # The rest of an escape or of a NaN may be yet to come.
            tail = whole[-len("-Infinity") :]
            cut = len(whole) - len(tail) + len(tail.rstrip(b"-NaInfity"))
            cut -= (cut - len(whole[:cut].rstrip(b"\\"))) % 2
            data, self._held = (whole[:cut], whole[cut:]) if more else (whole, b"")
            if not more:
                break
        return self._with_nulls(data)

    def _with_nulls(self, data: bytes) -> bytes:
        # No JSON has these control characters, so they can stand for escapes meanwhile.
        masked = data.replace(b"\\\\", b"\1").replace(b'\\"', b"\2")
        first = int(self._in_string)
        self._in_string ^= masked.count(b'"') % 2 == 1
        if b"NaN" not in data and b"Infinity" not in data:
            return data
        parts = masked.split(b'"')
        parts[first::2] = [_NOT_A_NUMBER.sub(b"null", part) for part in parts[first::2]]
        return b'"'.join(parts).replace(b"\2", b'\\"').replace(b"\1", b"\\\\")


def _records(event: tuple[str, Any], events: Iterator[tuple[str, Any]]) -> Iterator[Any]:
    """Those of the value that starts with `event`. No list of documents is held whole."""
    if event[0] == "start_array":
        while (event := next(events))[0] != "end_array":
            yield from _records(event, events)
    elif event[0] == "start_map":
        yield from _records_of_object(events)
    else:
        yield event[1]


def _records_of_object(events: Iterator[tuple[str, Any]]) -> Iterator[Any]:
    fields: dict[str, Any] = {}
    is_collection = False
    while (event := next(events))[0] != "end_map":
        key, first = event[1], next(events)
        if first[0] == "start_array" and key in _COLLECTIONS:
            is_collection = True
            yield from (_of_source(each, fields) for each in _records(first, events))
        elif key in {"start_map": _WRAPPERS, "start_array": _PAGES}.get(
            first[0], ()
        ) and not _has_text(fields):
            for record in _records(first, events):
                is_collection |= _has_text(record)
                yield from [record] if is_collection else []
        else:
            fields[key] = _value(first, events)
    if not is_collection or "text" in fields:
        yield fields


def _of_source(record: Any, collection: dict[str, Any]) -> Any:
    """A BioC collection's source tells whether its documents' ids are PubMed's or PMC's."""
    is_bioc = isinstance(record, dict) and "passages" in record
    return {"source": collection.get("source"), **record} if is_bioc else record


def _value(event: tuple[str, Any], events: Iterator[tuple[str, Any]]) -> Any:
    builder, depth = ijson.ObjectBuilder(), 0
    while True:
        builder.event(*event)
        depth += event[0].startswith("start_") - event[0].startswith("end_")
        if not depth:
            return builder.value
        event = next(events)
