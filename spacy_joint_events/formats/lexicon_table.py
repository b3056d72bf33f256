"""A user's lexicon: a table with the columns text, type and db_ids, and perhaps name."""

import csv
import re
from pathlib import Path

from ..biology.entity_types import standard_type
from ..biology.identifiers import standard_id
from ..biology.names.lexicon import Concept
from ..biology.names.spelling import name_key
from ..errors import InputError
from ..text.characters import one_line
from .files import numbered_lines

_COLUMNS = ("text", "type", "db_ids", "name")
_DB_ID = re.compile(r"[A-Za-z][\w.-]*:\S+")
_MAX_BYTES, _LONGEST_TEXT, _MOST_TITLE_ROWS = 50_000_000, 200, 10


def read_lexicon(path: Path, encoding: str | None = None) -> list[tuple[str, Concept]]:
    """Each text with what it stands for. A concept's name is empty where the row gives none."""
    rows = [
        (number, line)
        for number, line in numbered_lines(path, encoding, max_bytes=_MAX_BYTES)
        if not line.lstrip().startswith("#")
    ]
    columns, separator = list(_COLUMNS), "," if path.suffix.lower() == ".csv" else "\t"
    # A title may stand above the header.
    for place, (number, line) in enumerate(rows[:_MOST_TITLE_ROWS]):
        mark = max("\t,;", key=line.count)
        heads = [re.sub(r"\W+", "_", cell.strip('" ').lower()) for cell in line.split(mark)]
        if len(set(_COLUMNS).intersection(heads)) > 1:
            if missing := [name for name in _COLUMNS[:3] if heads.count(name) != 1]:
                raise InputError(path, f"the header needs one column called {missing[0]}", number)
            columns, separator, rows = heads, mark, rows[place + 1 :]
            break
    table = [(number, _cells(line, separator, path, number)) for number, line in rows]
    table = [(number, cells) for number, cells in table if any(cells)]
    if not table:
        raise InputError(path, "no names: each row has a text, its type and its db_ids")
    return [_row(cells, columns, path, number) for number, cells in table]


def _cells(line: str, separator: str, path: Path, number: int) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise InputError(path, f"this is no row of a table ({error})", number) from None
    return [one_line(cell).strip() for cell in cells]


def _row(cells: list[str], columns: list[str], path: Path, number: int) -> tuple[str, Concept]:
    row = dict(zip(columns, cells, strict=False))
    if any(cells[len(columns) :]):
        raise InputError(path, f"{len(cells)} cells, for the columns {', '.join(columns)}", number)
    if missing := [name for name in _COLUMNS[:3] if not row.get(name)]:
        cause = f"no {missing[0]}: a row has text, type and db_ids, with tabs (commas in a .csv)"
        raise InputError(path, cause, number)
    if not name_key(row["text"]) or len(row["text"]) > _LONGEST_TEXT:
        cause = f"a text has a letter or digit, and at most {_LONGEST_TEXT} characters"
        raise InputError(path, cause, number)
    kind = standard_type(row["type"])
    given = re.split(r"[|,;\s]+", re.sub(r"\s*:\s*", ":", row["db_ids"]))
    db_ids = [standard_id(each, row["type"]) for each in given if each]
    if not db_ids or not all(map(_DB_ID.fullmatch, db_ids)):
        cause = f"an id is DATABASE:ID, as in HGNC:6407, not {row['db_ids']!r:.60}"
        raise InputError(path, cause, number)
    return row["text"], Concept(kind, row.get("name", ""), tuple(dict.fromkeys(db_ids)))
