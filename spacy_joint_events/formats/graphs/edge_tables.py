"""Edges as TSV, and as Cytoscape's simple interaction format."""

import csv
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import TextIO

from ...biology.edge_parts import Edge, Node
from ...biology.signs import STANCES, UNDIRECTED, stance
from ..records.versions import first_sightings

Cell = str | int | float | bool
NodeKey = Callable[[Node], str]

Columns = Mapping[str, tuple[type, Callable[[Edge], Cell]]]

# Each column's type, and how an edge gives it.
_OF_THE_EDGE: Columns = {
    "subject": (str, lambda edge: edge.subject.name),
    "relation": (str, lambda edge: edge.relation),
    "object": (str, lambda edge: edge.object.name),
    "site": (str, lambda edge: edge.object.site),
    "score": (float, lambda edge: edge.score),
    "document": (str, lambda edge: edge.document),
    "sentence": (str, lambda edge: edge.sentence),
    "sign": (int, lambda edge: edge.sign),
    "negated": (bool, lambda edge: edge.negated),
    "speculated": (bool, lambda edge: edge.speculated),
    "subject_ids": (str, lambda edge: "|".join(edge.subject.ids)),
    "object_ids": (str, lambda edge: "|".join(edge.object.ids)),
    "subject_site": (str, lambda edge: edge.subject.site),
    "subject_event": (str, lambda edge: edge.subject_event),
    "location": (str, lambda edge: edge.location),
    "event": (str, lambda edge: edge.event),
}
# Programs may count on a column's place, so later ones go last in both tables.
_ADDED: Columns = {
    "subject_type": (str, lambda edge: edge.subject.type),
    "object_type": (str, lambda edge: edge.object.type),
    "subject_name": (str, lambda edge: best_name(edge.subject)),
    "object_name": (str, lambda edge: best_name(edge.object)),
    "direct": (bool, lambda edge: edge.direct),
    "perturbation": (str, lambda edge: edge.perturbation),
    "species": (str, lambda edge: edge.context.species),
    "cells": (str, lambda edge: edge.context.cells),
    "diseases": (str, lambda edge: edge.context.diseases),
    "section": (str, lambda edge: edge.context.section),
    "inexact": (bool, lambda edge: edge.context.inexact),
}
COLUMNS: Columns = {**_OF_THE_EDGE, **_ADDED}


def _count(wanted: str, edge: Edge) -> int:
    return sum(stance(e.sign, e.negated, e.speculated, edge.sign) == wanted for e in edge.evidence)


def _documents(edge: Edge) -> list[str]:
    return list(dict.fromkeys(each.document for each in edge.evidence))


MERGED_COLUMNS: Columns = {
    **_OF_THE_EDGE,
    **{f"n_{name}": (int, partial(_count, name)) for name in STANCES},
    "n_documents": (int, lambda edge: len(_documents(edge))),
    "documents": (str, lambda edge: "|".join(_documents(edge))),
    **_ADDED,
    "belief": (float, lambda edge: edge.belief),
}


def best_name(node: Node) -> str:
    return node.official_name or node.name


def by_id(node: Node) -> str:
    return node.ids[0] if node.ids else node.name


def by_name(node: Node) -> str:
    return node.name


def format_cell(cell: Cell) -> str:
    return str(cell).lower() if isinstance(cell, bool) else str(cell)


def write_tsv(
    edges: Iterable[Edge], file: TextIO, columns: Columns = COLUMNS, delimiter: str = "\t"
) -> int:
    table = csv.writer(file, delimiter=delimiter, lineterminator="\n")
    table.writerow(columns)
    written = 0
    for edge in edges:
        table.writerow([_inert(value(edge)) for _, value in columns.values()])
        written += 1
    return written


def _inert(cell: Cell) -> str:
    """A spreadsheet would run text that starts like a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return "'" * is_formula + format_cell(cell)


def write_sif(edges: Iterable[Edge], file: TextIO, key: NodeKey) -> int:
    """SIF has no attributes, so negation and speculation go in the relation."""

    def line(edge: Edge) -> str:
        ends = [key(edge.subject), key(edge.object)]
        source, target = sorted(ends) if edge.relation in UNDIRECTED else ends
        return f"{source}\t{_qualified(edge)}\t{target}\n"

    return _write_once(map(line, edges), file)


def write_signed_sif(
    edges: Iterable[Edge], file: TextIO, key: NodeKey, left_out: Counter[str]
) -> int:
    """For logic models, whose relations are 1 or -1, and whose names have no spaces."""

    def lines() -> Iterator[str]:
        for edge in edges:
            if edge.sign and not edge.negated and edge.relation not in UNDIRECTED:
                line = f"{key(edge.subject)}\t{edge.sign}\t{key(edge.object)}\n"
                yield line.replace(" ", "_")
            else:
                left_out["not_" * edge.negated + edge.relation] += 1

    return _write_once(lines(), file)


def _qualified(edge: Edge) -> str:
    return "maybe_" * edge.speculated + "not_" * edge.negated + edge.relation


def _write_once(lines: Iterable[str], file: TextIO) -> int:
    written = 0
    with first_sightings() as is_new:
        for line in filter(is_new, lines):
            file.write(line)
            written += 1
    return written
