"""The ground atoms that may hold in a sentence, and where each has its score."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..data.schema import Schema, Slot
from ..inference.clauses import Atom
from ..learning.weights import Scores
from .features.dictionaries import Entry
from .features.observed import TokenTable
from .predicates import World, event, event_type, role, site
from .sentences import Sentence
from .settings import MAX_CLUES, MAX_LINKS, Settings


@dataclass(frozen=True, eq=False)
class Candidates:
    """`arguments` has, for each candidate clue, the tokens that it may link to.

    Scores are one flat array: a row [event, *types] for each clue, then a score for each
    site, then a row of roles for each link. A sentence that is not `complete` had more
    candidates than the limits allow, and has kept the likeliest. With `types`, each clue can
    have only those listed.
    """

    sentence: Sentence
    schema: Schema
    arguments: dict[int, list[int]]
    sites: list[int]
    complete: bool = True
    usual_site_types: Mapping[int, str] = field(default_factory=dict)
    types: Mapping[int, Set[str]] | None = None

    @cached_property
    def links(self) -> list[tuple[int, int]]:
        return [(i, j) for i, arguments in self.arguments.items() for j in arguments]

    @cached_property
    def possible_types(self) -> NDArray[np.bool_]:
        """By clue and type."""
        kinds = self.schema.event_types
        if self.types is None:
            return np.ones((len(self.arguments), len(kinds)), bool)
        rows = [[t in self.types[i] for t in kinds] for i in self.arguments]
        return np.array(rows, bool).reshape(-1, len(kinds))

    @cached_property
    def possible_roles(self) -> NDArray[np.bool_]:
        """By link and role: whether a type of the clue takes there what the far end could be."""
        schema, entities, sites = self.schema, self.sentence.entities, set(self.sites)
        ends = np.zeros((len(self.links), len(schema.entity_types) + 2), bool)
        for row, (_, j) in enumerate(self.links):
            if j in entities:
                ends[row, schema.entity_types.index(entities[j].type)] = True
            else:
                ends[row, -2:] = j in self.arguments, j in sites
        takes = np.tensordot(self.possible_types, schema.fillers, 1)  # clue, filler, role
        counts = [len(arguments) for arguments in self.arguments.values()]
        return np.einsum("lf,lfr->lr", ends, np.repeat(takes, counts, axis=0))

    def site_type(self, j: int, slot: Slot) -> str:
        """The type that the word most often has, if the slot takes it, or else the slot's."""
        usual = self.usual_site_types.get(j, "")
        return usual if usual in slot.site_types else slot.site_types[0]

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


def find_candidates(table: TokenTable, schema: Schema, settings: Settings) -> Iterator[Candidates]:
    """Words seen as clues or sites, linked where some parse has a short path."""
    for start, sentence in zip(table.starts.tolist(), table.sentences, strict=False):
        entries = table.entries[start : start + len(sentence.words)]
        yield _candidates(sentence, entries, schema, settings)


def _candidates(
    sentence: Sentence, entries: Sequence[Entry], schema: Schema, settings: Settings
) -> Candidates:
    clues, all_clues = _likeliest([e.clue_precision for e in entries], settings.min_precision)
    sites, all_sites = _likeliest([e.site_precision for e in entries], settings.min_precision)
    targets = sorted({*clues, *sites, *sentence.entities})
    links = []
    for i in clues:
        for j, length in zip(targets, sentence.distances(i, targets), strict=True):
            # Of two on one token, only the twin takes the other as an argument.
            if length <= settings.max_path and (length or i > j):
                links.append((length, abs(i - j), i, j))
    found = Candidates(
        sentence,
        schema,
        _by_clue(clues, sorted(link[2:] for link in sorted(links)[:MAX_LINKS])),
        sites,
        complete=all_clues and all_sites and len(links) <= MAX_LINKS,
        usual_site_types={j: entries[j].usual_site_type for j in sites},
    )
    if not settings.seen_types:
        return found
    found = replace(found, types={i: entries[i].types.intersection(schema.slots) for i in clues})
    usable = list(compress(found.links, map(any, found.possible_roles.tolist())))
    return replace(found, arguments=_by_clue(clues, usable))


def _by_clue(clues: Sequence[int], links: Sequence[tuple[int, int]]) -> dict[int, list[int]]:
    arguments: dict[int, list[int]] = {i: [] for i in clues}
    for i, j in links:
        arguments[i].append(j)
    return arguments


def _likeliest(precisions: Sequence[float], minimum: float) -> tuple[list[int], bool]:
    tokens = [token for token, precision in enumerate(precisions) if precision > minimum]
    kept = sorted(tokens, key=lambda token: -precisions[token])[:MAX_CLUES]
    return sorted(kept), len(kept) == len(tokens)
