"""From paths to documents, whatever their format."""

import sys
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import IO

from ..data.document import Document, Failure, Origin, Outcome
from ..errors import InputError
from ..formats.files import encodable
from ..formats.kinds import UNKNOWN, Kind, kind_of, suffix_of
from ..formats.literature.bioc import read_bioc_xml
from ..formats.literature.jats import read_jats
from ..formats.literature.json_documents import SITE_TYPE
from ..formats.literature.json_files import read_json, read_jsonl
from ..formats.literature.pubmed import read_pubmed
from ..formats.literature.pubtator import read_pubtator
from ..formats.reading_options import DEFAULTS, ReadingOptions
from ..formats.records.versions import first_sightings
from ..formats.standoff.file_sets import MAX_CHARACTERS, FileSet, read_given, read_standoff
from ..formats.streams import GZIP, READ_ERRORS, Stream, open_stream, read_error
from ..formats.tar_archives import tar_members
from ..pipeline.doc_bins import read_doc_bin
from .inputs import DATA_SUFFIXES, STDIN, Input, find_inputs

_MAX_DOC_BIN_BYTES = 2**31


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
        options: ReadingOptions = DEFAULTS,
    ) -> None:
        self._raw, self._site_types, self._options = raw, site_types, options
        self.position = 0

    def read(self, source: Input) -> Iterator[Outcome]:
        """It never raises: what goes wrong is a Failure among the items."""
        start = self.position
        path = "stdin" if source.path == STDIN else str(source.path)
        for item in _guarded(self._read(source, path), path):
            if self._raw and isinstance(item, Document):
                item = replace(item, entities=(), is_raw=True)
            yield item
        self.position = start + source.size

    def _read(self, source: Input, path: str) -> Iterator[Outcome]:
        if source.text is not None:
            yield Document(
                source.text, id=source.name, is_raw=True, origin=FileSet(saved=source.text)
            )
            return
        encoding = self._options.encoding
        if source.path == STDIN:
            yield from _read_stream(open_stream(sys.stdin.buffer, path, encoding), source.name)
            return
        start = self.position
        with source.path.open("rb") as file:
            if source.kind is Kind.TEXT and not file.peek(2).startswith(GZIP):
                yield self._read_standoff(source)
                return
            for item in _read_stream(open_stream(file, path, encoding), source.name):
                self.position = start + (file.tell() if source.size else 0)
                yield item

    def _read_standoff(self, source: Input) -> Document:
        path, encoding = source.path, self._options.encoding
        if self._raw:
            document = read_standoff(path, [], encoding)
        else:
            document = read_given(path, self._site_types, encoding=encoding)
        return replace(document, id=encodable(source.name))


def _guarded(items: Iterator[Outcome], path: str) -> Iterator[Outcome]:
    try:
        yield from items
    except InputError as error:
        yield Failure(error)
    except READ_ERRORS as error:
        yield Failure(read_error(path, error))
    except Exception as error:
        # One strange file must not end a run of days.
        yield Failure(InputError(path, f"reading it raised {type(error).__name__}: {error}"))


def _read_stream(stream: Stream, name: str) -> Iterator[Outcome]:
    """Nothing comes of a file whose checksum is wrong, since any word of it may have changed."""
    for item in _read_format(stream, name):
        stream.verify()
        yield item


def _read_format(stream: Stream, name: str) -> Iterator[Outcome]:
    match kind := kind_of(stream):
        case Kind.PUBMED:
            yield from read_pubmed(stream)
        case Kind.JATS:
            yield from read_jats(stream, name)
        case Kind.BIOC:
            yield from read_bioc_xml(stream, name)
        case Kind.PUBTATOR:
            yield from read_pubtator(stream)
        case Kind.JSON:
            yield from read_json(stream, name)
        case Kind.JSONL:
            yield from read_jsonl(stream, name)
        case Kind.DOCBIN:
            yield from read_doc_bin(stream.whole(_MAX_DOC_BIN_BYTES), stream.path, name)
        case Kind.TAR:
            yield from _read_tar(stream)
        case Kind.TEXT if suffix_of(stream.path) not in DATA_SUFFIXES:
            text = stream.text(4 * MAX_CHARACTERS)
            yield Document(text, id=encodable(name), is_raw=True, origin=Origin(path=stream.path))
        case _:
            # A cut archive is the likelier cause, and reading on tells.
            stream.skip_rest()
            cause = kind.value if kind in UNKNOWN else "not in any format that its name suggests"
            raise InputError(stream.path, cause if stream.head else "the file is empty")


def _read_tar(stream: Stream) -> Iterator[Outcome]:
    """PMC's bulk packages. Their images and PDFs are passed over, and nothing is unpacked."""
    with first_sightings() as is_new:
        for member in tar_members(stream):
            if isinstance(member, InputError):
                yield Failure(member)
                continue
            name, path = PurePosixPath(member[0].removesuffix(".gz")), f"{stream.path}/{member[0]}"
            if not name.name.startswith("."):
                # What is named after its file mustn't pass for a version of a namesake.
                is_named = suffix_of(path) in (".txt", *DATA_SUFFIXES)
                is_first = not is_named or is_new(ascii(name.stem))
                own = name.stem if is_first else name.as_posix()
                yield from _guarded(_read_member(member[1], path, own, stream.encoding), path)


def _read_member(file: IO[bytes], path: str, name: str, encoding: str | None) -> Iterator[Outcome]:
    """As in a folder, plain text has to be a .txt."""
    stream = open_stream(file, path, encoding)
    kind = kind_of(stream)
    is_wanted = suffix_of(path) in (".txt", *DATA_SUFFIXES) or kind not in (Kind.TEXT, *UNKNOWN)
    if is_wanted and kind is not Kind.TAR:
        yield from _read_stream(stream, name)
