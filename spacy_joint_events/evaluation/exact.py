"""Entities, their attributes and relations, which are right only with exact spans."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..data.document import Document, Entity, Event, Relation
from .counts import Counts, Table

Pairs = Sequence[tuple[Document, Document]]
Place = tuple[str, int, int]
# It starts with the type that it is counted under.
Key = tuple[str, Hashable]


def _place(span: Entity | Event) -> Place:
    return span.type, span.start, span.end


def entity_keys(document: Document) -> dict[Key, Entity]:
    return {(e.type, (e.start, e.end)): e for e in [*document.entities, *document.sites]}


def relation_keys(
    document: Document, gold: Document, symmetric: Collection[str]
) -> dict[Key, Relation]:
    """An event counts as its trigger, and an entity as any that gold makes it equivalent to."""
    same = {
        _place(gold.by_id[name]): _place(gold.by_id[group[0]])
        for group in gold.equivalences
        for name in group
    }
    keys: dict[Key, Relation] = {}
    for relation in document.relations:
        arguments = (
            ("" if relation.type in symmetric else role, same.get(_place(target), _place(target)))
            for role, target in document.arguments_of(relation)
        )
        keys.setdefault((relation.type, tuple(sorted(arguments))), relation)
    return keys


def matched_relations(
    gold: Document, answer: Document, symmetric: Collection[str] = ()
) -> set[str]:
    """The ids of the answer's relations that are right."""
    wanted = relation_keys(gold, gold, symmetric)
    return {r.id for key, r in relation_keys(answer, gold, symmetric).items() if key in wanted}


def score_entities(pairs: Pairs) -> Table:
    return _table("Entities", "ENT-TOTAL", ([entity_keys(side) for side in pair] for pair in pairs))


def score_attributes(pairs: Pairs) -> Table:
    def keys(document: Document) -> set[Key]:
        return {(a, _place(e)) for e in entity_keys(document).values() for a in e.attributes}

    return _table("Attributes of entities", "ATT-TOTAL", ([*map(keys, pair)] for pair in pairs))


def score_relations(pairs: Pairs, symmetric: Collection[str] = ()) -> Table:
    """The order of the arguments doesn't count in the `symmetric` types."""
    keys = ([relation_keys(side, pair[0], symmetric) for side in pair] for pair in pairs)
    return _table("Relations", "REL-TOTAL", keys)


def _table(subject: str, total: str, pairs: Iterable[Sequence[Collection[Key]]]) -> Table:
    wanted, found, right = (Counter[str]() for _ in range(3))
    for gold, answer in pairs:
        wanted.update(kind for kind, _ in gold)
        found.update(kind for kind, _ in answer)
        right.update(key[0] for key in answer if key in gold)
    rows = {k: Counts(wanted[k], right[k], found[k], right[k]) for k in sorted(wanted + found)}
    return Table(f"{subject}, exact spans", rows | {total: sum(rows.values(), Counts())})


class Scored(NamedTuple):
    """An entity, which is its own one span, or a relation with its roles."""

    type: str
    spans: Sequence[tuple[str, Entity | Event]]


@dataclass(frozen=True)
class Miss:
    """What gold has and the answer lacks, what only the answer has, or one for the other."""

    cause: str
    gold: Scored | None
    answer: Scored | None

    @property
    def types(self) -> list[str]:
        return list(dict.fromkeys(each.type for each in (self.gold, self.answer) if each))

    @property
    def start(self) -> int:
        return min(
            span.start for each in (self.gold, self.answer) if each for _, span in each.spans
        )


def entity_misses(gold: Document, answer: Document) -> Iterator[Miss]:
    wanted, found = (
        {key: Scored(e.type, [("", e)]) for key, e in entity_keys(side).items()}
        for side in (gold, answer)
    )
    return _misses("Entity", wanted, found, _entity_cause)


def relation_misses(gold: Document, answer: Document, symmetric: Collection[str]) -> Iterator[Miss]:
    wanted, found = (
        {
            key: Scored(r.type, side.arguments_of(r))
            for key, r in relation_keys(side, gold, symmetric).items()
        }
        for side in (gold, answer)
    )
    return _misses("Relation", wanted, found, _relation_cause)


def _entity_cause(wanted: Scored, found: Scored) -> str | None:
    ((_, one),), ((_, other),) = wanted.spans, found.spans
    if (one.start, one.end) == (other.start, other.end):
        return "Wrong entity type"
    overlap = one.start < other.end and other.start < one.end
    return "Wrong entity span" if overlap and one.type == other.type else None


def _relation_cause(wanted: Scored, found: Scored) -> str | None:
    one, other = ({_place(span) for _, span in each.spans} for each in (wanted, found))
    if one == other:
        return "Relation reversed" if wanted.type == found.type else "Wrong relation type"
    return "Wrong argument of a relation" if one & other and wanted.type == found.type else None


def _misses(
    sort: str,
    wanted: Mapping[Key, Scored],
    found: Mapping[Key, Scored],
    cause: Callable[[Scored, Scored], str | None],
) -> Iterator[Miss]:
    wrong = [item for key, item in found.items() if key not in wanted]
    for missed in (item for key, item in wanted.items() if key not in found):
        for other in wrong:
            if reason := cause(missed, other):
                wrong.remove(other)
                yield Miss(reason, missed, other)
                break
        else:
            yield Miss(f"{sort} missed", missed, None)
    yield from (Miss(f"Spurious {sort.lower()}", None, each) for each in wrong)
