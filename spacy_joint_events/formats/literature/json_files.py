"""JSON lines, and JSON files of any size: one record, a list of them, or BioC collections."""

import io
import json
from collections.abc import Iterator
from typing import Any

import ijson

from ...data.document import Failure, Outcome
from ...errors import InputError
from ..streams import Stream
from .builder import DocumentBuilder
from .json_documents import read_record

_COLLECTIONS = ("documents", "PubTator3")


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
            lists = (value.get(key) for key in _COLLECTIONS) if isinstance(value, dict) else ()
            for record in next((each for each in lists if isinstance(each, list)), [value]):
                yield read_record(record, f"{name}:{number}", DocumentBuilder(stream.path, number))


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
    """Gives what there is, so that the part of an archive before a cut is parsed."""

    def __init__(self, file: io.BufferedIOBase) -> None:
        self.read = file.read1


def _records(event: tuple[str, Any], events: Iterator[tuple[str, Any]]) -> Iterator[Any]:
    """Those of the value that starts with `event`. No list of documents is held whole."""
    if event[0] == "start_array":
        while (event := next(events))[0] != "end_array":
            yield from _records(event, events)
    elif event[0] == "start_map":
        fields, is_collection = {}, False
        while (key := next(events))[0] != "end_map":
            if (first := next(events))[0] == "start_array" and key[1] in _COLLECTIONS:
                is_collection = True
                yield from _records(first, events)
            else:
                fields[key[1]] = _value(first, events)
        if not is_collection:
            yield fields
    else:
        yield event[1]


def _value(event: tuple[str, Any], events: Iterator[tuple[str, Any]]) -> Any:
    builder, depth = ijson.ObjectBuilder(), 0
    while True:
        builder.event(*event)
        depth += event[0].startswith("start_") - event[0].startswith("end_")
        if not depth:
            return builder.value
        event = next(events)
