"""What a neural scorer sees of a sentence: its words, and the keys of a few observed atoms."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ...learning.hashing import Indices, Keys, Observed, keys_of, mix
from ..candidates import Candidates
from ..features.observed import Tokens, TokenTable
from ..features.observed_mentions import MentionPairs
from ..features.observed_pairs import Pairs
from ..sentences import Sentence


@dataclass(frozen=True)
class Facts:
    """Of one sentence, or of several in a row. Arrays of keys have a column for each predicate.

    `words` are what an encoder reads: an entity is one word, its type, and twins are left out.
    `word_of` has each token's word. Clues, sites, links and steps are made of tokens, and a
    link's steps are its source and then the edges of its path in each parse. The pairs that a
    relation could join are links too, after the clues' own, and `is_pair` marks them.
    """

    words: Sequence[Sequence[str]]
    word_keys: Keys
    word_of: Indices
    token_keys: Keys
    clues: Indices
    sites: Indices
    links: Indices
    link_keys: Keys
    links_per_clue: Indices
    steps: Indices
    step_keys: Keys
    steps_per_link: Indices
    is_pair: NDArray[np.bool_]

    @classmethod
    def joined(cls, parts: Sequence["Facts"]) -> "Facts":
        words = np.cumsum([0, *(len(part.word_keys) for part in parts)])
        tokens = np.cumsum([0, *(len(part.word_of) for part in parts)])
        shifts = {"word_of": words, **dict.fromkeys(("clues", "sites", "links", "steps"), tokens)}
        arrays = {}
        for name in (field.name for field in fields(cls) if field.name != "words"):
            own = [getattr(part, name) for part in parts]
            if name in shifts:
                own = [array + shift for array, shift in zip(own, shifts[name], strict=False)]
            arrays[name] = np.concatenate(own)
        return cls([sentence for part in parts for sentence in part.words], **arrays)


# Trained scorers depend on the order of the predicates in the next four functions.
def _word_predicates(i: Tokens) -> list[Observed]:
    labels = [i.label(parse) for parse in i.parses]
    return [i.word, i.stem, i.suffix, i.pos, i.kind, i.clue_strength, i.site_strength, *labels]


def _token_predicates(i: Tokens, has_relations: bool) -> list[Observed]:
    """What tells a twin from its host. Relations depend on an entity's own word too."""
    return [i.twin & i.kind, i.name] if has_relations else [i.twin & i.kind]


def _link_predicates(link: Pairs) -> list[Observed]:
    predicates = [link.distance, link.entities_between, link.clues_between]
    for path in link.paths:
        predicates += [path.length, path.first_edge, path.last_edge, path.outline, path.unlabelled]
    return predicates


def _pair_predicates(pair: MentionPairs) -> list[Observed]:
    own = [*pair.alike_between, *pair.ranks, pair.brackets]
    return [pair.facing, pair.same_name, pair.overlap, *(each & pair.direction for each in own)]


def read_facts(
    table: TokenTable, candidates: Sequence[Candidates], links: Pairs, pairs: MentionPairs
) -> list[Facts]:
    """For each of the table's sentences. `links` and `pairs` are the candidates', in order."""
    has_relations = bool(candidates[0].schema.relations)
    everyone = table.tokens(np.arange(table.blank))
    word_keys = _keys(_word_predicates(everyone))
    token_keys = _keys(_token_predicates(everyone, has_relations))
    is_pair, more = np.zeros(len(links), bool), []
    if has_relations:
        links, is_pair = _by_sentence(links, pairs)
        for predicate in _pair_predicates(pairs):
            more.append(Observed.of(np.zeros(len(links))))
            more[-1].keys[is_pair] = predicate.keys + np.uint64(1)
    link_keys = _keys(_link_predicates(links) + more)
    steps, step_keys, steps_per_link = _steps(links)
    link_bounds = np.cumsum([0, *(len(each.links) + len(each.pairs) for each in candidates)])
    step_bounds = np.cumsum([0, *steps_per_link.tolist()])[link_bounds]
    facts = []
    for each, tokens, own_links, own_steps in zip(
        candidates, _slices(table.starts), _slices(link_bounds), _slices(step_bounds), strict=False
    ):
        words = _words(each.sentence)
        hosts = table.places[tokens] - tokens.start
        facts.append(
            Facts(
                [list(words.values())],
                word_keys[tokens][list(words)],
                np.minimum(np.searchsorted(list(words), hosts), len(words) - 1),
                token_keys[tokens],
                np.array(list(each.arguments), np.intp),
                np.array(each.sites, np.intp),
                np.array([*each.links, *each.pairs], np.intp).reshape(-1, 2),
                link_keys[own_links],
                np.array([len(own) for own in each.arguments.values()], np.intp),
                steps[own_steps] - tokens.start,
                step_keys[own_steps],
                steps_per_link[own_links],
                is_pair[own_links],
            )
        )
    return facts


def _by_sentence(links: Pairs, pairs: Pairs) -> tuple[Pairs, NDArray[np.bool_]]:
    """Each sentence's links and then its pairs, and which are the pairs."""
    sources = np.concatenate([links.source.index, pairs.source.index])
    targets = np.concatenate([links.target.index, pairs.target.index])
    order = np.argsort(links.table.sentence_of[sources], kind="stable")
    return Pairs(links.table, sources[order], targets[order]), order >= len(links)


def _words(sentence: Sentence) -> dict[int, str]:
    """By token."""
    types = {sentence.host(i): entity.type.lower() for i, entity in sentence.entities.items()}
    return {
        i: types.get(i, word)
        for i, word in enumerate(sentence.words[: sentence.length])
        if i in types or i not in sentence.inside_entities
    }


def _steps(links: Pairs) -> tuple[Indices, Keys, Indices]:
    """Each step's two tokens, the keys of its edge and the next, and how many each link has."""
    source = links.source.index[:, None]
    none = np.zeros(source.shape, np.uint64)
    starts, ends, edges, following = [source], [source], [none + np.uint64(1)], [none]
    for path in links.paths:
        starts += [source, path.tokens[:, :-1]]
        ends += [path.tokens]
        edges += [path.edge_keys]
        following += [path.edge_keys[:, 1:], none]
    taken = np.hstack(edges) != 0
    tokens = np.stack([np.hstack(each)[taken] for each in (starts, ends)], axis=1)
    keys = _keys([Observed(np.hstack(each)[taken]) for each in (edges, following)])
    return tokens, keys, taken.sum(axis=1)


def _keys(predicates: Sequence[Observed]) -> Keys:
    columns = keys_of(map(str, range(len(predicates))))
    return mix(np.stack([predicate.keys for predicate in predicates], axis=1), columns)


def _slices(bounds: Indices) -> Iterator[slice]:
    return (slice(start, stop) for start, stop in pairwise(bounds.tolist()))
