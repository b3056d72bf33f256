"""Keeping the edges, their evidence and the entities' counts in step with the documents.

Callers hold the transaction. No step reads more of an edge's evidence than one paper's.
"""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ...biology.edge_parts import Edge, edge_from_row, tidy
from ...biology.entity_types import ENTITY_TYPES, standard_type
from ...biology.identifiers import standard_ids
from ...biology.names.usual_meanings import usual_meaning
from ...biology.signs import BINDS, UNDIRECTED
from ...data.dates import date_order
from ...data.document import Document
from ..store.contents import Store, to_json
from .tallies import UNMARKED, Evidence, Tally

# The part of a document that has its edges, and what it says of its entities.
PART = "graph"
WHOLE_STORE = 0
# The fields of `counts`.
NAME, OFFICIAL, TYPE, ID = "name", "official", "type", "id"
# The id that a name usually has, where its paper gives none at all; and being a list of genes.
GUESS, LIST = "guess", "list"
DOCUMENTS, EVIDENCE, RELATION, SPECIES = "documents", "evidence", "relation", "species"

# Two documents with the same text of this length are one paper. Shorter ones may just agree.
_A_PAPER = 500


def add_edges(
    store: Store, number: int, document: Document, edges: Sequence[Edge], unused: int
) -> None:
    """For a document whose items are in the store."""
    places = {(start, end): place for start, end, place in store.content(number, "places")}
    said: dict[int, set[tuple[str, str]]] = defaultdict(set)
    query = "SELECT place, mentions FROM items WHERE document = ? AND sense IS NOT NULL"
    listed = {place: json.loads(mentions) for place, mentions in store.execute(query, [number])}
    for place, mentions in listed.items():
        said[place] |= {(NAME, mention[3]) for mention in mentions}
    has_ids = any(entity.db_ids for entity in document.entities)
    for entity in document.entities:
        if (place := places.get((entity.start, entity.end))) is not None:
            name = "" if listed[place] else document.quote(entity)
            ids = ((ID, tidy(each)) for each in standard_ids(entity))
            said[place] |= {(NAME, name), (OFFICIAL, tidy(entity.name)), (TYPE, entity.type), *ids}
            if sum(each.startswith("NCBIGene:") for each in standard_ids(entity)) > 1:
                said[place].add((LIST, LIST))
            if not has_ids and (kind := standard_type(entity.type)) in ENTITY_TYPES:
                usual = usual_meaning(tidy(document.quote(entity)), kind)
                said[place].add((GUESS, usual.db_ids[0] if usual else ""))
    # A relation may take an event, which is in no entity's cluster.
    ends = [
        [
            places.get((n.start, n.end), f"{n.type} {n.name.casefold()}")
            for n in (e.subject, e.object)
        ]
        for e in edges
    ]
    entities = [(place, sorted(pair for pair in own if pair[1])) for place, own in said.items()]
    part = {"edges": edges, "ends": ends, "entities": entities, "paper": _paper(document)}
    store.set_content(number, PART, part)
    store.execute("INSERT INTO papers VALUES (?, NULL, ?)", (number, unused))
    _enter(store, number, part, edges)


def remove_edges(store: Store, number: int) -> None:
    _withdraw(store, number, store.content(number, PART))
    store.execute("DELETE FROM papers WHERE document = ?", [number])


def relabel(store: Store, number: int) -> None:
    """After its entities have moved to other clusters."""
    if part := store.content(number, PART):
        _withdraw(store, number, part)
        _enter(store, number, part, [*map(edge_from_row, part["edges"])])


def evidence_id(edge: Edge) -> str:
    """It has no offsets or score, so a mark outlives a revision of the paper or the model.

    A paper's abstract and its full text share it too.
    """
    claim = edge.subject.name, edge.relation, edge.object.name, edge.negated
    return _digest(
        [edge.pmid or edge.doi or edge.pmcid or edge.document, edge.sentence, *claim]
    ).hex()


def evidence_where(store: Store, condition: str, *parameters: object) -> list[Evidence]:
    rows = store.execute(f"SELECT * FROM evidence WHERE {condition}", parameters)
    return list(map(Evidence._make, rows))


@contextmanager
def retallying(store: Store, edges: Iterable[int], paper: int) -> Iterator[None]:
    """Around a change to one paper's evidence for these edges."""

    def share(edge: int) -> Tally:
        return Tally.of(evidence_where(store, "edge = ? AND paper = ?", edge, paper))

    before = {edge: share(edge) for edge in edges}
    yield
    for edge, old in before.items():
        stored = store.value("SELECT tally FROM edges WHERE id = ?", edge)
        tally = Tally(json.loads(stored)).changed(old, share(edge))
        if tally.documents or store.value("SELECT 1 FROM evidence WHERE edge = ? LIMIT 1", edge):
            update = "UPDATE edges SET tally = ?, ceiling = ? WHERE id = ?"
            store.execute(update, (to_json(tally), tally.ceiling, edge))
        else:
            store.execute("DELETE FROM edges WHERE id = ?", [edge])


def _digest(value: object) -> bytes:
    return hashlib.blake2b(to_json(value).encode(), digest_size=8).digest()


def _paper(document: Document) -> int:
    """The same for a paper's abstract and its full text, and for one text under two ids."""
    citation = document.citation
    known = citation.pmid or citation.doi or citation.pmcid
    name = known or (document.text if len(document.text) >= _A_PAPER else document.id)
    return int.from_bytes(_digest(name), "big", signed=True)


def _enter(store: Store, number: int, part: dict[str, Any], edges: Sequence[Edge]) -> None:
    labels, (_, moment) = store.labels(number), date_order(store.entry(number).date)
    rows = []
    for place, (edge, ends) in enumerate(zip(edges, part["ends"], strict=True)):
        subject, target = (labels[end] if isinstance(end, int) else end for end in ends)
        is_alike = type(subject) is type(target)
        is_flipped = edge.relation in UNDIRECTED and is_alike and target < subject  # type: ignore[operator]
        name = evidence_id(edge)
        verdict = store.value("SELECT verdict FROM marks WHERE evidence = ?", name)
        rows.append(
            Evidence(
                _edge_id(store, (target, subject) if is_flipped else (subject, target), edge),
                part["paper"],
                number,
                place,
                name,
                edge.sign,
                edge.negated,
                edge.speculated,
                edge.score,
                verdict or UNMARKED,
                edge.direct,
                f"|{edge.context.species.casefold()}|",
                moment,
                is_flipped,
            )
        )
    with retallying(store, {row.edge for row in rows}, part["paper"]):
        cells = ", ".join("?" * len(Evidence._fields))
        store.connection.executemany(f"INSERT INTO evidence VALUES ({cells})", rows)
    store.execute("UPDATE papers SET labels = ? WHERE document = ?", (to_json(labels), number))
    _count(store, part, edges, labels.__getitem__, 1)


def _withdraw(store: Store, number: int, part: dict[str, Any]) -> None:
    edges = store.column("SELECT DISTINCT edge FROM evidence WHERE document = ?", number)
    with retallying(store, edges, part["paper"]):
        store.execute("DELETE FROM evidence WHERE document = ?", [number])
    labels = json.loads(store.value("SELECT labels FROM papers WHERE document = ?", number))
    keys = _count(store, part, [*map(edge_from_row, part["edges"])], labels.__getitem__, -1)
    store.connection.executemany(
        "DELETE FROM counts WHERE entity = ? AND field = ? AND value = ? AND NOT count", keys
    )


def _edge_id(store: Store, ends: tuple[int | str, int | str], edge: Edge) -> int:
    """Edges that state one relation are merged, whatever their signs."""
    key = *ends, to_json([edge.relation == BINDS, bool(edge.sign), edge.process])
    known = store.value("SELECT id FROM edges WHERE subject = ? AND object = ? AND kind = ?", *key)
    if known:
        return known
    row = *key, edge.relation, edge.sign, to_json(Tally.of([]))
    return store.execute("INSERT INTO edges VALUES (NULL, ?, ?, ?, ?, ?, ?, 0)", row).lastrowid or 0


def _count(
    store: Store,
    part: dict[str, Any],
    edges: Sequence[Edge],
    cluster: Callable[[int], int],
    step: int,
) -> list[tuple[int, str, str]]:
    """Returns the keys that it has changed. Values are JSON, since a name may be any string."""
    counts = Counter[tuple[int, str, str]]()
    counts.update((cluster(place), f, v) for place, own in part["entities"] for f, v in own)
    counts.update({(cluster(place), DOCUMENTS, "") for place, _ in part["entities"]})
    ends = (end for both in part["ends"] for end in {*both} if isinstance(end, int))
    counts.update((cluster(end), EVIDENCE, "") for end in ends)
    counts[WHOLE_STORE, DOCUMENTS, ""] = 1
    for edge in edges:
        found = [(RELATION, edge.relation), (TYPE, edge.subject.type), (TYPE, edge.object.type)]
        found += [(SPECIES, name) for name in edge.context.species.split("|") if name]
        counts.update((WHOLE_STORE, field, value) for field, value in found)
    rows = [
        (entity, field, json.dumps(value), n * step) for (entity, field, value), n in counts.items()
    ]
    upsert = """INSERT INTO counts VALUES (?, ?, ?, ?)
        ON CONFLICT (entity, field, value) DO UPDATE SET count = count + excluded.count"""
    store.connection.executemany(upsert, rows)
    return [row[:3] for row in rows]
