"""Reading and writing text and XML files without changing a character."""

import errno
import io
import os
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO
from xml.etree import ElementTree

from ..errors import InputError
from .decoding import decode

FULL_DISK = errno.ENOSPC, errno.EDQUOT, errno.EFBIG


def read_text(
    path: Path, encoding: str | None = None, *, max_bytes: int | None = None, keep_bom: bool = False
) -> str:
    """The file's text, with its line ends as they are, since offsets count them."""
    try:
        if max_bytes is not None and (size := path.stat().st_size) > max_bytes:
            raise InputError(path, f"{size:,} bytes, and the limit is {max_bytes:,}: split it")
        data = path.read_bytes()
    except OSError as error:
        raise InputError.unreadable(path, error) from None
    return decode(data, path, encoding, keep_bom=keep_bom)


def encodable(text: str) -> str:
    """With ? for each lone surrogate, which JSON and shells let through and spaCy refuses."""
    return text.encode(errors="replace").decode()


def numbered_lines(
    path: Path, encoding: str | None = None, *, max_bytes: int | None = None
) -> Iterator[tuple[int, str]]:
    # str.splitlines would also break at form feeds and Unicode separators in quoted text.
    text = read_text(path, encoding, max_bytes=max_bytes).replace("\r\n", "\n").replace("\r", "\n")
    return enumerate(text.split("\n"), start=1)


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """A failed write names no file, so this gives it one."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None


class NamedOutput(io.FileIO):
    """A file at `place` whose errors name `path`, for where several are open at once."""

    def __init__(self, place: Path, path: Path) -> None:
        self._path = path
        with writing_to(path):
            super().__init__(place, "w")

    def write(self, data: Any) -> int:
        with writing_to(self._path):
            return super().write(data)


def write_text(path: Path, text: str) -> None:
    with writing_to(path):
        path.write_bytes(text.encode("utf-8"))


@contextmanager
def replacing(path: Path, *, sync: bool = True) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only when it is whole. `sync` outlasts a power cut."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        with writing_to(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            with partial.open("wb") as file:
                yield file
                if sync:
                    file.flush()
                    os.fsync(file.fileno())
            partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()


def companion(path: Path, suffix: str) -> Path | None:
    """The file beside `path` with the same stem and this suffix, in either case."""
    candidates = map(path.with_suffix, (suffix, suffix.upper(), suffix.title()))
    return next((candidate for candidate in candidates if candidate.is_file()), None)


def require_folder(folder: Path) -> None:
    if not folder.is_dir():
        raise InputError(folder, "not a folder" if folder.exists() else "no such folder")


def text_files(folder: Path) -> list[Path]:
    return files_below(folder, {".txt"})


def files_below(folder: Path, suffixes: Container[str]) -> list[Path]:
    """The files with these suffixes in a folder and below it, hidden ones left out."""
    require_folder(folder)
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in suffixes
        and path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )


def read_xml(path: Path) -> ElementTree.Element:
    try:
        return ElementTree.parse(path).getroot()
    except OSError as error:
        raise InputError.unreadable(path, error) from None
    except ElementTree.ParseError as error:
        raise InputError(
            path, f"not XML: {str(error).partition(':')[0]}", error.position[0]
        ) from None
