"""The files of a tar archive, read as they come, with each fault of the archive among them."""

import tarfile
from collections.abc import Iterator
from typing import IO, Any

from ..errors import InputError
from .streams import Stream


def tar_members(stream: Stream) -> Iterator[tuple[tarfile.TarInfo, IO[bytes]] | InputError]:
    """The header and content of each regular file. A damaged header costs only its own file."""
    # Where the first bad header since the last good one starts.
    damaged: list[int] = []
    # A whole archive ends in blocks of zeros.
    is_closed = False

    class Header(tarfile.TarInfo):
        """tarfile takes a bad or missing header for the end of the archive, and says nothing."""

        @classmethod
        def fromtarfile(cls, archive: Any) -> Any:
            nonlocal is_closed
            start = archive.fileobj.tell()
            try:
                header = super().fromtarfile(archive)
            except tarfile.HeaderError as error:
                cause = type(error).__name__
                if cause != "EmptyHeaderError":
                    is_closed = cause == "EOFHeaderError"
                if cause not in ("InvalidHeaderError", "SubsequentHeaderError"):
                    raise
                damaged[:] = damaged or [start]
                raise tarfile.InvalidHeaderError from None  # type: ignore[attr-defined]
            is_closed = False
            return header

    # With `ignore_zeros` it looks for the next good header, and reads joined archives too.
    with tarfile.open(fileobj=stream, mode="r|", ignore_zeros=True, tarinfo=Header) as archive:
        while True:
            member = archive.next()
            if damaged:
                cause = f"the archive is damaged at byte {damaged.pop():,}, so a file is missing"
                yield InputError(stream.path, cause)
            if member is None:
                break
            # It would keep an entry for each of them.
            archive.members.clear()  # type: ignore[attr-defined]
            if member.isfile() and (file := archive.extractfile(member)):
                yield member, file
    if not is_closed:
        raise EOFError
