"""`joint-events export`"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

from ..biology.edge_parts import Edge, edge_from_row
from ..biology.edges import UNUSED_EVENTS, edges_and_unused
from ..collection.findings.finding_linker import add_paper
from ..collection.findings.papers import Paper
from ..collection.graph.merged_edges import all_merged_edges
from ..collection.store.contents import Entry, Store
from ..collection.store.database import is_store, only_store
from ..collection.upgrading import indexed
from ..data.codec import from_record, to_record
from ..errors import InputError
from ..formats.graphs.edge_files import Format, Nodes
from ..formats.graphs.edge_tables import (
    COLUMNS,
    MERGED_COLUMNS,
)
from ..formats.records.versions import read_current
from .common import Output, format_counts, note
from .edge_output import NodeChoice, write_edges


class Filter(str, Enum):
    keep = "keep"
    drop = "drop"
    only = "only"

    def passes(self, flagged: bool) -> bool:
        return self is Filter.keep or flagged == (self is Filter.only)


def export(
    inputs: Annotated[
        list[Path],
        typer.Argument(
            metavar="INPUT...", help="What extract wrote, oldest first, or a store of link."
        ),
    ],
    output: Output = None,
    format: Annotated[
        Format | None, typer.Option(help="The default follows the suffix of -o, or is tsv.")
    ] = None,
    negated: Annotated[Filter, typer.Option(help="What to do with negated edges.")] = Filter.keep,
    speculated: Annotated[
        Filter, typer.Option(help="What to do with speculated edges.")
    ] = Filter.keep,
    min_score: Annotated[
        float, typer.Option(min=0, max=1, help="Leave out edges that score less.")
    ] = 0,
    nodes: NodeChoice = Nodes.ids,
    all_versions: Annotated[
        bool, typer.Option("--all-versions", help="Keep replaced and deleted documents too.")
    ] = False,
    merge: Annotated[
        bool, typer.Option("--merge", help="One edge for each relation, with counts of evidence.")
    ] = False,
) -> None:
    """Turn extracted events into signed edges: who regulates or binds whom, with the evidence."""
    counts: Counter[str] = Counter()

    def is_wanted(edge: Edge) -> bool:
        passes = negated.passes(edge.negated) and speculated.passes(edge.speculated)
        if passes and edge.score >= min_score:
            return True
        counts["filtered edges"] += 1
        return False

    edges: Iterator[Edge]
    if merge or any(map(is_store, inputs)):
        edges, columns = _merged(inputs, is_wanted, counts, all_versions), MERGED_COLUMNS
    else:
        edges, columns = filter(is_wanted, _edges(inputs, counts, all_versions)), COLUMNS
    written, warning = write_edges(edges, columns, output, inputs, format, nodes)
    summary = f"documents {counts.pop('documents', 0):,}, edges {written:,}"
    note(f"Wrote {output}: {summary}" if output else summary.capitalize())
    if +counts:
        note(f"Left out: {format_counts(+counts)}")
    if warning:
        note(warning)


def _edges(inputs: Sequence[Path], counts: Counter[str], all_versions: bool) -> Iterator[Edge]:
    for rows, unused in read_current(inputs, edges_and_unused, counts, all_versions=all_versions):
        counts[UNUSED_EVENTS] += unused
        yield from map(edge_from_row, rows)


def _merged(
    inputs: Sequence[Path],
    is_wanted: Callable[[Edge], bool],
    counts: Counter[str],
    all_versions: bool,
) -> Iterator[Edge]:
    """Those of a store, or of records by way of a temporary one."""
    path = only_store(inputs)
    with closing(Store(path)) as store:
        if path is None:
            with store.writing():
                records = read_current(inputs, to_record, counts, all_versions=all_versions)
                for number, document in enumerate(map(from_record, records)):
                    entry = Entry(number, date=document.citation.date or "")
                    add_paper(store, entry, Paper.of(document))
        else:
            with store.reading():
                if store.has_stories():
                    raise InputError(path, "this store has news stories, which give no edges")
                counts["documents"] = store.size()
        with indexed(store) as current:
            yield from all_merged_edges(current, is_wanted, counts)
