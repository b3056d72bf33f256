"""The store's entities, from what the index has counted of them."""

import json
from collections import Counter, defaultdict
from functools import lru_cache
from typing import Any, NamedTuple

from ...text.characters import one_line
from ..store.contents import Store
from .index import DOCUMENTS, EVIDENCE, ID, LIST, NAME, OFFICIAL, TYPE, WHOLE_STORE


class StoredEntity(NamedTuple):
    """`id` is its cluster's. `name` is the official one if it has one, and else its `wording`."""

    id: int
    name: str
    wording: str
    type: str
    db_ids: tuple[str, ...]
    documents: int

    def __str__(self) -> str:
        count = f"{self.documents:,} document{'s' * (self.documents != 1)}"
        facts = ", ".join(filter(None, [self.type, *self.db_ids[:1], count]))
        return f"{self.name} #{self.id} ({facts})"


class Entities:
    """For use within one transaction, since it remembers them."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.get = lru_cache(50_000)(self._get)
        self.type_of = lru_cache(50_000)(lambda cluster: self._commonest(cluster, TYPE))

    def counts(self, cluster: int, field: str) -> Counter[str]:
        query = "SELECT value, count FROM counts WHERE entity = ? AND field = ?"
        return Counter({json.loads(v): n for v, n in self._store.execute(query, (cluster, field))})

    def in_store(self, field: str) -> list[str]:
        """The relations, types or species of its edges, commonest first."""
        return [value for value, _ in self.counts(WHOLE_STORE, field).most_common()]

    def most_linked(self, count: int) -> list[StoredEntity]:
        query = f"SELECT entity FROM counts WHERE field = '{EVIDENCE}' ORDER BY count DESC LIMIT ?"
        return list(map(self.get, self._store.column(query, count)))

    def _commonest(self, cluster: int, field: str) -> str:
        """Of equals the longest, as for a cluster's label."""
        query = """SELECT value FROM counts WHERE entity = ?1 AND field = ?2
            AND count = (SELECT max(count) FROM counts WHERE entity = ?1 AND field = ?2)"""
        values = sorted(map(json.loads, self._store.column(query, cluster, field)))
        return one_line(max(values, key=len, default="")).strip()

    def _get(self, cluster: int) -> StoredEntity:
        wording = self._commonest(cluster, NAME)
        ids = sorted(self.counts(cluster, ID), key=lambda each: (each[:8] != "NCBIGene", each))
        name, documents = self._commonest(cluster, OFFICIAL), self.counts(cluster, DOCUMENTS)[""]
        return StoredEntity(
            cluster, name or wording, wording, self.type_of(cluster), (*ids,), documents
        )

    def having(self, field: str, value: str) -> list[int]:
        """The clusters with this id, guess or list."""
        # As text, since each of these fields has an index of its own.
        query = f"SELECT entity FROM counts WHERE field = '{field}' AND value = ?"
        return self._store.column(query, json.dumps(value))

    def lists(self) -> dict[int, set[int]]:
        """For a mention such as "ERK1/2" the clusters of its genes, and for a gene its lists."""
        found, lists = defaultdict(set), set(self.having(LIST, LIST))
        for cluster in lists:
            for gene in {
                c for each in self.counts(cluster, ID) for c in self.having(ID, each)
            } - lists:
                found[cluster].add(gene)
                found[gene].add(cluster)
        return dict(found)


def entity_record(entity: StoredEntity) -> dict[str, Any]:
    return entity._asdict() | {"db_ids": list(entity.db_ids)}
