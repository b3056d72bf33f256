from itertools import combinations

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from spacy_joint_events.evaluation.coreference_scores import conll_scores, cross_document_links

MENTIONS = st.tuples(st.integers(0, 2), st.integers(0, 3))
CLUSTERINGS = st.dictionaries(MENTIONS, st.integers(0, 3), min_size=5).map(
    lambda labels: [{m for m in labels if labels[m] == each} for each in set(labels.values())]
)


def test_the_example_of_pradhan_et_al():
    scores = conll_scores(["abc", "defg"], ["ab", "cd", "fghi"])
    assert [round(scores[name]) for name in ("muc", "b_cubed", "ceaf_e")] == [40, 45, 52]


@given(CLUSTERINGS, CLUSTERINGS)
def test_scores_are_those_of_scorch(gold, found):
    scorch = pytest.importorskip("scorch.scores", reason="needs scorch")
    # It fails where no mention is shared.
    assume(set().union(*gold) & set().union(*found))
    theirs = {name: getattr(scorch, name)(gold, found)[2] for name in ("muc", "b_cubed", "ceaf_e")}
    theirs["conll"] = scorch.conll2012(gold, found)
    assert conll_scores(gold, found) == pytest.approx({k: 100 * v for k, v in theirs.items()})


@given(CLUSTERINGS, CLUSTERINGS)
def test_links_are_counted_as_if_listed(gold, found):
    wanted, proposed = (
        {(a, b) for each in clusters for a, b in combinations(sorted(each), 2) if a[0] != b[0]}
        for clusters in (gold, found)
    )
    assert cross_document_links(gold, found) == (len(wanted & proposed), len(proposed), len(wanted))
