"""What `link` reads: all that `extract` does, and the tables that it writes."""

import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from ..batch.inputs import Input, find_inputs
from ..batch.reading import Reader
from ..data.document import Document, Failure
from ..errors import InputError
from ..formats.kinds import Kind
from ..formats.reading_options import ReadingOptions
from ..formats.records.jsonl import REMEDY, read_results
from ..formats.records.run_folders import warn_of_gaps
from ..formats.standoff.file_sets import standoff_of
from ..formats.standoff.lines import Kind as LineKind
from .incoming import Incoming, Submission, from_record

_OF_BIOMEDICINE = (
    Kind.PUBMED,
    Kind.JATS,
    Kind.BIOC,
    Kind.PUBTATOR,
    Kind.MEDLINE,
    Kind.ABSTRACTS,
    Kind.PMC_TEXT,
)
_FOUND_ANEW = (
    "Standoff files give only their entities, and the model finds the events anew. "
    f"To link those of an earlier run, {REMEDY}."
)


class LinkInputs:
    """A path that is missing raises at once. Any other fault is a Failure among the items."""

    def __init__(self, paths: Iterable[Path], options: ReadingOptions, store: Path | None) -> None:
        self._options = options
        self._found: list[Input | Path] = []
        for are_tables, own in groupby(paths, _has_tables):
            run = list(own)
            if are_tables:
                self._found += run
            else:
                warn_of_gaps(folders := [path for path in run if path.is_dir()])
                self._found += (inputs := _inputs(run, options, store))
                warn_of_gaps(each.path for each in inputs if each.path.parent not in folders)

    @property
    def files(self) -> list[Input]:
        return [each for each in self._found if isinstance(each, Input)]

    @property
    def has_pipe(self) -> bool:
        """A pipe can be read only once."""
        return any(each.modified is None for each in self.files)

    def read(self, *, raw: bool) -> Iterator[tuple[Incoming, int]]:
        """Each with the bytes of `files` that have been read by then."""
        reader = Reader(raw=False, options=self._options)
        for each in self._found:
            for item in (
                _from_input(each, reader) if isinstance(each, Input) else _from_tables(each)
            ):
                yield item.raw() if raw and isinstance(item, Submission) else item, reader.position


def _has_tables(path: Path) -> bool:
    return any(path.glob("documents/events*.parquet"))


def _inputs(paths: Iterable[Path], options: ReadingOptions, store: Path | None) -> list[Input]:
    try:
        return find_inputs(paths, store, options)
    except InputError as error:
        path = Path(error.path)
        if path.exists() and (path.suffix == ".a2" or any(path.rglob("*.a2"))):
            raise InputError(path, f"a2 output has no texts to link: {REMEDY}") from None
        raise


def _from_tables(folder: Path) -> Iterator[Incoming]:
    try:
        yield from (from_record(record, str(folder)) for record in read_results([folder]))
    except InputError as error:
        yield Failure(error)


def _from_input(given: Input, reader: Reader) -> Iterator[Incoming]:
    for item in reader.read(given):
        if not isinstance(item, Document):
            yield item
            continue
        if standoff_of(item) and item.origin.unused.get(LineKind.EVENT.value):
            warnings.warn(_FOUND_ANEW, stacklevel=1)
        is_in_pubmed = bool(item.citation.pmid) and given.kind not in (Kind.JSON, Kind.JSONL, None)
        submission = Submission.of(
            item, is_biomedical=is_in_pubmed or given.kind in _OF_BIOMEDICINE
        )
        by_place = re.fullmatch(rf"stdin|{re.escape(given.name)}:\d+", item.id)
        is_nameless = bool(by_place) and "id" not in item.origin.fields
        has_own_id = given.kind in _OF_BIOMEDICINE or item.origin.fields or item.origin.line
        by_file = given.modified is not None and item.id == given.name and not has_own_id
        file = given.path.parent.resolve() / given.path.name if by_file else None
        yield replace(submission, is_nameless=is_nameless, file=file)
