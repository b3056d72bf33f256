import conllu
import pytest

from spacy_joint_events import InputError
from spacy_joint_events.formats.corpora.conllu import locate, read_conllu, text_of

PARSE = """# text = Ca(2+) isn't bound.
1	Ca-LRB-2+-RRB-	_	NOUN	NN	_	4	nsubjpass	_	_
2-3	isn't	_	_	_	_	_	_	_	_
2	is	_	AUX	VBZ	_	4	auxpass	_	SpaceAfter=No
3	n't	_	PART	RB	_	4	neg	_	_
4	bound	_	VERB	_	_	0	root	_	SpaceAfter=No
5	.	_	PUNCT	.	_	4	punct	_	_

1	Yes	_	INTJ	UH	_	0	root	_	_
"""


@pytest.fixture
def parse(tmp_path):
    def read(content=PARSE, text="Ca(2+)  isn't bound.\nYes"):
        path = tmp_path / "a.conllu"
        path.write_text(content, encoding="utf-8")
        return locate(read_conllu(path), text, path)

    return read


def test_words_are_found_in_the_text(parse, tmp_path):
    found = parse()
    assert found.tokens == [(0, 6), (8, 10), (10, 13), (14, 19), (19, 20), (21, 24)]
    assert found.heads == [3, 3, 3, 3, 3, 5]
    assert found.tags == ["NN", "VBZ", "RB", "VERB", ".", "UH"]
    assert text_of(read_conllu(tmp_path / "a.conllu")) == "Ca(2+) isn't bound. Yes"


@pytest.mark.parametrize(
    ("variant", "message"),
    [
        ({"content": PARSE.replace("\tneg\t_\t_", "")}, ":5: expected 10 columns"),
        ({"content": PARSE.replace("4\tneg", "x\tneg")}, ":5: the head 'x' is not a number"),
        ({"content": PARSE.replace("4\tneg", "9\tneg")}, ":5: the head 9 is outside"),
        ({"content": PARSE.replace("4\tneg", "3\tneg")}, ":5: the heads form a cycle"),
        ({"content": PARSE.replace("\n\n", "\n")}, ":8: expected word 6"),
        ({"text": "Ca(2+) was bound."}, ":4: the word 'is' is not next in the text"),
        ({"text": "Ca(2+) isn't bound. Yes indeed"}, "ends before the text does"),
    ],
)
def test_an_error_names_line_and_cause(parse, variant, message):
    with pytest.raises(InputError, match=message):
        parse(**variant)


def test_craft_reads_as_with_the_conllu_library(corpora):
    path = min((corpora / "CRAFT").rglob("*.conllu"))
    theirs = conllu.parse(path.read_text(encoding="utf-8"))
    assert [[(r.form, r.tag, r.head, r.label) for r in rows] for rows in read_conllu(path)] == [
        [(w["form"], w["xpos"], w["head"], w["deprel"]) for w in sentence] for sentence in theirs
    ]
