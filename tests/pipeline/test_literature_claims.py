"""Edges from raw text, by the bundled weights."""

import warnings

import pytest

from spacy_joint_events.biology.edges import find_edges
from spacy_joint_events.data.document import Document
from spacy_joint_events.pipeline.adapter import annotate


def claims(nlp, text):
    [found] = annotate(nlp, [Document(text, is_raw=True)])
    return {
        f"{e.subject.name} {'not ' * e.negated}{e.relation} {e.object.name} {e.object.site}".strip()
        for e in find_edges(found)
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("MDM2 ubiquitinates p53.", "MDM2 increases_ubiquitination p53"),
        ("SIRT1 deacetylates FOXO3.", "SIRT1 decreases_acetylation FOXO3"),
        ("Furin cleaves Notch1.", "Furin increases_cleavage Notch1"),
        (
            "JAK2 phosphorylates STAT3 on tyrosine 705.",
            "JAK2 increases_phosphorylation STAT3 tyrosine 705",
        ),
        (
            "Dominant-negative STAT5 inhibited the expression of CD25.",
            "STAT5 increases_expression CD25",
        ),
        ("Knockdown of YAP reduced cell proliferation.", "YAP increases cell proliferation"),
        ("IL6 expression was reduced in Myd88-/- mice.", "Myd88 increases_expression IL6"),
        (
            "An inhibitor of PI3K abolished AKT phosphorylation.",
            "PI3K increases_phosphorylation AKT",
        ),
        ("Kinase-dead AKT blocked FOXO1 phosphorylation.", "AKT increases_phosphorylation FOXO1"),
        ("VHL degrades HIF1A.", "VHL increases_degradation HIF1A"),
        ("We used the mTOR inhibitor rapamycin.", "rapamycin decreases mTOR"),
        (
            "Trametinib did not affect the expression of EGFR.",
            "Trametinib not regulates_expression EGFR",
        ),
    ],
)
def test_a_plain_sentence_gives_its_one_claim(literature, text, expected):
    assert claims(literature, text) == {expected}


@pytest.mark.parametrize(
    "text", ["We measured TP53, MYC and KRAS in 40 tumours.", "She had fever."]
)
def test_a_sentence_with_no_claim_gives_no_edge_and_no_warning(literature, text):
    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)
        assert not claims(literature, text)
