import numpy as np
import pytest
from scipy.optimize import minimize

from spacy_joint_events.learning.logistic import fit_logistic


@pytest.mark.parametrize("separable", [False, True])
def test_newton_reaches_the_minimum_that_scipy_finds(separable):
    rng = np.random.default_rng(0)
    inputs = rng.random((25_000, 5), np.float32)
    labels = inputs @ [4, -3, 0, 1, -4] + rng.logistic(size=len(inputs)) * (not separable) > 0

    def objective(weights):
        margins = np.where(labels, 1, -1) * (inputs @ weights)
        return np.logaddexp(0, -margins).sum() + 2 * weights @ weights

    expected = minimize(objective, np.zeros(5), method="L-BFGS-B").x
    assert fit_logistic(inputs, labels, l2=4) == pytest.approx(expected, abs=0.02)
