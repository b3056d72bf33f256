"""A table with a paper in each row, and such a table in CSV or TSV."""

import csv
import hashlib
import re
import unicodedata
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from ...data.document import Citation, Failure, Outcome
from ...errors import InputError
from ..reading_options import ReadingOptions
from ..records.versions import first_sightings
from ..streams import Stream
from .abstracts import date_in, is_blank, listed_paper
from .builder import DocumentBuilder
from .columns import FIRST_ROWS, Columns, Row, find_columns, header_score
from .line_records import MAX_RECORD_CHARACTERS
from .paper_ids import with_ids

_SEPARATORS = "\t,;|"

Rows = Iterable[tuple[int, Row] | Failure]


def read_table(stream: Stream, name: str, options: ReadingOptions) -> Iterator[Outcome]:
    """A row with no id gets `name` and its line."""
    with first_sightings() as is_new:
        rows = _rows(stream, _separator(stream.opening, options))
        yield from read_rows(rows, stream.path, name, options, is_new)


def is_table(opening: str, options: ReadingOptions) -> bool:
    """For a file whose name doesn't say. Prose may start with "Title, abstract, and"."""
    if not any(each in opening[:2_000] for each in _SEPARATORS):
        return False
    separator = _separator(opening[:5_000], options)
    rows = _first_rows(opening, separator)
    if options.text_columns and all(map(str.isdecimal, options.text_columns)):
        return separator == "\t" and all(len(row) > 1 for row in rows[:3])
    for place, row in enumerate(rows[:5]):
        below, score = rows[place + 1 : place + 3], header_score(row, options)
        if not score or len(row) < 2 or not below:
            continue
        if any(len(name.split()) > (2 if name.endswith(".") else 6) for name in row):
            continue
        # Web of Science ends each row with one more tab.
        is_even = all(len(each) == len(row) for each in below) or (separator == "\t" and score > 1)
        if is_even and (score > 1 or separator == "\t" or len(below) > 1):
            return True
    return False


def _separator(opening: str, options: ReadingOptions) -> str:
    """The one that gives the best header, or else the most cells in most rows."""

    def merit(separator: str) -> tuple[int, bool, int]:
        rows = _first_rows(opening, separator)
        score, width = max(((header_score(row, options), len(row)) for row in rows), default=(0, 0))
        widths = sorted(map(len, rows)) or [0]
        usual = widths[len(widths) // 2]
        is_even = usual > 1 and widths.count(usual) > 0.8 * len(widths)
        return (
            score,
            not score and is_even and separator == "\t",
            width if score else usual * is_even,
        )

    return max(_SEPARATORS, key=merit)


def _first_rows(opening: str, separator: str) -> list[Row]:
    rows: list[Row] = []
    with suppress(csv.Error):
        parsed = csv.reader(
            re.split(r"\r\n?|\n", opening), delimiter=separator, skipinitialspace=True
        )
        rows.extend(islice((row for row in parsed if "".join(row).strip()), FIRST_ROWS))
    return rows


def _rows(stream: Stream, separator: str) -> Rows:
    """A quote that is never closed costs its own row, and not those that it would swallow."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARACTERS))
    source = stream.lines()
    waiting: deque[tuple[int, str | InputError]] = deque()
    taken: list[tuple[int, str | InputError]] = []

    def lines() -> Iterator[str]:
        while line := (waiting.popleft() if waiting else next(source, None)):
            taken.append(line)
            if isinstance(line[1], InputError):
                raise csv.Error
            yield line[1] + "\n"

    while True:
        try:
            for row in csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True):
                yield taken[0][0], row
                taken.clear()
            return
        except csv.Error:
            (number, first), *rest = taken
            waiting.extendleft(reversed(rest))
            taken.clear()
        if isinstance(first, InputError):
            yield Failure(first)
        elif separator == "\t":
            # Many tools quote nothing in TSV, where a title may start with a quotation.
            yield number, first.split(separator)
        elif first.count('"') % 2 == 0 and len(first) < MAX_RECORD_CHARACTERS:
            yield number, next(csv.reader([first], delimiter=separator, skipinitialspace=True))
        else:
            cause = (
                f"a quote is not closed, or a cell has over {MAX_RECORD_CHARACTERS:,} characters"
            )
            yield Failure(InputError(stream.path, cause, number))


def read_rows(
    rows: Rows, path: str, name: str, options: ReadingOptions, is_new: Callable[[str], bool]
) -> Iterator[Outcome]:
    """It raises before the first document if the columns are unclear."""
    filled = (
        each if isinstance(each, Failure) else (each[0], [cell.strip() for cell in each[1]])
        for each in rows
        if isinstance(each, Failure) or "".join(each[1]).strip()
    )
    first = list(islice(filled, FIRST_ROWS))
    sound = [each for each in first if not isinstance(each, Failure)]
    columns = find_columns([row for _, row in sound], options, path)
    yield from (each for each in first if isinstance(each, Failure))
    if columns.unread:
        unread = ", ".join(map(repr, columns.unread))
        warnings.warn(f"{path}: {unread} is not read. --text-column chooses.", stacklevel=2)
    elif not options.text_columns and [kind for _, kind in columns.texts] == ["title"]:
        warnings.warn(f"{path} has no column of abstracts, so only titles are read.", stacklevel=2)
    empty, first_empty = 0, None
    for each in chain(sound[columns.skipped :], filled):
        if isinstance(each, Failure):
            yield each
        elif any(each[1][len(columns.header) :]):
            cause = (
                f"{len(each[1])} cells, and the header has {len(columns.header)}: quote its text"
            )
            yield Failure(InputError(path, cause, each[0]))
        elif all(is_blank(text) for _, text in _parts(each[1], columns)):
            empty, first_empty = empty + 1, first_empty or each[0]
        elif each[1] != columns.header:
            yield _paper(each[1], columns, name, DocumentBuilder(path, each[0]), is_new)
    if empty:
        warnings.warn(f"{path}:{first_empty}: no text, in {empty:,} of its rows.", stacklevel=2)


def _parts(row: Row, columns: Columns) -> list[tuple[str, str]]:
    return [(kind, row[place]) for place, kind in columns.texts if place < len(row)]


def _number(cell: str) -> str:
    """Spreadsheets write 12345678 as 12,345,678, 12345678.0 or 1.2345678E+07, or round it."""
    plain = unicodedata.normalize("NFKC", cell)
    if re.fullmatch(r"\d{1,3}([,. '])\d{3}(?:\1\d{3})*", plain):
        return re.sub(r"\D", "", plain)
    if found := re.fullmatch(r"(\d)(?:[.,](\d+))?[Ee]\+(\d\d?)", plain):
        return found[1] + found[2] if found[2] and len(found[2]) == int(found[3]) else ""
    return plain.removesuffix(".0") if plain.removesuffix(".0").isdecimal() else cell


def _paper(
    row: Row, columns: Columns, name: str, builder: DocumentBuilder, is_new: Callable[[str], bool]
) -> Outcome:
    def cell(role: str) -> str:
        value = "".join(row[columns.roles[role] :][:1]) if role in columns.roles else ""
        return "" if is_blank(value) else value

    date = date_in(cell("date")) or date_in(f"{cell('year')} {cell('date')}")
    citation = with_ids(Citation(date=date), _number(cell("pmid")), cell("pmcid"), cell("doi"))
    # An id such as 1.200 may number the parts of a paper.
    own = cell("id") if re.fullmatch(r"\d+\.\d{3}", cell("id")) else _number(cell("id"))
    for given, read in ((cell("id"), own), (cell("pmid"), citation.pmid)):
        builder.unused["ids that are rounded or malformed"] += bool(given and not read)
    own = citation.pmcid if citation.pmcid == f"PMC{own}" and own != citation.pmid else own
    own = own or citation.pmid or citation.pmcid or citation.doi or cell("key")
    parts = _parts(row, columns)
    builder.fields = {role: cell(role) for role in ("url", "source") if cell(role)}
    if own:
        # Rows with one id and other texts, such as a paper's sentences, are not versions.
        digest = hashlib.sha256(ascii([own, parts]).encode()).hexdigest()[:20]
        is_first, is_other = is_new(f"id {own!a}"), is_new(digest)
        own = f"{own}:{builder.line}" if is_other and not is_first else own
    return listed_paper(builder, own or f"{name}:{builder.line}", citation, parts)
