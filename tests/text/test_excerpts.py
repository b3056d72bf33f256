import re

from hypothesis import given
from hypothesis import strategies as st

from spacy_joint_events.text.breaks import sentence_starts
from spacy_joint_events.text.excerpts import Excerpts
from spacy_joint_events.text.parses import Parse


def chains(tokens, firsts):
    """A stand-in for a parser: each token hangs on the one before, within its sentence."""
    heads = [i if i == 0 or token in firsts else i - 1 for i, token in enumerate(tokens)]
    return Parse(tokens, ["NN"] * len(tokens), heads, ["nn"] * len(tokens))


@given(st.lists(st.tuples(st.integers(0, 25), st.booleans()), min_size=1, max_size=8))
def test_wanted_sentences_get_their_parse_and_the_rest_their_bounds(plan):
    text = " ".join(f"{'Name' if wanted else 'Some'}{' word' * n}." for n, wanted in plan)
    tokens = [match.span() for match in re.finditer(r"\w+|\.", text)]
    firsts = {token for token in tokens if text[token[0]].isupper()}
    wanted = [match.span() for match in re.finditer("Name", text)]
    excerpts = Excerpts(text, tokens, sentence_starts(text, tokens), wanted)
    parts = (chains(tokens[run.start : run.stop], firsts) for run in excerpts.runs)
    found, whole = excerpts.completed(Parse.joined(parts)), chains(tokens, firsts)

    assert list(found.tokens) == tokens and found.sentences == whole.sentences
    for sentence, (length, is_wanted) in zip(whole.sentences, plan, strict=True):
        if is_wanted:
            assert found.part(sentence) == whole.part(sentence)
        elif length > 16:
            assert not any(sentence[len(sentence) // 2] in run for run in excerpts.runs)
