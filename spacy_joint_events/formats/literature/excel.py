"""Excel's workbooks. Each visible sheet with a column of text is read as a table."""

import io
import warnings
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from ...data.document import Outcome
from ...errors import InputError
from ..reading_options import ReadingOptions
from ..records.versions import first_sightings
from ..streams import Stream
from .packages import MAX_FILE_BYTES, OLE, library, opening, read_package
from .tables import read_rows

MAX_UNPACKED_BYTES = 500_000_000

Sheet = tuple[str, Iterable[Iterable[Any]]]


def read_excel(stream: Stream, name: str, options: ReadingOptions) -> Iterator[Outcome]:
    """A row with no id gets `name`, the name of any sheet but the first, and its number."""
    sheets = _old_sheets(stream) if stream.head.startswith(OLE) else _sheets(stream)
    unclear: dict[str, InputError] = {}
    has_papers = False
    with first_sightings() as is_new:
        for place, (title, cells) in enumerate(sheets):
            rows = ((n, [*map(_text, row)]) for n, row in enumerate(cells, start=1))
            path, own = f"{stream.path}[{title}]", f"{name}:{title}" if place else name
            try:
                for outcome in read_rows(rows, path, own, options, is_new):
                    has_papers = True
                    yield outcome
            except InputError as error:
                unclear[title] = error
    if unclear and not has_papers:
        raise next(iter(unclear.values()))
    for cause in unclear.values():
        warnings.warn(f"{cause}. This sheet is not read.", stacklevel=2)


def _sheets(stream: Stream) -> Iterator[Sheet]:
    openpyxl = library("openpyxl", stream)
    file = read_package(stream, MAX_UNPACKED_BYTES)
    with opening(stream, "an Excel workbook"), warnings.catch_warnings():
        # These are about styles and other things that we don't read.
        warnings.simplefilter("ignore")
        book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    for sheet in book.worksheets:
        # Some writers state a wrong size.
        sheet.reset_dimensions()
        if sheet.sheet_state == "visible" and any(any(row) for row in sheet.values):
            yield sheet.title, sheet.values


def _old_sheets(stream: Stream) -> Iterator[Sheet]:
    """Excel 97's format, which Web of Science still exports."""
    xlrd = library("xlrd", stream)
    data = stream.whole(MAX_FILE_BYTES)
    with opening(stream, "an Excel workbook"):
        book = xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), ragged_rows=True)

    def value(cell: Any) -> Any:
        is_date = cell.ctype == xlrd.XL_CELL_DATE
        return xlrd.xldate_as_datetime(cell.value, book.datemode) if is_date else cell.value

    for sheet in book.sheets():
        if sheet.nrows and not sheet.visibility:
            yield sheet.name, (map(value, row) for row in sheet.get_rows())


def _text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    is_whole = isinstance(value, float) and value.is_integer()
    # Excel escapes the CR of a line break within a cell.
    return (
        "" if value is None else f"{value:.0f}" if is_whole else str(value).replace("_x000D_", "")
    )
