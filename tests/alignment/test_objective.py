from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from support.alignments import all_alignments, random_alignment_problem, score_by_the_paper

from spacy_joint_events.alignment.analysed_text import AnalysedText
from spacy_joint_events.alignment.documents.items import Item, Items
from spacy_joint_events.alignment.documents.temporal_order import TemporalRelation
from spacy_joint_events.alignment.factors.counting import Bounds, Rule
from spacy_joint_events.alignment.factors.link_sets import Listed
from spacy_joint_events.alignment.objective import split_weights
from spacy_joint_events.inference.cutting_planes import Limits


@pytest.mark.parametrize("seed", range(40))
def test_the_decoder_equals_brute_force(seed):
    shapes = [((2, 2), (3, 1)), ((3, 1), (3, 1)), ((1, 2), (4, 2))][seed % 3]
    problem, weights = random_alignment_problem(seed, *shapes)
    links, exact = problem.decode(problem.local_scores(weights), weights)
    best = max(score_by_the_paper(problem, each, weights) for each in all_alignments(problem))
    assert exact
    assert score_by_the_paper(problem, links, weights) == pytest.approx(best, abs=1e-4)


@pytest.mark.parametrize("seed", range(10))
def test_features_and_marginals_follow_the_equations(seed):
    problem, weights = random_alignment_problem(seed, (5, 3), (12, 4))
    scores = problem.local_scores(weights)
    links = np.isfinite(scores) & (np.random.default_rng(seed).random(problem.shape) < 0.2)
    score = score_by_the_paper(problem, links, weights)
    assert problem.features(links, len(weights)) @ weights == pytest.approx(score, abs=1e-3)
    marginals = sum(problem.marginals(links, weights).values(), scores)
    for i, j in np.argwhere(np.isfinite(scores)):
        flipped = links.copy()
        flipped[i, j] ^= True
        change = score_by_the_paper(problem, flipped, weights) - score
        assert marginals[i, j] == pytest.approx(-change if links[i, j] else change, abs=1e-3)


@pytest.mark.parametrize("seed", range(10))
def test_no_marginal_exceeds_what_pruning_allows_for(seed):
    problem, weights = random_alignment_problem(seed, (5, 3), (6, 4))
    rng = np.random.default_rng(seed)
    live = np.isfinite(problem.local_scores(weights)) & (rng.random(problem.shape) < 0.4)
    bounds = Bounds(live & (rng.random(live.shape) < 0.3), live)
    for name, rules in problem.joint.items():
        own, (least, most) = split_weights(weights)[1][name], np.zeros((2, *problem.shape))
        for rule in rules:
            rule.add_limit(bounds, rule.scores(own), np.less, least)
            rule.add_limit(bounds, rule.scores(own), np.greater, most)
        for _ in range(20):
            links = bounds.sure | (live & (rng.random(live.shape) < rng.random()))
            marginals = problem.marginals(links, weights)[name]
            assert ((least - 1e-5 <= marginals) & (marginals <= most + 1e-5))[bounds.open].all()


def test_past_the_limits_the_answer_is_marked():
    problem, weights = random_alignment_problem(3, (6, 4), (6, 4))
    scores = problem.local_scores(weights)
    for limits in (Limits(rounds=1), Limits(clauses=3)):
        links, exact = problem.decode(scores, weights, limits)
        assert not exact
        assert problem.value(links, scores, weights) >= problem.value(scores > 0, scores, weights)


def test_relations_face_one_way_and_symmetric_ones_cannot_conflict():
    events = Items([Item(name, ((0, 1),), participants=()) for name in "abc"])
    relations = [
        TemporalRelation("a", "b", "after", 0.9),
        TemporalRelation("b", "c", "simultaneous"),
        TemporalRelation("a", "c", "is_included"),
    ]
    orders = AnalysedText(None, events, relations).layout.orders
    assert {name: rows.tolist() for name, rows in orders.items()} == {
        "before": [[1, 0, 0.9]],
        "includes": [[2, 0, 1.0]],
    }


@pytest.mark.parametrize("seed", range(24))
def test_any_rule_is_decoded_as_it_is_stated(seed):
    problem, weights = random_alignment_problem(seed, (2, 1), (4, 2))
    rng = np.random.default_rng(seed)
    levels = [(1,), (2,), (1, 2), (2, 3)][seed % 4]
    # Six sets of four different links, and perhaps a fifth against each.
    cells = rng.permutation([(i, j) for i in range(2) for j in range(4)])[:5]
    ends = [((i + np.arange(2)) % 2, (j + np.arange(3)) % 4) for i, j in cells]
    members, vetoes = ends[:4], ends[4:] * (seed % 3 > 0)
    features = rng.random((6, 12 // len(levels)))
    rule = Rule(Listed(*members), features, levels, Listed(*vetoes) if vetoes else None)
    problem = replace(problem, joint={"fertility": [rule]})
    scores = problem.local_scores(weights)
    by_level = split_weights(weights)[1]["fertility"].reshape(len(levels), -1)

    def value(links):
        total = scores[links].sum()
        for own, (m, n) in zip(features, product(range(2), range(3)), strict=True):
            if not any(links[i[m], j[n]] for i, j in vetoes):
                size = sum(int(links[i[m], j[n]]) for i, j in members)
                total += sum(w @ own for w, k in zip(by_level, levels, strict=True) if size >= k)
        return total

    links, exact = problem.decode(scores, weights)
    assert exact
    assert value(links) == pytest.approx(max(map(value, all_alignments(problem))), abs=1e-4)
