import re

import pytest

from spacy_joint_events.biology.abbreviations import other_names
from spacy_joint_events.biology.names.grounding import ground
from spacy_joint_events.biology.names.lexicon import bundled_lexicon
from spacy_joint_events.data.document import Entity
from spacy_joint_events.training.corpora.entity_corpora import biored


def marked(text):
    """From "{p53} and {aspirin|Chemical}", with ids after a second bar."""
    entities = []
    while found := re.search(r"\{([^|}]+)\|?(\w*)\|?([^}]*)\}", text):
        name, kind, ids = found.groups()
        span = found.start(), found.start() + len(name)
        entities.append(Entity(f"T{len(entities)}", kind or "Protein", *span, tuple(ids.split())))
        text = text[: found.start()] + name + text[found.end() :]
    return text, entities


def grounded(text):
    return ground(*marked(text), bundled_lexicon())


@pytest.mark.parametrize(
    ("text", "db_ids"),
    [
        ("{p53}", "NCBIGene:7157 HGNC:11998 UniProt:P04637"),
        ("{Trp53} in mice", "NCBIGene:7157 HGNC:11998 UniProt:P04637"),
        ("{miR-21-5p}", "NCBIGene:406991 HGNC:31586"),
        ("{NF-κB|Family}", "FPLX:NFkappaB"),
        ("{p-AKT}", "FPLX:AKT"),
        ("{imatinib|Chemical}", "MESH:D000068877"),
        ("{apoptosis|Process}", "GO:0006915"),
        ("{metastatic breast cancer|Disease}", "MESH:D001943"),
        ("{mice|Species}", "NCBITaxon:10090"),
        ("{PTEN|GENE_OR_GENE_PRODUCT}", "NCBIGene:5728 HGNC:9588 UniProt:P60484"),
        ("{PTEN|PERSON}", ""),
        ("{T cells|Cell}", ""),
    ],
)
def test_ids_by_type(text, db_ids):
    assert grounded(text)[0].db_ids == tuple(db_ids.split())


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("{shMYC} {Myd88-/-} {anti-PD-1} {BRAF V600E}", ["MYC", "MYD88", "PDCD1", "BRAF"]),
        ("{ERK1/2} {p-Smad1/5}", ["MAPK3/MAPK1", "SMAD1/SMAD5"]),
        ("{ERK1}/2 {IKKα/β} {MMP-2 and -9}", ["MAPK3/MAPK1", "CHUK/IKBKB", "MMP2/MMP9"]),
        ("{p62/sequestosome 1} {PTEN/MDM2}", ["SQSTM1", ""]),
        ("{cytokines} {miRNAs} {Cas9} {miR-9}", ["", "", "", "MIR9-1"]),
        ("{Ni²⁺|Chemical} {Cd(II)|Chemical}", ["Nickel", "Cadmium"]),
        ("{MST1/2}", ["STK4/STK3"]),
        # The document says what a short form means.
        ("{aldose reductase} ({AR}), and {AR}", ["AKR1B1"] * 3),
        ("The amphiregulin ({AR}) level", ["AREG"]),
        ("{AR}", ["AR"]),
        ("{paclitaxel|Chemical} ({PTX|Chemical}); {PTX|Chemical}", ["Paclitaxel"] * 3),
        ("A rare oily substance ({ROS|Chemical})", [""]),
        ("{ROS|Chemical}", ["Reactive Oxygen Species"]),
        # Flies have genes of these names, which are not ours.
        ("{Rac1} in Drosophila", [""]),
        ("{Rac1} in Drosophila and human cells", ["RAC1"]),
    ],
)
def test_names_in_their_document(text, names):
    assert [entity.name for entity in grounded(text)] == names


def test_an_ambiguous_name_is_what_the_document_names_elsewhere():
    assert grounded("{ALP}")[0].db_ids == ()
    assert grounded("{ALP} and {PDLIM3}")[0].name == "PDLIM3"


def test_given_ids_are_kept_and_hold_for_the_same_name():
    mouse, named, other = grounded("{p53|Gene|22059} {AR|Gene|374} {AR|Gene}")
    assert (mouse.db_ids, mouse.name) == (("22059",), "")
    assert (named.db_ids, named.name, other.name) == (("374",), "AREG", "AREG")


@pytest.mark.parametrize(
    ("text", "are_one"),
    [
        ("{CD40 ligand} ({CD154})", True),
        ("the expression of {Fas} ({CD95})", True),
        ("soluble {Fas} ({sFas})", True),
        ("{Fas} ({CD95}) 2 h later", True),
        ("apoptosis-stimulating protein of {p53} ({ASPP}) 2", False),
        ("apoptosis-stimulating protein of {p53} ({ASPP})", False),
        ("inhibitor of {NF-κB} ({IκB})", False),
        ("receptor activator of {NF-κB} ({RANK})", False),
        ("mediator associated with {Myb1} ({MAM1})", False),
        ("the ligand for {CD40} ({CD154})", False),
        ("anti-{CD3} ({OKT3})", False),
        ("{Myc} ({Mad})-1", False),
        ("{Bcl-2|Gene|596} ({Bax|Gene|581})", False),
    ],
)
def test_brackets_may_be_about_a_longer_phrase(text, are_one):
    text, entities = marked(text)
    assert any(entity is entities[0] for entity, _ in other_names(text, entities)) == are_one


@pytest.mark.parametrize(
    ("kind", "precision", "recall"), [("Protein", 0.95, 0.8), ("Chemical", 0.9, 0.72)]
)
def test_accuracy_on_the_report_set(corpora, kind, precision, recall):
    lexicon, answers = bundled_lexicon(), []
    for text in biored("bc8-report").texts(corpora):
        entities = [Entity("", max(each.types), each.start, each.end) for each in text.labels]
        for label, found in zip(text.labels, ground(text.text, entities, lexicon), strict=True):
            is_known = kind != "Protein" or all(map(lexicon.concept_of, label.db_ids))
            if found.type == kind and len(label.db_ids) == 1 and is_known:
                said = [each for each in found.db_ids if not each.startswith("FPLX")]
                answers.append(said[0] == label.db_ids[0] if said else None)
    assert answers.count(True) / (len(answers) - answers.count(None)) > precision
    assert answers.count(True) / len(answers) > recall
