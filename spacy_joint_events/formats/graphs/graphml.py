"""Edges as GraphML, written as they come: each node stands before its first edge."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import TextIO

from ...biology.edge_parts import Edge
from ..records.versions import first_sightings
from .edge_tables import COLUMNS, Cell, Columns, NodeKey, best_name, format_cell

_TYPES = {str: "string", int: "int", float: "double", bool: "boolean"}
_NODE_KEYS = ("name", "type", "ids")


def write_graphml(
    edges: Iterable[Edge], file: TextIO, key: NodeKey, columns: Columns = COLUMNS
) -> int:
    file.write('<?xml version="1.0" encoding="UTF-8"?>\n')
    file.write('<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
    keys = [("node", name, str) for name in _NODE_KEYS]
    for owner, name, kind in [
        *keys,
        *(("edge", name, kind) for name, (kind, _) in columns.items()),
    ]:
        file.write(
            f'<key id="{name}" for="{owner}" attr.name="{name}" attr.type="{_TYPES[kind]}"/>\n'
        )
    file.write('<graph id="events" edgedefault="directed">\n')
    written = 0
    with first_sightings() as is_new:
        for edge in edges:
            for node in (edge.subject, edge.object):
                if is_new(key(node)):
                    cells = best_name(node), node.type, "|".join(node.ids)
                    data = _data(dict(zip(_NODE_KEYS, cells, strict=True)))
                    file.write(f'<node id="{escape(key(node))}">{data}</node>\n')
            source, target = escape(key(edge.subject)), escape(key(edge.object))
            data = _data({name: value(edge) for name, (_, value) in columns.items()})
            file.write(f'<edge id="e{written}" source="{source}" target="{target}">{data}</edge>\n')
            written += 1
    file.write("</graph>\n</graphml>\n")
    return written


def _data(cells: Mapping[str, Cell]) -> str:
    return "".join(
        f'<data key="{name}">{escape(format_cell(cell), quote=False)}</data>'
        for name, cell in cells.items()
        if cell != ""
    )
