"""What a document says of who an entity is, and when two such accounts are of one entity."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rapidfuzz.fuzz import token_sort_ratio

from ..alignment.documents.items import name_key
from ..learning.average_linkage import components
from ..text.characters import plain_word
from .abbreviations import abbreviates
from .entity_types import broad_type
from .identifiers import standard_id

# Where two databases disagree, the one that names genes decides.
_DECISIVE = ("NCBIGene", "HGNC", "UniProt")
_ID = re.compile(r"[A-Za-z][\w.]*:\S+")
_NUMBER = re.compile(r"\d+")
# Of 100: "tumour necrosis factor" against "tumor necrosis factor alpha".
_ALIKE = 70

Pairs = frozenset[tuple[str, str]]


class Sense(NamedTuple):
    """`ids` are (database, id), and `meanings` are (a name, what it is said to stand for)."""

    names: frozenset[str] = frozenset()
    ids: Pairs = frozenset()
    meanings: Pairs = frozenset()
    types: frozenset[str] = frozenset()

    @classmethod
    def of(
        cls,
        name: str,
        kind: str,
        ids: Iterable[str],
        others: Sequence[str] = (),
        official: str = "",
    ) -> "Sense":
        """A mention with two ids in one database, such as "Smad2/3", is neither of the two."""
        by_database: dict[str, list[str]] = {}
        for each in sorted(set(ids)):
            by_database.setdefault(each.rpartition(":")[0], []).append(each)
        # "Fas (CD95)" says what CD95 is, and "TF (tissue factor)" what TF is.
        pairs = ((name, other) if abbreviates(name, other) else (other, name) for other in others)
        return cls(
            frozenset(map(name_handle, [name, *others, official or name])),
            frozenset((database, "|".join(own)) for database, own in by_database.items()),
            frozenset((name_handle(short), _words(long)) for short, long in pairs),
            frozenset([kind.lower()] if kind else []),
        )

    @classmethod
    def of_aliases(cls, aliases: Sequence[str]) -> "Sense":
        """Names and database ids that the user says are one entity's."""
        ids = [standard_id(alias) for alias in aliases if _ID.fullmatch(alias)]
        names = frozenset(name_handle(alias) for alias in aliases if not _ID.fullmatch(alias))
        return cls(names, frozenset((each.rpartition(":")[0], each) for each in ids))

    @classmethod
    def union(cls, senses: Iterable["Sense"]) -> "Sense":
        first, *others = senses
        if not others:
            return first
        return cls(*(frozenset().union(*own) for own in zip(first, *others, strict=True)))

    def to_record(self) -> dict[str, Any]:
        return {name: sorted(values) for name, values in self._asdict().items()}

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Sense":
        ids, meanings = (frozenset((a, b) for a, b in record[k]) for k in ("ids", "meanings"))
        return cls(frozenset(record["names"]), ids, meanings, frozenset(record["types"]))

    @property
    def handles(self) -> set[str]:
        """Two senses with none of these in common can't match."""
        return {*self.names, *(f"id {name}" for _, name in self.ids)}

    def matches(self, other: "Sense") -> bool:
        """By id if both have one in some database, and otherwise by an undisputed name."""
        if (agree := self._ids_agree(other)) is not None:
            return agree
        own, theirs = (set(map(broad_type, each.types)) for each in (self, other))
        if own and theirs and own.isdisjoint(theirs):
            return False
        return any(self._mean_the_same(name, other) for name in self.names & other.names)

    def _ids_agree(self, other: "Sense") -> bool | None:
        own, theirs = ({database for database, _ in each.ids} for each in (self, other))
        if not (shared := own & theirs):
            # A family is none of its members, though papers call both "ERK".
            are_genes = [not each.isdisjoint([*_DECISIVE, "FPLX"]) for each in (own, theirs)]
            return False if all(are_genes) and "FPLX" in own | theirs else None
        decisive = next((name for name in _DECISIVE if name in shared), min(shared))
        return any(database == decisive for database, _ in self.ids & other.ids)

    def _mean_the_same(self, name: str, other: "Sense") -> bool:
        own, theirs = ([long for n, long in each.meanings if n == name] for each in (self, other))
        return not own or not theirs or any(_alike(a, b) for a in own for b in theirs)


def name_handle(name: str) -> str:
    return name_key(name) or name


def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+|\d+", plain_word(" ".join(name.split())).lower()))


def _alike(one: str, other: str) -> bool:
    numbers = _NUMBER.findall(one), _NUMBER.findall(other)
    if all(numbers) and numbers[0] != numbers[1]:
        return False
    return token_sort_ratio(one, other) >= _ALIKE


def joined(sense: Sense, groups: Mapping[int, Sense]) -> Iterator[int]:
    """The groups that a sense makes one with. Where they exclude each other, the earlier wins.

    Groups that it has an id in common with come first.
    """
    grown = sense
    for number in sorted(groups, key=lambda number: sense.ids.isdisjoint(groups[number].ids)):
        if grown.matches(groups[number]):
            grown = Sense.union([grown, groups[number]])
            yield number


def group(senses: Sequence[Sense]) -> list[list[int]]:
    """The places of the senses, by entity, in the order of each entity's first."""
    groups: dict[int, Sense] = {}
    by_handle: dict[str, set[int]] = defaultdict(set)
    firsts: dict[Sense, int] = {}
    links = []
    for place, sense in enumerate(senses):
        if (first := firsts.setdefault(sense, place)) < place:
            links.append((first, place))
            continue
        near = {n for handle in sense.handles for n in by_handle[handle] if n in groups}
        chosen = list(joined(sense, {n: groups[n] for n in sorted(near)}))
        first = min(chosen, default=place)
        groups[first] = Sense.union([sense, *map(groups.pop, chosen)])
        for handle in groups[first].handles:
            by_handle[handle].add(first)
        links += [(n, place) for n in chosen]
    return components(range(len(senses)), links)
