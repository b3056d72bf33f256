"""From bytes to text. charset-normalizer tells the encoding."""

import warnings
from pathlib import Path

from charset_normalizer import from_bytes

from ..errors import InputError, JointEventsError

BOM = "\ufeff"
UTF8, WINDOWS_1252 = "UTF-8", "Windows-1252"

# The library's names and ours. Of the readings that make sense, the first in this order is taken,
# since the library's own order puts Windows-1252 before valid UTF-8 in one short text of five.
# Latin-1 has the five bytes that Windows-1252 lacks, which would otherwise pass for UTF-16.
_CANDIDATES = {
    "utf_32": (0, "UTF-32"),
    "utf_16": (0, "UTF-16"),
    "utf_8": (0, UTF8),
    "cp1252": (1, WINDOWS_1252),
    "latin_1": (1, WINDOWS_1252),
    "utf_16_le": (2, "UTF-16LE"),
    "utf_16_be": (2, "UTF-16BE"),
}
# The library's measure of nonsense is 4 for UTF-16 read byte by byte. Gene names can reach 2.
_NONSENSE = 3
_MARKED = ("UTF-16", "UTF-32")


def guess_encoding(data: bytes) -> str:
    readings = from_bytes(
        data, cp_isolation=[*_CANDIDATES], threshold=_NONSENSE, preemptive_behaviour=False
    )
    best = min(readings, key=lambda r: (_CANDIDATES[r.encoding][0], -r.coherence), default=None)
    return _CANDIDATES[best.encoding][1] if best else UTF8


def encoding_of(data: bytes, path: Path | str, given: str | None) -> str:
    """`given` takes the place of a guess alone, so a corpus may mix it with the UTF-8 we write."""
    encoding = guess_encoding(data)
    if encoding in (UTF8, *_MARKED):
        return encoding
    if not given:
        warnings.warn(
            f"{path} is not UTF-8, and is read as {encoding}. If that garbles its Greek letters "
            "or accents, name its encoding with --encoding.",
            stacklevel=1,
        )
    return given or encoding


def decode(
    data: bytes, path: Path | str, encoding: str | None = None, *, keep_bom: bool = False
) -> str:
    """`encoding` is that of `--encoding`."""
    text = decode_as(data, path, encoding_of(data, path, encoding))
    return text if keep_bom else text.removeprefix(BOM)


def decode_as(data: bytes, path: Path | str, encoding: str) -> str:
    """With its byte order mark, if it has one."""
    try:
        text = BOM * (encoding in _MARKED) + data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        cause = f"byte {data[error.start]:#04x} is not {encoding}"
        raise InputError(path, f"{cause}: give --encoding, or save it as UTF-8", line) from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(path, "a NUL byte, so this is not text: save it as UTF-8", line)
    return text


def check_encoding(name: str | None) -> str | None:
    try:
        b"\0\0\0\0".decode(name or UTF8)
    except (LookupError, ValueError):
        raise JointEventsError(
            f"{name!r} is no encoding that Python knows. Some are cp1252, cp1253 and mac-roman."
        ) from None
    return name
