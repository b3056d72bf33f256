"""What the page of a store of findings shows."""

import heapq
import json
from collections.abc import Iterator, Sequence, Set
from functools import lru_cache

from ...alignment.documents.items import PREDICATE
from ...biology.claims import entities_in
from ...biology.signs import PATHWAY, stance
from ...data.codec import from_record
from ...data.dates import shown_day
from ...viewer.evidence import paper_links, quote
from ...viewer.markup import fill
from ..graph.index import evidence_where
from ..graph.merged_edges import StoredEdges
from ..graph.tallies import WRONG
from ..store.contents import Store
from ..store.listing import Listing, Record
from ..store.rows import extent_of
from .papers import ASSOCIATION

# A reader of a page wants a sample. The explorer has them all.
_MOST_LINES = 30
_VAGUE = ASSOCIATION, PATHWAY


def ranked_findings(store: Store, wanted: Set[int] | None, limit: int) -> list[int]:
    """Those that join two entities come first, and last of them those that only name the two."""

    def rank(row: tuple[int, str | None, int]) -> tuple[bool, bool, int, int]:
        cluster, key, documents = row
        shape = json.loads(key or '["", []]')
        return len({*entities_in(shape)}) < 2, shape[0] in _VAGUE, -documents, cluster

    query = """SELECT id, key, count(DISTINCT document) FROM clusters JOIN items ON cluster = id
        WHERE kind = ? GROUP BY id"""
    rows = (r for r in store.execute(query, [PREDICATE]) if wanted is None or r[0] in wanted)
    return [cluster for cluster, _, _ in heapq.nsmallest(limit, rows, rank)]


def findings_page(store: Store, findings: Sequence[int], most_lines: int, total: int) -> str:
    """No finding has more than `most_lines` of evidence. `total` counts the store's findings."""
    listing, wrong = Listing(store), set(_wrong_events(store))
    document = lru_cache(500)(lambda number: from_record(store.content(number, "record")))

    def shown(cluster: int) -> Record | None:
        rows = [r for r in listing.rows(cluster) if (r.number, r.mentions[0]["item"]) not in wrong]
        if not rows:
            return None
        finding, lines = listing.finding(cluster, rows), []
        stances = [
            stance(r.claim["sign"], r.claim["negated"], r.claim["speculated"], finding["sign"])
            for r in rows
        ]
        for place in _sample(stances, min(most_lines, _MOST_LINES)):
            row, own = rows[place], document(rows[place].number)
            labels, span = (
                store.labels(row.number),
                (row.mentions[0]["start"], row.mentions[0]["end"]),
            )
            places = store.content(row.number, "places")
            named = [(a, b, "b") for a, b, at in places if labels[at] in finding["entities"]]
            is_event = row.mentions[0]["item"] in own.by_id
            lines.append(
                {
                    "document": row.doc,
                    "day": shown_day(row.date),
                    "links": paper_links(own),
                    "stance": stances[place],
                    "quote": quote(own, [span], [*[(*span, "mark")] * is_event, *named]),
                }
            )
        return finding | {"id": cluster, "lines": lines, **extent_of(rows)}

    own = list(filter(None, map(shown, findings)))
    return fill("findings.html", findings=own, total=total, documents=store.size())


def _sample(stances: Sequence[str], size: int) -> list[int]:
    """Places in order: each stance's in turn, from its latest back."""
    turns = {name: iter(range(len(stances))) for name in stances}
    ranked = sorted((next(turns[stances[place]]), place) for place in reversed(range(len(stances))))
    return sorted(place for _, place in ranked[:size])


def _wrong_events(store: Store) -> Iterator[tuple[int, str]]:
    """By document, the events and relations of which every edge is marked wrong."""
    query = """SELECT DISTINCT document FROM marks JOIN evidence ON id = marks.evidence
        WHERE marks.verdict = ?"""
    stored = StoredEdges(store)
    for number in store.column(query, WRONG) if store.is_current else ():
        rows = evidence_where(store, "document = ?", number)
        events = {stored[row].event for row in rows}
        kept = {stored[row].event for row in rows if row.verdict != WRONG}
        yield from ((number, event) for event in events - kept)
