"""What `export` and `search` share: the options and the file for edges."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from ..biology.edge_parts import Edge
from ..formats.graphs.edge_files import Format, Nodes, format_of, write_as
from ..formats.graphs.edge_tables import Columns
from .common import format_counts, open_destination

NodeChoice = Annotated[Nodes, typer.Option(help="What makes mentions one node in SIF and GraphML.")]


def write_edges(
    edges: Iterable[Edge],
    columns: Columns,
    output: Path | None,
    inputs: Iterable[Path],
    format: Format | None,
    nodes: Nodes,
) -> tuple[int, str]:
    """Returns the number written, and a warning if some were not."""
    with open_destination(output, inputs) as file:
        written, left_out = write_as(format or format_of(output), edges, file, columns, nodes)
    warning = f"warning: this format can't state these edges: {format_counts(left_out)}"
    return written, warning if left_out else ""
