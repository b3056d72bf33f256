from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage

from spacy_joint_events.learning.average_linkage import Comparison, find_merges


def comparison(left, right, probabilities):
    rows, columns = np.nonzero(probabilities)
    return Comparison(left, right, rows, columns, np.array(probabilities)[rows, columns])


@pytest.mark.parametrize("seed", range(10))
def test_with_all_pairs_compared_it_is_average_linkage(seed):
    pairs = list(combinations(range(12), 2))
    probabilities = np.random.default_rng(seed).random(len(pairs))
    compared = [comparison(*pair, [[p]]) for pair, p in zip(pairs, probabilities, strict=True)]
    labels = fcluster(linkage(1 - probabilities, "average"), 0.4, "distance")
    groups = [np.flatnonzero(labels == label).tolist() for label in set(labels)]
    merges = find_merges([[n] for n in range(12)], compared, 0.6)
    assert sorted(merges) == sorted(group for group in groups if len(group) > 1)


def test_only_compared_pairs_count_and_few_must_be_surer():
    labels, sure = [[1], [2], [2]], comparison(0, 1, [[0.7]])
    assert find_merges(labels, [sure], 0.5) == [[1, 2]]
    assert find_merges(labels, [sure, comparison(0, 2, [[0.0]])], 0.5) == []
    assert find_merges(labels, [sure], 0.5, doubt=0.5) == []
    assert find_merges(labels, [sure, comparison(0, 2, [[0.7]])], 0.5, doubt=0.5) == [[1, 2]]


def test_a_pair_with_little_weight_counts_little():
    labels, sure, unlike = [[1], [2], [2]], comparison(0, 1, [[0.7]]), comparison(0, 2, [[0.0]])
    assert find_merges(labels, [sure, replace(unlike, weight=0.3)], 0.5) == [[1, 2]]
    assert find_merges(labels, [sure, replace(unlike, weight=0.5)], 0.5) == []


def test_groups_that_clash_stay_apart_even_through_a_third():
    compared = [comparison(0, 1, [[0.9]]), comparison(1, 2, [[0.8]]), comparison(0, 2, [[0.7]])]
    merges = find_merges([[1], [2], [3]], compared, 0.5, clash=lambda a, b: {1, 3} <= {*a, *b})
    assert merges == [[1, 2]]
