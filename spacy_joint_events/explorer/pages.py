"""The explorer's pages. Each is whole as it comes, and has a URL."""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from flask import Blueprint, current_app, redirect, request
from markupsafe import Markup
from werkzeug import Response

from ..biology.signs import STANCES, stance
from ..collection.graph.entities import Entities
from ..collection.graph.index import DOCUMENTS, RELATION, SPECIES, TYPE, WHOLE_STORE, evidence_where
from ..collection.graph.queries import Query
from ..collection.graph.search import Search
from ..collection.graph.selecting import Found, relation_choices
from ..collection.graph.tallies import WRONG, Evidence
from ..collection.store.contents import STORY, Store
from ..collection.store.rows import Record
from ..collection.stories.stories_page import stories_page
from ..collection.story_search import search_stories
from ..data.codec import from_record
from ..data.dates import shown_day
from ..data.document import Document
from ..formats.graphs.edge_files import Format
from ..viewer.evidence import database_link, paper_links, quote
from ..viewer.markup import fill
from ..viewer.rendering import Options, events_page
from . import addresses
from .addresses import (
    ENDS,
    FILTERS,
    OF_ANY_ENTITY,
    OF_EVIDENCE,
    address,
    flag,
    limit,
    requested_query,
)
from .api import MOST_EDGES, current_story, paper_number
from .networks import networks
from .source import source

pages = Blueprint("pages", __name__)

_ROWS, _MOST_ROWS, _HUBS = 25, 1_000, 24


def page(template: str, store: Store | None, **values: object) -> str:
    """With what every page's search bar needs."""
    is_news, choices = bool(store and store.has_stories()), {}
    if store and not is_news:
        known = Entities(store).in_store
        relations = relation_choices(known(RELATION))
        choices = {"relation": relations, "type": known(TYPE), "species": known(SPECIES)[:50]}
    return fill(
        f"explorer/{template}.html",
        arguments=request.args,
        path=request.path,
        address=address,
        addresses=addresses,
        is_news=is_news,
        choices=choices,
        store_name=source().path.name,
        token=current_app.config["TOKEN"],
        **values,
    )


class _Views:
    """Edges and evidence as the templates take them."""

    def __init__(self, search: Search) -> None:
        self._search, store = search, search.store
        self._document = lru_cache(200)(lambda n: from_record(store.content(n, "record")))

    def edge(self, found: Found, best: Evidence | None = None) -> Record:
        best = best or self._search.selector.best(found)
        record, entities = self._search.record(found, best), self._search.entities
        for end in "subject", "object":
            cluster = record[f"{end}_entity"]
            term = cluster and entities.term_for(entities.get(cluster))
            record[f"{end}_address"] = term and address("/", OF_ANY_ENTITY, q=term)
        return record | {
            "address": address(f"/edge/{best.id}", OF_EVIDENCE),
            "is_directed": found.is_directed,
            "stances": found.tally.stances(found.sign).items(),
            "best": self.evidence(found, best),
        }

    def evidence(self, found: Found, row: Evidence) -> Record:
        record, edge = self._search.evidence_record(found, row), self._search.stored[row]
        document = self._document(row.document)
        ends = [(node.start, node.end) for node in (edge.subject, edge.object)]
        event = document.by_id.get(edge.event)
        marks = [
            *((*end, "b") for end in ends),
            *([(event.start, event.end, "mark")] if event else []),
        ]
        return record | {
            "day": shown_day(record["date"]),
            "title": _title(document),
            "paper_address": address("/paper", id=record["document"]),
            "links": paper_links(document),
            "quote": quote(document, ends, marks),
        }


def _title(document: Document) -> str:
    return next(
        (document.text[s.start : s.end] for s in document.sections if s.type == "title"), ""
    )


@pages.get("/")
def search() -> str:
    query, rows = requested_query(), limit(_ROWS, _MOST_ROWS)
    more = address("/", (*ENDS, *FILTERS), limit=min(rows * 4, _MOST_ROWS)) * (rows < _MOST_ROWS)
    with source().reading() as store:
        if store.has_stories():
            stories = search_stories(store, query, rows + 1)
            more *= len(stories) > rows
            return page("stories", store, stories=stories[:rows], query=query, more=more)
        answer = Search(store, query)
        views, entities = _Views(answer), answer.entities
        if query.steps > 1:
            paths = [(path, [*map(views.edge, path.edges)]) for path in answer.paths[:rows]]
            edges, has_more = [edge for _, own in paths for edge in own], len(answer.paths) > rows
        else:
            found = list(answer.edges(rows + 1))
            paths, edges, has_more = [], [*map(views.edge, found[:rows])], len(found) > rows
        hubs = [] if answer.anchors else entities.most_linked(_HUBS)
        # With no name, all the edges would be the whole store.
        most = None if answer.anchors else rows
        return page(
            "search",
            store,
            query=query,
            named=[(e, [(i, database_link(i)) for i in e.db_ids]) for e in answer.named],
            has_members=len(answer.named) == 1 and bool(entities.members(*answer.named[0].db_ids)),
            notes=answer.notes,
            documents=entities.counts(WHOLE_STORE, DOCUMENTS)[""],
            hubs=[(e, address("/", FILTERS, q=entities.term_for(e))) for e in hubs],
            networks=networks(answer),
            edges=edges,
            paths=paths,
            more=more * has_more,
            downloads=_downloads((*ENDS, *FILTERS), limit=most),
            most_edges=MOST_EDGES,
        )


def _downloads(kept: tuple[str, ...], **given: object) -> list[tuple[str, str]]:
    return [(f.value, address("/download", kept, format=f.value, **given)) for f in Format]


@pages.get("/edge/<evidence>")
def edge(evidence: str) -> str:
    rows = limit(_ROWS, _MOST_ROWS)
    with source().reading() as store:
        answer = Search(store, requested_query().unnamed())
        found, views = answer.edge_of(evidence), _Views(answer)
        groups: dict[str, list[Evidence]] = defaultdict(list)
        every = answer.evidence(found)
        for row in sorted(every, key=_newest, reverse=True) if flag("newest") else every:
            own = stance(row.sign, row.negated, row.speculated, found.sign)
            groups["marked wrong" if row.verdict == WRONG else own].append(row)
        order = STANCES[0], *STANCES[:0:-1], "marked wrong"
        return page(
            "edge",
            store,
            edge=views.edge(found, evidence_where(store, "id = ?", evidence)[0]),
            groups=[
                (name, len(groups[name]), [views.evidence(found, r) for r in groups[name][:rows]])
                for name in order
                if groups[name]
            ],
            more=min(rows * 4, _MOST_ROWS) * (rows < _MOST_ROWS),
            downloads=_downloads(OF_EVIDENCE, evidence=evidence),
        )


def _newest(row: Evidence) -> tuple[str, int]:
    return row.moment, row.document


@pages.get("/paper")
def paper() -> str:
    with source().reading() as store:
        number = paper_number(store)
        document = from_record(store.content(number, "record"))
        return page(
            "paper",
            store,
            name=document.id,
            title=_title(document),
            day=shown_day(store.entry(number).date),
            links=paper_links(document),
            drawing=Markup(events_page([replace(document, id="")], Options(), page=False)),
        )


@pages.get("/story/<int:story>")
def story(story: int) -> str:
    with source().reading() as store:
        html = stories_page(
            store, [current_story(store, story)], _MOST_ROWS // 5, store.count(STORY)
        )
        return html.replace("<body>", "<body>" + page("bar", store), 1)


@pages.get("/marks")
def marks() -> str:
    rows = limit(_MOST_ROWS // 10, _MOST_ROWS)
    with source().reading() as store:
        answer = Search(store, Query())
        views, names = (
            _Views(answer),
            store.column("SELECT evidence FROM marks ORDER BY rowid DESC"),
        )
        own = (row for name in names for row in evidence_where(store, "id = ?", name)[:1])
        marked = [views.evidence(answer.edge_of(row.id), row) for row in islice(own, rows + 1)]
        more = address("/marks", limit=_MOST_ROWS) * (rows < min(len(marked), _MOST_ROWS))
        return page("marks", store, marked=marked[:rows], more=more)


@pages.post("/marks")
def mark() -> Response:
    """The app has checked that it comes from one of these pages."""
    evidence, verdict = request.form.get("evidence", ""), request.form.get("verdict") or None
    source().mark(evidence, verdict)
    if "in_marks" in request.form:
        return redirect("/marks", 303)
    kept = *OF_EVIDENCE, "limit", "newest"
    return redirect(f"{address(f'/edge/{evidence}', kept)}#{evidence}", 303)
