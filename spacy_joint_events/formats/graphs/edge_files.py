"""The formats of edges by name, and writing any of them."""

from collections import Counter
from collections.abc import Iterable
from enum import Enum
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

from ...biology.edge_parts import Edge
from ...biology.gene_lists import for_each_gene
from .edge_tables import Columns, by_id, by_name, write_sif, write_signed_sif, write_tsv
from .graphml import write_graphml
from .indra import write_indra


class Format(str, Enum):
    tsv = "tsv"
    csv = "csv"
    sif = "sif"
    signed_sif = "signed-sif"
    graphml = "graphml"
    indra = "indra"


class Nodes(str, Enum):
    ids = "ids"
    names = "names"


_BY_SUFFIX = {
    ".csv": Format.csv,
    ".sif": Format.sif,
    ".graphml": Format.graphml,
    ".xml": Format.graphml,
    ".json": Format.indra,
}


def format_of(output: Path | None) -> Format:
    name = output.name.lower().removesuffix(".gz") if output else ""
    return _BY_SUFFIX.get(Path(name).suffix, Format.tsv)


def write_as(
    format: Format, edges: Iterable[Edge], file: TextIO, columns: Columns, nodes: Nodes = Nodes.ids
) -> tuple[int, Counter[str]]:
    """Returns the number written, and by relation those that the format can't state."""
    key, left_out = by_id if nodes is Nodes.ids else by_name, Counter[str]()
    if format is Format.indra or (nodes is Nodes.ids and format not in (Format.tsv, Format.csv)):
        edges = for_each_gene(edges)
    # A bad input should fail before a header is printed.
    edges = chain(list(islice(edges := iter(edges), 1)), edges)
    match format:
        case Format.tsv:
            written = write_tsv(edges, file, columns)
        case Format.csv:
            written = write_tsv(edges, file, columns, delimiter=",")
        case Format.sif:
            written = write_sif(edges, file, key)
        case Format.signed_sif:
            written = write_signed_sif(edges, file, key, left_out)
        case Format.graphml:
            written = write_graphml(edges, file, key, columns)
        case Format.indra:
            written = write_indra(edges, file, left_out)
    return written, left_out
