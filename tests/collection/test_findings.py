import random

import pytest
from support.feeds import cluster_with, documents_with, paper, partition
from support.records import down, event, record, up

from spacy_joint_events import Collection
from spacy_joint_events.biology.subjects import is_biology
from spacy_joint_events.formats.files import read_text, text_files
from spacy_joint_events.training.corpora.news import meantime_articles


def linked(*records):
    with Collection() as collection:
        for each in records:
            collection.add(each)
        return collection.clusters()


def defining(name, text, *entities):
    """A paper that only names some proteins."""
    return record(
        text, event("Binding", text[-1], *(("Theme", each) for each in entities)), id=name
    )


def test_evidence_is_listed_apart_and_by_date():
    clusters = linked(
        paper("late", paper={"date": "2001"}),
        paper("early", "IL10", "il-2", paper={"date": "1999-05"}),
        paper("no", negated=True),
        paper("maybe", speculated=True),
        paper("up", verb="induces"),
        paper("reversed", "IL-2", "IL-10"),
    )
    finding = cluster_with(clusters, "late", "inhibits")
    assert {name: [each["doc"] for each in own] for name, own in finding["evidence"].items()} == {
        "supporting": ["early", "late"],
        "negated": ["no"],
        "speculated": ["maybe"],
        "opposite": ["up"],
    }
    assert (finding["label"], finding["sign"]) == ("IL-10 decreases expression of IL-2", -1)


def test_binding_has_no_direction_and_signs_multiply():
    def binding(name, a, b):
        return record(
            f"{a} binds {b}", event("Binding", "binds", ("Theme", a), ("Theme", b)), id=name
        )

    clusters = linked(
        binding(1, "CD40", "TRAF2"),
        binding(2, "TRAF2", "CD40"),
        binding(3, "CD40", "TRAF3"),
        record("X blocks the induction of Y", down("blocks", up("induction", "Y"), "X"), id=4),
        record("X lowers Y", down("lowers", "Y", "X"), id=5),
    )
    assert documents_with(clusters, 1, "binds") == {1, 2}
    assert len(cluster_with(clusters, 4, "blocks")["evidence"]["supporting"]) == 2


def test_database_ids_join_names_and_part_namesakes():
    def with_id(name, theme, number):
        return paper(name, theme=theme, paper={"db_ids": {theme: [number]}})

    clusters = linked(
        with_id(1, "p65", "5970"), with_id(2, "RelA", "5970"), with_id(3, "p65", "6857")
    )
    assert documents_with(clusters, 1, "inhibits") == {1, 2}
    assert cluster_with(clusters, 2, "RelA")["db_ids"] == ["NCBIGene:5970"]


def test_an_abbreviation_merges_findings_until_its_paper_is_removed():
    with Collection() as collection:
        collection.add(paper("long", theme="tissue factor"))
        collection.add(paper("short", theme="TF"))
        older, newer = (
            cluster_with(collection.clusters(), d, "inhibits") for d in ("long", "short")
        )
        assert older != newer
        collection.add(defining("both", "We studied tissue factor (TF).", "tissue factor", "TF"))
        merged = collection.get(newer["id"])
        assert (merged["id"], merged["absorbed"]) == (older["id"], [newer["id"]])
        assert [mention["doc"] for mention in merged["mentions"]] == ["long", "short"]
        assert collection.remove("both")
        assert documents_with(collection.clusters(), "long", "inhibits") == {"long"}


def test_one_abbreviation_with_two_meanings_is_two_entities():
    clusters = linked(
        defining(1, "The estrogen receptor (ER) is here.", "estrogen receptor", "ER"),
        defining(2, "The erythroid regulator (ER) is here.", "erythroid regulator", "ER"),
        defining(3, "The oestrogen receptor (ER) is here.", "ER"),
    )
    assert documents_with(clusters, 1, "ER") == {1, 3}


def test_one_loose_bracket_does_not_join_a_ligand_to_its_receptor():
    clusters = linked(
        defining(1, "Fas (CD95) is here.", "Fas", "CD95"),
        defining(2, "Fas ligand (CD95) is here.", "Fas ligand", "CD95"),
        defining(3, "Fas (APO-1) is here.", "Fas", "APO-1"),
        paper(4, theme="CD95"),
    )
    assert documents_with(clusters, 1, "Fas") == {1, 3, 4}


@pytest.mark.parametrize("is_extracted", [True, False])
def test_given_participants_keep_their_direction(is_extracted):
    def given(name, cause, theme):
        spans = [0, 4], [14, 18]
        items = {
            "arguments": [{"id": n, "mentions": [span]} for n, span in enumerate(spans)],
            "predicates": [
                {"id": "p", "start": 5, "end": 13, "type": "Negative_regulation"}
                | {"participants": [0, 1]}
            ],
        }
        events = [down("inhibits", theme, cause)] * is_extracted
        return record(f"{cause} inhibits {theme}", *events, id=name, **items)

    plain = record("IL-4 lowers CD40", down("lowers", "CD40", "IL-4"), id=4)
    pairs = [("IL-4", "CD40"), ("CD40", "IL-4"), ("IL-4", "CD40")]
    clusters = linked(*(given(n, *pair) for n, pair in enumerate(pairs)), plain)
    assert documents_with(clusters, 0, "inhibits") == ({0, 2, 4} if is_extracted else {0, 2})


def test_a_description_in_a_given_chain_is_no_name():
    def described(name, protein):
        arguments = [{"id": "a", "mentions": [[0, 10], [12, 16]]}]
        text = f"A cytokine, {protein}, induces Y"
        return record(text, up("induces", "Y", protein), id=name, arguments=arguments)

    clusters = linked(described(1, "IL-4"), described(2, "IL-6"))
    assert documents_with(clusters, 1, "induces") == {1}


def test_aliases_hold_for_old_papers_and_new():
    with Collection() as collection:
        collection.add(paper(1, theme="p65"))
        collection.add(paper(2, theme="RelA"))
        collection.add_aliases([["p65", "RelA", "NFKB3"], ["unused", "unseen"]])
        collection.add(paper(3, theme="NFKB3"))
        assert documents_with(collection.clusters(), 1, "inhibits") == {1, 2, 3}
        assert all(cluster["mentions"] for cluster in collection.clusters())


def test_given_items_take_the_place_of_the_extractors():
    given = {
        "predicates": [{"id": "mine", "start": 6, "end": 14}],
        "arguments": [{"id": 7, "mentions": [[0, 5]]}],
    }
    assert partition(linked(paper("a", paper=given), paper("b"))) == {
        frozenset({("predicate", "a", "mine"), ("predicate", "b", "E2")}),
        frozenset({("argument", "a", 7), ("argument", "b", "T2")}),
        frozenset({("predicate", "b", "E1")}),
        frozenset({("argument", "b", "T1")}),
    }


@pytest.mark.parametrize("seed", range(8))
def test_after_any_changes_it_is_what_a_new_store_would_be(seed):
    rng, current = random.Random(seed), {}
    pairs = [("tissue factor", "TF"), ("protein kinase C", "PKC")]
    names = [name for pair in pairs for name in pair]
    with Collection() as collection:
        for _ in range(25):
            name, (long, short) = rng.randrange(7), rng.choice(pairs)
            if rng.random() < 0.25:
                assert collection.remove(name) == (current.pop(name, None) is not None)
                continue
            claim = paper(name, *rng.sample(names, 2), rng.choice(["induces", "inhibits"]))
            current[name] = rng.choice(
                [claim, claim, defining(name, f"{long} ({short}).", long, short)]
            )
            collection.add(current[name])
        assert partition(collection.clusters()) == partition(linked(*reversed(current.values())))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("CD40 binds TRAF2.", True),
        ("Insulin activates its receptor.", True),
        ("Regulators expressed concern about cell phones.", False),
        ("The A380 is larger than the B747.", False),
    ],
)
def test_short_texts_are_told_apart(text, expected):
    assert is_biology(text) == expected


def test_abstracts_are_told_from_news(corpora, devel_folder):
    assert all(is_biology(read_text(path)) for path in text_files(devel_folder))
    assert not any(is_biology(a.text) for a, _ in meantime_articles(corpora / "meantime", "airbus"))
