import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_joint_events.learning.hashing import FeatureRows, Observed, key_of, mix
from spacy_joint_events.learning.weights import (
    RESERVED,
    build_hashed_linear,
    score_observed,
    score_rows,
    weights_of,
)

SIZE = 4
dense = st.lists(st.lists(st.integers(0, 5), min_size=1, max_size=1), min_size=SIZE, max_size=SIZE)
ragged = st.lists(st.lists(st.integers(0, 5), max_size=3), min_size=SIZE, max_size=SIZE)


def observe(lists):
    if all(len(own) == 1 for own in lists):
        return Observed.of([own[0] for own in lists])
    rows = np.array([row for row, own in enumerate(lists) for _ in own], np.intp)
    return Observed.of([key for own in lists for key in own], rows)


@given(dense | ragged, dense | ragged)
def test_a_conjunction_has_every_pair_of_a_candidates_groundings(left, right):
    both = observe(left).scaled(2) & observe(right).scaled(3)
    rows = np.arange(SIZE) if both.rows is None else both.rows
    expected = [
        (row, int(mix(np.array([a], np.uint64), np.array([b], np.uint64))[0]))
        for row in range(SIZE)
        for a in left[row]
        for b in right[row]
    ]
    assert sorted(zip(rows.tolist(), both.keys.tolist(), strict=True)) == sorted(expected)
    assert both.values.tolist() == [6] * len(expected)


def test_small_values_do_not_collide_in_conjunction():
    a, b, c = (Observed.of(each.ravel()) for each in np.indices((12, 12, 12)))
    assert len(set((a & b & c).keys.tolist())) == 12**3


@given(ragged, dense)
def test_scores_are_linear_in_the_weights_that_the_gradient_names(first, second):
    rows = FeatureRows.gather(SIZE, {"a": observe(first).scaled(0.5), "b": observe(second)})
    assert np.diff(rows.bounds).tolist() == [len(own) + 1 for own in first]
    rng = np.random.default_rng(0)
    model = build_hashed_linear(1_000).initialize()
    weights_of(model)[:] = rng.normal(size=1_000)
    coefficients = rng.normal(size=(SIZE, 3))
    scores, backprop = model.begin_update((rows, 3))
    backprop(coefficients)
    gradient = model.get_grad("W")
    assert gradient @ weights_of(model) == pytest.approx((scores * coefficients).sum(), abs=1e-3)
    assert not gradient[:RESERVED].any()
    assert model.predict((rows[1:3], 3)) == pytest.approx(scores[1:3])


@given(ragged, dense, ragged)
def test_premises_score_the_same_without_being_gathered_by_candidate(first, second, third):
    named = {"a": observe(first).scaled(0.5), "b": observe(second), "c": observe(third)}
    weights = np.random.default_rng(0).normal(size=1_000).astype(np.float32)
    gathered = score_rows(weights, FeatureRows.gather(SIZE, named), 3)
    assert score_observed(weights, SIZE, named, 3) == pytest.approx(gathered, abs=1e-5)


def test_keys_never_change_because_saved_weights_depend_on_them():
    rows = FeatureRows.gather(1, {"name": Observed.of([key_of("α")]) & Observed.of([7])})
    assert rows.keys.tolist() == [2635312534]
