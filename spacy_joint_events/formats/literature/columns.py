"""Finding a table's header, and which of its columns have the text, the ids and the date."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ...errors import InputError
from ..reading_options import ReadingOptions
from .abstracts import is_prose

Row = Sequence[str]

# The header is among so many rows that aren't empty.
FIRST_ROWS = 30

# The names of each role's column, best first, in lower case and with only letters and digits.
_NAMES = {
    "title": "title articletitle documenttitle papertitle itemtitle displayname headline ti",
    "abstract": "abstract abstracts abstracttext abstractnote ab summary",
    "body": "text fulltext body content sentence passage paragraph",
    "id": "id docid documentid articleid",
    "pmid": "pmid pubmedid medlinepmid pubmed pm",
    "pmcid": "pmcid pmc",
    "doi": "doi di",
    "key": "key paperid uid eid ut utuniquewosid",
    "date": "date publicationdate pubdate dateofpublication firstpublicationdate published",
    "url": "url link",
    "source": "source publisher",
    "year": "year publicationyear pubyear py",
}
_KNOWN = frozenset(" ".join(_NAMES.values()).split()) - {"url", "link", "source", "publisher"}
_TEXT_ROLES = ("title", "abstract", "body")
# The tables that `export` writes have a column of sentences too.
_OF_EDGES = {"subject", "relation", "object"}
_WORDS_OF_PROSE = 15


class NoTextColumnError(InputError):
    """A table that may well hold other things than papers."""


@dataclass(frozen=True)
class Columns:
    """`texts` has each text's place and type of section, and `roles` the place of any other."""

    header: Row
    # How many of the rows are not data.
    skipped: int
    texts: Sequence[tuple[int, str]]
    roles: dict[str, int]
    # The names of the columns that hold sentences, and are not read.
    unread: Sequence[str]


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name[:100]).casefold()


def header_score(row: Row, options: ReadingOptions) -> int:
    """More than 0 if it names a column of text. The more names are known, the more it is."""
    names = {*map(_plain, row)}
    wanted = {*map(_plain, options.text_columns)}
    texts = wanted or {name for role in _TEXT_ROLES for name in _NAMES[role].split()}
    if names.isdisjoint(texts) or (not wanted and names >= _OF_EDGES):
        return 0
    return len(names & (_KNOWN | wanted | {_plain(options.id_column or "id")}))


def find_columns(rows: Sequence[Row], options: ReadingOptions, path: str) -> Columns:
    """From a table's first rows. It raises where a guess would be needed."""
    scores = [header_score(row, options) for row in rows]
    widest = max(rows, key=lambda row: sum(map(bool, row)), default=())
    header, skipped = widest, 0
    if any(scores):
        skipped = scores.index(max(scores)) + 1
        header = rows[skipped - 1]
    elif options.text_columns and all(map(str.isdecimal, options.text_columns)):
        # Columns are numbered where there is no header, unless its other names are known.
        skipped = int(not _KNOWN.isdisjoint(map(_plain, rows[0]))) if rows else 0
        header = rows[0] if skipped else [""] * max(map(len, rows), default=0)
    else:
        wanted = repr(options.text_columns[0]) if options.text_columns else "like a title or a text"
        raise NoTextColumnError(path, _advice(f"no column is named {wanted}", header))
    names = [*map(_plain, header)]
    roles = {}
    for role, known in _NAMES.items():
        if name := next((name for name in known.split() if name in names), None):
            roles[role] = names.index(name)
            if role in _TEXT_ROLES and names.count(name) > 1 and not options.text_columns:
                raise InputError(
                    path, _advice(f"two columns are named {header[roles[role]]!r}", header)
                )
    if options.id_column:
        roles["id"] = _place(options.id_column, header, path)
    kinds = {place: role for role, place in roles.items() if role in _TEXT_ROLES}
    if options.text_columns:
        places = [_place(name, header, path) for name in options.text_columns]
        return Columns(header, skipped, [(n, kinds.get(n, "body")) for n in places], roles, ())
    unread = [
        name or str(place + 1)
        for place, name in enumerate(header)
        if place not in kinds
        and any(
            is_prose("".join(row[place : place + 1]), _WORDS_OF_PROSE) for row in rows[skipped:]
        )
    ]
    if unread and {*kinds.values()} == {"title"}:
        raise InputError(
            path, _advice(f"it has titles, and {unread[0]!r} may be their texts", header)
        )
    return Columns(header, skipped, [*kinds.items()], roles, unread)


def _place(name: str, header: Row, path: str) -> int:
    names = [*map(_plain, header)]
    if name in header:
        return header.index(name)
    if _plain(name) and _plain(name) in names:
        return names.index(_plain(name))
    if name.isdecimal() and 1 <= int(name) <= len(header):
        return int(name) - 1
    raise InputError(path, _advice(f"no column is named {name!r}", header))


def _advice(cause: str, header: Row) -> str:
    listed = ", ".join(f"{name[:30]!r}" for name in header[:20]) + ", ..." * (len(header) > 20)
    return (
        f"{cause}. Give names or numbers with --text-column and --id-column. "
        f"Its columns are {listed or 'empty'}"
    )
