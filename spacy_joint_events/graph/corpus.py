"""The edges of all the current documents in the output of `extract`."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ..errors import InputError, JointEventsError
from ..formats.results import read_results
from .current import Entry, current_contents
from .edges import Edge, Node, find_edges

Digest = Callable[[Mapping[str, Any]], Any]


def read_edges(
    paths: Iterable[Path], counts: Counter[str], *, all_versions: bool
) -> Iterator[Edge]:
    for rows in read_current(paths, find_edges, counts, all_versions=all_versions):
        for row in rows:
            edge = Edge(*row)
            yield edge._replace(subject=_node(edge.subject), object=_node(edge.object))


def read_current(
    paths: Iterable[Path], digest: Digest, counts: Counter[str], *, all_versions: bool = False
) -> Iterator[Any]:
    """What `digest` makes of each current record, after a trip through JSON, if not empty."""
    entries = tqdm(_entries(paths, digest), "Reading", unit=" records", leave=False, disable=None)
    if all_versions:
        entries = (each._replace(id=str(n)) for n, each in enumerate(entries))
    return current_contents(entries, counts)


def _entries(paths: Iterable[Path], digest: Digest) -> Iterator[Entry]:
    for path in paths:
        for record in read_results([path]):
            name, version = str(record["id"]), record.get("version")
            if version is not None and not (isinstance(version, int) and 0 <= version < 2**63):
                raise InputError(path, f"the version of {name!r} is not a whole number")
            deleted = bool(record.get("deleted"))
            try:
                content = None if deleted else digest(record)
            except JointEventsError as error:
                raise InputError(path, str(error)) from None
            yield Entry(name, version, deleted, content or None)


def _node(fields: Iterable[Any]) -> Node:
    node = Node(*fields)
    return node._replace(ids=tuple(node.ids))
