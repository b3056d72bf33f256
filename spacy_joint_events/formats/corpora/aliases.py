"""A table with one entity's names and database ids in each row."""

import csv
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from ...errors import InputError
from ..files import numbered_lines

_MOST_ALIASES = 50


def read_aliases(path: Path, encoding: str | None = None) -> list[list[str]]:
    """Names may have commas in them, so commas part cells only in a .csv file."""
    lines = list(numbered_lines(path, encoding))
    separators = "\t,;" if path.suffix.lower() == ".csv" else "\t"
    separator = max(separators, key=lambda each: sum(each in line for _, line in lines))
    rows = {number: _cells(line, separator, path, number) for number, line in lines}
    rows = {number: cells for number, cells in rows.items() if len(cells) > 1}
    if not rows:
        raise InputError(path, "no line has two names: part them by tabs, or by commas in a .csv")
    _check_apart(rows, path)
    return list(rows.values())


def _cells(line: str, separator: str, path: Path, number: int) -> list[str]:
    reader = csv.reader([line.strip(" ")], delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return [cell.strip() for cell in next(reader) if cell.strip()]
    except csv.Error as error:
        raise InputError(path, f"a quote is out of place ({error})", number) from None


def _check_apart(rows: Mapping[int, Sequence[str]], path: Path) -> None:
    """A column of species would make one entity of all, for good. Pairs may share a name."""
    first: dict[str, int] = {}
    counts: Counter[str] = Counter()
    for number, cells in rows.items():
        counts.update(cells[1:])
        if hub := next((name for name in cells[1:] if counts[name] > _MOST_ALIASES), None):
            cause = f"{hub!r} is in more than {_MOST_ALIASES} rows, so it is no entity's name"
            raise InputError(path, cause, number)
        for name in cells if len(cells) > 2 else ():
            other = first.setdefault(name, number)
            if rows[other][0] != cells[0]:
                cause = f"{name!r} is in line {other} too: join the two rows, or leave it out"
                raise InputError(path, cause, number)
