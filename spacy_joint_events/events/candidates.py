"""The ground atoms that may hold in a sentence, and where each has its score."""

from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, compress, pairwise, starmap
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..data.schema import Schema, Slot
from ..inference.clauses import Atom
from ..learning.weights import Scores
from .predicates import World, event, event_type, relation, role, site
from .sentences import Sentence


@dataclass(frozen=True, eq=False)
class Candidates:
    """`arguments` has, for each candidate clue, the tokens that it may link to.

    `pairs` has the ordered pairs of tokens that a relation could join, with the numbers of those
    relations. Scores are one flat array: a row [event, *types] for each clue, a score for each
    site, a row of roles for each link, and a row of relations for each pair. A sentence that is
    not `complete` had more candidates than the limits allow, and has kept the likeliest. With
    `types`, each clue can have only those listed.
    """

    sentence: Sentence
    schema: Schema
    arguments: dict[int, list[int]]
    sites: list[int]
    complete: bool = True
    usual_site_types: Mapping[int, str] = field(default_factory=dict)
    types: Mapping[int, Set[str]] | None = None
    pairs: Mapping[tuple[int, int], Sequence[int]] = field(default_factory=dict)

    @property
    def is_empty(self) -> bool:
        return not self.arguments and not self.pairs

    @cached_property
    def links(self) -> list[tuple[int, int]]:
        return [(i, j) for i, arguments in self.arguments.items() for j in arguments]

    @cached_property
    def possible_types(self) -> NDArray[np.bool_]:
        """By clue and type."""
        kinds = self.schema.event_types
        if self.types is None:
            return np.ones((len(self.arguments), len(kinds)), bool)
        possible = np.zeros((len(self.arguments), len(kinds)), bool)
        for row, i in enumerate(self.arguments):
            for t in self.types[i]:
                possible[row, kinds.index(t)] = True
        return possible

    def types_of(self, clue: int) -> frozenset[str]:
        return frozenset(self.schema.event_types if self.types is None else self.types[clue])

    @cached_property
    def link_roles(self) -> list[list[int]]:
        """By link, the roles in which a type of the clue takes what the far end could be."""
        kinds = self.schema.entity_types
        ends = dict.fromkeys(self.arguments, len(kinds))
        ends |= {j: len(kinds) + 1 + (j in ends) for j in self.sites}
        ends |= {j: kinds.index(entity.type) for j, entity in self.sentence.entities.items()}
        found = []
        for i, arguments in self.arguments.items():
            by_end = self.schema.open_roles(self.types_of(i))
            found += [by_end[ends.get(j, -1)] for j in arguments]
        return found

    def without_idle_links(self) -> "Candidates":
        """Those that could have no role."""
        roles = iter(self.link_roles)
        arguments = {i: [j for j in own if next(roles)] for i, own in self.arguments.items()}
        return replace(self, arguments=arguments)

    @cached_property
    def possible_roles(self) -> NDArray[np.bool_]:
        """By link and role."""
        return _marked(self.link_roles, len(self.schema.roles))

    @cached_property
    def possible_relations(self) -> NDArray[np.bool_]:
        """By pair and relation."""
        return _marked(self.pairs.values(), len(self.schema.relations))

    def by_type(self, table: Scores) -> dict[int, dict[str, float]]:
        """From a row for each clue, to each clue's scores for its possible types."""
        names, found = self.schema.event_types, {}
        for i, row in zip(self.arguments, table.tolist(), strict=True):
            possible = map(self.types_of(i).__contains__, names)
            found[i] = dict(compress(zip(names, row, strict=True), possible))
        return found

    @cached_property
    def _link_rows(self) -> dict[int, slice]:
        bounds = accumulate(map(len, self.arguments.values()), initial=0)
        return dict(zip(self.arguments, starmap(slice, pairwise(bounds)), strict=True))

    def by_role(
        self, table: Scores, clues: Iterable[int]
    ) -> dict[int, dict[tuple[int, str], float]]:
        """From a row for each link, to these clues' scores by possible argument and role."""
        names, found = self.schema.roles, {}
        for i in clues:
            rows = self._link_rows[i]
            links = zip(self.arguments[i], self.link_roles[rows], table[rows].tolist(), strict=True)
            found[i] = {(j, names[r]): scores[r] for j, roles, scores in links for r in roles}
        return found

    @cached_property
    def pair_rows(self) -> dict[tuple[int, int], int]:
        return {pair: row for row, pair in enumerate(self.pairs)}

    def site_type(self, j: int, slot: Slot) -> str:
        """The type that the word most often has, if the slot takes it, or else the slot's."""
        usual = self.usual_site_types.get(j, "")
        return usual if usual in slot.site_types else slot.site_types[0]

    @property
    def size(self) -> int:
        return self._pair_start + len(self.pairs) * len(self.schema.relations)

    @property
    def _pair_start(self) -> int:
        return self._link_start + len(self.links) * len(self.schema.roles)

    @property
    def _link_start(self) -> int:
        return len(self.arguments) * (1 + len(self.schema.event_types)) + len(self.sites)

    def tables(self, flat: Scores) -> tuple[Scores, Scores, Scores, Scores]:
        """Views of a flat array, with a row for each clue, site, link and pair."""
        link_start, pair_start = self._link_start, self._pair_start
        site_start = link_start - len(self.sites)
        return (
            flat[:site_start].reshape(len(self.arguments), 1 + len(self.schema.event_types)),
            flat[site_start:link_start, None],
            flat[link_start:pair_start].reshape(len(self.links), len(self.schema.roles)),
            flat[pair_start:].reshape(len(self.pairs), len(self.schema.relations)),
        )

    def world(self, atoms: Iterable[Atom]) -> World:
        sentence, site_types = self.sentence, self.usual_site_types
        return World(atoms, sentence, self.schema, self.arguments, site_types, self.pairs)

    def places(self) -> dict[Atom, int]:
        """Every candidate atom, with its place in the flat array."""
        types, roles = self.schema.event_types, self.schema.roles
        places = {}
        for row, i in enumerate(self.arguments):
            first = row * (1 + len(types))
            places[event(i)] = first
            for t in np.flatnonzero(self.possible_types[row]).tolist():
                places[event_type(i, types[t])] = first + 1 + t
        first, links = self._link_start, self.links
        places |= {site(j): place for place, j in enumerate(self.sites, first - len(self.sites))}
        for place in np.flatnonzero(self.possible_roles).tolist():
            link, r = divmod(place, len(roles))
            i, j = links[link]
            places[role(i, j, roles[r])] = first + place
        names, first = self.schema.relation_types, self._pair_start
        for row, ((i, j), numbers) in enumerate(self.pairs.items()):
            places |= {relation(i, j, names[r]): first + row * len(names) + r for r in numbers}
        return places

    def place(self, atom: Any) -> int:
        """One candidate atom's place, without listing them all."""
        predicate, i, *rest = atom
        if predicate == "role":
            link = self.links.index((i, rest[0]))
            return (
                self._link_start + link * len(self.schema.roles) + self.schema.roles.index(rest[1])
            )
        if predicate == "relation":
            row = self.pair_rows[i, rest[0]] * len(self.schema.relations)
            return self._pair_start + row + self.schema.relation_types.index(rest[1])
        if predicate == "site":
            return self._link_start - len(self.sites) + self.sites.index(i)
        row = list(self.arguments).index(i) * (1 + len(self.schema.event_types))
        return row + (1 + self.schema.event_types.index(rest[0]) if rest else 0)


def _marked(columns: Collection[Sequence[int]], width: int) -> NDArray[np.bool_]:
    """A table that is true in these columns of each row."""
    table = np.zeros((len(columns), width), bool)
    table.put([row * width + column for row, own in enumerate(columns) for column in own], True)
    return table
