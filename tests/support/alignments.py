"""Random alignment problems, and their scores straight from the paper's equations."""

import math
from itertools import product

import numpy as np

from spacy_joint_events.alignment.factors.joint_factors import JOINT_FACTORS
from spacy_joint_events.alignment.factors.link_sets import Layout
from spacy_joint_events.alignment.factors.local_scores import LocalFeatures
from spacy_joint_events.alignment.objective import (
    Problem,
    split_weights,
    weight_count,
)

FEATURES = 4


def random_layout(rng, predicates, arguments):
    governs = np.zeros((predicates + arguments,) * 2, np.float32)
    governs[:predicates, predicates:] = rng.random((predicates, arguments)) < 0.6
    pairs = [(a, b) for a in range(predicates) for b in range(a) if rng.random() < 0.8]
    before = [(*rng.permutation(pair), rng.uniform(0.2, 1)) for pair in pairs]
    return Layout(predicates, governs + governs.T, {"before": np.array(before)} if before else {})


def random_alignment_problem(seed, source=(2, 2), target=(3, 2)):
    """A problem with all joint factors, and weights of either sign."""
    rng = np.random.default_rng(seed)
    local = {}
    for kind, shape in enumerate(zip(source, target, strict=True)):
        values = rng.random((FEATURES, *shape), np.float32)
        values[0] = 1
        local[kind] = LocalFeatures("abcd", values)
    problem = Problem(random_layout(rng, *source), random_layout(rng, *target), local, {})
    return problem.with_factors(list(JOINT_FACTORS)), rng.normal(0, 0.6, weight_count(FEATURES))


def all_alignments(problem):
    cells = np.isfinite(problem.local_scores(np.zeros(weight_count(FEATURES))))
    for values in product([False, True], repeat=cells.sum()):
        links = np.zeros(problem.shape, bool)
        links[cells] = values
        yield links


def score_by_the_paper(problem, links, weights):
    source, target = problem.source, problem.target
    _, w = split_weights(weights)
    on = {(i, j) for i, j in np.argwhere(links).tolist()}
    total = problem.local_scores(weights)[links].sum()
    for own, other, rows in ((source, target, links), (target, source, links.T)):
        for i, fertility in enumerate(rows.sum(axis=1).tolist()):
            is_argument = i >= own.predicates
            length = len(other.governs) - other.predicates if is_argument else other.predicates
            for level in w["fertility"].reshape(2, -1)[:fertility]:
                total += level[0] + level[1 + is_argument] + level[3 + (length > 4) + (length > 10)]
    for i, j in on:
        name = (
            "predicates_share_arguments" if i < source.predicates else "arguments_share_predicates"
        )
        around = list(product(np.flatnonzero(source.governs[i]), np.flatnonzero(target.governs[j])))
        if not on.intersection(around):
            total += w[name][0] + w[name][1 + sum(len(around) > n for n in (0, 2, 6))]
    for (a, b, p), (x, y, q) in product(
        source.orders.get("before", ()), target.orders.get("before", ())
    ):
        if {(a, y), (b, x)} <= on:
            total += w["temporal"][0] * math.log(1 - p * q + 0.1)
    return total
