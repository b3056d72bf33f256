"""The JSON API, and downloads. docs/reference/explorer.md has the routes."""

import io
from tempfile import TemporaryFile
from typing import Any

from flask import Blueprint, Response, abort, send_file

from ..collection.graph.entities import entity_record
from ..collection.graph.lookup import Lookup
from ..collection.graph.merged_edges import merged_edges
from ..collection.graph.search import Search
from ..collection.store.contents import STORY, Store
from ..collection.store.listing import Listing
from ..collection.story_search import complete_names, search_stories
from ..errors import JointEventsError
from ..formats.graphs.edge_files import Format, write_as
from ..formats.graphs.edge_tables import MERGED_COLUMNS
from .addresses import limit, requested_query, text
from .source import source

api = Blueprint("api", __name__)

# `link` can't commit while a request reads, so none may take long.
MOST_EDGES = 10_000
_ENDINGS = {Format.signed_sif: "sif", Format.indra: "json"}


def paper_number(store: Store) -> int:
    number = None if store.has_stories() else store.number_of(text("id") or "")
    return number or abort(404, "The store has no paper with this id.")


def current_story(store: Store, story: int) -> int:
    if story >= 2**63 or store.kind_of(current := store.resolve(story)) != STORY:
        abort(404, "The store has no story with this id.")
    return current


@api.get("/api/search")
def search() -> dict[str, Any]:
    query, most = requested_query(), limit(50, MOST_EDGES)
    with source().reading() as store:
        if store.has_stories():
            return {"stories": search_stories(store, query, most)}
        answer = Search(store, query)
        return {
            "entities": [*map(entity_record, answer.named)],
            "edges": [*answer.records(most)],
            "notes": answer.notes,
        }


@api.get("/api/complete")
def complete() -> dict[str, Any]:
    start, most = requested_query().term or "", limit(8, 100)
    with source().reading() as store:
        if store.has_stories():
            return {
                "entities": [{"name": n, "term": n} for n in complete_names(store, start, most)]
            }
        entities = Lookup(store)
        found = entities.complete(start, most)
        return {"entities": [entity_record(e) | {"term": entities.term_for(e)} for e in found]}


@api.get("/api/evidence/<evidence>")
def evidence(evidence: str) -> dict[str, Any]:
    with source().reading() as store:
        answer = Search(store, requested_query().unnamed())
        edge = answer.edge_of(evidence)
        rows = answer.evidence(edge)[: limit(MOST_EDGES, MOST_EDGES)]
        return {"evidence": [answer.evidence_record(edge, row) for row in rows]}


@api.get("/api/paper")
def paper() -> dict[str, Any]:
    with source().reading() as store:
        number = paper_number(store)
        return store.content(number, "record") | {"date": store.entry(number).date}


@api.get("/api/story/<int:story>")
def story(story: int) -> dict[str, Any]:
    with source().reading() as store:
        return Listing(store).story(current_story(store, story))


@api.get("/download")
def download() -> Response:
    """The edges of a search, or one edge. They are written out before the browser gets any."""
    names = [each.value for each in Format]
    if (name := text("format") or Format.tsv.value) not in names:
        raise JointEventsError(f"format is one of {', '.join(names)}.")
    format, file = Format(name), io.TextIOWrapper(TemporaryFile(), "utf-8", newline="\n")  # noqa: SIM115
    with source().reading() as store:
        if store.has_stories():
            raise JointEventsError("This store has news stories, which give no edges to write.")
        answer = Search(store, requested_query())
        if one := text("evidence"):
            edge = answer.edge_of(one)
            rows = answer.selector.evidence(edge.id)
            edges = merged_edges(store, [(edge.subject, edge.object, rows)])
        else:
            edges = answer.merged(limit(MOST_EDGES, MOST_EDGES))
        write_as(format, edges, file, MERGED_COLUMNS)
    (written := file.detach()).seek(0)
    ending = _ENDINGS.get(format, format.value)
    return send_file(written, "application/octet-stream", True, f"edges.{ending}")
