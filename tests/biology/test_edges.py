from dataclasses import replace
from itertools import product

import pytest
from support.records import down, event, record, regulation, up

from spacy_joint_events import JointEventsError
from spacy_joint_events.biology.edges import find_edges
from spacy_joint_events.biology.residues import parse_residue
from spacy_joint_events.data.codec import from_record
from spacy_joint_events.data.nesting import children_first


def edges_of(record):
    return find_edges(from_record(record))


def claims(*arguments):
    edges = edges_of(record(*arguments))
    return sorted((e.subject.name, e.relation, e.object.name, e.sign) for e in edges)


def of(kind, trigger, theme, **fields):
    return event(kind, trigger, ("Theme", theme), **fields)


def test_each_cause_in_a_nest_has_its_own_sign():
    blocking = down("blocks", up("induction", "B", "C"), "A")
    assert claims("A blocks the induction of B by C", blocking) == [
        ("A", "decreases", "B", -1),
        ("C", "increases", "B", 1),
    ]


@pytest.mark.parametrize("depth", [1, 2, 3, 4])
def test_the_sign_is_the_parity_of_inhibitions(depth):
    for prefixes in product(["Positive_r", "Negative_r", "R"], repeat=depth):
        nest = of("Gene_expression", "e", "B")
        for n, prefix in enumerate(prefixes):
            nest = regulation(f"{prefix}egulation", str(n), nest, "A" * (n == depth - 1))
        odd = prefixes.count("Negative_r") % 2
        verb, sign = ("decreases", -1) if odd else ("increases", 1)
        verb, sign = ("regulates", 0) if "R" in prefixes else (verb, sign)
        assert claims("A 0 1 2 3 e B", nest) == [("A", f"{verb}_expression", "B", sign)]


def test_more_degradation_is_less_of_the_object():
    nest = up("induces", of("Protein_catabolism", "loss", "B"), "A")
    assert claims("A induces loss of B", nest) == [("A", "increases_degradation", "B", -1)]


@pytest.mark.parametrize(
    ("kind", "sign"),
    [
        ("Gene_expression", 1),
        ("Positive_regulation", 1),
        ("Negative_regulation", -1),
        ("Protein_catabolism", -1),
        ("Regulation", 0),
        ("Mutation", 0),
    ],
)
def test_a_cause_that_is_an_event_stands_for_its_theme(kind, sign):
    [edge] = edges_of(record("X of A raises B", up("raises", "B", of(kind, "X", "A"))))
    assert (edge.subject.name, edge.sign, edge.subject_event) == ("A", sign, kind)


def test_a_binding_gives_each_pair_with_its_own_sites():
    arguments = ("Theme", "C"), ("Theme", "A"), ("Site", "tail"), ("Theme", "B"), ("Site", "head")
    edges = edges_of(record("A tail binds B head and C", event("Binding", "binds", *arguments)))
    assert [(e.subject.name, e.subject.site, e.object.name, e.object.site) for e in edges] == [
        ("A", "tail", "B", "head"),
        ("A", "tail", "C", ""),
        ("B", "head", "C", ""),
    ]
    assert {(edge.relation, edge.sign) for edge in edges} == {("binds", 0)}


def test_sites_and_locations_come_up_through_the_nest():
    inner = event("Localization", "move", ("Theme", "B"), ("Site", "part"), ("ToLoc", "nuclei"))
    outer = event("Regulation", "rules", ("Theme", inner), ("Cause", "A"), ("CSite", "tail"))
    [edge] = edges_of(record("A tail rules a move of B part to nuclei", outer))
    assert (edge.subject.site, edge.object.site, edge.location) == ("tail", "part", "nuclei")


def test_other_schemas_have_causes_too():
    direct = event("Ubiquitination", "tags", ("Theme", "B"), ("Cause", "A"))
    catalysis = regulation("Catalysis", "by", of("Methylation", "marks", "C"), "A")
    assert claims("A tags B and marks C by", direct, catalysis) == [
        ("A", "increases_methylation", "C", 1),
        ("A", "increases_ubiquitination", "B", 1),
    ]


def test_an_edge_needs_two_mentions():
    expression = of("Gene_expression", "made", "A")
    events = of("Binding", "binds", "A"), up("rises", expression), down("stops", "A", expression)
    assert claims("A binds, is made, rises and stops", *events) == []


@pytest.mark.parametrize("flag", ["negated", "speculated"])
@pytest.mark.parametrize("place", ["outer", "inner"])
def test_a_flag_covers_the_edges_that_pass_through_its_event(flag, place):
    inner = up("induction", "B", "C", **{flag: place == "inner"})
    outer = down("blocks", inner, "A", **{flag: place == "outer"})
    edges = edges_of(record("A blocks the induction of B by C", outer))
    assert {e.subject.name: (getattr(e, flag), e.sign) for e in edges} == {
        "A": (True, -1),
        "C": (place == "inner", 1),
    }


def test_a_repeated_edge_keeps_its_best_chain_and_a_chain_its_lowest_score():
    nests = [
        down("blocks", up("induction", "B", cause, score=score), "A", score=0.8)
        for cause, score in [("C", 0.3), ("D", 0.6)]
    ]
    edges = edges_of(record("A blocks the induction of B by C and D", *nests))
    assert [(e.score, e.event) for e in edges if e.subject.name == "A"] == [(0.6, "E4")]


def test_the_evidence_is_the_sentence():
    text = "Title\nAs in Fig. 2, A\traises B. So it goes."
    listed = [{"start": 0, "end": 5}, {"start": 6, "end": 31}, {"start": 32, "end": 43}]
    [edge] = edges_of(record(text, up("raises", "B", "A\t"), sentences=listed))
    assert edge.sentence == "As in Fig. 2, A raises B."
    [unlisted] = edges_of(record(text.replace("\n", ". "), up("raises", "B", "A\t")))
    assert unlisted.sentence == edge.sentence


def test_ids_get_one_spelling():
    ids = {"A": ["958", "NCBI Gene:958", "uniprotkb:P25942"], "B": ["D001943", "C0021758", "x:y"]}
    [edge] = edges_of(record("A raises B", up("raises", "B", "A"), db_ids=ids))
    assert edge.subject.ids == ("NCBIGene:958", "UniProt:P25942")
    assert edge.object.ids == ("MESH:D001943", "UMLS:C0021758", "x:y")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"arguments": [{"role": "Theme", "target": "E1"}]}, "E1 takes E1"),
        ({"arguments": [{"role": "Theme"}]}, "it lacks events.0.arguments.0.target"),
        ({"trigger": {"start": 2, "end": 99}}, "2-99 is not a span"),
        ({"score": "high"}, "score is 'high'. Input should be a valid number"),
        ({"score": float("nan")}, "score is nan"),
    ],
)
def test_a_malformed_record_is_named(change, cause):
    broken = record("A raises B", up("raises", "B", "A"), id="77")
    broken["events"][0] |= change
    with pytest.raises(JointEventsError, match=f"'77' is malformed: .*{cause}"):
        edges_of(broken)


@pytest.mark.parametrize(
    ("site", "expected"),
    [
        ("Tyr-701", ("Y", "701")),
        ("serine 32", ("S", "32")),
        ("Ser(536)", ("S", "536")),
        ("Lys9", ("K", "9")),
        ("K27", ("K", "27")),
        ("tyrosine residues", ("Y", None)),
        ("serines", ("S", None)),
        ("SH2", (None, None)),
        ("serines 32 and 36", (None, None)),
        ("promoter", (None, None)),
    ],
)
def test_residues(site, expected):
    assert parse_residue(site) == expected


def test_every_plain_regulation_in_the_corpus_is_an_edge(devel):
    signs = {"Positive_regulation": 1, "Negative_regulation": -1, "Regulation": 0}
    checked = 0
    for gold in devel:
        gold = replace(gold, events=children_first(gold.events))
        edges = find_edges(gold)
        assert all(e.subject.name in e.sentence and e.object.name in e.sentence for e in edges)
        starts = {entity.id: entity.start for entity in gold.entities}
        for each in gold.events:
            ends = {filler.role: starts.get(filler.target) for filler in each.arguments}
            if each.type in signs and None not in (ends.get("Cause"), ends["Theme"]):
                checked += 1
                found = {(e.subject.start, e.object.start, e.sign) for e in edges}
                assert (ends["Cause"], ends["Theme"], signs[each.type]) in found
    assert checked > 30
