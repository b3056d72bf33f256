import pytest
import spacy
from spacy.training import Example

import spacy_joint_events
from spacy_joint_events.pipeline.loading import PRETRAINED, SHARED_WITH_GENIA

TEXT = "Rapamycin inhibited the phosphorylation of AKT and the expression of PTEN in HeLa cells."


def genes(doc):
    return [span.text for span in doc.ents if span.label_ in ("Protein", "Family")]


def arguments(doc):
    targets = (each.target for event in doc._.events for each in event.arguments)
    return {(each.text, each.label_) for each in targets if hasattr(each, "label_")}


def test_it_finds_all_seven_types_with_their_ids(literature):
    doc = literature(
        "Cisplatin induced apoptosis of HeLa cells through TP53 and ERK, and shrank cervical "
        "cancer in mice."
    )
    assert [(span.text, span.label_, span._.db_ids[:1]) for span in doc.ents] == [
        ("Cisplatin", "Chemical", ["MESH:D002945"]),
        ("apoptosis", "Process", ["GO:0006915"]),
        ("HeLa", "Cell", []),
        ("TP53", "Protein", ["NCBIGene:7157"]),
        ("ERK", "Family", ["FPLX:ERK"]),
        ("cervical cancer", "Disease", ["MESH:D002583"]),
        ("mice", "Species", ["NCBITaxon:10090"]),
    ]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Levels of p-AKT fell in shMYC cells.", "AKT MYC"),
        ("Myd88-/- mice were given anti-PD-1.", "Myd88 PD-1"),
        ("The PI3K/AKT/mTOR pathway activates ERK1/2 and NF-κB.", "PI3K AKT mTOR ERK1/2 NF-κB"),
        ("The MAP was 85 mmHg, and a CAT scan was obtained at REST", ""),
        ("The activity of CAT fell, and the transcription of MET rose.", "CAT MET"),
    ],
)
def test_names_are_found_inside_words_and_by_their_context(literature, text, names):
    assert genes(literature(text)) == names.split()


def test_families_and_chemicals_take_part_in_events_and_keep_their_types(literature):
    doc = literature(TEXT)
    assert arguments(doc) == {("Rapamycin", "Chemical"), ("AKT", "Family"), ("PTEN", "Protein")}
    assert doc._.event_entities[-1].label_ == "Cell"


def test_it_gives_the_same_events_in_another_pipeline(literature, web):
    doc = spacy_joint_events.add_to(web, "literature")(TEXT)
    assert repr(doc._.events) == repr(literature(TEXT)._.events)
    assert doc.spans["recognised"][0]._.db_ids == ["MESH:D020123"]


def test_it_holds_no_copy_of_genias_weights_but_saves_whole(literature, tmp_path):
    assert not any((PRETRAINED / "literature" / name).exists() for name in SHARED_WITH_GENIA)
    literature.to_disk(tmp_path)
    assert repr(spacy.load(tmp_path)(TEXT)._.events) == repr(literature(TEXT)._.events)


def test_its_encoder_can_be_trained_further_in_another_component():
    nlp = spacy.blank("en")
    encoder = {"@architectures": "spacy_joint_events.RecogniserEncoder.v1"}
    model = {"@architectures": "spacy.Tagger.v2", "tok2vec": encoder}
    tagger = nlp.add_pipe("tagger", config={"model": model})
    examples = [Example.from_dict(nlp.make_doc("MEK binds ERK"), {"tags": ["NN", "VBZ", "NN"]})]
    optimizer, docs = nlp.initialize(lambda: examples), [examples[0].predicted]
    before = tagger.model.get_ref("tok2vec").predict(docs)[0]
    for _ in range(5):
        nlp.update(examples, sgd=optimizer)
    assert [token.tag_ for token in nlp("MEK binds ERK")] == ["NN", "VBZ", "NN"]
    assert abs(tagger.model.get_ref("tok2vec").predict(docs)[0] - before).max() > 0.01
