"""The documents of an archive's files, which are chosen as those of a folder are."""

import tempfile
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import PurePosixPath
from typing import IO

from ..data.document import Document, Failure, Outcome
from ..errors import InputError
from ..formats.archives import Member
from ..formats.kinds import Kind, kind_of, suffix_of
from ..formats.literature.columns import NoTextColumnError
from ..formats.literature.packages import MAX_FILE_BYTES
from ..formats.reading_options import ReadingOptions
from ..formats.records.versions import first_sightings
from ..formats.streams import Stream, open_stream
from .readers import guarded, read_stream
from .selection import DATA_SUFFIXES, NO_TEXT_COLUMN, SECONDARY, Papers, is_hidden, reason_to_skip

# A PDF may come before its paper's XML, so it waits in a temporary file, with so many others.
_MOST_WAITING = 100
_MOST_REMEMBERED = 10_000


def read_archive(
    members: Iterable[Member], archive: Stream, options: ReadingOptions
) -> Iterator[Outcome]:
    """The last document counts the files that are not read, or else a warning does."""
    skipped: Counter[str] = Counter()
    last: Document | None = None
    with first_sightings() as is_new:
        reader = _MemberReader(archive.path, options, is_new, skipped)
        for item in guarded(reader.read(members), archive.path):
            if last:
                yield last
            if not (last := item if isinstance(item, Document) else None):
                yield item
    if last:
        last.origin.unused.update({f"{why} (in archives)": n for why, n in skipped.items()})
        yield last
    elif skipped:
        counts = "; ".join(f"{why} {n:,}" for why, n in skipped.items())
        warnings.warn(f"files of {archive.path} that are not read: {counts}", stacklevel=2)


class _MemberReader:
    def __init__(
        self,
        path: str,
        options: ReadingOptions,
        is_new: Callable[[str], bool],
        skipped: Counter[str],
    ) -> None:
        self._path, self._options, self._is_new, self._skipped = path, options, is_new, skipped
        self._papers = Papers()
        self._waiting: list[tuple[PurePosixPath, Kind, IO[bytes]]] = []

    def read(self, members: Iterable[Member]) -> Iterator[Outcome]:
        folder, seen = None, 0
        try:
            for member in members:
                if isinstance(member, InputError):
                    yield Failure(member)
                    continue
                name = PurePosixPath(member[0])
                if any(is_hidden(part) for part in name.parts if part != ".."):
                    continue
                if name.parent != folder or len(self._waiting) >= _MOST_WAITING:
                    yield from self._read_waiting()
                if name.parent != folder or (seen := seen + 1) > _MOST_REMEMBERED:
                    folder, seen, self._papers = name.parent, 0, Papers()
                yield from guarded(self._take(name, member[1]), f"{self._path}/{name}")
        except Exception:
            yield from self._read_waiting()
            raise
        yield from self._read_waiting()

    def _take(self, name: PurePosixPath, file: IO[bytes]) -> Iterator[Outcome]:
        stream = open_stream(file, f"{self._path}/{name}", self._options.encoding)
        kind = kind_of(stream, self._options)
        self._papers.add(name, kind)
        is_data = suffix_of(name.name) in DATA_SUFFIXES
        if kind in (Kind.TAR, Kind.ZIP):
            self._skipped["other archives"] += 1
        elif not is_data and (reason := reason_to_skip(name, kind)):
            self._skipped[reason] += 1
        elif kind in SECONDARY:
            copy = tempfile.TemporaryFile()  # noqa: SIM115
            for chunk in stream.chunks():
                copy.write(chunk)
                # Its reader will refuse it.
                if kind is not Kind.TABLE and copy.tell() > MAX_FILE_BYTES:
                    break
            stream.verify()
            self._waiting.append((name, kind, copy))
        else:
            yield from self._read(name, kind, stream)

    def _read_waiting(self) -> Iterator[Outcome]:
        waiting, self._waiting = self._waiting, []
        for name, kind, file in waiting:
            with file:
                if reason := self._papers.reason_to_skip(name, kind):
                    self._skipped[reason] += 1
                    continue
                file.seek(0)
                stream = Stream(file, f"{self._path}/{name}", self._options.encoding)
                yield from guarded(self._read(name, kind, stream), stream.path)

    def _read(self, name: PurePosixPath, kind: Kind, stream: Stream) -> Iterator[Outcome]:
        name = name.with_name(name.name.removesuffix(".gz"))
        # What is named after its file mustn't pass for a version of a namesake.
        own = name.stem if self._is_new(ascii(name.stem)) else name.as_posix()
        try:
            yield from read_stream(stream, kind, own, self._options)
        except NoTextColumnError:
            self._skipped[NO_TEXT_COLUMN] += 1
