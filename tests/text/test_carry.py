from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from spacy_joint_events.text.carry import carry_parse
from spacy_joint_events.text.offsets import TokenIndex, entity_cuts, split_at
from spacy_joint_events.text.parses import Parse


def arcs(text, parse):
    words = [text[start:end] for start, end in parse.tokens]
    return [
        (w, label, words[h]) for w, h, label in zip(words, parse.heads, parse.labels, strict=True)
    ]


def test_a_split_token_is_headed_by_its_last_word():
    text = "IL-2-induced p50/p55"
    coarse = Parse([(0, 12), (13, 20)], ["JJ", "NN"], [1, 1], ["amod", "ROOT"])
    tokens = split_at(coarse.tokens, entity_cuts(text, [(0, 4), (13, 16), (17, 20)]))
    fine = carry_parse(text, coarse, tokens)
    assert arcs(text, fine) == [
        ("IL-2", "hmod", "induced"),
        ("-", "punct", "induced"),
        ("induced", "amod", "p55"),
        ("p50", "smod", "p55"),
        ("/", "punct", "p55"),
        ("p55", "ROOT", "p55"),
    ]
    assert (fine.tags[2], fine.tags[5]) == ("JJ", "NN")
    assert carry_parse(text, fine, coarse.tokens) == coarse


def test_whitespace_tokens_stay_in_their_sentence():
    parse = Parse([(1, 2), (4, 5)], ["A", "B"], [0, 1], ["ROOT", "ROOT"])
    carried = carry_parse("\na\n\nb", parse, [(0, 1), (1, 2), (2, 4), (4, 5)])
    assert carried.sentences == [range(3), range(3, 4)]


@st.composite
def tokenisations(draw):
    cuts = sorted(draw(st.sets(st.integers(0, 20), min_size=2)))
    return [token for token in pairwise(cuts) if draw(st.integers(0, 5))]


@st.composite
def parses(draw):
    tokens = draw(tokenisations())
    order = draw(st.permutations(range(len(tokens))))
    heads = [0] * len(tokens)
    for place, token in enumerate(order):
        heads[token] = draw(st.sampled_from(order[: place + 1]))
    labels = ["ROOT" if head == i else f"L{i}" for i, head in enumerate(heads)]
    return Parse(tokens, [f"T{i}" for i in range(len(tokens))], heads, labels)


@given(st.text("ab-/", min_size=20, max_size=20), parses(), tokenisations())
def test_any_retokenisation_gives_a_forest_that_keeps_the_shared_arcs(text, parse, tokens):
    carried = carry_parse(text, parse, tokens)
    assert len(carried.depths()) == len(tokens)
    assert [head == i for i, head in enumerate(carried.heads)] == [
        label == "ROOT" for label in carried.labels
    ]
    for old, token in enumerate(parse.tokens):
        head = parse.tokens[parse.heads[old]]
        if token in tokens and head in tokens:
            new = tokens.index(token)
            assert tokens[carried.heads[new]] == head
            assert (carried.tags[new], carried.labels[new]) == (parse.tags[old], parse.labels[old])


@given(tokenisations(), st.sets(st.integers(0, 20)))
def test_splitting_keeps_every_character_and_leaves_no_cut_inside_a_token(tokens, cuts):
    pieces = split_at(tokens, cuts)
    assert [c for piece in pieces for c in range(*piece)] == [c for t in tokens for c in range(*t)]
    assert not any(start < cut < end for start, end in pieces for cut in cuts)


@given(tokenisations(), st.integers(0, 19), st.integers(1, 8))
def test_the_index_finds_what_a_scan_finds(tokens, start, length):
    scanned = [i for i, (a, b) in enumerate(tokens) if a < start + length and start < b]
    assert list(TokenIndex(tokens).overlapping(start, start + length)) == scanned
