"""The ground atoms that may hold in a sentence, and where each has its score."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..inference.logic import Atom
from ..learning.weights import Scores
from .observed import TokenTable
from .predicates import World, event, event_type, role, site
from .schema import Schema
from .sentences import Sentence

MAX_CLUES = 100
MAX_LINKS = 5_000


@dataclass(frozen=True, eq=False)
class Candidates:
    """`arguments` has, for each candidate clue, the tokens that it may link to.

    Scores are one flat array: a row [event, *types] for each clue, then a score for each
    site, then a row of roles for each link. A sentence that is not `complete` had more
    than MAX_CLUES or MAX_LINKS, and has kept the likeliest.
    """

    sentence: Sentence
    schema: Schema
    arguments: dict[int, list[int]]
    sites: list[int]
    complete: bool = True

    @cached_property
    def links(self) -> list[tuple[int, int]]:
        return [(i, j) for i, arguments in self.arguments.items() for j in arguments]

    @cached_property
    def possible_roles(self) -> NDArray[np.bool_]:
        """Core roles can go to entities and clues, and site roles to sites."""
        core = self.arguments.keys() | self.sentence.entities.keys()
        sites = set(self.sites)
        takes = np.array([(j in core, j in sites) for _, j in self.links], bool).reshape(-1, 2)
        return takes[:, [int(r in self.schema.site_roles) for r in self.schema.roles]]

    @property
    def size(self) -> int:
        return self._link_start + len(self.links) * len(self.schema.roles)

    @property
    def _link_start(self) -> int:
        return len(self.arguments) * (1 + len(self.schema.event_types)) + len(self.sites)

    def tables(self, flat: Scores) -> tuple[Scores, Scores, Scores]:
        """Views of a flat array, with a row for each clue, site and link."""
        site_start = self._link_start - len(self.sites)
        return (
            flat[:site_start].reshape(len(self.arguments), 1 + len(self.schema.event_types)),
            flat[site_start : self._link_start, None],
            flat[self._link_start :].reshape(len(self.links), len(self.schema.roles)),
        )

    def world(self, atoms: Iterable[Atom]) -> World:
        return World(atoms, self.sentence, self.schema, self.arguments)

    def places(self) -> dict[Atom, int]:
        """Every candidate atom, with its place in the flat array."""
        types, roles = self.schema.event_types, self.schema.roles
        atoms = []
        for i in self.arguments:
            atoms += [event(i), *(event_type(i, t) for t in types)]
        places = {atom: place for place, atom in enumerate([*atoms, *map(site, self.sites)])}
        first, links = self._link_start, self.links
        for place in np.flatnonzero(self.possible_roles).tolist():
            link, r = divmod(place, len(roles))
            i, j = links[link]
            places[role(i, j, roles[r])] = first + place
        return places

    def place(self, atom: Any) -> int:
        """One candidate atom's place, without listing them all."""
        predicate, i, *rest = atom
        if predicate == "role":
            link = self.links.index((i, rest[0]))
            return (
                self._link_start + link * len(self.schema.roles) + self.schema.roles.index(rest[1])
            )
        if predicate == "site":
            return self._link_start - len(self.sites) + self.sites.index(i)
        row = list(self.arguments).index(i) * (1 + len(self.schema.event_types))
        return row + (1 + self.schema.event_types.index(rest[0]) if rest else 0)


def find_candidates(
    table: TokenTable, schema: Schema, *, min_precision: float, max_path: int
) -> Iterator[Candidates]:
    """Words seen as clues or sites, linked where some parse has a short path."""
    for start, sentence in zip(table.starts.tolist(), table.sentences, strict=False):
        own = slice(start, start + len(sentence.words))
        clues, all_clues = _likeliest(table.clue_precision[own], min_precision)
        sites, all_sites = _likeliest(table.site_precision[own], min_precision)
        targets = sorted({*clues, *sites, *sentence.entities})
        links = []
        for i in clues:
            for j in targets:
                length = min([graph.distance(i, j) for graph in sentence.graphs])
                if 0 < length <= max_path:
                    links.append((length, abs(i - j), i, j))
        complete = all_clues and all_sites and len(links) <= MAX_LINKS
        if len(links) > MAX_LINKS:
            links = sorted(sorted(links)[:MAX_LINKS], key=lambda link: link[2:])
        arguments: dict[int, list[int]] = {i: [] for i in clues}
        for _, _, i, j in links:
            arguments[i].append(j)
        yield Candidates(sentence, schema, arguments, sites, complete)


def _likeliest(precisions: Scores, minimum: float) -> tuple[list[int], bool]:
    tokens = np.flatnonzero(precisions > minimum).tolist()
    kept = sorted(tokens, key=lambda token: -precisions[token])[:MAX_CLUES]
    return sorted(kept), len(kept) == len(tokens)
