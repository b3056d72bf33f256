import random

import numpy as np
import pytest
from scipy.stats import bootstrap

from spacy_joint_events.data.document import Argument, Document, Entity, Event
from spacy_joint_events.evaluation.reliability import (
    calibration_error,
    counts_from,
    f1_interval,
    reliability_bins,
)

TEXT = "expression of A"
PROTEIN = Entity("T1", "Protein", 14, 15)


def annotation(kind, score=1.0):
    event = Event("E1", kind, Entity("T2", kind, 0, 10), (Argument("Theme", "T1"),), (), score)
    return Document(TEXT, [PROTEIN], [], [event])


def pair(score, is_right):
    answer = annotation("Gene_expression" if is_right else "Transcription", score)
    return annotation("Gene_expression"), answer


PAIRS = [pair(0.95, True), pair(1.0, False), pair(0.25, False), pair(0.25, True), pair(0.25, False)]


def test_the_calibration_error_is_the_weighted_gap():
    bins = reliability_bins(PAIRS)
    assert np.allclose(bins, [(3, 0.25, 1 / 3), (2, 0.975, 0.5)])
    assert calibration_error(bins) == pytest.approx((3 * (1 / 3 - 0.25) + 2 * 0.475) / 5)


def test_a_threshold_trades_recall_for_precision():
    curve = [counts_from(PAIRS, threshold) for threshold in (0.25, 0.5)]
    assert [(each.recall, each.precision) for each in curve] == [(0.4, 0.4), (0.2, 0.5)]


def test_the_interval_is_scipys():
    rng = random.Random(0)
    right = [rng.random() < 0.6 for _ in range(200)]
    # With one gold and one predicted event in each document, F1 is the share that is right.
    expected = bootstrap([right], np.mean, method="percentile", random_state=0).confidence_interval
    assert f1_interval([pair(1.0, each) for each in right]) == pytest.approx(expected, abs=0.01)
