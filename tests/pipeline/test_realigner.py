import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, Span

from spacy_joint_events import PipelineError
from spacy_joint_events.pipeline.storage import get_parse

NLP = spacy.blank("en")
REALIGNER = NLP.add_pipe("standoff_realigner")


def doc_with(words, standoff, **annotation):
    doc = Doc(NLP.vocab, words.split(), **annotation)
    doc._.standoff = standoff
    return doc


def test_tokens_are_split_at_entities_and_reported():
    standoff = [
        (0, 4, "Protein"),
        (13, 16, "Protein"),
        {"id": "T9", "start": 17, "end": 20, "type": "X"},
    ]
    doc = NLP(doc_with("IL-2-induced p50/p55 rises", standoff))
    assert [token.text for token in doc] == ["IL-2", "-", "induced", "p50", "/", "p55", "rises"]
    assert doc.text == "IL-2-induced p50/p55 rises "
    assert [(e.text, e.label_) for e in doc.ents] == [
        ("IL-2", "Protein"),
        ("p50", "Protein"),
        ("p55", "X"),
    ]
    assert [span.id_ for span in doc.spans["standoff"]] == ["T10", "T11", "T9"]
    assert [each["text"] for each in doc._.realignment["split"]] == ["IL-2-induced", "p50/p55"]
    assert not doc.has_annotation("DEP") and doc[1].is_sent_start is None


def test_what_was_on_the_doc_stays_on_its_words():
    doc = doc_with("p50/p55 binds DNA", [(0, 3, "Protein")], sent_starts=[True, False, True])
    doc.ents = [Span(doc, 0, 1, "Complex", kb_id="Q1")]
    doc.spans["mine"] = [Span(doc, 0, 1, "A"), Span(doc, 2, 3, "B")]
    doc.cats, doc.user_data["mine"], doc[2].norm_ = {"A": 1.0}, 7, "acid"
    assert NLP(doc) is doc
    assert (doc.cats, doc.user_data["mine"]) == ({"A": 1.0}, 7)
    assert [token.norm_ for token in doc] == ["p50", "/", "p55", "binds", "acid"]
    assert [(e.text, e.label_, e.kb_id_) for e in doc.ents] == [("p50/p55", "Complex", "Q1")]
    assert [(s.text, s.label_) for s in doc.spans["mine"]] == [("p50/p55", "A"), ("DNA", "B")]
    assert [sentence.text for sentence in doc.sents] == ["p50/p55 binds", "DNA"]


def test_it_refuses_to_split_after_tagging():
    with pytest.raises(PipelineError, match=r"'p50/p55'.*before the tagger"):
        NLP(doc_with("p50/p55 binds", [(0, 3, "Protein")], tags=["NN", "VBZ"]))
    assert NLP(doc_with("p50 binds", [(0, 3, "Protein")], tags=["NN", "VBZ"])).ents[0].text == "p50"


def test_without_splitting_it_widens():
    nlp = spacy.blank("en")
    nlp.add_pipe("standoff_realigner", config={"split": False})
    doc = nlp(doc_with("p50/p55 binds", [(0, 3, "Protein")], tags=["NN", "VBZ"]))
    assert [token.tag_ for token in doc] == ["NN", "VBZ"]
    assert [(each["id"], each["text"]) for each in doc._.realignment["widened"]] == [
        ("T1", "p50/p55")
    ]


def test_what_cannot_be_placed_is_reported():
    with pytest.warns(UserWarning, match="could not place"):
        doc = NLP(doc_with("p50 binds", [(0, 3, "A"), (3, 4, "B"), (5, 99, "C")]))
    causes = [each["cause"] for each in doc._.realignment["unplaced"]]
    assert causes == ["3-4 is empty or blank", "5-99 is outside the text (10 characters)"]
    assert [span.text for span in doc.spans["standoff"]] == ["p50"]


@pytest.mark.parametrize(
    "standoff", [["p50"], [{"start": 0}], [{"id": "T1", "start": 0, "end": 1, "type": "A"}] * 2]
)
def test_malformed_standoff_is_explained(standoff):
    with pytest.raises(PipelineError, match=r"doc\._\.standoff"):
        NLP(doc_with("p50 binds", standoff))


@given(st.text("aB1-/(). \r\n\xa0α\u0301𝛼", min_size=1, max_size=30), st.data())
def test_the_text_never_changes_and_every_span_lands_exactly(text, data):
    offsets = st.lists(st.integers(0, len(text)), min_size=2, max_size=2).map(sorted)
    spans = [(a, b) for a, b in data.draw(st.lists(offsets, max_size=4)) if text[a:b].strip()]
    doc = NLP.make_doc(text)
    doc._.standoff = [(start, end, "X") for start, end in spans]
    doc = NLP(doc)
    assert doc.text == text
    assert [span.text for span in doc.spans["standoff"]] == [text[a:b].strip() for a, b in spans]
    assert {token.idx for token in NLP.make_doc(text)} <= {token.idx for token in doc}
    assert not doc._.realignment["widened"] and not doc._.realignment["unplaced"]


def test_a_parse_is_carried_over_from_another_tokenisation(tmp_path):
    rows = [("p50/p55", "NN", 2, "nsubj"), ("binds", "VBZ", 0, "root"), ("IL", "NN", 5, "nn")]
    rows += [("-", "HYPH", 5, "punct"), ("2", "NN", 2, "dobj")]
    path = tmp_path / "a.conllu"
    path.write_text(
        "".join(
            f"{n}\t{w}\t_\t_\t{t}\t_\t{h}\t{d}\t_\t_\n" for n, (w, t, h, d) in enumerate(rows, 1)
        )
    )
    doc = REALIGNER.carry_parse(NLP(doc_with("p50/p55 binds IL-2", [(0, 3, "Protein")])), path)
    assert [(token.text, token.dep_, token.head.text) for token in doc] == [
        ("p50", "smod", "p55"),
        ("/", "punct", "p55"),
        ("p55", "nsubj", "binds"),
        ("binds", "ROOT", "binds"),
        ("IL-2", "dobj", "binds"),
    ]
    parse, labels = get_parse(REALIGNER.carry_parse(doc, path, name="theirs"), "theirs")
    assert parse.heads == [1, 1, 4, 4, 1] and "nn" in labels
