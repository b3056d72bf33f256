from functools import cache

import pytest
import zss
from hypothesis import given
from hypothesis import strategies as st

from spacy_joint_events.alignment.factors.similarities import clash, cosine, tree_edit_distances
from spacy_joint_events.alignment.factors.string_edits import EditModel

twigs = st.tuples(
    st.sampled_from(["A", "B"]), st.lists(st.sampled_from(["x", "yy", "z"]), max_size=4)
)
EDITS = EditModel.fit([("gadhafi", "qadhafi"), ("katar", "qatar"), ("gatar", "qatar")] * 5)


@given(twigs, twigs)
def test_tree_edit_distance_is_zhang_and_shashas(one, other):
    trees = [
        zss.Node(root, [zss.Node(child) for child in children]) for root, children in (one, other)
    ]
    expected = zss.simple_distance(*trees, label_dist=lambda a, b: int(a != b))
    assert tree_edit_distances([one], [other])[0, 0] == expected


def test_sets():
    left, right = [{"a", "b"}, set()], [{"a"}, {"c"}]
    assert cosine(left, right).ravel() == pytest.approx([2**-0.5, 0, 0, 0])
    assert clash(left, right).tolist() == [[0, 1], [0, 0]]


def test_edits_that_were_seen_cost_less():
    same, seen, unseen = EDITS.similarity(["gadi"], ["gadi", "qadi", "wadi"])[0]
    assert min(same, seen) > unseen


@given(*[st.lists(st.text("agq", min_size=1, max_size=5), min_size=1, max_size=3)] * 2)
def test_the_table_of_edits_equals_plain_recursion(left, right):
    def odds(a, b):
        return EDITS.log_odds[tuple(ord(c) - ord("a") if c else -1 for c in (a, b))]

    @cache
    def best(a, b):
        steps = [(i, j) for i, j in ((1, 0), (0, 1), (1, 1)) if i <= len(a) and j <= len(b)]
        return max((odds(a[:i], b[:j]) + best(a[i:], b[j:]) for i, j in steps), default=0)

    expected = [
        min(max((best(a, b) / max(len(a), len(b)) + 1) / 4, 0), 1) for a in left for b in right
    ]
    assert EDITS.similarity(left, right).ravel() == pytest.approx(expected, abs=1e-4)
