import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_joint_events.text.characters import plain_word
from spacy_joint_events.text.plain_tokens import plain_tokens
from spacy_joint_events.text.split_words import unwrapped


def tokens(text, pattern):
    found = plain_tokens(text, lambda plain: [m.span() for m in re.finditer(pattern, plain)])
    return [text[start:end] for start, end in found]


def test_the_tokenizer_sees_plain_spelling():
    text = "β-chain up-\r\nregu\xadlates Me\u0301nie\u0300re α-\nand"
    words = tokens(text, r"up-regulates|Ménière|beta|chain|alpha-|and")
    assert words == ["β", "chain", "up-\r\nregu\xadlates", "Me\u0301nie\u0300re", "α-", "and"]


@given(st.text("aβΩe\u0301- \n\xad", max_size=20))
def test_each_letter_is_in_one_token_however_the_tokenizer_cuts(text):
    letters = [re.sub(r"[\s\xad]", "", each) for each in ("".join(tokens(text, r"\S")), text)]
    assert letters[0] == letters[1]


@pytest.mark.parametrize(
    "word",
    [
        "ex~pression",
        "Phospho~rylated",
        "in~dependent",
        "lig~and",
        "down~stream",
        "wild-~type",
        "IL-~2",
        "p53-~null",
        "kinase-~dependent",
    ],
)
def test_a_hyphen_at_a_lines_end_stays_only_in_a_compound(word):
    wrapped, whole = re.sub("-?~", "-\n", word), word.replace("~", "")
    assert tokens(wrapped, re.escape(whole)) == [wrapped] and plain_word(wrapped) == whole
    assert unwrapped(f"the {wrapped}.") == f"the {whole}."


def test_the_rest_of_a_paper_decides_first():
    assert unwrapped("co-\nculture sub-\nunit", {"co-culture"}) == "co-culture subunit"
