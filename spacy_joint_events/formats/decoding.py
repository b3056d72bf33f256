"""From bytes to text. charset-normalizer tells the encoding."""

import warnings
from pathlib import Path

from charset_normalizer import from_bytes

from ..errors import InputError, JointEventsError

BOM = "\ufeff"
UTF8, UTF16, WINDOWS_1252 = "UTF-8", "UTF-16", "Windows-1252"

# The library's names and ours. Of the readings that make sense, the first in this order is taken,
# since the library's own order puts Windows-1252 before valid UTF-8 in one short text of five.
# Latin-1 has the five bytes that Windows-1252 lacks, which would otherwise pass for UTF-16.
_CANDIDATES = {
    "utf_16": (0, UTF16),
    "utf_8": (0, UTF8),
    "cp1252": (1, WINDOWS_1252),
    "latin_1": (1, WINDOWS_1252),
    "utf_16_le": (2, "UTF-16LE"),
    "utf_16_be": (2, "UTF-16BE"),
}
# The library's measure of nonsense is 4 for UTF-16 read byte by byte. Gene names can reach 2.
_NONSENSE = 3


def guess_encoding(data: bytes) -> str:
    readings = from_bytes(
        data, cp_isolation=[*_CANDIDATES], threshold=_NONSENSE, preemptive_behaviour=False
    )
    # With the wrong byte order, Latin letters turn into Chinese ones, which are longer in UTF-8.
    by_length = sorted(readings, key=lambda each: len(str(each).encode()))
    found = (_CANDIDATES[name] for each in by_length for name in each.could_be_from_charset)
    return min(found, key=lambda each: each[0], default=(0, UTF8))[1]


def decode(
    data: bytes, path: Path | str, encoding: str | None = None, *, keep_bom: bool = False
) -> str:
    """`encoding` is that of `--encoding`."""
    chosen = encoding_of(data, encoding)
    text = decode_as(data, path, chosen)
    if is_guess(chosen, encoding):
        warn_of_guess(path, chosen)
    return text if keep_bom else text.removeprefix(BOM)


def encoding_of(data: bytes, given: str | None) -> str:
    """`given` takes the place of a guess alone, so a corpus may mix it with the UTF-8 we write."""
    encoding = guess_encoding(data)
    if not is_guess(encoding, None):
        return encoding
    return given or (UTF8 if encoding == WINDOWS_1252 and _is_damaged_utf8(data) else encoding)


def _is_damaged_utf8(data: bytes) -> bool:
    """It is to be refused at its bad byte, since Windows-1252 would garble all its good ones."""
    text = data.decode(UTF8, "replace")
    return len(text) - len(text.encode("ascii", "ignore")) >= 2 * text.count("\ufffd")


def is_guess(encoding: str, given: str | None) -> bool:
    return encoding not in (UTF8, UTF16, given)


def warn_of_guess(path: Path | str, encoding: str) -> None:
    warnings.warn(
        f"{path} is not UTF-8, and is read as {encoding}. If that garbles its Greek letters or "
        "accents, name its encoding with --encoding.",
        stacklevel=1,
    )


def decode_as(data: bytes, path: Path | str, encoding: str) -> str:
    """With its byte order mark, if it has one."""
    try:
        text = BOM * (encoding == UTF16) + data.decode(encoding)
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
