import re

from hypothesis import given
from hypothesis import strategies as st

from spacy_joint_events.text.plain_tokens import plain_tokens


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
