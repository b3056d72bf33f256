import pytest
import spacy

import spacy_joint_events
from spacy_joint_events.formats.files import text_files
from spacy_joint_events.training.corpora.treebanks import genia_articles, treebank_docs
from spacy_joint_events.training.events.entities import entity_docs
from spacy_joint_events.training.events.tokenizer import biomedical_blank

TEXT = "IL-2-induced p50/p55 up-regulation of c-fos, TNF-alpha and/or Id, e.g. CD4(+) NF-kappa B."
TOKENS = (
    "IL-2 - induced p50 / p55 up-regulation of c-fos , TNF-alpha "
    "and/or Id , e.g. CD4 ( + ) NF-kappa B ."
)


def test_the_bundled_tokenizer(bundled):
    assert [token.text for token in bundled.make_doc(TEXT)] == TOKENS.split()


def test_the_recipe_makes_the_bundled_tokenizer(bundled):
    pytest.importorskip("scispacy", reason="needs scispaCy: install the train extra")
    assert biomedical_blank().tokenizer.to_bytes(exclude=["vocab"]) == bundled.tokenizer.to_bytes(
        exclude=["vocab"]
    )


def test_a_scispacy_pipeline_can_be_the_host_or_the_base(bundled, tmp_path):
    rules = pytest.importorskip(
        "scispacy.custom_tokenizer", reason="needs scispaCy: install the train extra"
    )
    # The en_core_sci pipelines keep hyphenated words whole. This stands in for one.
    sci = spacy.load(bundled.path / "genia_parser")
    sci.tokenizer = rules.combined_rule_tokenizer(sci)
    sci.to_disk(tmp_path)
    text = "IL-10 blocks IL-2-induced expression of CD40."
    expected = [event.type for event in bundled(text)._.events]

    doc = spacy_joint_events.add_to(sci)(text)
    assert doc[2].text == "IL-2-induced" and [event.type for event in doc._.events] == expected
    nlp = spacy_joint_events.load()
    nlp.get_pipe("genia_parser").initialize(pipeline=str(tmp_path))
    induction = next(event for event in nlp(text)._.events if event.trigger.text == "induced")
    assert induction.arguments[-1].target.text == "IL-2"


def test_the_treebank_is_read_whole_and_put_on_our_tokens(bundled, corpora):
    articles = list(genia_articles(corpora / "genia-dependency-trees"))
    assert sum(len(sentences) for _, sentences, _ in articles) == 18_541
    docs = list(treebank_docs(bundled, [a for a in articles if a[0] == "8916970"]))
    assert [len(list(doc.sents)) for doc in docs[:2]] == [3, 3]
    assert [(token.text, token.dep_) for token in docs[0][6:9]] == [
        ("tartrate", "hmod"),
        ("-", "punct"),
        ("resistant", "amod"),
    ]
    assert "( GM-CSF )" in docs[0].text


def test_proteins_land_on_their_lines(bundled, tmp_path):
    (tmp_path / "a.txt").write_text("CD40 title\n\nThe p50/p55 dimer", newline="\n")
    (tmp_path / "a.a1").write_text("T1\tProtein 0 4\tCD40\nT2\tProtein 20 23\tp55\n")
    docs = entity_docs(bundled, text_files(tmp_path))
    assert [[entity.text for entity in doc.ents] for doc in docs] == [["CD40"], ["p55"]]
