"""Bytes that may be gzipped, in UTF-16, or from a pipe, whose head can be looked at first."""

import codecs
import gzip
import io
import tarfile
import zlib
from collections.abc import Iterator
from typing import IO, Any

from ..errors import InputError
from .files import BOM, decode, encoding_of

# What reading a damaged or vanished file raises.
READ_ERRORS = (OSError, EOFError, zlib.error, tarfile.TarError, UnicodeError)
MAX_RECORD_BYTES = 100_000_000
CHUNK = 2**16
GZIP = b"\x1f\x8b"


class Stream(io.RawIOBase):
    """All that can be read is given before a fault is raised, so a cut archive loses the least."""

    def __init__(self, file: Any, path: str) -> None:
        self.path, self.head = path, b""
        self.is_recoded = False
        self._file = file
        self._fault: Exception | None = None
        try:
            while len(self.head) < CHUNK and (more := self._read(CHUNK)):
                self.head += more
        except READ_ERRORS as error:
            self._fault = error
        if self._fault and not self.head:
            raise self._fault
        self._unread = io.BytesIO(self.head)

    def _read(self, size: int) -> bytes:
        return getattr(self._file, "read1", self._file.read)(size)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._unread.read(len(buffer))
        if not data and self._fault:
            raise self._fault
        data = data or self._read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def chunks(self) -> Iterator[bytes]:
        return iter(lambda: self.read(CHUNK) or b"", b"")

    def skip_rest(self) -> None:
        for _ in self.chunks():
            pass

    def whole(self, max_bytes: int) -> bytes:
        data = bytearray()
        for chunk in self.chunks():
            data += chunk
            if len(data) > max_bytes:
                raise InputError(self.path, f"over the limit of {max_bytes:,} bytes: split it")
        return bytes(data)

    def lines(self) -> Iterator[tuple[int, str | InputError]]:
        """Numbered, and without their ends. A damaged byte costs only its line."""
        # Latin-1 keeps each byte as it is, while lines are split at LF, CRLF and CR.
        text = io.TextIOWrapper(io.BufferedReader(self), "latin-1")
        for number, line in enumerate(iter(lambda: text.readline(MAX_RECORD_BYTES), ""), start=1):
            if len(line) == MAX_RECORD_BYTES:
                raise InputError(self.path, f"a line of over {MAX_RECORD_BYTES:,} bytes", number)
            try:
                yield number, decode(line.removesuffix("\n").encode("latin-1"), self.path)
            except InputError as error:
                yield number, InputError(self.path, error.cause, number)

    @property
    def opening(self) -> str:
        """The head as text, to tell the format by."""
        return self.head.decode(self._utf16() or "utf-8", "replace").lstrip(BOM).lstrip()

    def as_utf8(self) -> "Stream":
        """Recoded if it is in UTF-16. Other encodings are left to the format's reader."""
        if not (encoding := self._utf16()):
            return self
        recoded = Stream(_Recoder(self, encoding), self.path)
        recoded.is_recoded = True
        return recoded

    def _utf16(self) -> str | None:
        encoding = encoding_of(self.head[:1024])
        return encoding if encoding.startswith("UTF-16") else None


class _Recoder:
    def __init__(self, stream: Stream, encoding: str) -> None:
        self._texts = codecs.iterdecode(stream.chunks(), encoding)
        self._unread = io.BytesIO()

    def read(self, size: int) -> bytes:
        if not (data := self._unread.read(size)):
            self._unread = io.BytesIO(next(self._texts, "").encode())
        return data or self._unread.read(size)


def open_stream(file: IO[bytes], path: str) -> Stream:
    stream = Stream(file, path)
    is_gzipped = stream.head.startswith(GZIP)
    return Stream(gzip.GzipFile(fileobj=stream), path) if is_gzipped else stream


def read_error(path: str, error: Exception) -> InputError:
    if isinstance(error, EOFError):
        return InputError(path, "the archive is truncated, so its last documents are missing")
    if isinstance(error, zlib.error | gzip.BadGzipFile | tarfile.TarError):
        return InputError(path, f"the archive is damaged or truncated ({error})")
    return InputError.unreadable(path, error)
