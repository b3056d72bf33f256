"""The store's entities, and finding them by any of their names or ids."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from rapidfuzz import fuzz, process

from ...alignment.documents.items import name_key
from ...biology import entity_types
from ...biology.identifiers import standard_id
from ...biology.names.families import members_of
from ...biology.names.lexicon import Concept, bundled_lexicon
from ...errors import JointEventsError
from ...text.characters import one_line
from ..store.contents import Store
from .index import DOCUMENTS, EVIDENCE, ID, NAME, OFFICIAL, TYPE, WHOLE_STORE

_ID = re.compile(r"[A-Za-z][\w. ]*:\S+")
_NUMBERED = re.compile(r"(?:.* )?#([0-9]{1,18})")
# A name means the entity that has this share of its uses, and is ambiguous otherwise.
_USUAL = 0.8
_SUGGESTIONS, _ALIKE = 6, 70
_LAST = "\U0010ffff"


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


class UnknownNameError(JointEventsError):
    """A name that is no entity's, or several entities'."""

    def __init__(self, term: str, problem: str, suggestions: Sequence[StoredEntity]) -> None:
        super().__init__(term, problem, suggestions)
        self.term, self.problem, self.suggestions = term, problem, suggestions

    def __str__(self) -> str:
        lead = " Give one of these, with its id or its #number:" * bool(self.suggestions)
        return "\n  ".join([self.problem + lead, *map(str, self.suggestions)])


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

    def find(self, term: str) -> tuple[StoredEntity, list[StoredEntity]]:
        """The entity that a name or id means, and any others that it might mean."""
        term = one_line(term).strip()
        uses = self._uses(term) or self._by_lexicon(term)
        if not uses:
            raise UnknownNameError(
                term, f"No entity in the store is called {term!r}.", self._alike(term)
            )
        ranked = sorted(map(self.get, uses), key=lambda e: (-uses[e.id], -e.documents, e.id))
        official = [e for e in ranked if e.db_ids and e.name == term]
        if uses[ranked[0].id] >= _USUAL * uses.total():
            chosen = ranked[0]
        elif len(official) == 1:
            (chosen,) = official
        else:
            raise UnknownNameError(term, f"{term!r} is the name of several entities.", ranked[:20])
        return chosen, [each for each in ranked if each is not chosen]

    def term_for(self, entity: StoredEntity) -> str:
        """Its name, with its number if the name alone wouldn't find it."""
        uses = self._uses(entity.name)
        is_usual = uses[entity.id] and uses[entity.id] >= _USUAL * uses.total()
        return entity.name if is_usual else f"{entity.name} #{entity.id}"

    def clusters(self, entity: StoredEntity, *, members: bool) -> set[int]:
        """With the mentions that list it among other genes, as "ERK1/2" does."""
        found = {entity.id}
        if len(genes := [each for each in entity.db_ids if each.startswith("NCBIGene:")]) == 1:
            found.update(self._with_id(genes[0]))
        for name, db_id in self.members(entity) if members else ():
            found.update(self._with_id(db_id))
            found.update(
                each for each in self._with_handle(_key(name)) if not self.get(each).db_ids
            )
        return found

    def members(self, entity: StoredEntity) -> list[tuple[str, str]]:
        """The names and ids of a family's members, in the store or not."""
        ids = entity.db_ids or [i for each in _concepts(entity.name) for i in each.db_ids]
        return [member for db_id in ids for member in members_of(db_id)]

    def family(self, term: str) -> set[int]:
        """The members of a family that is itself in none of the documents."""
        ids = [standard_id(term), *(i for each in _concepts(term) for i in each.db_ids)]
        return self.clusters(StoredEntity(0, term, term, "", (*ids,), 0), members=True) - {0}

    def complete(self, start: str, count: int) -> list[StoredEntity]:
        """Those with a name or id that starts so. A whole name is first, and then the commonest."""
        start = one_line(start).strip()
        key = f"id {standard_id(start)}" if _ID.fullmatch(start) else name_key(start)
        query = f"""SELECT entity FROM counts WHERE field = '{DOCUMENTS}' AND entity IN (
            SELECT cluster FROM handles JOIN senses ON handles.sense = id
            WHERE handle >= ? AND handle < ? AND (? OR handle NOT LIKE 'id %'))
            ORDER BY count DESC LIMIT ?"""
        found = self._store.column(query, key, key + _LAST, " " in key, count) if key else []
        whole = [cluster for cluster, _ in self._uses(start).most_common(count)] if key else []
        return [*map(self.get, dict.fromkeys([*whole, *found]))][:count]

    def names_of_species(self, term: str) -> set[str]:
        """As edges' contexts may spell it, in lower case."""
        names = {term, *(each.name for each in _concepts(term, entity_types.SPECIES))}
        for entity in map(self.get, self._uses(one_line(term)) | self._by_lexicon(term)):
            if entity_types.standard_type(entity.type) == entity_types.SPECIES:
                names.update(self.counts(entity.id, NAME), self.counts(entity.id, OFFICIAL))
        return {one_line(name).casefold() for name in names}

    def _uses(self, term: str) -> Counter[int]:
        """The entities with this name, id or number, and how many documents call each so."""
        if numbered := _NUMBERED.fullmatch(term):
            cluster = self._store.resolve(int(numbered[1]))
            if cluster != WHOLE_STORE and self.counts(cluster, DOCUMENTS):
                return Counter([cluster])
        if _ID.fullmatch(term) and (found := self._by_id(standard_id(term))):
            return found
        key, uses = _key(term), Counter[int]()
        clusters = [each for each in self._with_handle(key) if self.counts(each, DOCUMENTS)]
        for cluster in clusters:
            names = (
                self.counts(cluster, NAME) | self.counts(cluster, OFFICIAL) if clusters[1:] else {}
            )
            uses[cluster] = max(sum(n for name, n in names.items() if _key(name) == key), 1)
        return uses

    def _by_id(self, db_id: str) -> Counter[int]:
        """A mention of several genes has it too, and counts only if there is no other."""
        clusters = self._with_handle(f"id {db_id}") or self._with_id(db_id)
        return +Counter({each: self.get(each).documents for each in clusters})

    def _by_lexicon(self, term: str) -> Counter[int]:
        """For a name or id that no document uses."""
        uses = Counter[int]()
        for concept in _concepts(term):
            found = next(filter(None, map(self._by_id, concept.db_ids)), None)
            named = self._uses(concept.name).items()
            uses |= found or Counter({each: n for each, n in named if not self.get(each).db_ids})
        return uses

    def _with_handle(self, handle: str) -> list[int]:
        query = """SELECT DISTINCT cluster FROM handles JOIN senses ON handles.sense = id
            WHERE handle = ?"""
        return self._store.column(query, handle)

    def _with_id(self, db_id: str) -> list[int]:
        query = f"SELECT entity FROM counts WHERE field = '{ID}' AND value = ?"
        return self._store.column(query, json.dumps(db_id))

    def _alike(self, term: str) -> list[StoredEntity]:
        query = "SELECT DISTINCT handle FROM handles WHERE handle NOT LIKE 'id %'"
        close = process.extract(
            _key(term), self._store.column(query), scorer=fuzz.ratio, score_cutoff=_ALIKE, limit=30
        )
        scores = {c: score for handle, score, _ in close[::-1] for c in self._with_handle(handle)}
        spelled = sorted(map(self.get, scores), key=lambda e: (-scores[e.id], -e.documents))
        found = dict.fromkeys([*self.complete(term, _SUGGESTIONS // 2), *spelled])
        return [each for each in found if each.documents][:_SUGGESTIONS]


def entity_record(entity: StoredEntity) -> dict[str, Any]:
    return entity._asdict() | {"db_ids": list(entity.db_ids)}


def _key(name: str) -> str:
    return name_key(name) or name


def _concepts(term: str, kind: str = "") -> Iterable[Concept]:
    """What the bundled lexicon takes it for, in any of its meanings."""
    lexicon = bundled_lexicon()
    if _ID.fullmatch(term) and (concept := lexicon.concept_of(standard_id(term))):
        return [concept]
    return dict.fromkeys(m.concept for m in lexicon.meanings(term) if kind in ("", m.concept.type))
