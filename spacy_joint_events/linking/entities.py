"""Entities are clusters of senses, which join and part as documents come and go."""

import json
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from ..alignment.items import ARGUMENT
from .senses import Sense, group, joined
from .store import Store, to_json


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
