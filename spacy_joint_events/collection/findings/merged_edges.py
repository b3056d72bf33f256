"""The edges of a store's documents, with those that state one relation merged into one."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from ...biology.edge_parts import Edge, Node, edge_from_row
from ...biology.edges import UNUSED_EVENTS, edges_and_unused
from ...biology.signs import BINDS, UNDIRECTED, leading_sign
from ...data.codec import from_record
from ...data.dates import date_order
from ...formats.records.versions import first_sightings, scratch_database
from ...text.characters import one_line
from ..store.contents import Store, to_json
from ..store.listing import Listing


def merged_edges(
    store: Store, is_wanted: Callable[[Edge], bool], counts: Counter[str]
) -> Iterator[Edge]:
    """Each is its best supporting edge, between whole entities, with all its `evidence`."""
    with store.reading(), scratch_database() as scratch, first_sightings() as is_new:
        scratch.execute("CREATE TABLE edges (key, undated, date, edge)")
        insert = "INSERT INTO edges VALUES (?, ?, ?, ?)"
        official_names: dict[int, str] = {}
        scratch.executemany(insert, _rows(store, is_wanted, counts, official_names))
        listing = Listing(store)
        namesakes: set[int] = set()

        def whole(nodes: Sequence[Node], cluster: int | str) -> Node:
            if isinstance(cluster, str):
                return nodes[0]
            name, ids = listing.entity(cluster)
            name = one_line(name).strip()
            # Graph formats know a node by its name, and two entities may share one.
            if is_new(f"cluster {cluster}") and not ids and not is_new(f"name {name}"):
                namesakes.add(cluster)
            name = f"{name} ({cluster})" if cluster in namesakes else name
            site = nodes[0].site if len({node.site for node in nodes}) == 1 else ""
            official = official_names.get(cluster, "")
            return nodes[0]._replace(name=name, ids=tuple(ids), site=site, official_name=official)

        rows = scratch.execute("SELECT key, edge FROM edges ORDER BY key, undated, date, rowid")
        for key, own in groupby(rows, lambda row: row[0]):
            evidence = tuple(edge_from_row(json.loads(edge)) for _, edge in own)
            best, (subject, target, *_) = _best(evidence), json.loads(key)
            yield best._replace(
                subject=whole([edge.subject for edge in evidence], subject),
                object=whole([edge.object for edge in evidence], target),
                location=best.location if len({e.location for e in evidence}) == 1 else "",
                direct=any(edge.direct for edge in evidence if edge.sign == best.sign),
                evidence=evidence,
            )


def _rows(
    store: Store,
    is_wanted: Callable[[Edge], bool],
    counts: Counter[str],
    official_names: dict[int, str],
) -> Iterator[tuple[object, ...]]:
    """Each cluster gets the first official name that any of its mentions has."""
    for number, date in store.execute("SELECT number, date FROM documents"):
        labels = store.labels(number)
        clusters = {(start, end): labels[n] for start, end, n in store.content(number, "places")}
        document = from_record(store.content(number, "record"))
        for entity in document.entities:
            if entity.name and (entity.start, entity.end) in clusters:
                official_names.setdefault(clusters[entity.start, entity.end], one_line(entity.name))
        edges, unused = edges_and_unused(document)
        counts[UNUSED_EVENTS] += unused
        for edge in filter(is_wanted, edges):
            # A relation may take an event, which is in no entity's cluster.
            subject, target = (
                clusters.get((n.start, n.end), f"{n.type} {n.name.casefold()}")
                for n in (edge.subject, edge.object)
            )
            if edge.relation in UNDIRECTED and type(target) is type(subject) and target < subject:
                edge = edge._replace(subject=edge.object, object=edge.subject)
                subject, target = target, subject
            key = subject, target, edge.relation == BINDS, bool(edge.sign), edge.process
            yield to_json(key), *date_order(date), json.dumps(edge)


def _best(evidence: Sequence[Edge]) -> Edge:
    sign = leading_sign((e.document, e.sign, not (e.negated or e.speculated)) for e in evidence)
    return max(
        (edge for edge in evidence if edge.sign == sign),
        key=lambda edge: (not edge.negated, not edge.speculated, edge.score),
    )
