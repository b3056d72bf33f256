"""Bytes that may be gzipped, in UTF-16, or from a pipe, whose head can be looked at first."""

import codecs
import gzip
import io
import lzma
import re
import shutil
import tarfile
import tempfile
import weakref
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO, Any

from ..errors import InputError
from .decoding import (
    BOM,
    UTF8,
    WINDOWS_1252,
    decode,
    decode_as,
    encoding_of,
    guess_encoding,
    is_guess,
    warn_of_guess,
)

_DAMAGE = (zlib.error, gzip.BadGzipFile, tarfile.TarError, zipfile.BadZipFile, lzma.LZMAError)
# What reading a damaged or vanished file raises.
READ_ERRORS = (OSError, EOFError, UnicodeError, *_DAMAGE)
MAX_RECORD_BYTES = 100_000_000
CHUNK = 2**16
GZIP = b"\x1f\x8b"
_COPIED_IN_MEMORY = 2**22
_TO_LAST_BREAK = re.compile(rb'.*[\s"<>]', re.S)


class Stream(io.RawIOBase):
    """All that can be read is given before a fault is raised, so a cut archive loses the least.

    `encoding` is that of `--encoding`.
    """

    def __init__(self, file: Any, path: str, encoding: str | None = None) -> None:
        self.path, self.encoding, self.head = path, encoding, b""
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

    def verify(self) -> None:
        """Raises if a checksum shows that what was read, or will be, is not what was saved."""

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

    def text(self, max_bytes: int) -> str:
        return decode(self.whole(max_bytes), self.path, self.encoding)

    def lines(self) -> Iterator[tuple[int, str | InputError]]:
        """Numbered, and without their ends. A damaged or over-long line costs only itself."""
        has_warned = False
        # Latin-1 keeps each byte as it is, while lines are split at LF, CRLF and CR.
        text = io.TextIOWrapper(io.BufferedReader(self._narrow()), "latin-1")
        for number, line in enumerate(iter(lambda: text.readline(MAX_RECORD_BYTES), ""), start=1):
            if len(line) == MAX_RECORD_BYTES and not line.endswith("\n"):
                cause = f"a line of over {MAX_RECORD_BYTES:,} bytes"
                yield number, InputError(self.path, cause, number)
                while line and not line.endswith("\n"):
                    line = text.readline(CHUNK)
                continue
            data = line.removesuffix("\n").encode("latin-1")
            encoding = UTF8 if data.isascii() else encoding_of(data, self.encoding)
            if not has_warned and (has_warned := is_guess(encoding, self.encoding)):
                warn_of_guess(self.path, encoding)
            try:
                yield number, decode_as(data, self.path, encoding).removeprefix(BOM)
            except InputError as error:
                yield number, InputError(self.path, error.cause, number)

    @property
    def opening(self) -> str:
        """The head as text, to tell the format by."""
        return self.head.decode(self._wide_encoding() or UTF8, "replace").lstrip(BOM).lstrip()

    def as_utf8(self) -> "Stream":
        """For the parsers of XML and JSON, whose standards say what the bytes are otherwise."""
        stream = self._narrow()
        if stream.is_recoded or not self.encoding:
            return stream
        return self._recoded(decode(piece, self.path, self.encoding) for piece in self._pieces())

    def _pieces(self) -> Iterator[bytes]:
        """Chunks that are cut between characters, in any encoding that has ASCII in it."""
        piece = bytearray()
        for chunk in self.chunks():
            head = _TO_LAST_BREAK.match(chunk)
            end = head.end() if head else 0
            piece += chunk[:end]
            if head or len(piece) > MAX_RECORD_BYTES:
                yield bytes(piece)
                piece.clear()
            piece += chunk[end:]
        if piece:
            yield bytes(piece)

    def _narrow(self) -> "Stream":
        """With a byte for each character of ASCII."""
        encoding = self._wide_encoding()
        return self._recoded(codecs.iterdecode(self.chunks(), encoding)) if encoding else self

    def _recoded(self, texts: Iterator[str]) -> "Stream":
        recoded = Stream(_Encoder(texts), self.path)
        recoded.is_recoded = True
        return recoded

    def _wide_encoding(self) -> str | None:
        # The sample ends after a Latin letter, so as not to cut a character of four bytes.
        end = (self.head.rfind(b"\0", 960, 1024) | 1) + 1
        encoding = guess_encoding(self.head[: end or 1024])
        return None if encoding in (UTF8, WINDOWS_1252) else encoding


class _Encoder:
    def __init__(self, texts: Iterator[str]) -> None:
        self._texts = filter(None, texts)
        self._unread = io.BytesIO()

    def read(self, size: int) -> bytes:
        if not (data := self._unread.read(size)):
            self._unread = io.BytesIO(next(self._texts, "").encode())
        return data or self._unread.read(size)


class _Gunzipped(Stream):
    """The checksum comes last, so `verify` reads the whole file once more."""

    def __init__(self, packed: IO[bytes], path: str, encoding: str | None) -> None:
        self._packed, self._start, self._is_verified = packed, packed.tell(), False
        super().__init__(gzip.GzipFile(fileobj=packed, mode="rb"), path, encoding)

    def verify(self) -> None:
        if self._is_verified:
            return
        position = self._packed.tell()
        self._packed.seek(self._start)
        fault = _gzip_fault(self._packed)
        self._packed.seek(position)
        if fault:
            cause = f"the archive is damaged ({fault}), so none of it is used: get it again"
            raise InputError(self.path, cause)
        self._is_verified = True


def _gzip_fault(packed: IO[bytes]) -> str | None:
    """A cut, or junk after the end, is none: what came before it is sound."""
    size = 0
    try:
        with gzip.GzipFile(fileobj=packed, mode="rb") as file:
            while chunk := file.read1(CHUNK):
                size += len(chunk)
    except (zlib.error, gzip.BadGzipFile) as error:
        return None if str(error).startswith("Not a gzipped file") else str(error)
    except EOFError:
        # Damage can hide the end of the data. Unlike a cut file, it still ends with about its size.
        packed.seek(-4, io.SEEK_END)
        if abs(int.from_bytes(packed.read(), "little") - size % 2**32) < min(size // 2, 2**20):
            return "its data has no end"
    return None


def open_stream(file: IO[bytes], path: str, encoding: str | None = None) -> Stream:
    stream = Stream(file, path, encoding)
    if not stream.head.startswith(GZIP):
        return stream
    if isinstance(getattr(file, "raw", None), io.FileIO) and file.seekable():
        file.seek(-len(stream.head), io.SEEK_CUR)
        return _Gunzipped(file, path, encoding)
    # A pipe or an archive's member can't be read twice, so it is copied.
    copy: Any = tempfile.SpooledTemporaryFile(_COPIED_IN_MEMORY)  # noqa: SIM115
    shutil.copyfileobj(stream, copy)
    copy.seek(0)
    weakref.finalize(unpacked := _Gunzipped(copy, path, encoding), copy.close)
    return unpacked


def read_error(path: str, error: Exception) -> InputError:
    if isinstance(error, EOFError):
        return InputError(path, "the archive is truncated, so its last documents are missing")
    if isinstance(error, _DAMAGE):
        return InputError(path, f"the archive is damaged or truncated ({error})")
    return InputError.unreadable(path, error)
