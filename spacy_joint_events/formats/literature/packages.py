"""What the readers of PDF, Word and Excel share: their libraries, and their limits."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ...errors import InputError, JointEventsError, import_extra
from ..streams import Stream

MAX_FILE_BYTES = 200_000_000
# How Office's files start, if they are old or have a password.
OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


def library(module: str, stream: Stream) -> Any:
    try:
        return import_extra(module, "documents", "reading it")
    except JointEventsError as error:
        raise InputError(stream.path, str(error)) from None


@contextmanager
def opening(stream: Stream, kind: str) -> Iterator[None]:
    """These libraries raise all sorts of errors for a damaged file."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(stream.path, f"{kind} that can't be opened: {error}") from None


def read_package(stream: Stream, max_xml_bytes: int) -> io.BytesIO:
    """Office's files are zip archives, which say how large their parts are when unpacked."""
    file = io.BytesIO(stream.whole(MAX_FILE_BYTES))
    with zipfile.ZipFile(file) as archive:
        parts = archive.infolist()
    xml = sum(each.file_size for each in parts if each.filename.lower().endswith((".xml", ".rels")))
    rest = sum(each.file_size for each in parts) - xml
    for size, limit in ((xml, max_xml_bytes), (rest, 2 * MAX_FILE_BYTES)):
        if size > limit:
            cause = f"{size:,} bytes when unpacked, and the limit is {limit:,}: split it"
            raise InputError(stream.path, cause)
    # A sheet is read as a stream, which would give its rows before its checksum.
    with zipfile.ZipFile(file) as archive:
        if damaged := archive.testzip():
            raise zipfile.BadZipFile(f"the checksum of {damaged} is wrong")
    return file
