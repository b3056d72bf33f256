"""Learning one wide extractor from corpora that label different things."""

import json
import random
import re
from dataclasses import replace

import numpy as np
import pytest
import srsly

from spacy_joint_events.biology.edges import find_edges
from spacy_joint_events.biology.residues import names_site
from spacy_joint_events.data.codec import from_record
from spacy_joint_events.data.document import Argument, Document, Entity, Event, Relation
from spacy_joint_events.events.features.dictionaries import Lexicon
from spacy_joint_events.events.joint_model import ParsedDocument
from spacy_joint_events.events.placement import Placement
from spacy_joint_events.formats.corpora.genia_events import read_genia_events
from spacy_joint_events.learning.weights import weights_of
from spacy_joint_events.text.parses import Parse
from spacy_joint_events.training.claims.claim_corpora import (
    BIORED,
    DRUGPROT,
    EPI,
    MODEL_LABELLED,
    PATHWAYS,
    Claim,
    ClaimText,
    event_claims,
)
from spacy_joint_events.training.claims.edge_calibration import Judge
from spacy_joint_events.training.claims.event_mapping import widen
from spacy_joint_events.training.claims.genia_names import over_names
from spacy_joint_events.training.claims.literature_extractor import fit_extractor
from spacy_joint_events.training.claims.partial_events import unmarked_settings
from spacy_joint_events.training.claims.partial_relations import label_pairs
from spacy_joint_events.training.claims.plain_sentences import plain_sentences
from spacy_joint_events.training.claims.swapped_clues import swapped_copies
from spacy_joint_events.training.claims.wide_schema import SCHEMA


def document(text, entities, *events):
    """An entity's id is its word. An event is (id, type, word, {role: id})."""

    def span(name, kind, word):
        return Entity(name, kind, text.index(word), text.index(word) + len(word))

    made = [
        Event(name, kind, span(f"T{name}", kind, word), tuple(map(Argument, roles, roles.values())))
        for name, kind, word, roles in events
    ]
    return Document(text, [span(word, kind, word) for word, kind in entities.items()], events=made)


def shown(found):
    return [
        (e.type, {role: found.quote(target) for role, target in found.arguments_of(e)})
        for e in found.events
    ]


def sentences(found):
    """Each word hangs on the second."""
    words = found.text.split()
    starts = np.cumsum([0, *(len(word) + 1 for word in words)]).tolist()
    tokens = [(start, start + len(word)) for start, word in zip(starts, words, strict=False)]
    parse = Parse(tokens, ["NN"] * len(words), [1] * len(words), ["dobj"] * len(words))
    return ParsedDocument(found, [parse]).sentences(SCHEMA)


def claim(kind, subjects, objects):
    return Claim(kind, frozenset(subjects.split()), frozenset(objects.split()))


ENZYME = document(
    "MEK phosphorylates ERK on Ser9",
    {"MEK": "Protein", "ERK": "Protein", "Ser9": "Simple_chemical"},
    ("E1", "Phosphorylation", "phosphorylates", {"Theme": "ERK", "Site": "Ser9"}),
    ("E2", "Catalysis", "phosphorylates", {"Theme": "E1", "Cause": "MEK"}),
)


def test_an_enzyme_becomes_the_cause_of_its_modification_and_a_residue_its_site():
    wide = widen(ENZYME)
    assert shown(wide) == [("Phosphorylation", {"Theme": "ERK", "Site": "Ser9", "Cause": "MEK"})]
    assert [each.id for each in wide.entities] == ["MEK", "ERK"]


def test_a_process_becomes_an_entity_and_what_has_no_place_goes():
    found = document(
        "Treatment with cisplatin induced apoptosis and shrank tumours",
        {"cisplatin": "Simple_chemical", "tumours": "Cancer"},
        ("E1", "Planned_process", "Treatment", {"Instrument": "cisplatin"}),
        ("E2", "Cell_death", "apoptosis", {}),
        ("E3", "Positive_regulation", "induced", {"Theme": "E2", "Cause": "E1"}),
        ("E4", "Negative_regulation", "shrank", {"Theme": "tumours", "Cause": "E1"}),
    )
    wide = widen(found)
    assert shown(wide) == [("Positive_regulation", {"Theme": "apoptosis", "Cause": "cisplatin"})]
    assert [each.type for each in wide.entities] == ["Chemical", "Process"]


def test_genias_events_are_read_over_the_names_in_its_terms(tmp_path):
    (tmp_path / "1.xml").write_text(
        """<Annotation><sentence>A title.</sentence>
        <sentence><term sem="Lipid" id="T1">PGE2</term> did not induce <term sem="RNA_molecule"
        id="T2"><term sem="Protein_molecule" id="T3">IL-2</term> mRNA</term>.</sentence>
        <event id="E1" assertion="non-exist"><type class="Positive_regulation"/><theme idref="T2"/>
        <cause idref="T1"/><clue>PGE2 <x>did</x> not <clueType>induce</clueType></clue></event>
        <event id="E2"><type class="Regulation"/><theme idref="E2"/>
        <clue>PGE2 <clueType>did</clueType></clue></event></Annotation>"""
    )
    wide = widen(over_names(read_genia_events(tmp_path / "1.xml")))
    assert shown(wide) == [("Positive_regulation", {"Theme": "IL-2", "Cause": "PGE2"})]
    assert (wide.quote(wide.events[0]), wide.events[0].negated) == ("induce", True)


def test_a_made_up_sentence_changes_its_verb_and_its_type_together():
    wide = widen(ENZYME)
    [gold] = Placement(wide, sentences(wide), {}, twins=True).gold()
    copies = list(swapped_copies(gold, 14, random.Random(0)))
    types = {each.sentence.words[1]: each.events[0].type for each in copies}
    assert (types["cleaves"], types["deacetylates"]) == ("Cleavage", "Deacetylation")
    assert len(types) == 14 and "phosphorylates" not in types
    assert all(each.events[0].arguments == gold.events[0].arguments for each in copies)


def test_a_clause_is_restated_plainly_and_as_an_experiment_with_its_claim_intact():
    found = document(
        "In these cells, SRC strongly reduced expression of MYC within hours.",
        {"SRC": "Protein", "MYC": "Protein", "cells": "Chemical"},
        ("E1", "Gene_expression", "expression", {"Theme": "MYC"}),
        ("E2", "Negative_regulation", "reduced", {"Theme": "E1", "Cause": "SRC"}),
    )
    made = list(plain_sentences([found], 200, 0))
    for each in (each for each in made if len(set(map(each.quote, each.entities))) == 2):
        assert {each.quote(e) for e in each.entities} <= {"SRC", "MYC", "cells", "Cells"}
        assert all(each.quote(e).isalpha() for e in each.events) and "hours" not in each.text
        [edge] = find_edges(each)
        assert edge.relation == f"{'in' if edge.perturbation == 'loss' else 'de'}creases_expression"
        is_loss = re.search(r"knock|defici|-/-|null|lacking|siRNA|loss|absence", each.text.lower())
        assert not is_loss or edge.perturbation == "loss"
    for form in (r"^\w+ strongly reduced", r"was \w+ in \w+-deficient", "^In .*, expr", " showed "):
        assert any(re.search(form, each.text) for each in made)


def test_a_setting_that_a_corpus_leaves_unmarked_is_unknown():
    found = document(
        "MYC rose in SRC knockout and ABL1 positive mice",
        dict.fromkeys(["MYC", "SRC", "ABL1"], "Protein"),
        ("E1", "Positive_regulation", "rose", {"Theme": "MYC"}),
    )
    gold = Placement(found, sentences(found), {}, twins=True).gold()
    assert unmarked_settings(found, gold) == {((4, 8), (12, 15))}


def test_the_model_labelled_sentences_fit_the_schema(request):
    lines = (request.config.rootpath / MODEL_LABELLED).read_text("utf-8").splitlines()
    for found in map(from_record, map(json.loads, lines)):
        assert len(widen(found).events) == len(found.events), found.text
    assert len(lines) == 220


def test_claims_follow_the_chain_of_signs_and_are_not_negated():
    found = document(
        "Loss of AKT blocks dephosphorylation of BAD",
        {"AKT": "Protein", "BAD": "Protein"},
        ("E1", "Inactivation", "Loss", {"Theme": "AKT"}),
        ("E2", "Dephosphorylation", "dephosphorylation", {"Theme": "BAD"}),
        ("E3", "Negative_regulation", "blocks", {"Theme": "E2", "Cause": "E1"}),
    )
    assert event_claims(found) == [claim("Decreases", "AKT", "BAD")]
    denied = replace(found.events[2], modifications=("Negation",))
    assert not event_claims(replace(found, events=[*found.events[:2], denied]))


DRUG = document(
    "imatinib hit ABL1 and KIT", {"imatinib": "Chemical", "ABL1": "Protein", "KIT": "Protein"}
)


def test_a_relation_that_a_corpus_does_not_label_is_unknown():
    text = ClaimText(DRUGPROT, DRUG, [claim("Decreases", "imatinib", "ABL1")])
    pairs = label_pairs(text, sentences(DRUG), Lexicon({}), [])
    true, known = pairs.targets(np.zeros(pairs.false.shape))
    by_type = dict(zip(SCHEMA.relation_types, known.sum(axis=0).tolist(), strict=True))
    assert by_type == {"Associates": 4, "Binds": 4, "Decreases": 2, "Increases": 2, "Regulates": 0}
    # Whatever has a relation is associated too, in both orders.
    assert true.sum() == 3


def test_of_the_mentions_of_two_related_ids_the_likeliest_pair_states_it():
    text = ClaimText(BIORED, DRUG, [claim("Associates", "imatinib", "ABL1 KIT")])
    pairs = label_pairs(text, sentences(DRUG), Lexicon({}), [])
    [(relation, (near, far))] = pairs.bags
    scores = np.zeros(pairs.false.shape)
    scores[far, relation] = 1
    true, known = pairs.targets(scores)
    assert true[far, relation].all() and not known[near, relation].any()
    # ABL1 and KIT are known to be unrelated, in both orders.
    assert (known & ~true).sum() == 2


@pytest.mark.parametrize(
    ("corpus", "kind", "ends", "verdict"),
    [
        (DRUGPROT, "Decreases", "imatinib ABL1", True),
        (DRUGPROT, "Increases", "imatinib ABL1", False),
        (DRUGPROT, "Decreases", "imatinib KIT", False),
        (DRUGPROT, "Decreases", "ABL1 KIT", None),
        (DRUGPROT, "Associates", "imatinib KIT", False),
        (DRUGPROT, "Associates", "ABL1 imatinib", True),
        (PATHWAYS, "Associates", "imatinib KIT", None),
        (PATHWAYS, "Regulates", "imatinib ABL1", True),
        (PATHWAYS, "Decreases", "ABL1 imatinib", False),
    ],
)
def test_an_edge_is_judged_only_by_a_corpus_that_labels_its_kind(corpus, kind, ends, verdict):
    judge = Judge(ClaimText(corpus, DRUG, [claim("Decreases", "imatinib", "ABL1")]))
    relation = Relation("R1", kind, tuple(map(Argument, ("Arg1", "Arg2"), ends.split())))
    [edge] = find_edges(replace(DRUG, relations=[relation]))
    assert judge.verdict(edge) is verdict


@pytest.mark.parametrize(
    ("text", "name", "kind", "expected"),
    [
        ("at tyrosine 705", "tyrosine", "Chemical", True),
        ("on Ser9", "Ser9", "Protein", True),
        ("on Arg17", "Arg", "Chemical", True),
        ("on S473", "S473", "Protein", True),
        ("raised Arg1", "Arg1", "Protein", False),
        ("raised S6", "S6", "Protein", False),
        ("arginine raised it", "arginine", "Chemical", False),
    ],
)
def test_a_residue_is_left_free_to_be_a_site(text, name, kind, expected):
    assert names_site(text, document(text, {name: kind}).entities[0]) is expected


def test_unlabelled_events_cost_nothing_and_a_resumed_run_ends_alike(tmp_path, request):
    config = srsly.read_yaml(request.config.rootpath / "configs/literature_claims.yml")
    config["extractor"]["model"]["size"] = 2**18
    config["events"]["copies"] = 0
    texts = []
    # EPI has the same sentences three times as often, and marks no regulation in them.
    for n, corpus in enumerate([PATHWAYS] * 4 + [EPI] * 12):
        events = [("E1", "Negative_regulation", "inhibits", {"Theme": f"B{n}", "Cause": f"A{n}"})]
        names = dict.fromkeys([f"A{n}", f"B{n}"], "Protein")
        found = document(f"A{n} inhibits B{n}.", names, *events * (corpus == PATHWAYS))
        texts.append(ClaimText(corpus, found, event_claims(found)))

    def fit(epochs, folder):
        config["events"]["epochs"], lines = epochs, []
        return fit_extractor(config, texts, tmp_path / folder, lines.append), lines

    whole, _ = fit(2, "whole")
    fit(1, "broken")
    resumed, lines = fit(2, "broken")
    assert [line.split("epoch ")[1][0] for line in lines if "epoch" in line] == ["2", "2"]
    assert np.array_equal(weights_of(whole.model), weights_of(resumed.model))

    last = texts[-1].document
    [*_, parse] = map(
        Parse.from_record, max(map(srsly.read_msgpack, tmp_path.glob("whole/parses/*")), key=len)
    )
    [found] = whole.event_model.extract([ParsedDocument(last, [parse])], weights_of(whole.model))
    assert shown(found) == [("Negative_regulation", {"Theme": "B15", "Cause": "A15"})]
