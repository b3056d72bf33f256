"""Long lists, whose conjuncts share their links."""

import json
import random
import re
from pathlib import Path

import pytest
from support.validity import assert_valid_answer

from spacy_joint_events.biology.edges import find_edges
from spacy_joint_events.data.document import Document, Entity
from spacy_joint_events.data.schema import Schema, Slot
from spacy_joint_events.events.conjuncts import find_lists
from spacy_joint_events.events.decoding import sharing
from spacy_joint_events.events.folding import fold_lists, shortest_folded
from spacy_joint_events.events.sentences import split_sentences
from spacy_joint_events.formats.standoff.writing import format_entities, format_events
from spacy_joint_events.pipeline.adapter import annotate
from spacy_joint_events.text.parses import Parse

FAULTS = Path(__file__).parents[1] / "faults"
MODELS = pytest.mark.parametrize("model", ["bundled", "literature"])


def marked(text):
    """Names stand in square brackets."""
    plain, entities = "", []
    for n, part in enumerate(re.split(r"[\[\]]", text)):
        entities += [Entity(f"T{n}", "Protein", len(plain), len(plain) + len(part))] * (n % 2)
        plain += part
    return Document(plain, entities)


def listed(names):
    return ", ".join(f"[{name}]" for name in names[:-1]) + f" and [{names[-1]}]"


def genes(count, family="IRF"):
    return [f"{family}{n}" for n in range(1, count + 1)]


def claims(document):
    edges = find_edges(document)
    return {(e.subject.name, "not " * e.negated + e.relation, e.object.name) for e in edges}


def randomly_parsed(text, rng):
    document = marked(text)
    tokens = [found.span() for found in re.finditer(r"\w+|\S", document.text)]
    order = rng.sample(range(len(tokens)), len(tokens))
    heads = {token: rng.choice(order[:n] or [token]) for n, token in enumerate(order)}
    labels = rng.choices(["nsubj", "conj", "dobj", "pobj", "nn", "dep"], k=len(tokens))
    tags = ["VBZ" if document.text[a:b].endswith("s") else "NN" for a, b in tokens]
    parse = Parse(tokens, tags, [heads[n] for n in range(len(tokens))], labels)
    [sentence] = split_sentences(document.text, document.entities, [parse])
    return document, sentence


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[X] induces [A], [B], [C] and [D] in vivo.", ["A|B|C|D"]),
        ("[X] induces [A], [B] and [C].", []),
        ("[A]; [B]; [C]; [D] bind to [X].", ["A|B|C|D"]),
        ("We saw in it [A] [B] [C] [D]", ["A|B|C|D"]),
        ("[X] induces [A], [B], heat shock, [C] or [D].", ["A|B|heat shock|C|D"]),
        ("[X] binds [A] ([a]), [B] ([b]), [C] ([c]) and [D] ([d]).", ["A (a)|B (b)|C (c)|D (d)"]),
        ("[X] induces [A], [B], [C] and [D], and [Y] binds to it.", ["A|B|C|D"]),
        (
            "[X] induces loss of [A], loss of B2, loss of [C], loss of [D] and loss of [E] here.",
            ["loss of A|loss of B2|loss of C|loss of D|loss of E"],
        ),
        ("[A] binds to it, [B] is on it, [C] adds to it, and [D] is in it.", []),
        (f"{listed('ABCD')} bind to {listed('EFGH')}.", ["A|B|C|D", "E|F|G|H"]),
    ],
)
def test_a_list_is_found_by_its_words(text, expected):
    document, sentence = randomly_parsed(text, random.Random(0))

    def words(conjunct):
        first, last = sentence.tokens[conjunct.tokens[0]], sentence.tokens[conjunct.tokens[-1]]
        return document.text[first[0] : last[1]]

    assert ["|".join(map(words, each)) for each in find_lists(sentence, 4)] == expected


@pytest.mark.parametrize("seed", range(150))
def test_any_parse_folds_to_a_forest_and_no_entity_is_lost(seed):
    rng = random.Random(seed)
    forms = [
        "[A]",
        "[A]",
        "[A] ([B])",
        "human [A]",
        "B2",
        "loss of [A]",
        "[A] binds [B]",
        "[A] [B]",
    ]
    parts = (
        rng.choice([", ", " and ", "/"]).join(
            rng.choices(rng.sample(forms, 2), k=rng.randint(1, 9))
        )
        for _ in range(3)
    )
    document, sentence = randomly_parsed(
        rng.choice([" induces ", " in "]).join(parts) + " [Z]", rng
    )
    folded = fold_lists(sentence, 4)
    Parse(folded.tokens, folded.tags, *folded.trees[0]).depths()
    others = [m for each in folded.alike for c in each.conjuncts[1:] for m in c]
    entities = [*folded.entities.values(), *(m for m in others if isinstance(m, Entity))]
    assert sorted(entities, key=lambda each: each.start) == document.entities


def test_what_is_decoded_does_not_grow_with_the_list():
    texts = (f"[X] induces {listed(genes(count))}." for count in (10, 1000))
    short, long = (fold_lists(randomly_parsed(t, random.Random(1))[1], 6) for t in texts)
    assert len(long.words) <= len(short.words) + 3 < 12


def test_a_list_that_one_role_could_hold_is_left_whole():
    schema = Schema(["Person"], {"Meet": {"Guest": Slot(["Person"], most=20)}}, [])
    assert shortest_folded(schema) == 21


@MODELS
@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("[IL-10] induces the expression of @.", ("IL-10", "increases_expression", "@")),
        ("[IL-10] induces @ expression.", ("IL-10", "increases_expression", "@")),
        ("@ inhibit the expression of [IL-2].", ("@", "decreases_expression", "IL-2")),
        ("[IL-10] did not induce the expression of @.", ("IL-10", "not increases_expression", "@")),
        ("[GRB2] binds to @.", ("GRB2", "binds", "@")),
    ],
)
def test_each_conjunct_gets_the_claim_of_the_list(request, model, text, claim):
    names = genes(40)
    [found] = annotate(request.getfixturevalue(model), [marked(text.replace("@", listed(names)))])
    assert claims(found) == {tuple(part.replace("@", name) for part in claim) for name in names}
    assert not found.inexact


@MODELS
def test_listed_genes_do_not_act_on_each_other(request, model):
    given = json.loads((FAULTS / "gene-list-80.jsonl").read_text("utf-8"))
    entities = [Entity(f"T{n}", kind, a, b) for n, (a, b, kind) in enumerate(given["entities"], 1)]
    [found] = annotate(request.getfixturevalue(model), [Document(given["text"], entities)])
    assert {subject for subject, _, _ in claims(found)} == {"IL-10"}
    assert sum(relation == "increases_expression" for _, relation, _ in claims(found)) == 80


def test_a_repeated_phrase_has_its_own_trigger_and_is_not_negated(bundled):
    text = (FAULTS / "long.txt").read_text("utf-8")
    [found] = annotate(bundled, [marked(re.sub(r"(IL-2|CD\d+|STAT5)", r"[\1]", text))])
    assert_valid_answer(format_entities(found), format_events(found))
    assert not any(each.negated for each in found.events)
    expressions = [each for each in found.events if each.type == "Gene_expression"]
    phrases = {text[each.start : found.arguments_of(each)[0][1].end] for each in expressions}
    assert phrases == {f"expression of CD{n}" for n in range(1, 301)}
    assert claims(found) >= {("IL-2", "increases_expression", name) for name in genes(300, "CD")}


def test_an_edge_of_a_very_long_list_quotes_only_its_own_words(bundled):
    [found] = annotate(
        bundled, [marked(f"[IL-10] induces the expression of {listed(genes(1200))}.")]
    )
    edges = find_edges(found)
    assert len(edges) == 1200 and not found.inexact
    for edge in edges:
        assert edge.sentence.startswith("IL-10 induces the expression of")
        assert re.search(rf"\b{edge.object.name}\b", edge.sentence) and len(edge.sentence) < 300


def test_two_lists_multiply_out_up_to_a_bound(bundled, monkeypatch):
    text = f"{listed(genes(8, 'STAT'))} induce the expression of {listed(genes(9))}."
    [found] = annotate(bundled, [marked(text)])
    assert len(claims(found)) == 72 and not found.inexact
    monkeypatch.setattr(sharing, "MAX_SHARED", 50)
    [found] = annotate(bundled, [marked(text)])
    assert_valid_answer(format_entities(found), format_events(found))
    assert [edge.context.inexact for edge in find_edges(found)] == [True]
