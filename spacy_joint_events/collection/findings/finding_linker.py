"""Linking biomedical events: those with one shape over the same entities are one finding."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ...alignment.documents.items import ARGUMENT, PREDICATE
from ...biology.claims import Shape, entities_in, renumbered
from ...biology.identity import Sense, group, joined
from ...data.codec import to_record
from ..graph.index import add_edges, relabel, remove_edges
from ..store.contents import Entry, Member, Store, to_json
from .papers import Paper

_STORED = "id pmid pmcid doi text sections sentences entities events relations inexact".split()


def add_sense(store: Store, sense: Sense) -> tuple[int, set[int]]:
    """Its number, and the documents whose entities it has moved to another cluster."""
    spelled = to_json(sense.to_record())
    if known := store.value("SELECT id FROM senses WHERE sense = ?", spelled):
        return known, set()
    chosen = sorted(joined(sense, _near(store, sense)))
    moved = {document for cluster in chosen[1:] for document, _ in store.members(cluster)}
    cluster = store.merge(chosen) if chosen else store.new_cluster(ARGUMENT)
    number = store.execute("INSERT INTO senses VALUES (NULL, ?, ?)", (spelled, cluster)).lastrowid
    assert number is not None
    rows = ((handle, number) for handle in sense.handles)
    store.connection.executemany("INSERT INTO handles VALUES (?, ?)", rows)
    return number, moved


def _near(store: Store, sense: Sense) -> dict[int, Sense]:
    """The entities that have a name or an id in common with it, oldest first."""
    query = """SELECT cluster, sense FROM senses WHERE cluster IN
        (SELECT cluster FROM handles JOIN senses ON handles.sense = id WHERE handle = ?)"""
    spellings = defaultdict(set)
    for handle in sense.handles:
        for cluster, spelled in store.execute(query, [handle]):
            spellings[cluster].add(spelled)
    return {c: Sense.union(map(_read, spellings[c])) for c in sorted(spellings)}


# A gene has a namesake in each species, and these come up with every new sense of it.
@lru_cache(20_000)
def _read(spelled: str) -> Sense:
    return Sense.from_record(json.loads(spelled))


def cluster_of(store: Store, sense: int) -> int:
    return store.value("SELECT cluster FROM senses WHERE id = ?", sense)


def senses_of(store: Store, cluster: int) -> dict[int, Sense]:
    rows = store.execute("SELECT id, sense FROM senses WHERE cluster = ? ORDER BY id", [cluster])
    return {number: _read(spelled) for number, spelled in rows}


def forget_unused(store: Store, senses: Iterable[int]) -> set[int]:
    """Part the names that only these senses joined, and return the documents that this moves."""
    clusters = set()
    for sense in senses:
        if not store.value("SELECT 1 FROM items WHERE sense = ? LIMIT 1", sense):
            clusters.add(cluster_of(store, sense))
            store.execute("DELETE FROM senses WHERE id = ?", [sense])
    moved = set()
    for cluster in sorted(clusters):
        left = senses_of(store, cluster)
        numbers = list(left)
        for places in group(list(left.values()))[1:]:
            part = store.new_cluster(ARGUMENT)
            for sense in (numbers[place] for place in places):
                store.execute("UPDATE senses SET cluster = ? WHERE id = ?", (part, sense))
                store.execute("UPDATE items SET cluster = ? WHERE sense = ?", (part, sense))
            moved |= {document for document, _ in store.members(part)}
        store.drop_if_empty(cluster)
    return moved


def add_paper(store: Store, entry: Entry, paper: Paper) -> None:
    record = {key: value for key, value in to_record(paper.document).items() if key in _STORED}
    number = store.add_document(entry, record=record, places=paper.places)
    moved = set()
    for place, (sense, mentions) in enumerate(paper.entities):
        known, more = add_sense(store, sense)
        store.add_item((number, place), cluster_of(store, known), mentions, sense=known)
        moved |= more
    _regroup(store, moved)
    labels = store.labels(number)
    for place, (claim, mention) in enumerate(paper.events, len(labels)):
        key = _key(claim["shape"], labels)
        cluster = _finding(store, key) or store.new_cluster(PREDICATE, key)
        store.add_item((number, place), cluster, [mention], claim=claim)
    add_edges(store, number, paper.document, paper.edges, paper.unused_events)


def remove_paper(store: Store, number: int, successor: tuple[Entry, Paper] | None = None) -> None:
    """A successor goes in first, so that the findings that it still has keep their ids."""
    query = "SELECT DISTINCT sense FROM items WHERE document = ? AND sense IS NOT NULL"
    remove_edges(store, number)
    senses, labels = store.column(query, number), store.delete_document(number)
    if successor:
        add_paper(store, *successor)
    for cluster in labels:
        store.drop_if_empty(cluster)
    _regroup(store, forget_unused(store, senses))


def add_aliases(store: Store, aliases: Sequence[str]) -> None:
    _regroup(store, add_sense(store, Sense.of_aliases(aliases))[1])


def _key(shape: Shape, labels: Sequence[int]) -> str | None:
    """An event with no entity in it is like no other."""
    if next(entities_in(shape), None) is None:
        return None
    return to_json(renumbered(shape, labels.__getitem__))


def _finding(store: Store, key: str | None) -> int | None:
    return store.value("SELECT id FROM clusters WHERE key = ?", key)


def _regroup(store: Store, documents: Iterable[int]) -> None:
    """Bring the findings and edges of these documents in line with their entities' new clusters."""
    changed: dict[tuple[int, str], list[Member]] = defaultdict(list)
    query = """SELECT place, cluster, key, claim FROM items JOIN clusters ON cluster = id
        WHERE document = ? AND key IS NOT NULL"""
    for document in sorted(documents):
        relabel(store, document)
        labels = store.labels(document)
        for place, cluster, key, claim in store.execute(query, [document]):
            if (new := _key(json.loads(claim)["shape"], labels)) and new != key:
                changed[cluster, new].append((document, place))
    for (cluster, key), members in changed.items():
        if len(members) < len(store.members(cluster)):
            cluster = store.split_off(PREDICATE, members)
        cluster = store.merge([cluster, _finding(store, key) or cluster])
        store.execute("UPDATE clusters SET key = ? WHERE id = ?", (key, cluster))
