"""`joint-events search`"""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from itertools import groupby
from pathlib import Path
from shutil import get_terminal_size
from textwrap import fill
from typing import Annotated, Any

import typer

from ..biology.edge_parts import Edge
from ..biology.signs import NEGATED, OPPOSITE, SPECULATED
from ..collection.graph.queries import MOST_STEPS, Query
from ..collection.graph.search import Search
from ..collection.store.contents import Store
from ..collection.store.database import WAIT, existing_store
from ..collection.story_search import search_stories
from ..collection.upgrading import indexed
from ..errors import JointEventsError
from ..formats.graphs.edge_files import Format, Nodes
from ..formats.graphs.edge_tables import MERGED_COLUMNS
from ..text.characters import one_line
from .common import Output, note
from .edge_output import NodeChoice, write_edges
from .store_options import StorePath, Wait

_ROWS, _WIDEST_NAME, _LONGEST_SENTENCE = 20, 32, 600
_SIGNS = {1: "positive (+)", -1: "negative (-)", 0: "unknown"}

Record = Mapping[str, Any]


def _repeated(name: str, metavar: str, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=f"{help} Repeat it for more.")


def search(
    store: StorePath,
    term: Annotated[
        str | None, typer.Argument(metavar="[TERM]", help="An entity's name or id. In news, words.")
    ] = None,
    target: Annotated[str | None, typer.Option("--to", metavar="X", help="What acts on X.")] = None,
    source: Annotated[
        str | None, typer.Option("--from", metavar="X", help="What X acts on.")
    ] = None,
    steps: Annotated[
        int,
        typer.Option(
            min=1, max=MOST_STEPS, metavar="N", help="The shortest paths, of up to N steps."
        ),
    ] = 1,
    members: Annotated[bool, typer.Option("--members", help="A family's members too.")] = False,
    relations: Annotated[
        list[str] | None,
        _repeated("--relation", "NAME", "Such as decreases, binds or phosphorylation."),
    ] = None,
    types: Annotated[
        list[str] | None, _repeated("--type", "TYPE", "Of the other entity, such as Chemical.")
    ] = None,
    direct: Annotated[bool, typer.Option("--direct", help="Only enzymes and binding.")] = False,
    species: Annotated[list[str] | None, _repeated("--species", "NAME", "Such as mouse.")] = None,
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="Such as 2020 or 2020-06.")
    ] = None,
    until: Annotated[str | None, typer.Option(metavar="DATE", help="It is included.")] = None,
    min_documents: Annotated[
        int, typer.Option(min=0, metavar="N", help="Leave out what fewer documents say.")
    ] = 1,
    min_score: Annotated[
        float, typer.Option(min=0, max=1, help="Leave out evidence that scores less.")
    ] = 0,
    disputed: Annotated[
        bool, typer.Option("--disputed", help="Only edges with opposite or negated evidence.")
    ] = False,
    limit: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help=f"The table has {_ROWS}, and a format all."),
    ] = None,
    output: Output = None,
    format: Annotated[
        Format | None, typer.Option(help="As for export, in place of the table.")
    ] = None,
    nodes: NodeChoice = Nodes.ids,
    wait: Wait = WAIT,
) -> None:
    """Ask a store what acts on what, and where it says so. In news, find stories."""
    query = Query(
        term,
        source,
        target,
        steps,
        members,
        relations or (),
        types or (),
        direct,
        species or (),
        since,
        until,
        min_documents,
        min_score,
        disputed,
    )
    if output or format:
        edges = _merged(store, wait, query, limit)
        written, warning = write_edges(edges, MERGED_COLUMNS, output, [store], format, nodes)
        note(f"Wrote {output}: edges {written:,}" if output else f"Edges {written:,}")
        if warning:
            note(warning)
        return
    rows = limit or _ROWS
    with _reading(store, wait) as current:
        if current.has_stories():
            found = search_stories(current, query, rows + 1)
            lines, count, name = [*_stories(found[:rows])], len(found), "stories"
        elif steps > 1:
            answer = _noted(Search(current, query))
            lines, count, name = [*_paths([*answer.records(rows)])], len(answer.paths), "paths"
        else:
            found = list(_noted(Search(current, query)).records(rows + 1))
            lines, count, name = [*_table(found[:rows])], len(found), "edges"
    # After the transaction, so that a pager doesn't keep `link` waiting.
    sys.stdout.writelines(f"{line}\n" for line in lines)
    sys.stdout.flush()
    if not count:
        is_pair = steps < MOST_STEPS and all(query.ends)
        note(f"No {name} found." + f" --steps {steps + 1} looks for longer paths." * is_pair)
    elif count > rows:
        note(f"There are more {name}. Give a higher --limit" + ", or -o." * (name != "stories"))


@contextmanager
def _reading(path: Path, wait: float) -> Iterator[Store]:
    with closing(Store(existing_store(path), wait=wait)) as store:
        if not store.is_current:
            note(f"warning: searches are quicker after: joint-events link --store {path} --upgrade")
        with indexed(store) as current, current.reading():
            yield current


def _merged(path: Path, wait: float, query: Query, limit: int | None) -> Iterator[Edge]:
    with _reading(path, wait) as store:
        if store.has_stories():
            raise JointEventsError("This store has news stories, which give no edges to write.")
        yield from _noted(Search(store, query)).merged(limit)


def _noted(search: Search) -> Search:
    for message in search.notes:
        note(f"note: {message}")
    return search


def _cell(text: object, width: int) -> str:
    """Nothing in it can send codes to the terminal."""
    plain = "".join(c if c.isprintable() else " " for c in one_line(str(text))).strip()
    return plain if len(plain) <= width else plain[: width - 1] + "…"


def _wrapped(text: str, indent: str) -> str:
    width = min(get_terminal_size().columns, 120) if sys.stdout.isatty() else 10_000
    return fill(
        text, width, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )


def _table(records: Sequence[Record], indent: str = "") -> Iterator[str]:
    """Under each edge is its best sentence."""
    rows = [["belief", "documents", "subject", "relation", "object", ""]]
    for each in records:
        names = (_cell(each[key], _WIDEST_NAME) for key in ("subject", "relation", "object"))
        doubts = (
            f"{each[f'n_{n}']:,} {n}" for n in (OPPOSITE, NEGATED, SPECULATED) if each[f"n_{n}"]
        )
        belief = f"{min(each['belief'], 0.99):.2f}"
        rows.append([belief, f"{each['n_documents']:,}", *names, ", ".join(doubts)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = (indent + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    heading = next(lines)
    yield from [heading] * bool(records)
    for line, each in zip(lines, records, strict=True):
        source = ", ".join(_cell(cell, 60) for cell in (each["document"], each["date"]) if cell)
        yield line
        yield _wrapped(f"{_cell(each['sentence'], _LONGEST_SENTENCE)} [{source}]", indent + "    ")


def _paths(records: Sequence[Record]) -> Iterator[str]:
    for number, own in groupby(records, lambda each: each["path"]):
        edges = list(own)
        names = [edges[0]["subject"], *(each["object"] for each in edges)]
        route = " > ".join(_cell(name, _WIDEST_NAME) for name in names)
        sign, belief = _SIGNS[edges[0]["path_sign"]], min(edges[0]["path_belief"], 0.99)
        yield "\n" * (number > 1) + f"Path {number}: {route}, sign {sign}, belief {belief:.2f}"
        yield from _table(edges, "  ")


def _stories(records: Sequence[Record]) -> Iterator[str]:
    for each in records:
        period = " to ".join(dict.fromkeys(filter(None, [each["first"], each["last"]])))
        count = f"{each['n_documents']:,} article{'s' * (each['n_documents'] != 1)}"
        yield f"{period or 'undated'}  {_cell(each['label'], 160)}  (story {each['id']}, {count})"
        if each["excerpt"]:
            yield _wrapped(f"{_cell(each['excerpt'], 300)} [{_cell(each['document'], 60)}]", "    ")
