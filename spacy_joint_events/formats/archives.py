"""The files of a zip or tar archive, within limits on what they come to when unpacked."""

import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO

from ..errors import InputError
from .streams import CHUNK, READ_ERRORS, Stream, read_error
from .tar_archives import tar_members

# Text packs to a fifth or a tenth. An archive may come to this many times its size, and a bit.
MAX_RATIO, _ALLOWANCE = 200, 200_000_000
# A zip archive's list of files is held in memory, and one from a pipe is copied to a file.
MAX_ZIP_FILES, MAX_PIPED_ZIP_BYTES = 500_000, 2_000_000_000

Member = tuple[str, IO[bytes]] | InputError


def _check_size(unpacked: int, packed: int, path: str) -> None:
    if unpacked > (limit := _ALLOWANCE + MAX_RATIO * packed):
        raise InputError(path, f"over {limit:,} bytes when unpacked: unpack it yourself")


def tar_files(stream: Stream, packed: int) -> Iterator[Member]:
    """`packed` is its size, or 0 for a pipe, which has no limit."""
    unpacked = 0
    for member in tar_members(stream):
        if isinstance(member, InputError):
            yield member
            continue
        header, file = member
        if packed:
            _check_size(unpacked := unpacked + header.size, packed, stream.path)
        yield header.name, file


def zip_files(stream: Stream, file: IO[bytes] | None) -> Iterator[Member]:
    """By name. `file` is the archive itself, where that is on a disk."""
    with ExitStack() as stack:
        if file is None:
            file = stack.enter_context(tempfile.TemporaryFile())
            for chunk in stream.chunks():
                file.write(chunk)
                if file.tell() > MAX_PIPED_ZIP_BYTES:
                    cause = f"over {MAX_PIPED_ZIP_BYTES:,} bytes: give it as a file"
                    raise InputError(stream.path, cause)
        packed = file.seek(0, 2)
        archive = stack.enter_context(zipfile.ZipFile(file))
        entries = [each for each in archive.infolist() if not each.is_dir()]
        if len(entries) > MAX_ZIP_FILES:
            raise InputError(stream.path, f"over {MAX_ZIP_FILES:,} files: unpack it yourself")
        _check_size(sum(each.file_size for each in entries), packed, stream.path)
        for entry in sorted(entries, key=lambda each: each.filename):
            path = f"{stream.path}/{entry.filename}"
            try:
                if entry.flag_bits & 1:
                    raise NotImplementedError("it has a password")
                # Its checksum is tested at its end, and no document may be given before that.
                with archive.open(entry) as member:
                    while member.read(CHUNK):
                        pass
            except NotImplementedError as error:
                yield InputError(path, f"{str(error).lower()}: unpack it yourself")
            except READ_ERRORS as error:
                yield read_error(path, error)
            else:
                with archive.open(entry) as member:
                    yield entry.filename.replace("\\", "/"), member
