"""Which tokens and links of a sentence are candidates at all."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress

from .candidates import Candidates
from .lexicon import Entry
from .limits import MAX_CLUES, MAX_LINKS
from .observed import TokenTable
from .schema import Schema
from .sentences import Sentence
from .settings import Settings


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
