"""Answering a query from a store of findings, within one reading transaction."""

import heapq
from collections.abc import Iterable, Iterator, Set
from functools import cached_property
from itertools import islice, permutations, product

from ...biology.edge_parts import Edge, Node
from ...biology.entity_types import CELL, DISEASE, SPECIES, standard_type
from ...biology.signs import UNDIRECTED, stance
from ..store.contents import Store
from ..store.rows import Record
from .entities import StoredEntity
from .index import EVIDENCE, evidence_where
from .lookup import Lookup
from .marks import NAMES, evidence_with_id
from .merged_edges import StoredEdges, merged_edges
from .paths import Path, shortest_paths
from .queries import Query
from .selecting import EdgeRow, Found, Selector, between
from .tallies import Evidence


class Search:
    """`named` has the entities of the query's names, and `notes` what the user should know."""

    def __init__(self, store: Store, query: Query) -> None:
        self.store, self.query, self.entities = store, query, Lookup(store)
        self.selector, self.stored = Selector(store, self.entities, query), StoredEdges(store)
        self.named: list[StoredEntity] = []
        self.notes = list(self.selector.doubts())
        source, target = query.ends
        self._sources, self._targets = self._clusters(source), self._clusters(target)
        self.centre = self._clusters(query.term) if source is None and target is None else set()

    def _clusters(self, term: str | None) -> Set[int]:
        if term is None:
            return set()
        entity, clusters, notes = self.entities.find(term, members=self.query.members)
        self.named += [entity] if entity else []
        self.notes += notes
        has_edges = any(self.entities.counts(cluster, EVIDENCE) for cluster in clusters)
        if entity and not has_edges and standard_type(entity.type) in (DISEASE, SPECIES, CELL):
            self.notes.append(
                f"{entity.name} is a {entity.type}. The bundled models give those no edges, and "
                "name them only as the context of others."
            )
        return clusters

    @cached_property
    def anchors(self) -> Set[int]:
        """The clusters that were asked about."""
        return {*self.centre, *self._sources, *self._targets}

    @cached_property
    def paths(self) -> list[Path]:
        ends = self._sources, self._targets
        return shortest_paths(
            self.store, self.selector, *ends, self.query.steps, self.entities.lists()
        )

    def edges(self, limit: int | None = None) -> Iterator[Found]:
        """The most believed first. With steps, those of the `limit` most believed paths."""
        if self.query.steps > 1:
            return iter({e.id: e for path in self.paths[:limit] for e in path.edges}.values())
        return islice(self._ranked(self._candidates()), limit)

    def records(self, limit: int | None = None) -> Iterator[Record]:
        """With steps, an edge comes once for each path that it is on."""
        if self.query.steps == 1:
            return map(self.record, self.edges(limit))
        return (
            self.record(edge)
            | {"path": n, "path_sign": path.sign, "path_belief": round(path.belief, 3)}
            for n, path in enumerate(self.paths[:limit], 1)
            for edge in path.edges
        )

    def merged(self, limit: int | None = None) -> Iterator[Edge]:
        """As `export` has them."""
        selections = (
            (e.subject, e.object, self.selector.evidence(e.id)) for e in self.edges(limit)
        )
        return merged_edges(self.store, selections)

    def among(self, clusters: Iterable[int]) -> Iterator[Found]:
        """The edges that join these to each other, as far as they pass the filters."""
        rows = (row for pair in permutations(clusters, 2) for row in between(self.store, *pair))
        return filter(None, map(self.selector.select, rows))

    def _candidates(self) -> Iterator[EdgeRow]:
        """By their ceilings, from the indices and only as far as they are read."""
        if self._sources and self._targets:
            pairs = {*product(self._sources, self._targets), *product(self._targets, self._sources)}
            yield from sorted(
                (row for p in pairs for row in between(self.store, *p)), key=_by_ceiling
            )
            return
        keys: list[tuple[str, tuple[int, ...]]]
        keys = [(f"{end} = ?", (c,)) for c in self.anchors for end in ("subject", "object")]
        query = "SELECT * FROM edges WHERE {} ORDER BY ceiling DESC, id"
        cursors = (self.store.execute(query.format(c), own) for c, own in keys or [("1", ())])
        last = None
        for row in heapq.merge(*(map(EdgeRow._make, own) for own in cursors), key=_by_ceiling):
            if row.id != last:
                yield row
            last = row.id

    def _ranked(self, candidates: Iterable[EdgeRow]) -> Iterator[Found]:
        """An edge is given out once no later candidate's ceiling can beat its weight."""
        waiting: list[tuple[int, int, Found]] = []
        for row in candidates:
            while waiting and waiting[0][:2] < _by_ceiling(row):
                yield heapq.heappop(waiting)[2]
            if found := self._fitting(row):
                heapq.heappush(waiting, (-found.weight, found.id, found))
        yield from (found for _, _, found in sorted(waiting))

    def _fitting(self, row: EdgeRow) -> Found | None:
        """An edge with no direction acts on nothing, so --to or --from alone has to ask for it."""
        ends, sources, targets = (row.subject, row.object), self._sources, self._targets
        is_directed = row.relation not in UNDIRECTED

        def runs(start: int | str, end: int | str) -> bool:
            return (not sources or start in sources) and (not targets or end in targets)

        if is_directed:
            fits = runs(*ends)
        else:
            fits = bool(sources) == bool(targets) or self.selector.asks_for(row.relation)
        others = [end for end in ends if end not in self.anchors] or ends
        if not (fits and self.selector.has_type(*others) and (found := self.selector.select(row))):
            return None
        is_turned = row.subject not in self.centre if self.centre else not runs(*ends)
        return found._replace(is_turned=is_turned and not is_directed)

    def edge_of(self, evidence: str) -> Found:
        """The edge that a piece of evidence is for. The filters may leave nothing of it."""
        edge = evidence_with_id(self.store, evidence)[0].edge
        row = self.store.execute("SELECT * FROM edges WHERE id = ?", [edge]).fetchone()
        return self.selector.tallied(EdgeRow(*row))

    def evidence(self, found: Found) -> list[Evidence]:
        """By date, with what is marked wrong."""
        rows = filter(self.selector.passes, evidence_where(self.store, "edge = ?", found.id))
        return sorted(rows, key=lambda row: row.date_order)

    def record(self, found: Found, best: Evidence | None = None) -> Record:
        """docs/reference/search.md has the fields."""
        best = best or self.selector.best(found)
        edge = self.stored[best]
        nodes = (edge.object, edge.subject) if found.is_turned else (edge.subject, edge.object)
        subject, target = map(self._end, ("subject", "object"), found.ends, nodes)
        stances = found.tally.stances(found.sign)
        return {
            **subject,
            "relation": found.relation,
            **target,
            "sign": found.sign,
            "belief": found.belief,
            "n_documents": found.tally.documents,
            **{f"n_{name}": count for name, count in stances.items()},
            "evidence": best.id,
            **self._said(best, edge),
        }

    def evidence_record(self, found: Found, row: Evidence) -> Record:
        edge = self.stored[row]
        return {
            "id": row.id,
            "stance": stance(row.sign, row.negated, row.speculated, found.sign),
            "mark": NAMES[row.verdict],
            "subject": edge.subject.name,
            "relation": edge.relation,
            "object": edge.object.name,
            **self._said(row, edge),
            **{
                name: getattr(edge, name)
                for name in ("direct", "perturbation", "pmid", "pmcid", "doi")
            },
            "site": edge.object.site,
            **edge.context._asdict(),
        }

    def _end(self, role: str, cluster: int | str, node: Node) -> Record:
        entity = StoredEntity(0, node.name, node.name, node.type, (), 0)
        entity = self.entities.get(cluster) if isinstance(cluster, int) else entity
        fields = {"_ids": [*entity.db_ids], "_type": entity.type, "_entity": entity.id or None}
        return {role: entity.name, **{role + name: value for name, value in fields.items()}}

    def _said(self, row: Evidence, edge: Edge) -> Record:
        entry = self.store.entry(row.document)
        return {
            "document": entry.id,
            "date": entry.date,
            "sentence": edge.sentence,
            "score": edge.score,
            "negated": edge.negated,
            "speculated": edge.speculated,
        }


def _by_ceiling(row: EdgeRow) -> tuple[int, int]:
    return -row.ceiling, row.id
