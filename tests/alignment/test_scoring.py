import pytest

from spacy_joint_events.alignment.documents.items import GoldLinks, Link
from spacy_joint_events.alignment.scoring import paired_bootstrap, summarise, tally

A, B, C, D = (Link(n, n, "predicate") for n in range(4))
ENTITY = Link(0, 0, "argument")


def test_possible_links_help_precision_and_never_hurt_recall():
    pairs = [
        (GoldLinks([A, B], [C]), [A, C, D]),
        (GoldLinks([ENTITY]), [ENTITY]),
        (GoldLinks(), []),
    ]
    summary = summarise(tally(pairs))
    assert summary["predicate"]["micro"] == pytest.approx(
        {"precision": 200 / 3, "recall": 50, "f1": 400 / 7}
    )
    assert summary["all"]["micro"]["precision"] == 75
    assert summary["all"]["macro"]["f1"] == pytest.approx((400 / 7 + 100) / 2)


def test_the_bootstrap_agrees_with_the_chance_of_missing_the_one_difference():
    gold = GoldLinks([A])
    better, worse = tally([(gold, [A])] * 4), tally([(gold, [A])] * 3 + [(gold, [B])])
    assert paired_bootstrap(better, worse) == pytest.approx((3 / 4) ** 4, abs=0.02)
    assert paired_bootstrap(worse, better) == 1
