import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_joint_events import JointEventsError
from spacy_joint_events.biology.names.lexicon import KINDS, Concept, Entry, Lexicon, Standing
from spacy_joint_events.biology.names.spelling import PIECE, name_key, spelling

WORDS = st.lists(st.sampled_from(["IL", "il", "2", "22", "α", "alpha", "Ca", "+", "sh", "é"]))
PHRASES = st.tuples(WORDS, st.sampled_from(["", " ", "-"])).map(lambda x: x[1].join(x[0]))
GENE = Concept("Protein", "G", ("X:1",))


@given(st.lists(PHRASES, max_size=8), PHRASES)
def test_matches_are_those_of_comparing_every_run_of_pieces(names, text):
    lexicon = Lexicon.of(Entry(name, GENE, Standing.SYNONYM) for name in names)
    pieces = [piece.span() for piece in PIECE.finditer(text)]
    spans = [(a, b) for n, (a, _) in enumerate(pieces) for _, b in pieces[n : n + 8]]
    expected = {
        (a, b, spelling(name) == spelling(text[a:b]))
        for a, b in spans
        for name in names
        if name_key(name) == name_key(text[a:b])
    }
    found = lexicon.matches(text)
    assert set(zip(found.start, found.end, found.has_same_case, strict=True)) == expected
    assert {(a, b) for a, b in spans if lexicon.meanings(text[a:b])} == {e[:2] for e in expected}


def test_spelling_keeps_numbers_and_charges_apart():
    assert name_key("TNF‐α") == name_key("tnf alpha")
    assert name_key("Ca²⁺") == name_key("Ca(2+)") != name_key("CA2")
    assert name_key("miR-1-2") != name_key("miR-12")


def test_names_from_training_are_no_matches():
    lexicon = Lexicon.of(
        [Entry("MYC", GENE, Standing.OFFICIAL), Entry("oncogene", GENE, Standing.TRAINING, 3)]
    )
    found = lexicon.matches("shMYC oncogene")
    assert [(*found.start, *found.end, KINDS[found.kind[0]])] == [(2, 5, "Protein")]
    assert lexicon.meanings("oncogene")[0].papers == 3


def test_a_saved_lexicon_has_a_version_and_no_objects(tmp_path):
    path = tmp_path / "names.npz"
    Lexicon.of([Entry("p53", GENE, Standing.SYNONYM)]).to_disk(path)
    assert Lexicon.from_disk(path).concept_of("X:1") == GENE
    arrays = dict(np.load(path))
    np.savez(path, **arrays | {"format": 99})
    with pytest.raises(JointEventsError, match="format 99"):
        Lexicon.from_disk(path)
    np.savez(path, **arrays | {"table": np.array([{}], object)})
    with pytest.raises(ValueError, match="allow_pickle"):
        Lexicon.from_disk(path)
