"""Edges as a biologist reads them: enzymes, losses of function, signs and context."""

import re
from dataclasses import replace

import pytest
from support.records import down, event, record, regulation, up

from spacy_joint_events.biology.claims import claim_of
from spacy_joint_events.biology.edges import find_edges
from spacy_joint_events.data.codec import from_record
from spacy_joint_events.data.document import Argument, Document, Entity, Relation, Section
from spacy_joint_events.formats.graphs.indra import to_statement


def document_of(text, *events, proteins=()):
    document = from_record(record(text, *events))
    more = [
        Entity(f"X{n}", "Protein", text.index(name), text.index(name) + len(name))
        for n, name in enumerate(proteins)
    ]
    return replace(document, entities=[*document.entities, *more])


def edges(text, *events, **fields):
    return find_edges(document_of(text, *events, **fields))


@pytest.mark.parametrize(
    ("subject", "perturbation"),
    [
        ("Knockdown of endogenous AKT1", "loss"),
        ("Dominant\u2010negative AKT1", "loss"),
        ("A kinase-dead mutant of AKT1", "loss"),
        ("siRNA targeting AKT1", "loss"),
        ("shAKT1", "loss"),
        ("AKT1\u2212/\u2212 cells", "loss"),
        ("AKT1-deficient mice", "loss"),
        ("An AKT1 inhibitor", "loss"),
        ("An inhibitor\nof AKT1", "loss"),
        ("Loss of PDK1 or AKT1", "loss"),
        ("AKT1/PDK1 deficiency", "loss"),
        ("Overexpression of AKT1", "gain"),
        ("Constitutively active AKT1", "gain"),
        ("AKT1", ""),
        ("The inhibitor AKT1", ""),
        ("In the absence of PDK1, AKT1", ""),
        ("Inhibitors of AKT1-mediated signals", ""),
        ("Blocking AKT1, which", ""),
        ("Fresh AKT1", ""),
    ],
)
def test_a_loss_of_function_reverses_the_sign(subject, perturbation):
    proteins = ["PDK1"] * ("PDK1" in subject)
    document = document_of(f"{subject} raised MYC", up("raised", "MYC", "AKT1"), proteins=proteins)
    sign = -1 if perturbation == "loss" else 1
    [edge] = find_edges(document)
    assert (edge.sign, edge.perturbation) == (sign, perturbation)
    numbers = {entity: n for n, entity in enumerate(document.entities)}
    assert claim_of(document, document.events[0], numbers)["sign"] == sign


def test_a_loss_that_is_an_event_is_counted_once():
    [edge] = edges("Knockdown of AKT1 raised MYC", up("raised", "MYC", down("Knockdown", "AKT1")))
    assert (edge.relation, edge.perturbation) == ("decreases", "loss")
    [edge] = edges("AKT1 inhibition in MYC", down("inhibition", "MYC", "AKT1"))
    assert (edge.relation, edge.perturbation) == ("decreases", "")


@pytest.mark.parametrize(
    ("kind", "relation", "statement"),
    [
        ("Phosphorylation", "increases_phosphorylation", "Phosphorylation"),
        ("Dephosphorylation", "decreases_phosphorylation", "Dephosphorylation"),
        ("Deubiquitination", "decreases_ubiquitination", "Deubiquitination"),
    ],
)
def test_an_enzyme_is_a_direct_subject(kind, relation, statement):
    arguments = ("Theme", "STAT3"), ("Site", "tyrosine"), ("Cause", "JAK2")
    [edge] = edges("JAK2 modifies STAT3 at tyrosine 705", event(kind, "modifies", *arguments))
    assert (edge.subject.name, edge.relation, edge.direct) == ("JAK2", relation, True)
    written = to_statement(edge)
    assert (written["type"], written["residue"], written["position"]) == (statement, "Y", "705")
    assert written["evidence"][0]["epistemics"]["direct"]


def test_a_regulation_of_a_reaction_is_direct_only_on_the_same_word():
    def reaction(trigger):
        return event("Phosphorylation", trigger, ("Theme", "ERK"))

    [induced] = edges(
        "EGF induced the labelling of ERK", up("induced", reaction("labelling"), "EGF")
    )
    [direct] = edges("MEK labels ERK", up("labels", reaction("labels"), "MEK"))
    assert (induced.direct, direct.direct) == (False, True)


@pytest.mark.parametrize(
    ("words", "sign"),
    [("negatively", -1), ("positively", 1), ("tightly", 0), ("positively and negatively", 0)],
)
def test_an_adverb_gives_a_regulation_its_sign(words, sign):
    [edge] = edges(f"A {words} regulates B", regulation("Regulation", "regulates", "B", "A"))
    assert edge.sign == sign


def test_independent_is_a_negation():
    for trigger, negated in ("independent", True), ("dependent", False):
        [edge] = edges(f"HGF-{trigger} MET", regulation("Regulation", trigger, "MET", "HGF"))
        assert edge.negated is negated


def test_nothing_binds_itself_for_being_named_twice():
    binding = event("Binding", "binds", ("Theme", "Bax"), ("Theme", "BAX"))
    assert not edges("Bax binds Bid, and BAX too", binding)
    assert edges("Bax binds BAX in a homodimer", binding)


def test_a_residue_is_no_protein():
    assert not edges("GSK3 raised Ser9", up("raised", "Ser9", "GSK3"))
    assert edges("IL4 raised Arg1", up("raised", "Arg1", "IL4"))


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("Increases", [("increases_expression", 0.95)]),
        ("Associates", [("increases_expression", 0.9)]),
        ("Decreases", [("increases_expression", 0.9)]),
        ("Binds", [("increases_expression", 0.9), ("binds", 0.95)]),
        ("Cites", [("increases_expression", 0.9), ("Cites", 0.95)]),
    ],
)
def test_an_event_and_a_relation_that_agree_are_one_edge(kind, expected):
    expression = event("Gene_expression", "expression", ("Theme", "B"))
    document = document_of("A raises B expression", up("raises", expression, "A"))
    relation = Relation("R1", kind, (Argument("Arg1", "T2"), Argument("Arg2", "T1")), 0.95)
    found = find_edges(replace(document, relations=[relation]))
    assert [(edge.relation, edge.score) for edge in found] == expected


def test_a_pair_that_has_a_directed_relation_is_not_also_associated():
    ends = Argument("Arg1", "X0"), Argument("Arg2", "X1")
    document = document_of("A goes with B", proteins="AB")
    loose, directed = Relation("R1", "Associates", ends), Relation("R2", "Increases", ends)
    for relations, expected in ([loose], "associates"), ([loose, directed], "increases"):
        [edge] = find_edges(replace(document, relations=relations))
        assert edge.relation == expected


def test_the_parts_of_one_name_are_not_associated():
    loose = Relation("R1", "Associates", (Argument("Arg1", "X0"), Argument("Arg2", "X1")))
    for text, count in ("A-B foci", 0), ("A/B signalling", 1):
        document = document_of(text, proteins="AB")
        assert len(find_edges(replace(document, relations=[loose]))) == count


def test_a_cited_author_is_no_protein():
    assert not edges("Ran raised it (Dreyfuss and Kutay, 1999)", up("raised", "Dreyfuss", "Ran"))
    assert not edges("Ran raised it (Wang et al., 2005)", up("raised", "Wang", "Ran"))
    assert edges("Ran raised Notch (Wang, 2005)", up("raised", "Notch", "Ran"))


def test_context_is_the_sentences_or_else_the_papers():
    text = "Mice with asthma. In HeLa, A raised B in rats."
    document = document_of(text, up("raised", "B", "A"))
    named = {"Mice": "Species", "asthma": "Disease", "HeLa": "Cell", "rats": "Species"}
    others = [Entity(w, kind, text.index(w), text.index(w) + len(w)) for w, kind in named.items()]
    [edge] = find_edges(
        replace(
            document,
            entities=[*document.entities, *others],
            sections=[Section("title", 0, 17), Section("body", 18, len(text), "Results")],
            sentences=[(0, 17), (18, len(text))],
            inexact=[(18, len(text))],
        )
    )
    assert edge.context == ("rats", "HeLa", "asthma", "Results", True)


def related(text, kind="Increases"):
    """The relation goes from AKT1 to MYC."""
    document = document_of(text, proteins=["AKT1", "MYC"])
    relation = Relation("R1", kind, (Argument("Arg1", "X0"), Argument("Arg2", "X1")))
    [edge] = find_edges(replace(document, relations=[relation]))
    return "maybe " * edge.speculated + "not " * edge.negated + edge.relation


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("AKT1 raised MYC.", "increases"),
        ("AKT1 siRNA raised MYC.", "decreases"),
        ("AKT1 did not raise MYC.", "not increases"),
        ("MYC was raised by SRC but not by AKT1.", "not increases"),
        ("SRC, but not AKT1, raised MYC.", "not increases"),
        ("Neither AKT1 nor SRC raised MYC.", "not increases"),
        ("The rise of MYC was AKT1-independent.", "not increases"),
        ("AKT1, but not SRC, raised MYC.", "increases"),
        ("AKT1 not only raised MYC but also bound it.", "increases"),
        ("AKT1 did not bind DNA, but raised MYC.", "increases"),
        ("We asked whether AKT1 raises MYC.", "maybe increases"),
        ("AKT1 may raise MYC.", "maybe increases"),
        ("We asked whether it matters, and found that AKT1 raises MYC.", "increases"),
    ],
)
def test_a_relation_is_read_with_its_denials_hedges_and_experiments(text, expected):
    assert related(text) == expected


def test_a_loss_reaches_every_member_of_a_long_list():
    names = [f"IRF{n}x" for n in range(40)]
    text = f"Knockdown of {', '.join(names)} raised MYC."
    found = edges(text, *(up("raised", "MYC", name) for name in names))
    assert [(edge.relation, edge.perturbation) for edge in found] == [("decreases", "loss")] * 40


def test_a_cause_that_is_negated_is_a_loss_and_denies_nothing():
    missing = event("Gene_expression", "expression", ("Theme", "AKT1"), negated=True)
    [edge] = edges("No expression of AKT1 leads to MYC.", up("leads", "MYC", missing))
    assert (edge.relation, edge.negated, edge.perturbation) == ("decreases", False, "loss")


def test_a_pathway_is_a_process_at_either_end():
    pathway = event("Pathway", "signalling", ("Participant", "Wnt"))
    [edge] = edges("DKK1 inhibits Wnt signalling.", down("inhibits", pathway, "DKK1"))
    assert (edge.relation, edge.object.name, edge.object.type) == (
        "decreases",
        "Wnt signalling",
        "Process",
    )
    [edge] = edges("Wnt signalling induces MYC.", up("induces", "MYC", pathway))
    assert (edge.subject.name, edge.relation) == ("Wnt signalling", "increases")


@pytest.mark.parametrize(("verb", "sign"), [("stabilizes", 1), ("destabilises", -1)])
def test_stabilising_has_a_sign(verb, sign):
    [edge] = edges(f"USP28 {verb} MYC.", regulation("Regulation", verb, "MYC", "USP28"))
    assert edge.sign == sign


@pytest.mark.parametrize(("words", "count"), [("the", 0), ("its own", 1)])
def test_nothing_regulates_itself_for_being_named_twice(words, count):
    assert len(edges(f"MYC represses {words} Myc.", down("represses", "Myc", "MYC"))) == count


def of_relations(text, *relations):
    """Each is a type, the numbers of two words in capitals, and a score."""
    spans = [found.span() for found in re.finditer(r"[A-Z][A-Z\d]+", text)]
    entities = [Entity(f"T{n}", "Protein", *span) for n, span in enumerate(spans)]
    made = [
        Relation(f"R{n}", kind, (Argument("Arg1", f"T{a}"), Argument("Arg2", f"T{b}")), score)
        for n, (kind, a, b, score) in enumerate(relations)
    ]
    return [(e.relation, e.score) for e in find_edges(Document(text, entities, relations=made))]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("AKT1 levels follow those of MYC.", 1),
        ("AKT1 and MYC interact.", 1),
        ("AKT1 and MYC were sequenced.", 0),
        ("We stained for AKT1, Ki67 or MYC.", 0),
        ("AKT1 (PKB) signals.", 0),
        (f"AKT1 is {'very ' * 50}far from MYC.", 0),
        ("AKT1 is long, whereas MYC is short.", 0),
    ],
)
def test_standing_side_by_side_is_no_association(text, count):
    assert len(of_relations(text, ("Associates", 0, 1, 0.5))) == count


def test_a_sentence_associates_two_things_once_and_only_for_want_of_better():
    text, twice = "AKT1 goes with MYC, and so with MYC.", [("Associates", 0, 1, 0.5)]
    assert of_relations(text, *twice, ("Associates", 0, 2, 0.6)) == [("associates", 0.6)]
    assert of_relations(text, *twice, ("Binds", 0, 2, 0.4)) == [("binds", 0.4)]


def test_a_relation_yields_to_a_surer_one_of_the_opposite_sign():
    text = "AKT1 raised MYC. So AKT1 acts on MYC."
    found = of_relations(text, ("Increases", 0, 1, 0.9), ("Decreases", 2, 3, 0.4))
    assert found == [("increases", 0.9)]


@pytest.mark.parametrize(
    ("subject", "kind", "expected"),
    [
        ("AKT1", "Decreases", "decreases_phosphorylation"),
        ("AKT1", "Increases", "increases"),
        ("an inhibitor of AKT1", "Decreases", "increases_phosphorylation"),
        ("an inhibitor of AKT1", "Increases", "increases_phosphorylation"),
    ],
)
def test_a_relation_gives_its_cause_to_an_event_that_has_none(subject, kind, expected):
    fell = down("fell", event("Phosphorylation", "phosphorylation", ("Theme", "MYC")))
    document = document_of(f"With {subject}, MYC phosphorylation fell.", fell, proteins=["AKT1"])
    relation = Relation("R1", kind, (Argument("Arg1", "X0"), Argument("Arg2", "T1")))
    [edge] = find_edges(replace(document, relations=[relation]))
    assert edge.relation == expected


def test_a_terminus_is_no_entity():
    assert not edges("AKT1 binds the C-terminus.", up("binds", "C", "AKT1"))
