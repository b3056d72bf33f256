import numpy as np
import pytest

from spacy_joint_events.learning import panels
from spacy_joint_events.learning.panels import Panels, even_parts


@pytest.mark.parametrize("outputs", [5, 64, 96, 384])
@pytest.mark.parametrize("rows", [0, 1, 7, 123, 400])
@pytest.mark.parametrize("stack", [(2, 1), (2, 3)])
@pytest.mark.parametrize("is_cut", [False, True])
def test_panels_give_the_plain_product(outputs, rows, stack, is_cut, monkeypatch):
    monkeypatch.setattr(panels, "has_small_kernels", lambda: is_cut)
    rng = np.random.default_rng(0)
    weights = rng.normal(size=(2, 3, 128, outputs)).astype(np.float32)
    inputs = rng.normal(size=(*stack, rows, 128)).astype(np.float32)
    expected = inputs.astype(np.float64) @ weights
    np.testing.assert_allclose(Panels(weights).times(inputs), expected, atol=1e-4)


@pytest.mark.parametrize("most", [4, 5, 96])
def test_even_parts_cover_the_rows_and_leave_none_alone(most):
    for count in range(2, 300):
        parts = [range(count)[part] for part in even_parts(count, most)]
        assert [row for part in parts for row in part] == list(range(count))
        assert all(2 <= len(part) <= most for part in parts)
