import pytest
import spacy
from spacy.tokens import DocBin, Span

from spacy_joint_events import JointEventsError
from spacy_joint_events.formats.lexicon_table import read_lexicon

TP53 = ["NCBIGene:7157", "HGNC:11998", "UniProt:P04637"]


def blank(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_grounder", config=config)
    return nlp


def test_a_users_entities_are_grounded_wherever_they_are():
    nlp = blank(entity_labels={"COMPOUND": "Chemical"})
    doc = nlp.make_doc("p53 aspirin PTEN MDM2")
    doc.ents = [Span(doc, 0, 1, "GENE"), Span(doc, 3, 4, "GENE", kb_id="mine:1")]
    doc.spans["own"] = [Span(doc, 1, 2, "COMPOUND")]
    doc._.standoff = [(12, 16, "Protein")]
    data = DocBin(store_user_data=True, docs=[nlp(doc)]).to_bytes()
    (doc,) = DocBin().from_bytes(data).get_docs(spacy.blank("en").vocab)
    assert [span._.db_ids for span in doc.ents] == [TP53, ["mine:1"]]
    assert doc.spans["own"][0]._.db_ids == ["MESH:D001241"]
    assert doc[2:3]._.db_ids[0] == "NCBIGene:5728"
    assert doc[0:2]._.db_ids == []


def test_an_own_lexicon_comes_first_and_is_saved(tmp_path):
    (tmp_path / "own.tsv").write_text("PTEN\tProtein\tLAB:1\nguardian\tgene\t7157\n")
    nlp = blank()
    nlp.get_pipe("entity_grounder").add_lexicon(tmp_path / "own.tsv")
    nlp.to_disk(tmp_path / "saved")
    (tmp_path / "own.tsv").unlink()
    nlp = spacy.load(tmp_path / "saved")
    doc = nlp.make_doc("PTEN Guardians")
    doc.ents = [Span(doc, 0, 1, "Protein"), Span(doc, 1, 2, "Protein")]
    assert [span._.db_ids for span in nlp(doc).ents] == [["LAB:1"], TP53]


def test_a_lexicon_may_be_a_spreadsheets_export(tmp_path):
    path = tmp_path / "own.csv"
    rows = 'Name;Notes;DB_IDS;Type;Text\r\nX;;"a:1|mesh: D1";drug;1,2-x\r\n;;;;\r\n'
    path.write_text(rows, "utf-8-sig")
    assert read_lexicon(path) == [("1,2-x", ("Chemical", "X", ("a:1", "MESH:D1")))]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "own.tsv: no names"),
        ("# mine\np53,Protein,HGNC:1\n", "own.tsv:2: no type"),
        ("text\ttype\np53\tProtein\n", "own.tsv:1: the header needs one column called db_ids"),
        ("p53\tHGNC:1\tProtein\n", "own.tsv:1: an id is DATABASE:ID"),
        ("p53\tProtein\tHGNC:1\tTP53\tmore\n", "own.tsv:1: 5 cells"),
        ("--\tProtein\tHGNC:1\n", "own.tsv:1: a text has a letter"),
        ('"p53\tProtein\tHGNC:1\n', "own.tsv:1: this is no row"),
    ],
)
def test_a_bad_lexicon_is_refused_by_line(tmp_path, content, message):
    (tmp_path / "own.tsv").write_text(content)
    with pytest.raises(JointEventsError, match=message):
        read_lexicon(tmp_path / "own.tsv")
