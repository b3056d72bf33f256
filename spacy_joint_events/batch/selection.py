"""Which files of a folder or an archive are read, and why the others are not."""

import re
import warnings
from collections.abc import Iterable
from pathlib import Path, PurePath

from ..formats.kinds import UNREAD, Kind, suffix_of
from ..formats.literature.columns import NoTextColumnError
from ..formats.literature.excel import read_excel
from ..formats.literature.tables import read_table
from ..formats.reading_options import ReadingOptions
from ..formats.streams import open_stream

# A file with one of these is read, or is an error.
DATA_SUFFIXES = set(".xml .nxml .json .jsonl .ndjson .pubtator .bioc .spacy .tar .tgz".split())
TABLES = (Kind.TABLE, Kind.EXCEL)
# These are often a second copy of a paper, or its supplements.
SECONDARY = (Kind.PDF, Kind.WORD, Kind.HTML, Kind.ZIP, *TABLES)
NO_TEXT_COLUMN = "tables with no known column of text, which --text-column can name"

# The forms of one paper, the most faithful first.
_FORMS = (Kind.JATS, Kind.PMC_TEXT, Kind.TEXT, Kind.WORD, Kind.HTML, Kind.PDF)


def is_hidden(name: str) -> bool:
    """Word keeps a ~$ file beside an open document, and macOS adds a folder to archives."""
    return name.startswith((".", "~$")) or name == "__MACOSX"


def reason_to_skip(path: PurePath, kind: Kind | None) -> str | None:
    """The name of its kind, unless that is read. Plain text has to be a .txt."""
    suffix = suffix_of(path.name)
    if kind in UNREAD:
        return re.split(r":|, which", kind.value)[0]
    if kind in (Kind.TEXT, Kind.LINES) and suffix not in (".txt", *DATA_SUFFIXES):
        return f"{suffix} files" if suffix else "files with no suffix"
    return None


class Papers:
    """So that no paper counts twice. PMC's package of an article is a folder named by its id."""

    def __init__(self, files: Iterable[tuple[PurePath, Kind | None]] = ()) -> None:
        self._best: dict[PurePath, int] = {}
        self._packages: set[PurePath] = set()
        for path, kind in files:
            self.add(path, kind)

    def add(self, path: PurePath, kind: Kind | None) -> None:
        if kind in _FORMS and not reason_to_skip(path, kind):
            stem, rank = _stem(path), _FORMS.index(kind)
            self._best[stem] = min(rank, self._best.get(stem, rank))
        if kind is Kind.JATS and re.fullmatch(r"PMC\d+(?:\.\d+)?", path.parent.name):
            self._packages.add(path.parent)

    def reason_to_skip(self, path: PurePath, kind: Kind | None) -> str | None:
        if kind not in SECONDARY:
            return None
        if kind in _FORMS and self._best.get(_stem(path), len(_FORMS)) < _FORMS.index(kind):
            return "copies of papers that are read in another format"
        return "supplements of PMC's articles" if path.parent in self._packages else None


def _stem(path: PurePath) -> PurePath:
    return path.with_name(path.name.removesuffix(".gz")).with_suffix("")


def has_text_column(path: Path, kind: Kind, options: ReadingOptions) -> bool:
    read = read_excel if kind is Kind.EXCEL else read_table
    try:
        with path.open("rb") as file, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            next(read(open_stream(file, str(path), options.encoding), "", options), None)
    except Exception as error:
        # Any other fault is told when the table is read.
        return not isinstance(error, NoTextColumnError)
    return True
