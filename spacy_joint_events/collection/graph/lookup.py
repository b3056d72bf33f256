"""Finding a store's entities by any of their names or ids."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz import fuzz, process

from ...alignment.documents.items import name_key
from ...biology.entity_types import FAMILY, SPECIES, standard_type
from ...biology.identifiers import standard_id
from ...biology.identity import name_handle
from ...biology.names.families import members_of
from ...biology.names.lexicon import Concept
from ...biology.names.usual_meanings import meanings, usual_meaning
from ...errors import JointEventsError
from ...text.characters import one_line
from .entities import Entities, StoredEntity
from .index import DOCUMENTS, GUESS, ID, NAME, OFFICIAL, WHOLE_STORE

_ID = re.compile(r"[A-Za-z][\w. ]*:\S+")
_NUMBERED = re.compile(r"(?:.* )?#([0-9]{1,18})")
# A name means the entity that has this share of its uses, and is ambiguous otherwise.
_USUAL = 0.8
_SUGGESTIONS, _ALIKE = 6, 70
_LAST = "\U0010ffff"


class UnknownNameError(JointEventsError):
    """A name that is no entity's, or several entities'."""

    def __init__(self, term: str, problem: str, suggestions: Sequence[StoredEntity]) -> None:
        super().__init__(term, problem, suggestions)
        self.term, self.problem, self.suggestions = term, problem, suggestions

    def __str__(self) -> str:
        lead = " You can give one of these, by its id or its #number:" * bool(self.suggestions)
        return "\n  ".join([self.problem + lead, *map(str, self.suggestions)])


class Meant(NamedTuple):
    """A family that is in no document has no `entity`. `notes` say how the name was read."""

    entity: StoredEntity | None
    clusters: set[int]
    notes: list[str]


class Lookup(Entities):
    """The entities, and what the names of a query stand for."""

    def find(self, term: str, *, members: bool = False) -> Meant:
        term, notes = one_line(term).strip(), list[str]()
        is_direct = bool(uses := self._uses(term))
        if not uses and (concept := usual_meaning(term)):
            uses = self._of_concept(concept)
        family = self.members(term) if members else set()
        if not uses and family:
            return Meant(None, family, notes)
        if not uses:
            raise self._unknown(term)
        entity, others = self._choose(term, uses) if is_direct else self._first(uses)
        clusters = self._with_its_like(entity)
        if others := [each for each in others if each.id not in clusters]:
            listed = "; ".join(map(str, others[:5]))
            notes.append(f"{term!r} is taken for {entity}. It is also a name of: {listed}.")
        elif not is_direct and not _ID.fullmatch(term):
            notes.append(f"No document has the name {term!r}, which is taken for {entity}.")
        if members and not (family := family or self.members(*entity.db_ids)):
            notes.append(f"The store has no members of a family called {entity.name}.")
        return Meant(entity, clusters | family, notes)

    def members(self, *names: str) -> set[int]:
        """Those in the store, of the families with these names or ids."""
        ids = {standard_id(name) for name in names}
        for name in (name for name in names if not _ID.fullmatch(name)):
            families = {c: s for c, s in meanings(name, FAMILY).items() if c.type == FAMILY}
            ids.update(max(families, key=families.__getitem__).db_ids if families else ())
        own = {db_id for family in ids for _, db_id in members_of(family)}
        return {c for db_id in own for field in (ID, GUESS) for c in self.having(field, db_id)}

    def term_for(self, entity: StoredEntity) -> str:
        """Its name, with its number if the name alone wouldn't find it."""
        uses = self._uses(entity.name)
        is_usual = uses[entity.id] and uses[entity.id] >= _USUAL * uses.total()
        return entity.name if is_usual else f"{entity.name} #{entity.id}"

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
        term = one_line(term).strip()
        concepts = meanings(term, SPECIES)
        names = {term, *(concept.name for concept in concepts)}
        for entity in map(self.get, sum(map(self._of_concept, concepts), self._uses(term))):
            if standard_type(entity.type) == SPECIES:
                names.update(self.counts(entity.id, NAME), self.counts(entity.id, OFFICIAL))
        return {one_line(name).casefold() for name in names}

    def _first(self, uses: Counter[int]) -> tuple[StoredEntity, list[StoredEntity]]:
        first, *others = sorted(
            map(self.get, uses), key=lambda e: (-uses[e.id], -e.documents, e.id)
        )
        return first, others

    def _choose(self, term: str, uses: Counter[int]) -> tuple[StoredEntity, list[StoredEntity]]:
        first, others = self._first(uses)
        if uses[first.id] >= _USUAL * uses.total():
            return first, others
        ranked = [first, *others]
        if len(official := [each for each in ranked if each.db_ids and each.name == term]) == 1:
            return official[0], [each for each in ranked if each not in official]
        raise UnknownNameError(term, f"{term!r} is the name of several entities.", ranked[:20])

    def _with_its_like(self, entity: StoredEntity) -> set[int]:
        """Also lists that have it, such as "ERK1/2", and its other names in papers with no ids."""
        ids = entity.db_ids or [db_id for db_id, _ in self.counts(entity.id, GUESS).most_common(1)]
        genes = [each for each in ids if each.startswith("NCBIGene:")]
        if genes[1:]:
            return {entity.id}
        given = [c for each in (genes if entity.db_ids else ids) for c in self.having(ID, each)]
        return {entity.id, *given, *(c for each in ids for c in self.having(GUESS, each))}

    def _uses(self, term: str) -> Counter[int]:
        """The entities with this name, id or number, and how many documents call each so."""
        if numbered := _NUMBERED.fullmatch(term):
            cluster = self._store.resolve(int(numbered[1]))
            if cluster != WHOLE_STORE and self.counts(cluster, DOCUMENTS):
                return Counter([cluster])
        if _ID.fullmatch(term) and (found := self._by_id(standard_id(term))):
            return found
        key, uses = name_handle(term), Counter[int]()
        for cluster in self._with_handle(key):
            names = self.counts(cluster, NAME) | self.counts(cluster, OFFICIAL)
            own = [name for name in names if name_handle(name) == key]
            # Ca2+ is not CA2. An alias is in no document, and counts once.
            same = sum(names[name] for name in own if ("+" in name) == ("+" in term))
            uses[cluster] = same if own else int(bool(names))
        return +uses

    def _by_id(self, db_id: str) -> Counter[int]:
        """A mention of several genes has it too, and counts only if there is no other."""
        clusters = self._with_handle(f"id {db_id}") or self.having(ID, db_id)
        return +Counter({each: self.get(each).documents for each in clusters})

    def _of_concept(self, concept: Concept) -> Counter[int]:
        guessed = {each: self.get(each).documents for each in self.having(GUESS, concept.db_ids[0])}
        return next(filter(None, map(self._by_id, concept.db_ids)), Counter(guessed))

    def _with_handle(self, handle: str) -> list[int]:
        query = """SELECT DISTINCT cluster FROM handles JOIN senses ON handles.sense = id
            WHERE handle = ?"""
        return self._store.column(query, handle)

    def _unknown(self, term: str) -> UnknownNameError:
        """With its members and its rarer meanings, and then the names that are spelled alike."""
        query = "SELECT DISTINCT handle FROM handles WHERE handle NOT LIKE 'id %'"
        close = process.extract(
            name_handle(term),
            self._store.column(query),
            scorer=fuzz.ratio,
            score_cutoff=_ALIKE,
            limit=30,
        )
        scores = {c: score for handle, score, _ in close[::-1] for c in self._with_handle(handle)}
        spelled = sorted(
            scores, key=lambda cluster: (-scores[cluster], -self.get(cluster).documents)
        )
        members, rarer = (
            sorted(self.members(term)),
            sum(map(self._of_concept, meanings(term)), Counter()),
        )
        started = [each.id for each in self.complete(term, _SUGGESTIONS // 2)]
        found = map(self.get, dict.fromkeys([*members, *rarer, *started, *spelled]))
        problem = f"No entity in the store is called {term!r}."
        problem += " It has members of that family, which --members finds." * bool(members)
        return UnknownNameError(term, problem, [e for e in found if e.documents][:_SUGGESTIONS])
