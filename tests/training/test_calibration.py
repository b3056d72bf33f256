"""Calibration on the made-up corpus, with gold events taken out at known rates."""

import random
from dataclasses import replace

import pytest
import spacy
from support.toy import PATTERNS, toy_doc, toy_examples, toy_pipeline

from spacy_joint_events.pipeline.loading import find_extractor
from spacy_joint_events.pipeline.storage import set_annotation
from spacy_joint_events.training.corpora.examples import example_of
from spacy_joint_events.training.events.calibration import calibrate

# How often a pattern keeps its events: a merge, and a forced closure.
RATES = {0: 0.8, 4: 0.25}


@pytest.fixture(scope="module")
def nlp():
    nlp, rng = toy_pipeline(), random.Random(0)
    examples = []
    for pattern, rate in RATES.items():
        for seed in range(150):
            doc, gold = toy_doc(nlp.vocab, seed, PATTERNS[pattern])
            set_annotation(doc, gold if rng.random() < rate else replace(gold, events=[]))
            examples.append(example_of(doc))
    calibrate(find_extractor(nlp), examples)
    return nlp


def scores(nlp, pattern):
    return [event.score for event in nlp(toy_doc(nlp.vocab, 1, PATTERNS[pattern])[0])._.events]


@pytest.mark.parametrize("pattern", RATES)
def test_a_score_is_the_share_of_such_events_that_are_right(nlp, pattern):
    assert scores(nlp, pattern)[0] == pytest.approx(RATES[pattern], abs=0.1)


def test_the_calibration_is_saved_and_min_score_drops_unlikely_events(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    strict = spacy.load(tmp_path, config={"components.joint_event_extractor.min_score": 0.4})
    assert scores(strict, 0) == scores(nlp, 0)
    assert len(scores(nlp, 4)) == 2 and scores(strict, 4) == []


def test_too_few_events_give_no_calibration_and_then_nothing_is_dropped():
    nlp = toy_pipeline(min_score=1.0)
    calibrate(find_extractor(nlp), toy_examples(nlp.vocab, 12, 100))
    assert find_extractor(nlp).calibration is None
    assert 0 < scores(nlp, 0)[0] < 1
