"""`joint-events export`"""

from collections import Counter
from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

from ..graph.corpus import read_edges
from ..graph.edges import Edge
from ..graph.graphml import write_graphml
from ..graph.indra import write_indra
from ..graph.tables import by_id, by_name, write_sif, write_signed_sif, write_tsv
from .common import format_counts, note
from .destination import open_destination


class Format(str, Enum):
    tsv = "tsv"
    sif = "sif"
    signed_sif = "signed-sif"
    graphml = "graphml"
    indra = "indra"


class Filter(str, Enum):
    keep = "keep"
    drop = "drop"
    only = "only"

    def passes(self, flagged: bool) -> bool:
        return self is Filter.keep or flagged == (self is Filter.only)


class Nodes(str, Enum):
    ids = "ids"
    names = "names"


_BY_SUFFIX = {
    ".sif": Format.sif,
    ".graphml": Format.graphml,
    ".xml": Format.graphml,
    ".json": Format.indra,
}


def export(
    inputs: Annotated[
        list[Path],
        typer.Argument(
            metavar="INPUT...", help="Folders or files that extract wrote, oldest first."
        ),
    ],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="A file to write.")
    ] = None,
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
    nodes: Annotated[
        Nodes, typer.Option(help="What makes mentions one node in SIF and GraphML.")
    ] = Nodes.ids,
    all_versions: Annotated[
        bool, typer.Option("--all-versions", help="Keep replaced and deleted documents too.")
    ] = False,
) -> None:
    """Turn extracted events into signed edges: who regulates or binds whom, with the evidence."""
    counts: Counter[str] = Counter()
    left_out: Counter[str] = Counter()

    def edges() -> Iterator[Edge]:
        for edge in read_edges(inputs, counts, all_versions=all_versions):
            wanted = negated.passes(edge.negated) and speculated.passes(edge.speculated)
            if wanted and edge.score >= min_score:
                yield edge
            else:
                counts["filtered edges"] += 1

    key = by_id if nodes is Nodes.ids else by_name
    with open_destination(output, inputs) as file:
        match format or _format_of(output):
            case Format.tsv:
                written = write_tsv(edges(), file)
            case Format.sif:
                written = write_sif(edges(), file, key)
            case Format.signed_sif:
                written = write_signed_sif(edges(), file, key, left_out)
            case Format.graphml:
                written = write_graphml(edges(), file, key)
            case Format.indra:
                written = write_indra(edges(), file, left_out)
    summary = f"documents {counts.pop('documents', 0):,}, edges {written:,}"
    note(f"Wrote {output}: {summary}" if output else summary.capitalize())
    if counts:
        note(f"Left out: {format_counts(counts)}")
    if left_out:
        note(f"warning: this format can't state these edges: {format_counts(left_out)}")


def _format_of(output: Path | None) -> Format:
    name = output.name.lower().removesuffix(".gz") if output else ""
    return _BY_SUFFIX.get(Path(name).suffix, Format.tsv)
