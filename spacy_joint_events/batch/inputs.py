"""Which files the given paths stand for, and the format of each."""

import os
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ..errors import InputError
from ..formats.files import companion, encodable
from ..formats.folders import ANNOTATION_SUFFIXES, document_names, find_texts
from ..formats.kinds import UNREAD, Kind, kind_of, suffix_of
from ..formats.reading_options import DEFAULTS, ReadingOptions
from ..formats.streams import READ_ERRORS, open_stream
from .layout import FAILURES, is_output
from .selection import (
    DATA_SUFFIXES,
    NO_TEXT_COLUMN,
    SECONDARY,
    TABLES,
    Papers,
    has_text_column,
    is_hidden,
    reason_to_skip,
)

STDIN = Path("-")


@dataclass(frozen=True)
class Input:
    """`kind` is None for a pipe or a damaged file. `modified` is None for all but files."""

    path: Path
    name: str
    kind: Kind | None = None
    size: int = 0
    modified: int | None = None
    text: str | None = None

    @classmethod
    def of_text(cls, text: str, *, lines: bool = False) -> "Input":
        return cls(Path("text"), "text", Kind.LINES if lines else Kind.TEXT, text=encodable(text))


def find_inputs(
    paths: Iterable[Path], output: Path | None = None, options: ReadingOptions = DEFAULTS
) -> list[Input]:
    """Each once, in the order given and by name within a folder, and none that is `output`."""
    found: dict[Path, Input] = {}
    for path in paths:
        for each in _inputs_at(path, output, options):
            found.setdefault(each.path.parent.resolve() / each.path.name, each)
    texts = [each.path for each in found.values() if each.kind is Kind.TEXT]
    names = dict(zip(texts, document_names([*map(_without_gz, texts)]), strict=True))
    # Records with no id are named after their file, and mustn't pass for versions of each other.
    namesakes = defaultdict(list)
    for place, each in found.items():
        if each.kind is not Kind.TEXT:
            namesakes[each.name].append(place)
    for places in (each for each in namesakes.values() if len(each) > 1):
        root = os.path.commonpath(places)
        names |= {found[place].path: place.relative_to(root).as_posix() for place in places}
    return [replace(each, name=names.get(each.path, each.name)) for each in found.values()]


def _inputs_at(path: Path, output: Path | None, options: ReadingOptions) -> list[Input]:
    if path == STDIN:
        return [Input(path, "stdin")]
    if path.is_dir():
        if inputs := list(_in_folder(path, output, options)):
            return inputs
        raise InputError(path, "no .txt files in this folder, nor any other format that is read")
    (path,) = find_texts([path])
    return [_look_at(path, options) if path.is_file() else Input(path, path.stem)]


def _in_folder(folder: Path, output: Path | None, options: ReadingOptions) -> Iterator[Input]:
    paths = [path for path in sorted(_files(folder, output)) if not _is_ancillary(path)]
    found = [_look_at(path, options) for path in paths]
    papers = Papers((each.path, each.kind) for each in found)
    # The pages and tables there are what was made of its records.
    outputs = {path.parent for path in paths if is_output(path)}
    skipped = defaultdict(list)
    for each in found:
        path, kind = each.path, each.kind
        reason = reason_to_skip(path, kind) or papers.reason_to_skip(path, kind)
        if kind in SECONDARY and path.parent in outputs:
            reason = "files beside the output of extract"
        elif kind in TABLES and not reason and not has_text_column(path, kind, options):
            reason = NO_TEXT_COLUMN
        if reason and not (kind in UNREAD and path.name.endswith(".gz")):
            skipped[reason].append(path)
        else:
            yield each
    if skipped:
        counts = (
            f"{why} {len(own):,} ({own[0]}{', ...' * (len(own) > 1)})"
            for why, own in skipped.items()
        )
        warnings.warn(f"files that are not read: {'; '.join(counts)}", stacklevel=2)


def _is_ancillary(path: Path) -> bool:
    """Annotation goes with its text, and the rest is brat's or our own."""
    is_table = path.suffix == ".parquet" and is_output(path)
    return (
        suffix_of(path.name) in (*ANNOTATION_SUFFIXES, ".conf") or path.name == FAILURES or is_table
    )


def _files(folder: Path, output: Path | None) -> Iterator[Path]:
    def warn(error: OSError) -> None:
        warnings.warn(str(InputError.unreadable(error.filename, error)), stacklevel=2)

    output = output and output.resolve()
    for name, folders, files in os.walk(folder, onerror=warn):
        parent = Path(name)
        folders[:] = [f for f in folders if not is_hidden(f) and (parent / f).resolve() != output]
        # A browser saves a page's scripts and frames in a folder beside it.
        pages = {f"{Path(f).stem}_files" for f in files if suffix_of(f) in (".html", ".htm")}
        folders[:] = [f for f in folders if f not in pages]
        for link in filter(Path.is_symlink, map(parent.joinpath, folders)):
            warnings.warn(
                f"{link} is a link, and is read only as an input of its own.", stacklevel=2
            )
        in_output = parent.resolve() == output
        # A store of `link` may lie among its inputs, and looking at it would drop its locks.
        own = output.name if output and output.parent == parent.resolve() else None
        for path in (parent / file for file in files if file != own):
            if not is_hidden(path.name) and path.is_file() and not (in_output and is_output(path)):
                yield path


def _look_at(path: Path, options: ReadingOptions) -> Input:
    status, kind = path.stat(), None
    is_txt = path.suffix.lower() == ".txt"
    if is_txt and (companion(path, ".a1") or companion(path, ".ann")):
        kind = Kind.TEXT
    else:
        try:
            with path.open("rb") as file:
                kind = kind_of(open_stream(file, str(path)), options)
        except READ_ERRORS:
            # Reading it will give the cause.
            kind = None if suffix_of(path.name) in DATA_SUFFIXES else Kind.TEXT
    if kind is Kind.TEXT and suffix_of(path.name) in DATA_SUFFIXES:
        if status.st_size and path.suffix.lower() != ".gz":
            warnings.warn(f"{path} is read as plain text, whatever its name.", stacklevel=2)
        else:
            kind = None
    return Input(path, _without_gz(path).stem, kind, status.st_size, status.st_mtime_ns)


def _without_gz(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path
