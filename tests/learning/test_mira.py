from types import SimpleNamespace

import numpy as np
import pytest

from spacy_joint_events.learning.hashing import FeatureRows, Observed
from spacy_joint_events.learning.mira import LabelInstance, Mira, Mistake
from spacy_joint_events.learning.weights import RESERVED, SparseVector, score_rows


def instance(loss, indices, values, max_step=np.inf):
    mistake = Mistake(loss, SparseVector(np.array(indices), np.array(values, float)), max_step)
    return SimpleNamespace(mistake=lambda weights: mistake if loss else None)


def learner():
    return Mira(np.zeros(1_000, np.float32))


def test_a_step_is_the_smallest_change_that_wins_by_the_loss():
    mira = learner()
    mira.learn(instance(10, [300, 301], [3, -4]))
    # The nearest point of the plane 3x - 4y = 10 to the origin.
    assert mira.weights[300:302] == pytest.approx([1.2, -1.6])
    mira.learn(instance(5, [300, 301], [3, -4]))
    assert mira.weights[300:302] == pytest.approx([1.2, -1.6])


def test_a_step_is_capped():
    mira = learner()
    mira.learn(instance(10, [300], [2], max_step=0.1))
    assert mira.weights[300] == pytest.approx(0.2)


def test_the_average_is_the_mean_over_all_steps():
    rng = np.random.default_rng(0)
    mira, history = learner(), []
    for _ in range(50):
        indices = rng.choice(np.arange(RESERVED - 3, RESERVED + 3), 3, replace=False)
        mira.learn(instance(rng.integers(3), indices, rng.normal(size=3)))
        history.append(mira.weights.copy())
    assert mira.averaged() == pytest.approx(np.mean(history, axis=0), abs=1e-5)
    assert np.min(history, axis=0)[:RESERVED].min() == 0 > np.min(history)


def test_labels_are_learned_and_alpha_prices_a_miss():
    rows = FeatureRows.gather(3, {"word": Observed.of([1, 2, 3])})
    gold = np.array([[True, False], [False, True], [False, False]])
    labels, mira = LabelInstance(rows, gold, alpha=3, max_step=1), learner()
    assert mira.learn(labels) == 4 + 3 * 2
    for _ in range(5):
        mira.learn(labels)
    assert ((score_rows(mira.averaged(), rows, 2) > 0) == gold).all()
