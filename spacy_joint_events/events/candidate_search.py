"""Which words may be clues and sites, and which may be linked or related."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..data.schema import Schema
from ..learning.hashing import Indices, expand
from .candidates import Candidates
from .features.observed import TokenTable
from .settings import MAX_CLUES, MAX_LINKS, MAX_PAIRS, Settings

# Counted in the tokens that could be a relation's argument.
_MOST_APART = 200

Mask = NDArray[np.bool_]
Types = frozenset[str]


def likely_clues(table: TokenTable, settings: Settings) -> Indices:
    """The tokens whose words were clues often enough."""
    return np.flatnonzero(table.clue_precision[:-1] > settings.min_precision)


def clue_types(
    table: TokenTable, clues: Indices, schema: Schema, settings: Settings
) -> list[Types]:
    every = frozenset(schema.event_types)
    if not settings.seen_types:
        return [every] * len(clues)
    own = cache(every.intersection)
    return [own(table.entries[i].types) for i in clues.tolist()]


def find_candidates(
    table: TokenTable, schema: Schema, settings: Settings, clues: Indices | None = None
) -> Iterator[Candidates]:
    """Words seen as clues, or just these `clues`, and as sites, linked where a path is short."""
    complete = np.ones(len(table.sentences), bool)
    clues = likely_clues(table, settings) if clues is None else clues
    clues = clues[_first(table, clues, MAX_CLUES, complete, lambda: [-table.clue_precision[clues]])]
    sites = np.flatnonzero(table.site_precision[:-1] > settings.min_precision)
    sites = sites[_first(table, sites, MAX_CLUES, complete, lambda: [-table.site_precision[sites]])]
    sources, targets = _links(table, clues, sites, settings.max_path, complete)

    # From here on, tokens count from the start of their sentence.
    firsts = table.starts[table.sentence_of]
    arguments = _split((targets - firsts[targets]).tolist(), sources, np.append(clues, table.blank))
    types = clue_types(table, clues, schema, settings)
    rows = list(zip((clues - firsts[clues]).tolist(), arguments, types, strict=True))
    own_sites = [(j - firsts[j].item(), table.entries[j].usual_site_type) for j in sites.tolist()]
    for sentence, own, usual, is_complete in zip(
        table.sentences,
        _split(rows, clues, table.starts),
        map(dict, _split(own_sites, sites, table.starts)),
        complete.tolist(),
        strict=False,
    ):
        found = Candidates(
            sentence,
            schema,
            {i: ends for i, ends, _ in own},
            list(usual),
            is_complete,
            usual,
            {i: kinds for i, _, kinds in own} if settings.seen_types else None,
        )
        if settings.seen_types:
            found = found.without_idle_links()
        yield with_pairs(found) if schema.relations else found


def _split(items: list, tokens: Indices, starts: Indices) -> list[list]:
    """The items by the run between two of the `starts` that their ascending `tokens` are in."""
    return [items[a:b] for a, b in pairwise(np.searchsorted(tokens, starts).tolist())]


def _first(
    table: TokenTable,
    tokens: Indices,
    most: int,
    complete: Mask,
    keys: Callable[[], Sequence[NDArray[np.generic]]],
) -> Mask:
    """Which are among their sentence's first by the `keys`. One with more is not `complete`."""
    sentences, kept = table.sentence_of[tokens], np.ones(len(tokens), bool)
    if len(tokens) and np.bincount(sentences).max() > most:
        order = np.lexsort([*reversed(keys()), sentences])
        kept[order] = np.arange(len(order)) - np.searchsorted(sentences, sentences) < most
        complete[sentences[~kept]] = False
    return kept


def _links(
    table: TokenTable, clues: Indices, sites: Indices, max_path: int, complete: Mask
) -> tuple[Indices, Indices]:
    """From the clues to the clues, sites and entities of their sentence, in ascending order."""
    is_end = table.is_entity.copy()
    is_end[clues] = is_end[sites] = True
    ends = np.flatnonzero(is_end)
    bounds, sentences = np.searchsorted(ends, table.starts), table.sentence_of[clues]
    which_end, which_clue = expand(bounds[sentences], np.diff(bounds)[sentences])
    i, j = clues[which_clue], ends[which_end]
    # Of two on one token, only the twin takes the other as an argument.
    kept = table.are_within(i, j, max_path) & ((table.places[i] != table.places[j]) | (i > j))
    i, j = i[kept], j[kept]

    def nearness() -> list[NDArray[np.generic]]:
        return [np.sum([~table.are_within(i, j, n) for n in range(max_path)], axis=0), abs(i - j)]

    kept = _first(table, i, MAX_LINKS, complete, nearness)
    return i[kept], j[kept]


def with_pairs(found: Candidates) -> Candidates:
    """Any two tokens whose types a relation joins, however the sentence was parsed."""
    schema, sentence = found.schema, found.sentence
    joined = schema.related_types
    types = {j: joined & {kind} for j, kind in found.usual_site_types.items()}
    for i in found.arguments:
        own = joined & found.types_of(i)
        types[i] = own.union(types.get(i, ()))
    types |= {j: joined & {entity.type} for j, entity in sentence.entities.items()}
    ends = sorted((j for j in types if types[j]), key=lambda j: (sentence.host(j), j))
    pairs: dict[tuple[int, int], list[int]] = {}
    # Neighbours first, so that a long list keeps its nearest pairs.
    for apart in range(1, len(ends)):
        if len(pairs) >= MAX_PAIRS or apart > _MOST_APART:
            return replace(found, pairs=pairs, complete=False)
        for one, other in zip(ends, ends[apart:], strict=False):
            for i, j in ((one, other), (other, one)):
                if numbers := schema.relations_between(types[i], types[j]):
                    pairs[i, j] = numbers
    return replace(found, pairs=pairs) if pairs else found
