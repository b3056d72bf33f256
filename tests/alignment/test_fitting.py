import numpy as np
import pytest
from scipy.optimize import minimize
from support.alignments import all_alignments, random_alignment_problem

from spacy_joint_events.alignment.document_pair import to_links
from spacy_joint_events.alignment.documents.items import GoldLinks, Item, Items
from spacy_joint_events.alignment.fitting import Labelled, Loss, fit_weights


def items(predicates, arguments):
    return Items(*([Item(n, ((0, 1),)) for n in range(count)] for count in (predicates, arguments)))


@pytest.mark.parametrize("with_prior", [False, True])
def test_the_svm_reaches_the_objective_of_the_full_qp(with_prior):
    loss, c = Loss(false_negative=2, scale=0.5, smoothing=3), 4.0
    pairs, constraints = [], []
    shapes = [((2, 1), (2, 1)), ((1, 1), (2, 2)), ((2, 1), (2, 2))]
    for n, shape in enumerate(shapes):
        problem, weights = random_alignment_problem(n, *shape)
        options = list(all_alignments(problem))
        gold, sides = options[11], [items(*each) for each in shape]
        pairs.append(Labelled(*sides, problem, GoldLinks(to_links(*sides, gold))))
        mu = (np.log2(len(options)) + 3) / (5 + 3)
        for links in options:
            cost = 0.5 * ((links & ~gold).sum() + 2 * (gold & ~links).sum())
            direction = problem.features(gold, len(weights)) - problem.features(links, len(weights))
            constraints.append([*(mu * direction), *np.eye(3)[n], mu * cost])

    prior = weights / 2 * with_prior
    # One slack for each pair, and a constraint for every alignment there is.
    matrix, bounds = np.array(constraints)[:, :-1], np.array(constraints)[:, -1]
    expected = minimize(
        lambda x: ((x[:-3] - prior) ** 2).sum() / 2 + c * x[-3:].mean(),
        np.append(np.zeros(len(weights)), [20] * 3),
        jac=lambda x: np.append(x[:-3] - prior, [c / 3] * 3),
        constraints={"type": "ineq", "fun": lambda x: matrix @ x - bounds, "jac": lambda x: matrix},
        method="SLSQP",
        options={"maxiter": 500, "ftol": 1e-9},
    )
    fitted = fit_weights(pairs, loss, c=c, tolerance=1e-4, prior=prior if with_prior else None)
    assert expected.success
    assert fitted.objective == pytest.approx(expected.fun, rel=1e-3)
    assert fitted.weights == pytest.approx(expected.x[:-3], abs=0.03)
