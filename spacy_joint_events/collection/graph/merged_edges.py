"""A store's edges as `export` writes them: those that state one relation are merged into one."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from ...biology.edge_parts import Edge, Node, edge_from_row
from ...biology.edges import UNUSED_EVENTS
from ...biology.signs import leading_sign
from ...formats.records.versions import first_sightings
from ..store.contents import Store
from .entities import Entities
from .index import OFFICIAL, PART, evidence_where
from .tallies import WRONG, Evidence, Tally

MARKED_WRONG = "edges marked wrong"

# An edge's subject and object, and the rows of its evidence that count.
Selection = tuple[int | str, int | str, Sequence[Evidence]]


class StoredEdges:
    """The edge that a row of evidence stands for, with its ends in the merged edge's order."""

    def __init__(self, store: Store) -> None:
        self._rows = lru_cache(2_000)(lambda number: store.content(number, PART)["edges"])

    def __getitem__(self, row: Evidence) -> Edge:
        edge = edge_from_row(self._rows(row.document)[row.place])
        edge = edge._replace(score=max(edge.score, float(row.verdict)))
        return edge._replace(subject=edge.object, object=edge.subject) if row.is_flipped else edge


def all_merged_edges(
    store: Store, is_wanted: Callable[[Edge], bool], counts: Counter[str]
) -> Iterator[Edge]:
    def selections() -> Iterator[Selection]:
        query = (
            "SELECT id, subject, object FROM edges ORDER BY subject || ',' || object || ',' || kind"
        )
        for edge, subject, target in store.execute(query):
            rows = evidence_where(store, "edge = ?", edge)
            kept = [row for row in rows if row.verdict != WRONG]
            counts[MARKED_WRONG] += len(rows) - len(kept)
            yield subject, target, kept

    with store.reading():
        counts[UNUSED_EVENTS] += store.value("SELECT sum(unused_events) FROM papers") or 0
        yield from merged_edges(store, selections(), is_wanted)


def merged_edges(
    store: Store,
    selections: Iterable[Selection],
    is_wanted: Callable[[Edge], bool] = lambda _: True,
) -> Iterator[Edge]:
    """Each is its best supporting edge, between whole entities, with all its `evidence`."""
    stored, entities, namesakes = StoredEdges(store), Entities(store), set[int]()

    @lru_cache(50_000)
    def ids_of(cluster: int) -> tuple[str, ...]:
        """Those of its aliases too."""
        query = """SELECT DISTINCT substr(handle, 4) FROM senses JOIN handles ON handles.sense = id
            WHERE cluster = ? AND handle LIKE 'id %'"""
        return (*sorted({i for joined in store.column(query, cluster) for i in joined.split("|")}),)

    def whole(nodes: Sequence[Node], cluster: int | str) -> Node:
        if isinstance(cluster, str):
            return nodes[0]
        entity, ids = entities.get(cluster), ids_of(cluster)
        # Graph formats know a node by its name, and two entities may share one.
        if is_new(f"cluster {cluster}") and not ids and not is_new(f"name {entity.wording}"):
            namesakes.add(cluster)
        name = f"{entity.wording} ({cluster})" if cluster in namesakes else entity.wording
        site = nodes[0].site if len({node.site for node in nodes}) == 1 else ""
        official = entity.name if entities.counts(cluster, OFFICIAL) else ""
        return nodes[0]._replace(name=name, ids=ids, site=site, official_name=official)

    with first_sightings() as is_new:
        for subject, target, rows in selections:
            wanted = {row: edge for row in rows if is_wanted(edge := stored[row])}
            if not wanted:
                continue
            evidence = tuple(wanted[row] for row in sorted(wanted, key=lambda row: row.date_order))
            best = _best(evidence)
            yield best._replace(
                subject=whole([edge.subject for edge in evidence], subject),
                object=whole([edge.object for edge in evidence], target),
                location=best.location if len({e.location for e in evidence}) == 1 else "",
                direct=any(edge.direct for edge in evidence if edge.sign == best.sign),
                evidence=evidence,
                belief=Tally.of(wanted).belief(best.sign),
            )


def _best(evidence: Sequence[Edge]) -> Edge:
    sign = leading_sign((e.document, e.sign, not (e.negated or e.speculated)) for e in evidence)
    return max(
        (edge for edge in evidence if edge.sign == sign),
        key=lambda edge: (not edge.negated, not edge.speculated, edge.score),
    )
