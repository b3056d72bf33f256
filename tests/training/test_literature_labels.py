import random

import numpy as np
import pytest

from spacy_joint_events.biology.name_matches import name_matches
from spacy_joint_events.learning.hashing import hash_text
from spacy_joint_events.training.corpora.entity_labels import Label, LabelledText
from spacy_joint_events.training.entities.count_vectors import count_vectors
from spacy_joint_events.training.entities.literature_labels import gold_text
from spacy_joint_events.training.entities.respelling import respelled

GENE = "Protein Family"


def labelled(text, labels, complete=GENE):
    spans = (
        Label(text.index(name), text.index(name) + len(name), frozenset(types.split()))
        for name, types in labels.items()
    )
    return LabelledText("1", ("biored",), text, tuple(spans), frozenset(complete.split()))


def converted(text):
    gold = gold_text(text, name_matches(text.text), {"invasion"}, 0)
    found, doubts = (
        {text.text[each.start : each.end]: each.type for each in own}
        for own in (gold.entities, gold.doubts)
    )
    return found, doubts, gold.types


def test_labels_are_cut_to_the_name_and_what_a_corpus_leaves_open_is_doubted():
    labels = {
        "p-AKT": GENE,
        "Myd88-/-": "Protein",
        "dopamine receptor": "Family",
        "dopamine": "Chemical",
        "PMA-treated HeLa cells": "Cell",
    }
    found, doubts, _ = converted(labelled(", ".join(labels), labels))
    assert found == {
        "AKT": "Protein",
        "Myd88": "Protein",
        "dopamine receptor": "Family",
        "HeLa": "Cell",
    }
    assert doubts == {"AKT": "Family", "dopamine": "Chemical"}


def test_processes_are_the_longest_names_outside_other_names_and_events():
    text = "Tumor necrosis factor drives cell migration, invasion and phosphorylation."
    found, _, types = converted(labelled(text, {}, complete="Protein"))
    assert found == {"cell migration": "Process", "invasion": "Process"}
    # Families aren't labelled there, so an unlabelled name may be a gene.
    assert types == {"Process"}


def test_respelling_keeps_each_label_on_its_name():
    names = [f"ABC{n}x" for n in range(200)]
    text = labelled(" at rest, ".join(names), dict.fromkeys(names, GENE))
    copy = respelled(text, name_matches(text.text), random.Random(0))
    assert [copy.text[each.start : each.end] for each in copy.labels] == names
    assert len(copy.text) > len(text.text) and " REST, " in copy.text and " rest, " in copy.text


def test_words_with_the_same_neighbours_get_like_vectors():
    pytest.importorskip("scipy")
    rng, pets, drugs = random.Random(0), ["cat", "dog"], ["aspirin", "Heparin"]
    texts = [f"my {rng.choice(pets)} sleeps . take {rng.choice(drugs)} daily" for _ in range(60)]
    table = count_vectors([*texts, "rare"], 6)
    words = "cat", "dog", "aspirin", "heparin", "rare"
    cat, dog, aspirin, heparin, rare = table.look_up(
        np.array([[hash_text(w)] for w in words], np.uint64)
    )
    assert min(cat @ dog, aspirin @ heparin) / 6 > 0.9 > 0.5 > cat @ aspirin / 6
    assert not rare.any()
