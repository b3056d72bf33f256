"""A query's filters: first on each piece of evidence, and then on the edge that is left."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...biology.entity_types import standard_type
from ...biology.signs import (
    DEGRADATION,
    MODIFICATIONS,
    NEGATED,
    OPPOSITE,
    UNDIRECTED,
    VERBS,
    leading_sign,
)
from ...text.characters import one_line
from ..store.contents import Store
from .index import RELATION, SPECIES, TYPE, evidence_where
from .lookup import Lookup
from .queries import Query
from .tallies import WRONG, Evidence, Tally

_MOST_NAMED = 30
_ANY_DATE = "SELECT 1 FROM documents WHERE date != '' LIMIT 1"
_SIGNS = {"positive": 1, "negative": -1}
_SYNONYMS = {
    **dict.fromkeys(["activates", "induces", "upregulates", "raises"], VERBS[1]),
    **dict.fromkeys(["inhibits", "represses", "suppresses", "downregulates", "lowers"], VERBS[-1]),
    **{name[:-3] + "es": f"{VERBS[1]}_{name}" for name in MODIFICATIONS},
    **{f"de{name[:-3]}es": f"{VERBS[-1]}_{name}" for name in MODIFICATIONS},
}


class EdgeRow(NamedTuple):
    """A row of that table."""

    id: int
    subject: int | str
    object: int | str
    kind: str
    relation: str
    sign: int
    tally: str
    ceiling: int


def between(store: Store, subject: int | str, target: int | str) -> list[EdgeRow]:
    query = "SELECT * FROM edges WHERE subject = ? AND object = ?"
    return list(map(EdgeRow._make, store.execute(query, (subject, target))))


class Found(NamedTuple):
    """An edge as the filters leave it. If it `is_turned`, it is shown from its object's end."""

    id: int
    subject: int | str
    object: int | str
    relation: str
    sign: int
    tally: Tally
    is_turned: bool = False

    @property
    def weight(self) -> int:
        return self.tally.weight(self.sign)

    @property
    def belief(self) -> float:
        return self.tally.belief(self.sign)

    @property
    def ends(self) -> tuple[int | str, int | str]:
        return (self.object, self.subject) if self.is_turned else (self.subject, self.object)

    @property
    def is_directed(self) -> bool:
        return self.relation not in UNDIRECTED

    @property
    def is_disputed(self) -> bool:
        stances = self.tally.stances(self.sign)
        return bool(stances[OPPOSITE] or stances[NEGATED])


class Selector:
    def __init__(self, store: Store, entities: Lookup, query: Query) -> None:
        self._store, self._entities, self._query = store, entities, query
        # A schema of the user's own may have a relation that is called "inhibits".
        own = {each.casefold() for each in entities.in_store(RELATION)} if query.relations else ()
        names = (each.strip().casefold().replace(" ", "_") for each in query.relations)
        self._relations = [name if name in own else _SYNONYMS.get(name, name) for name in names]
        self._types = {standard_type(each).casefold() for each in query.types}
        self._species = {
            f"|{n}|" for each in query.species for n in entities.names_of_species(each)
        }
        self._filters_evidence = bool(
            query.direct or query.species or query.since or query.until or query.min_score
        )

    def doubts(self) -> Iterable[str]:
        """The filters that no edge of the store can pass, with what would."""
        query, known = self._query, self._entities.in_store
        for wanted, name in zip(self._relations, query.relations, strict=True):
            if not any(_is_relation(each, wanted) for each in known(RELATION)):
                yield _none_has("relation", name, known(RELATION))
        for name in query.types:
            if standard_type(name).casefold() not in {
                standard_type(t).casefold() for t in known(TYPE)
            }:
                yield _none_has("type", name, known(TYPE))
        for name in query.species:
            if self._entities.names_of_species(name).isdisjoint(map(str.casefold, known(SPECIES))):
                yield _none_has("species", name, known(SPECIES))

        if (query.since or query.until) and not self._store.value(_ANY_DATE):
            yield "No document of the store has a date, so none is in that period."

    def asks_for(self, relation: str) -> bool:
        return any(_is_relation(relation, wanted) for wanted in self._relations)

    def has_type(self, *ends: int | str) -> bool:
        """Whether one of them has."""
        types = (self._entities.type_of(end) for end in ends if isinstance(end, int))
        return not self._types or any(standard_type(t).casefold() in self._types for t in types)

    def passes(self, row: Evidence) -> bool:
        """Whatever its mark."""
        query = self._query
        return (
            max(row.score, row.verdict) >= query.min_score
            and bool(row.direct or not query.direct)
            and (not self._species or any(name in row.species for name in self._species))
            and query.has_date(row.moment)
        )

    def evidence(self, edge: int) -> list[Evidence]:
        rows = evidence_where(self._store, "edge = ? AND verdict != ?", edge, WRONG)
        return list(filter(self.passes, rows)) if self._filters_evidence else rows

    def best(self, found: Found) -> Evidence:
        """The plainest and surest piece of its sign."""
        merit = "negated, speculated, max(score, verdict) DESC"
        query = (
            f"SELECT * FROM evidence WHERE edge = ? AND sign = ? AND verdict != ? ORDER BY {merit}"
        )
        rows = map(Evidence._make, self._store.execute(query, (found.id, found.sign, WRONG)))
        return next(filter(self.passes, rows))

    def tallied(self, row: EdgeRow) -> Found:
        """Its tally may be empty."""
        tally = Tally(json.loads(row.tally))
        if self._filters_evidence:
            tally = Tally.of(self.evidence(row.id))
        sign = row.sign
        if sign and tally.lead:
            sign = 1 if tally.lead > 0 else -1
        elif sign and tally.documents:
            rows = sorted(self.evidence(row.id), key=lambda each: each.date_order)
            sign = leading_sign((each.document, each.sign, each.is_plain) for each in rows)
        relation = row.relation if sign == row.sign else _reversed(row.relation)
        return Found(row.id, row.subject, row.object, relation, sign, tally)

    def select(self, row: EdgeRow) -> Found | None:
        query = self._query
        if self._relations and not any(map(self.asks_for, (row.relation, _reversed(row.relation)))):
            return None
        found = self.tallied(row)
        is_wanted = (
            found.tally.documents >= max(query.min_documents, 1)
            and (found.is_disputed or not query.disputed)
            and (not self._relations or self.asks_for(found.relation))
        )
        return found if is_wanted else None


def relation_choices(relations: Sequence[str]) -> list[str]:
    """Values for --relation that between them take in these: the verbs, and then the processes."""
    parts = [name.partition("_") for name in relations]
    verbs = [v if v in VERBS.values() else v + joint + rest for v, joint, rest in parts]
    processes = [rest for verb, _, rest in parts if rest and verb in VERBS.values()]
    return list(dict.fromkeys([*verbs, *_SIGNS, *processes]))


def _is_relation(relation: str, wanted: str) -> bool:
    """ "increases" and "phosphorylation" each take in "increases_phosphorylation"."""
    verb, _, process = (name := relation.casefold()).partition("_")
    if wanted in _SIGNS:
        return verb == VERBS[_SIGNS[wanted] * (-1 if process == DEGRADATION else 1)]
    return wanted in (name, verb, process) if verb in VERBS.values() else wanted == name


def _reversed(relation: str) -> str:
    verb, joint, process = relation.partition("_")
    return {VERBS[1]: VERBS[-1], VERBS[-1]: VERBS[1]}.get(verb, verb) + joint + process


def _none_has(field: str, name: str, known: Sequence[str]) -> str:
    others = f" Its edges have: {one_line(', '.join(known[:_MOST_NAMED]))}." if known else ""
    return f"No edge of the store has the {field} {name!r}.{others}"
