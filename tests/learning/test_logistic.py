import numpy as np
import pytest
from scipy.optimize import minimize

from spacy_joint_events.learning.logistic import Mlp, fit_logistic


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


def test_the_network_learns_what_no_line_divides_and_survives_saving():
    inputs = np.random.default_rng(0).normal(5, 2, (31_000, 2)).astype(np.float32)
    labels = (inputs[:, 0] > 5) != (inputs[:, 1] > 5)
    network = Mlp.from_record(Mlp.fit(inputs[1000:], labels[1000:]).to_record())
    assert ((network(inputs[:1000]) > 0.5) == labels[:1000]).mean() > 0.9


def test_the_gradients_are_the_slopes_of_the_loss():
    rng = np.random.default_rng(0)
    network = Mlp(*(rng.normal(size=shape) for shape in [(3, 4), 4, 4, 1]))
    inputs, labels = rng.normal(size=(20, 3)), rng.random(20) < 0.5

    def loss():
        return -np.log(np.where(labels, network(inputs), 1 - network(inputs))).mean()

    for weights, gradient in zip(
        vars(network).values(), network.gradients(inputs, labels), strict=True
    ):
        step, before = 1e-7 * rng.normal(size=weights.shape), loss()
        weights += step
        assert loss() - before == pytest.approx((gradient * step).sum(), rel=1e-3)
