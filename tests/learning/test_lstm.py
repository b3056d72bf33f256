import numpy as np

from spacy_joint_events.learning.lstm import bilstm

LENGTHS = np.array([3, 1, 5, 3])


def made():
    np.random.seed(0)
    model = bilstm(4, 3).initialize()
    for name in model.param_names:
        model.set_param(name, np.random.normal(0, 0.5, model.get_param(name).shape))
    return model, np.random.normal(size=(LENGTHS.sum(), 3))


def textbook(inputs, W, U, b):
    h = c = np.zeros(len(U))
    for x in inputs:
        i, f, o, g = np.split(x @ W + h @ U + b[0], 4)
        c = c / (1 + np.exp(-f)) + np.tanh(g) / (1 + np.exp(-i))
        h = np.tanh(c) / (1 + np.exp(-o))
        yield h


def test_packed_sequences_give_what_each_gives_alone_by_the_equations():
    model, inputs = made()
    forwards, backwards = zip(*map(model.get_param, "WUb"), strict=True)
    expected = [
        np.hstack([list(textbook(own, *forwards)), list(textbook(own[::-1], *backwards))[::-1]])
        for own in np.split(inputs, np.cumsum(LENGTHS)[:-1])
    ]
    np.testing.assert_allclose(model.predict((inputs, LENGTHS)), np.vstack(expected))


def test_gradients_match_finite_differences():
    model, inputs = made()
    output, backprop = model.begin_update((inputs, LENGTHS))
    weights = np.random.normal(size=output.shape)
    pairs = [(inputs, backprop(weights))]
    pairs += [(model.get_param(name), model.get_grad(name)) for name in "WUb"]
    for values, gradient in pairs:
        step = 1e-7 * np.random.normal(size=values.shape)
        before = (model.predict((inputs, LENGTHS)) * weights).sum()
        values += step
        change = (model.predict((inputs, LENGTHS)) * weights).sum() - before
        np.testing.assert_allclose(change, (gradient * step).sum(), rtol=1e-4)
