"""A table with one entity's names and database ids in each row."""

import csv
from pathlib import Path

from ..errors import InputError
from .files import numbered_lines


def read_aliases(path: Path) -> list[list[str]]:
    """Names may have commas in them, so commas part cells only in a .csv file."""
    lines = list(numbered_lines(path))
    separators = "\t,;" if path.suffix.lower() == ".csv" else "\t"
    separator = max(separators, key=lambda each: sum(each in line for _, line in lines))
    rows = []
    for number, line in lines:
        try:
            cells = next(
                csv.reader(
                    [line.strip(" ")], delimiter=separator, skipinitialspace=True, strict=True
                )
            )
        except csv.Error as error:
            raise InputError(path, f"a quote is out of place ({error})", number) from None
        rows.append([cell.strip() for cell in cells if cell.strip()])
    if not (names := [row for row in rows if len(row) > 1]):
        raise InputError(path, "no line has two names: part them by tabs, or by commas in a .csv")
    return names
