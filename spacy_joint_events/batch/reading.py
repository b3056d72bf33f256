"""From paths to documents, whatever their format."""

import sys
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from io import BufferedReader
from pathlib import Path

from ..data.document import Document, Outcome
from ..formats.archives import tar_files, zip_files
from ..formats.files import encodable
from ..formats.kinds import Kind, kind_of
from ..formats.literature.json_documents import SITE_TYPE
from ..formats.literature.plain_texts import read_lines
from ..formats.reading_options import DEFAULTS, ReadingOptions
from ..formats.standoff.file_sets import FileSet, read_given, read_standoff
from ..formats.streams import GZIP, Stream, open_stream
from .archive_members import read_archive
from .inputs import STDIN, Input, find_inputs
from .readers import guarded, read_stream, verified


def read_sources(
    paths: Iterable[Path | str], *, raw: bool = False, options: ReadingOptions = DEFAULTS
) -> Iterator[Outcome]:
    """All that `extract` would read, in order. `-` is standard input."""
    reader = Reader(raw=raw, options=options)
    for each in find_inputs(map(Path, paths), options=options):
        yield from reader.read(each)


class Reader:
    """With `raw`, it reads the texts alone. `position` counts the bytes of files read so far."""

    def __init__(
        self,
        *,
        raw: bool,
        site_types: Collection[str] = (SITE_TYPE,),
        relation_types: Collection[str] = (),
        options: ReadingOptions = DEFAULTS,
    ) -> None:
        self._raw, self._site_types, self._options = raw, site_types, options
        self._relation_types = relation_types
        self.position = 0

    def read(self, source: Input) -> Iterator[Outcome]:
        """It never raises: what goes wrong is a Failure among the items."""
        start = self.position
        path = "stdin" if source.path == STDIN else str(source.path)
        for item in guarded(self._read(source, path), path):
            if self._raw and isinstance(item, Document):
                item = replace(item, entities=(), is_raw=True)
            yield item
        self.position = start + source.size

    def _read(self, source: Input, path: str) -> Iterator[Outcome]:
        if source.text is not None and source.kind is Kind.LINES:
            yield from read_lines(enumerate(source.text.splitlines(), start=1), path, source.name)
            return
        if source.text is not None:
            yield Document(
                source.text, id=source.name, is_raw=True, origin=FileSet(saved=source.text)
            )
            return
        options, encoding = self._options, self._options.encoding
        if source.path == STDIN:
            yield from _read_input(
                open_stream(sys.stdin.buffer, path, encoding), source, None, options
            )
            return
        start = self.position
        with source.path.open("rb") as file:
            is_gzipped = file.peek(2).startswith(GZIP)
            if source.kind is Kind.TEXT and not is_gzipped:
                yield self._read_standoff(source)
                return
            on_disk = file if source.size and not is_gzipped else None
            for item in _read_input(open_stream(file, path, encoding), source, on_disk, options):
                self.position = max(self.position, start + (file.tell() if source.size else 0))
                yield item

    def _read_standoff(self, source: Input) -> Document:
        path, encoding = source.path, self._options.encoding
        if self._raw:
            document = read_standoff(path, [], encoding)
        else:
            document = read_given(path, self._site_types, self._relation_types, encoding=encoding)
        return replace(document, id=encodable(source.name))


def _read_input(
    stream: Stream, source: Input, file: BufferedReader | None, options: ReadingOptions
) -> Iterator[Outcome]:
    kind = kind_of(stream, options)
    if kind is Kind.TAR:
        return verified(read_archive(tar_files(stream, source.size), stream, options), stream)
    if kind is Kind.ZIP:
        return verified(read_archive(zip_files(stream, file), stream, options), stream)
    return read_stream(stream, kind, source.name, options)
