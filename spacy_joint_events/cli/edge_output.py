"""What `export` and `search` share: the options and the file for edges."""

import shutil
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated

import typer

from ..biology.edge_parts import Edge
from ..collection.store.database import is_store
from ..formats.graphs.edge_files import Format, Nodes, format_of, write_as
from ..formats.graphs.edge_tables import Columns
from .common import format_counts, open_destination

NodeChoice = Annotated[Nodes, typer.Option(help="What makes mentions one node in SIF and GraphML.")]


def write_edges(
    edges: Iterable[Edge],
    columns: Columns,
    output: Path | None,
    inputs: Sequence[Path],
    format: Format | None,
    nodes: Nodes,
) -> tuple[int, str]:
    """Returns the number written, and a warning if some were not."""
    write = partial(write_as, format or format_of(output), edges, columns=columns, nodes=nodes)
    with open_destination(output, inputs) as file:
        if file.seekable() or not any(map(is_store, inputs)):
            written, left_out = write(file)
        else:
            # Whoever reads a pipe may be slow, and `link` can't commit while a store is read.
            with TemporaryFile("w+", encoding="utf-8", newline="\n") as spool:
                written, left_out = write(spool)
                spool.seek(0)
                shutil.copyfileobj(spool, file)
    warning = f"warning: this format can't state these edges: {format_counts(left_out)}"
    return written, warning if left_out else ""
