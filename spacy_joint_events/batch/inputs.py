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
from ..formats.kinds import OTHER_ARCHIVES, UNKNOWN, Kind, kind_of, suffix_of
from ..formats.reading_options import DEFAULTS, ReadingOptions
from ..formats.streams import READ_ERRORS, open_stream
from .layout import is_output

STDIN = Path("-")
# In a folder, a file with one of these is read, or is an error.
DATA_SUFFIXES = set(".xml .nxml .json .jsonl .ndjson .pubtator .bioc .spacy .tar .tgz".split())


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
    def of_text(cls, text: str) -> "Input":
        return cls(Path("text"), "text", Kind.TEXT, text=encodable(text))


def find_inputs(
    paths: Iterable[Path], output: Path | None = None, options: ReadingOptions = DEFAULTS
) -> list[Input]:
    """Each once, in the order given and by name within a folder, and none that is `output`."""
    found: dict[Path, Input] = {}
    for path in paths:
        for each in _inputs_at(path, output):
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


def _inputs_at(path: Path, output: Path | None) -> list[Input]:
    if path == STDIN:
        return [Input(path, "stdin")]
    if path.is_dir():
        if inputs := list(_in_folder(path, output)):
            return inputs
        raise InputError(path, "no .txt files in this folder, nor any other format that is read")
    (path,) = find_texts([path])
    return [_look_at(path) if path.is_file() else Input(path, path.stem)]


def _in_folder(folder: Path, output: Path | None) -> Iterator[Input]:
    passed_over = []
    for path in sorted(_files(folder, output)):
        suffix = suffix_of(path.name)
        if suffix in ANNOTATION_SUFFIXES:
            continue
        found = _look_at(path)
        if found.kind in UNKNOWN and not path.name.endswith(".gz"):
            passed_over += [path] if suffix in DATA_SUFFIXES | OTHER_ARCHIVES else []
        elif suffix in (".txt", *DATA_SUFFIXES) or found.kind is not Kind.TEXT:
            yield found
    if passed_over:
        warnings.warn(
            f"{len(passed_over):,} XML, JSON or compressed files are in no format that is read, "
            f"such as {passed_over[0]}",
            stacklevel=2,
        )


def _files(folder: Path, output: Path | None) -> Iterator[Path]:
    def warn(error: OSError) -> None:
        warnings.warn(str(InputError.unreadable(error.filename, error)), stacklevel=2)

    output = output and output.resolve()
    for name, folders, files in os.walk(folder, onerror=warn):
        parent = Path(name)
        folders[:] = [f for f in folders if f[0] != "." and (parent / f).resolve() != output]
        for link in filter(Path.is_symlink, map(parent.joinpath, folders)):
            warnings.warn(
                f"{link} is a link, and is read only as an input of its own.", stacklevel=2
            )
        in_output = parent.resolve() == output
        # A store of `link` may lie among its inputs, and looking at it would drop its locks.
        own = output.name if output and output.parent == parent.resolve() else None
        for path in (parent / file for file in files if file != own):
            if path.name[0] != "." and path.is_file() and not (in_output and is_output(path)):
                yield path


def _look_at(path: Path) -> Input:
    status, kind = path.stat(), None
    is_txt = path.suffix.lower() == ".txt"
    if is_txt and (companion(path, ".a1") or companion(path, ".ann")):
        kind = Kind.TEXT
    else:
        try:
            with path.open("rb") as file:
                kind = kind_of(open_stream(file, str(path)))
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
