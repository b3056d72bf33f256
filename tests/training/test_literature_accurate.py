"""The recipe of train-literature-accurate, with a small scorer in the transformer's place."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import srsly
from support.toy import neural

import spacy_joint_events
from spacy_joint_events.data.document import Argument, Document, Entity, Event
from spacy_joint_events.learning.weights import weights_of
from spacy_joint_events.pipeline.adapter import to_doc
from spacy_joint_events.pipeline.loading import find_extractor
from spacy_joint_events.training.claims.claim_corpora import (
    BIORED,
    EPI,
    PATHWAYS,
    ClaimText,
    event_claims,
)
from spacy_joint_events.training.claims.transformer_scorer import add_scorers, label_text
from spacy_joint_events.training.claims.wide_schema import SCHEMA

CONFIG = Path(__file__).parents[2] / "configs" / "literature_accurate.yml"
KIND = "Negative_regulation"
PLAIN = Document(
    "AKT inhibits GSK3.", [Entity("A", "Protein", 0, 3), Entity("B", "Protein", 13, 17)]
)
ROLES = Argument("Theme", "B"), Argument("Cause", "A")
MARKED = replace(PLAIN, events=[Event("E1", KIND, Entity("T", KIND, 4, 12), ROLES)])
TEXTS = [
    ClaimText(PATHWAYS, MARKED, event_claims(MARKED)),
    ClaimText(EPI, PLAIN),
    ClaimText(BIORED, PLAIN),
]


@pytest.fixture(scope="module")
def accurate(tmp_path_factory):
    config, nlp = srsly.read_yaml(CONFIG), spacy_joint_events.load("literature")
    config["extractor"]["neural"] = neural(epochs=10)
    add_scorers(nlp, config, TEXTS * 8, tmp_path_factory.mktemp("scratch"), lambda line: None)
    return nlp


def test_a_corpus_teaches_only_what_it_labels(accurate):
    extractor = find_extractor(accurate)
    [parse] = extractor.document(accurate(to_doc(accurate, PLAIN))).parses
    pathways, epi, biored = (list(label_text(extractor, text, parse)) for text in TEXTS)

    def relations(truth):
        """Of the first entity to the second."""
        own = zip(SCHEMA.relation_types, truth.pairs[0].tolist(), strict=True)
        return {name: value for name, value in own if not np.isnan(value)}

    [truth] = (each.truth for each in pathways)
    assert np.nansum(truth.clues[:, SCHEMA.event_types.index(KIND)]) == 1
    assert np.nansum(truth.links) == 2
    stated = {"Decreases": 1, "Associates": 1}
    assert relations(truth) == dict.fromkeys(SCHEMA.relation_types, 0) | stated
    assert epi == []
    [truth] = (each.truth for each in biored)
    assert np.isnan(truth.clues).all() and np.isnan(truth.links).all()
    assert relations(truth) == {"Associates": 0}


def test_the_scorer_learns_beside_the_same_formulae(accurate, literature):
    extractor = find_extractor(accurate)
    weights = weights_of(extractor.model)
    assert np.array_equal(weights, weights_of(find_extractor(literature).model))
    doc = accurate(to_doc(accurate, PLAIN))
    [[decoded]] = extractor.event_model.decode([extractor.document(doc)], weights)
    assert [event.type for event in decoded.events] == [KIND]
    log_odds = decoded.candidates.tables(decoded.log_odds)[0]
    assert log_odds[:, 1 + SCHEMA.event_types.index(KIND)].max() > 1
    assert list(accurate.config["components"][extractor.name]["neural"]) == ["small"]
