from itertools import pairwise, product

import networkx
import numpy as np
import pytest

from spacy_joint_events.data.document import Entity
from spacy_joint_events.events.features.dependency_paths import MAX_PATH_LENGTH, Graph, Tree
from spacy_joint_events.events.features.dictionaries import Entry, Lexicon
from spacy_joint_events.events.features.observed import TokenTable
from spacy_joint_events.events.features.observed_pairs import Pairs
from spacy_joint_events.events.links import GoldSentence, TokenEvent
from spacy_joint_events.events.sentences import split_sentences
from spacy_joint_events.learning.hashing import key_of
from spacy_joint_events.text.parses import Parse


def parse_of(text, heads, labels):
    tokens, start = [], 0
    for word in text.split():
        tokens.append((start, start + len(word)))
        start += len(word) + 1
    return Parse(tokens, ["X"] * len(tokens), heads, labels.split())


def sentence(text, heads=None, labels=None, proteins=()):
    length = len(text.split())
    parse = parse_of(text, heads or [0] * length, labels or "dep " * length)
    entities = [Entity(f"T{i}", "Protein", *parse.tokens[i]) for i in proteins]
    return split_sentences(text, entities, [parse], keep_all=True)[0]


@pytest.mark.parametrize(
    "tree",
    [
        Tree([0, 0, 1, 2, 2], ["ROOT", "prep", "pobj", "cc", "conj"]),
        Tree([0, 2, 0, 4, 2], ["ROOT", "case", "nmod", "cc", "conj"]),
    ],
    ids=["Stanford", "Universal"],
)
def test_prepositions_collapse_and_conjuncts_share_their_head(tree):
    graph = Graph([(tree, ["binds", "to", "a", "and", "b"])], [0, 5])
    first, second = graph.paths(np.array([0, 0]), np.array([2, 4])).T[:2]
    assert graph.ends[first].tolist() == [2, 4] and not second.any()
    assert graph.keys[first].tolist() == [key_of("prep_to↓") >> 1] * 2


def random_tree(rng, length):
    order = rng.permutation(length).tolist()
    heads = dict(zip(order, order, strict=True))
    for place, token in enumerate(order[1:], 1):
        heads[token] = order[rng.integers(max(place - 2, 0), place)]
    labels = rng.choice(["nsubj", "prep", "pobj", "conj", "appos", "nn"], length).tolist()
    return Tree([heads[token] for token in range(length)], labels)


@pytest.mark.parametrize("seed", range(10))
def test_paths_are_as_short_as_those_of_networkx(seed):
    rng = np.random.default_rng(seed)
    lengths = rng.integers(1, 40, 4).tolist()
    starts = np.cumsum([0, *lengths]).tolist()
    graph = Graph([(random_tree(rng, n), ["of"] * n) for n in lengths], starts)
    plain = networkx.Graph(zip(graph.origins[1:].tolist(), graph.ends[1:].tolist(), strict=True))
    plain.add_nodes_from(range(starts[-1]))
    shortest = dict(networkx.all_pairs_shortest_path_length(plain, MAX_PATH_LENGTH))
    pairs = [pair for a, b in pairwise(starts) for pair in product(range(a, b), repeat=2)]
    sources, targets = rng.permutation(pairs)[: len(pairs) // 3 + 1].T
    paths, near = graph.paths(sources, targets), graph.are_within(sources, targets, 3)
    for i, j, path, is_near in zip(sources.tolist(), targets.tolist(), paths, near, strict=True):
        edges = path[: shortest[i].get(j, 0)]
        assert edges.all() and not path[len(edges) :].any()
        if len(edges):
            assert [*graph.origins[edges], j] == [i, *graph.ends[edges]]
        assert is_near == (shortest[i].get(j, 4) <= 3)


def test_paths_are_equal_just_when_their_edges_are():
    of = sentence("loss of A", [0, 0, 1], "ROOT prep pobj", [2])
    longer = sentence("the gain of B", [1, 1, 1, 2], "det ROOT prep pobj", [3])
    by = sentence("loss by A", [0, 0, 1], "ROOT prep pobj", [2])
    table = TokenTable([of, longer, by], Lexicon({}))
    (paths,) = Pairs(table, np.array([0, 4, 7, 2]), np.array([2, 6, 9, 0])).paths
    assert np.unique(paths.labelled.keys, return_counts=True)[1].max() == 2
    assert paths.labelled.keys[0] == paths.labelled.keys[1]
    assert (paths.unlabelled.keys == paths.unlabelled.keys[0]).tolist() == [True, True, True, False]


def test_names_are_masked_and_context_stops_at_the_sentence():
    table = TokenTable(
        [sentence("p53 binds", proteins=[0]), sentence("MDM2 binds", proteins=[0])], Lexicon({})
    )
    tokens = table.tokens(np.arange(4))
    assert tokens.word.keys[0] == tokens.word.keys[2] != tokens.word.keys[1]
    assert tokens.neighbour(1).index.tolist() == [1, table.blank, 3, table.blank]
    window = tokens.window(-3, -1)
    assert (window.index.tolist(), window.rows.tolist()) == ([0, 2], [1, 3])


def test_a_document_never_sees_its_own_labels():
    def gold(text, *clues):
        return GoldSentence(sentence(text), [TokenEvent(i, "Up", ()) for i in clues])

    first, second = gold("induced rare", 0, 1), gold("induces induced", 0)
    lexicon = Lexicon.read([first, second], guesses=False)
    assert lexicon.look_up("pma-inducing") == Entry(2 / 4, 0, "Up", 2, types={"Up"})
    for own, other in ((first, second), (second, first)):
        unaware = Lexicon.read([other], guesses=False)
        for word in ("induced", "rare"):
            assert lexicon.without([own]).look_up(word) == unaware.look_up(word)


def test_a_new_word_is_taken_for_one_like_it_but_a_well_known_one_is_not():
    text = "acetylation lys9" + " monoacetylation" * 3
    gold = [GoldSentence(sentence(text), [TokenEvent(0, "Add", ())], {1: "Residue"})]
    lexicon = Lexicon.read(gold, guesses=True)
    assert lexicon.look_up("hypoacetylated").usual_type == "Add"
    assert lexicon.look_up("lys27").usual_site_type == "Residue"
    assert lexicon.look_up("monoacetylation") == lexicon.look_up("arg27") == Entry()
    assert Lexicon.read(gold, guesses=False).look_up("hypoacetylated") == Entry()


def test_a_sentence_break_inside_an_entity_is_undone():
    text = "Fig . 1 binds"
    parse = parse_of(text, [0, 0, 3, 3], "ROOT punct nsubj ROOT")
    assert len(split_sentences(text, [], [parse], keep_all=True)) == 2
    (whole,) = split_sentences(text, [Entity("T1", "Protein", 0, 7)], [parse])
    assert whole.span == (0, 13)
    assert TokenTable([whole], Lexicon({})).are_within(np.array([0]), np.array([3]), 3).all()


def test_nested_entities_get_a_head_each():
    text = "IL-2 receptor"
    inner, outer = Entity("T1", "Protein", 0, 4), Entity("T2", "Protein", 0, 13)
    (only,) = split_sentences(text, [outer, inner], [parse_of(text, [1, 1], "nn ROOT")])
    assert only.entities == {0: inner, 1: outer}
