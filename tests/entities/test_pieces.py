from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_joint_events.entities.piece_features import observe
from spacy_joint_events.text.short_forms import find_short_forms


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("5mL", "5 m L"),
        ("shMYC Myd88-/-", "sh MYC Myd 88 - / -"),
        ("TNFα", "TNF alpha"),
        ("Müller 東京", "Müller 東 京"),
    ],
)
def test_words_are_cut_where_an_entity_may_end(text, pieces):
    assert observe(text).words == pieces.split()


@settings(max_examples=60)
@given(st.text("aB1 .(),\n-βé\u00ad\u0301", max_size=60) | st.text(max_size=20))
def test_segments_hold_every_piece_once_and_in_order(text):
    observed = observe(text)
    assert [i for run in observed.segments for i in run] == list(range(len(observed.pieces)))
    assert all(a[0] < a[1] <= b[0] for a, b in pairwise(observed.pieces))
    assert len(observed.features) == len(observed.pieces)


def test_segments_end_at_sentences_and_breaks_but_not_at_initials():
    text = "We grew it in a flask for as long as Dr. Lee and M. Roy advised. Then it died Methods"
    observed = observe(text, breaks=[text.index("Methods")])
    assert [observed.words[run.start] for run in observed.segments] == ["We", "Then", "Methods"]


def test_an_endless_list_is_cut_between_its_items():
    observed = observe(", ".join(f"IL-{n}" for n in range(500)))
    assert max(map(len, observed.segments)) < 200
    assert {observed.words[run.start] for run in observed.segments} == {"IL"}


def test_typography_leaves_the_features_as_they_are():
    plain, typeset = (observe(text).features for text in ("NF-kappaB's role", "NF‐κB’s role"))
    for name, rows in vars(plain).items():
        np.testing.assert_array_equal(rows, getattr(typeset, name))


def test_short_forms_come_with_their_long_forms():
    text = "We saw the tumour necrosis factor (TNF; 5 ng) rise (Fig. 2) in mice (WT)."
    found = [(text[slice(*short)], text[slice(*long)]) for short, long in find_short_forms(text)]
    assert found == [("TNF", "tumour necrosis factor")]
