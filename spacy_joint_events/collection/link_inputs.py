"""What `link` reads: all that `extract` does, and the tables that it writes."""

import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, groupby
from pathlib import Path

from ..batch.inputs import Input, find_inputs
from ..batch.reading import Reader
from ..data.document import Document, Failure
from ..errors import InputError
from ..formats.kinds import Kind
from ..formats.reading_options import DEFAULTS, ReadingOptions
from ..formats.records.jsonl import REMEDY, read_results
from ..formats.standoff.file_sets import standoff_of
from ..formats.standoff.lines import Kind as LineKind
from .incoming import Incoming, Submission, from_record

_OF_BIOMEDICINE = (Kind.PUBMED, Kind.JATS, Kind.BIOC, Kind.PUBTATOR)
_FOUND_ANEW = (
    "Standoff files give only their entities, and the model finds the events anew. "
    f"To link those of an earlier run, {REMEDY}."
)


def read_incoming(paths: Iterable[Path], options: ReadingOptions = DEFAULTS) -> Iterator[Incoming]:
    """A path that is missing raises at once. Any other fault is a Failure among the items."""
    readers: list[Iterator[Incoming]] = []
    for are_tables, own in groupby(paths, _has_tables):
        run = list(own)
        if are_tables:
            readers += map(_from_tables, run)
        else:
            readers += (_from_input(each, options) for each in _inputs(run, options))
    return chain.from_iterable(readers)


def _has_tables(path: Path) -> bool:
    return any(path.glob("documents/events*.parquet"))


def _inputs(paths: Iterable[Path], options: ReadingOptions) -> list[Input]:
    try:
        return find_inputs(paths, options=options)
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


def _from_input(given: Input, options: ReadingOptions) -> Iterator[Incoming]:
    for item in Reader(raw=False, options=options).read(given):
        if not isinstance(item, Document):
            yield item
            continue
        if standoff_of(item) and item.origin.unused.get(LineKind.EVENT.value):
            warnings.warn(_FOUND_ANEW, stacklevel=1)
        submission = Submission.of(item, is_biomedical=given.kind in _OF_BIOMEDICINE)
        by_place = re.fullmatch(rf"stdin|{re.escape(given.name)}:\d+", item.id)
        yield replace(submission, is_nameless=bool(by_place) and "id" not in item.origin.fields)
