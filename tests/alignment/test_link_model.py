import numpy as np
import pytest

from spacy_joint_events.alignment.link_model import Network


def test_the_network_learns_what_no_line_divides_and_survives_saving():
    inputs = np.random.default_rng(0).normal(5, 2, (31_000, 2)).astype(np.float32)
    labels = (inputs[:, 0] > 5) != (inputs[:, 1] > 5)
    network = Network.from_record(Network.fit(inputs[1000:], labels[1000:]).to_record())
    assert ((network(inputs[:1000]) > 0.5) == labels[:1000]).mean() > 0.9


def test_the_gradients_are_the_slopes_of_the_loss():
    rng = np.random.default_rng(0)
    network = Network(*(rng.normal(size=shape) for shape in [(3, 4), 4, 4, 1]))
    inputs, labels = rng.normal(size=(20, 3)), rng.random(20) < 0.5

    def loss():
        return -np.log(np.where(labels, network(inputs), 1 - network(inputs))).mean()

    for weights, gradient in zip(
        vars(network).values(), network.gradients(inputs, labels), strict=True
    ):
        step, before = 1e-7 * rng.normal(size=weights.shape), loss()
        weights += step
        assert loss() - before == pytest.approx((gradient * step).sum(), rel=1e-3)
