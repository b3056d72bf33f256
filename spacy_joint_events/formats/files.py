"""Reading and writing text files without changing a character."""

import codecs
from collections.abc import Iterator
from pathlib import Path

from ..errors import InputError


def read_text(path: Path) -> str:
    """The file's text, with its line ends as they are, since offsets count them."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError.unreadable(path, error) from None
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if not is_utf16 and b"\0" in data:
        line = data.count(b"\n", 0, data.index(b"\0")) + 1
        raise InputError(path, "a NUL byte, so this is not UTF-8 text: save it as that", line)
    try:
        return data.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        cause = f"byte {error.object[error.start]:#04x} is not UTF-8: save the file as UTF-8"
        raise InputError(path, cause, line) from None


def numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    # str.splitlines would also break at form feeds and Unicode separators in quoted text.
    text = read_text(path).replace("\r\n", "\n").replace("\r", "\n")
    return enumerate(text.split("\n"), start=1)


def write_text(path: Path, text: str) -> None:
    path.write_bytes(text.encode("utf-8"))


def companion(path: Path, suffix: str) -> Path | None:
    """The file beside `path` with the same stem and this suffix, in either case."""
    candidates = (path.with_suffix(suffix), path.with_suffix(suffix.upper()))
    return next((candidate for candidate in candidates if candidate.is_file()), None)


def require_folder(folder: Path) -> None:
    if not folder.is_dir():
        raise InputError(folder, "not a folder" if folder.exists() else "no such folder")


def text_files(folder: Path) -> list[Path]:
    """The .txt files in a folder and below it, hidden ones left out."""
    require_folder(folder)
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() == ".txt"
        and path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )
