import pytest

from spacy_joint_events import JointEventsError
from spacy_joint_events.events.formulae.network import Network


def test_the_papers_three_sets():
    assert list(Network.choose("CORE").hard) == ["1", "2", "3"]
    valid, full = Network.choose("VALID"), Network.choose("FULL")
    assert set(valid.hard) == {str(n) for n in range(1, 14) if n != 8} | {"acyclic"}
    assert set(full.hard) - set(valid.hard) == {"14"}
    assert (list(valid.soft), list(full.soft)) == ([], ["15"])


def test_any_formula_can_be_hard_or_soft():
    network = Network.choose("FULL", hard=[15], soft=[14, "12"])
    assert list(network.soft) == ["12", "14"]
    assert "15" in network.hard and not set(network.hard) & set(network.soft)


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"formulae": "full"}, "no global formula 'full'. Choose from CORE"),
        ({"formulae": "CORE", "hard": [8]}, "no global formula '8'"),
        ({"formulae": "CORE", "hard": [14], "soft": [14]}, "both hard and soft"),
    ],
)
def test_a_wrong_choice_is_explained(choice, message):
    with pytest.raises(JointEventsError, match=message):
        Network.choose(**choice)
