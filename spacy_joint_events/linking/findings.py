"""Linking biomedical events: those with one shape over the same entities are one finding."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence

from ..alignment.items import PREDICATE
from . import entities
from .claims import Shape, entities_in, renumbered
from .papers import Paper
from .senses import Sense
from .store import Entry, Member, Store, to_json


def add_paper(store: Store, entry: Entry, paper: Paper) -> None:
    number = store.add_document(entry, record=paper.record, places=paper.places)
    moved = set()
    for place, (sense, mentions) in enumerate(paper.entities):
        known, more = entities.add_sense(store, sense)
        store.add_item((number, place), entities.cluster_of(store, known), mentions, sense=known)
        moved |= more
    _regroup(store, moved)
    labels = store.labels(number)
    for place, (claim, mention) in enumerate(paper.events, len(labels)):
        key = _key(claim["shape"], labels)
        cluster = _finding(store, key) or store.new_cluster(PREDICATE, key)
        store.add_item((number, place), cluster, [mention], claim=claim)


def remove_paper(store: Store, number: int, successor: tuple[Entry, Paper] | None = None) -> None:
    """A successor goes in first, so that the findings that it still has keep their ids."""
    query = "SELECT DISTINCT sense FROM items WHERE document = ? AND sense IS NOT NULL"
    senses, labels = store.column(query, number), store.delete_document(number)
    if successor:
        add_paper(store, *successor)
    for cluster in labels:
        store.drop_if_empty(cluster)
    _regroup(store, entities.forget_unused(store, senses))


def add_aliases(store: Store, aliases: Sequence[str]) -> None:
    _regroup(store, entities.add_sense(store, Sense.of_aliases(aliases))[1])


def _key(shape: Shape, labels: Sequence[int]) -> str | None:
    """An event with no entity in it is like no other."""
    if next(entities_in(shape), None) is None:
        return None
    return to_json(renumbered(shape, labels.__getitem__))


def _finding(store: Store, key: str | None) -> int | None:
    return store.value("SELECT id FROM clusters WHERE key = ?", key)


def _regroup(store: Store, documents: Iterable[int]) -> None:
    """Bring the findings of these documents in line with their entities' new clusters."""
    changed: dict[tuple[int, str], list[Member]] = defaultdict(list)
    query = """SELECT place, cluster, key, claim FROM items JOIN clusters ON cluster = id
        WHERE document = ? AND key IS NOT NULL"""
    for document in sorted(documents):
        labels = store.labels(document)
        for place, cluster, key, claim in store.execute(query, [document]):
            if (new := _key(json.loads(claim)["shape"], labels)) and new != key:
                changed[cluster, new].append((document, place))
    for (cluster, key), members in changed.items():
        if len(members) < len(store.members(cluster)):
            cluster = store.split_off(PREDICATE, members)
        cluster = store.merge([cluster, _finding(store, key) or cluster])
        store.execute("UPDATE clusters SET key = ? WHERE id = ?", (key, cluster))
