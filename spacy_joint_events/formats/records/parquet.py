"""Records as Parquet tables, and back. The column `record` joins them."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ...data.codec import FORMAT_VERSION, Record, present
from ...errors import InputError, check_version, import_extra
from ..files import replacing

# A shard's documents are written last, so where they are, the rest is too.
TABLES = ("entities", "events", "arguments", "relations", "documents")
# A shard has this table only if it has rows for it.
_OPTIONAL = "relations"


def import_arrow() -> tuple[Any, Any]:
    arrow, parquet = (import_extra(m, "parquet", "Parquet") for m in ("pyarrow", "pyarrow.parquet"))
    return arrow, parquet


def _schemas(pa: Any) -> dict[str, dict[str, Any]]:
    text, number, flag = pa.string(), pa.int32(), pa.bool_()
    span = {"start": number, "end": number}
    spans = pa.list_(pa.struct(span))
    keys = {"record": pa.int64(), "document_id": text}
    return {
        "documents": {
            **{"record": pa.int64(), "id": text, "version": number, "deleted": flag},
            **dict.fromkeys(["date", "revised", "model_name", "model_version", "text"], text),
            "sections": pa.list_(pa.struct({"type": text, **span, "label": text})),
            **{"sentences": spans, "inexact": spans, "format_version": number},
            **dict.fromkeys(["pmid", "pmcid", "doi"], text),
        },
        "entities": {
            **{**keys, "id": text, "type": text, **span, "text": text},
            **{"given_type": text, "db_ids": pa.list_(text), "name": text, "attributes": text},
        },
        "events": {
            **{**keys, "id": text, "type": text},
            **{"trigger_start": number, "trigger_end": number, "trigger_text": text},
            **{"negated": flag, "speculated": flag, "attributes": text, "score": pa.float64()},
        },
        "arguments": {**keys, "event_id": text, "position": number, "role": text, "target": text},
        "relations": {
            **{**keys, "id": text, "type": text, "score": pa.float64()},
            "arguments": pa.list_(pa.struct({"role": text, "target": text})),
        },
    }


def _path(folder: Path, table: str, shard: str) -> Path:
    return folder / table / f"{shard}.parquet"


def write_tables(folder: Path, shard: str, records: Iterable[tuple[int, Record]]) -> list[Path]:
    """Each record comes with a number of its own, since a revised citation repeats an id."""
    arrow, parquet = import_arrow()
    rows: dict[str, list[Record]] = defaultdict(list)
    for number, record in records:
        keys = {"record": number, "document_id": record["id"]}
        rows["documents"].append({"deleted": False, **keys, **record, **_flat(record, "model")})
        rows["entities"] += [keys | _with_json(entity) for entity in record.get("entities", ())]
        rows["relations"] += [keys | relation for relation in record.get("relations", ())]
        for event in record.get("events", ()):
            rows["events"].append(keys | _with_json(event) | _flat(event, "trigger"))
            rows["arguments"] += [
                {**keys, "event_id": event["id"], "position": position, **argument}
                for position, argument in enumerate(event["arguments"], start=1)
            ]
    paths = {table: _path(folder, table, shard) for table in TABLES}
    if not rows[_OPTIONAL]:
        paths.pop(_OPTIONAL).unlink(missing_ok=True)
    for table, path in paths.items():
        schema = arrow.schema(_schemas(arrow)[table], {"format_version": str(FORMAT_VERSION)})
        with replacing(path) as file:
            parquet.write_table(
                arrow.Table.from_pylist(rows[table], schema),
                file,
                compression="zstd",
                write_page_checksum=True,
            )
    return list(paths.values())


def _with_json(item: Record) -> Record:
    return item | {"attributes": json.dumps(item["attributes"])} if "attributes" in item else item


def _flat(record: Record, name: str) -> Record:
    return {f"{name}_{key}": value for key, value in record.get(name, {}).items()}


def _nested(row: Record, name: str) -> Record:
    keys = [key for key in row if key.startswith(f"{name}_")]
    return {key.removeprefix(f"{name}_"): row.pop(key) for key in keys}


def read_tables(folder: Path, shard: str) -> Iterator[Record]:
    tables = {table: _read_rows(_path(folder, table, shard)) for table in TABLES}
    for number, (record,) in tables["documents"].items():
        if record["deleted"]:
            yield record
            continue
        arguments = defaultdict(list)
        for row in tables["arguments"][number]:
            arguments[row["event_id"]].append({"role": row["role"], "target": row["target"]})
        events = tables["events"][number]
        for event in events:
            event.update(trigger=_nested(event, "trigger"), arguments=arguments[event["id"]])
        for item in [*events, *tables["entities"][number]]:
            if "attributes" in item:
                item["attributes"] = json.loads(item["attributes"])
        if relations := tables["relations"][number]:
            record["relations"] = relations
        del record["deleted"]
        record.update(model=_nested(record, "model"), sections=[*map(present, record["sections"])])
        yield record | {"entities": tables["entities"][number], "events": events}


def _read_rows(path: Path) -> dict[int, list[Record]]:
    if path.parent.name == _OPTIONAL and not path.exists():
        return defaultdict(list)
    arrow, parquet = import_arrow()
    try:
        with path.open("rb") as file:
            table = parquet.ParquetFile(file, page_checksum_verification=True).read(
                use_threads=False
            )
    except (OSError, arrow.ArrowException) as error:
        raise InputError.unreadable(path, error) from None
    if not (version := (table.schema.metadata or {}).get(b"format_version", b"")).isdigit():
        raise InputError(path, "not a table that extract wrote")
    check_version(int(version), FORMAT_VERSION, str(path))
    rows = defaultdict(list)
    for row in table.to_pylist():
        row.pop("document_id", None)
        rows[row.pop("record")].append(present(row))
    return rows
