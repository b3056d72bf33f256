import re

import pytest

from spacy_joint_events.text.breaks import sentence_starts


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("in cells ", "The", False),
        ("in cells. ", "p53", None),
        ("in cells.) ", "The", None),
        ("in cells.[12] ", "The", None),
        ("in cells.", "The", None),
        ("A title. \n", "We", True),
        ("Results\r\n\r\n", "p53", True),
        ("cytokines, e.g.\n", "IL2", None),
        ("wrapped\n", "line", False),
        ("a heading or a wrap\n", "IL2", None),
    ],
)
def test_where_a_sentence_may_start(before, after, expected):
    text = before + after
    tokens = [match.span() for match in re.finditer(r"\w+|\S", text)]
    assert sentence_starts(text, tokens)[-1] is expected
