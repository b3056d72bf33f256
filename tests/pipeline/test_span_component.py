import random
import re

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span
from spacy.training import Example
from thinc.api import Adam

from spacy_joint_events.data.document import Document, Entity
from spacy_joint_events.errors import PipelineError
from spacy_joint_events.pipeline.recogniser import AUTO, EntitySource
from spacy_joint_events.training.events.entities import fit_recogniser

TYPES = ["Number", "Person", "Place", "Unit"]
TEXT = "We gave 7mL to the king of Spain."
FOUND = [
    ("7", "Number", {}),
    ("mL", "Unit", {"Measures": "Volume"}),
    ("the king of Spain", "Person", {"Royal": True}),
    ("Spain", "Place", {}),
]


def document(rng):
    unit, measure = rng.choice([("mL", "Volume"), ("mg", "Mass")])
    title, place = rng.choice(["king", "mayor"]), rng.choice(["Spain", "Peru", "Cork"])
    text = f"We gave {rng.randrange(20)}{unit} to the {title} of {place}."
    spans = [
        (r"\d+", "Number", ()),
        (unit, "Unit", (f"Measures={measure}",)),
        (f"the.*{place}", "Person", ("Royal",) * (title == "king")),
        (place, "Place", ()),
    ]
    entities = [
        Entity(f"T{n}", kind, *re.search(pattern, text).span(), attributes=attributes)
        for n, (pattern, kind, attributes) in enumerate(spans, 1)
    ]
    return Document(text, entities)


@pytest.fixture(scope="module")
def trained():
    rng, nlp, lines = random.Random(0), spacy.blank("en"), []
    nlp.add_pipe("standoff_realigner")
    corpus = [document(rng) for _ in range(24)]
    pairs = fit_recogniser(nlp, corpus, None, TYPES, epochs=6, seed=0, report=lines.append)
    return nlp, lines, pairs


def shown(spans):
    return [(span.text, span.label_, span._.entity_attributes) for span in spans]


def read(doc):
    return [doc.text[each.start : each.end] for each in EntitySource(TYPES, AUTO, {}).read(doc)]


def test_it_finds_nested_entities_and_those_inside_tokens_with_their_attributes(trained):
    doc = trained[0](TEXT)
    doc = next(
        DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes()).get_docs(doc.vocab)
    )
    assert shown(doc.spans["recognised"]) == FOUND
    assert shown(doc.ents) == FOUND[:3]
    assert read(doc) == [text for text, *_ in FOUND]


def test_each_epoch_is_reported_and_scored_while_documents_are_held_out(trained):
    _, lines, pairs = trained
    epochs = [line.split() for line in lines if line.split()[0].isdigit()]
    assert [len(each) for each in epochs] == [5, 5, 5, 5, 2, 2]
    assert float(epochs[3][-1]) > 90 and len(pairs) == 3


def test_the_users_entities_and_edits_come_first(trained):
    nlp = trained[0]
    doc = nlp(TEXT)
    doc.ents = doc.ents[:1]
    assert read(doc) == ["7"]
    doc = nlp.make_doc(TEXT)
    doc.ents = [Span(doc, 0, 1, "Person")]
    assert read(nlp(doc)) == ["We"] and "recognised" not in doc.spans


def test_tagged_tokens_stay_whole_and_the_extractor_gets_exact_spans(trained):
    words = TEXT.split()
    doc = trained[0](Doc(trained[0].vocab, words, tags=["X"] * len(words)))
    assert [token.text for token in doc] == words
    assert read(doc) == [text for text, *_ in FOUND]


def test_a_tagger_can_listen_to_its_encoder(trained, tmp_path):
    trained[0].to_disk(tmp_path)
    nlp = spacy.load(tmp_path, config={"components.entity_recogniser.set_tensor": True})
    doc = nlp(TEXT)
    assert shown(doc.spans["recognised"]) == FOUND
    tok2vec = nlp.get_pipe("entity_recogniser").tok2vec
    np.testing.assert_allclose(doc.tensor, tok2vec.predict([nlp.make_doc(""), doc])[1], atol=1e-6)

    listener = {"@architectures": "spacy.Tok2VecListener.v1", "width": 256, "upstream": "*"}
    model = {"@architectures": "spacy.Tagger.v2", "tok2vec": listener}
    tagger = nlp.add_pipe("tagger", config={"model": model})
    tags = ["WORD" if token.is_alpha else "OTHER" for token in doc]
    examples = [Example.from_dict(doc, {"words": [token.text for token in doc], "tags": tags})]
    tagger.initialize(lambda: examples)
    optimizer = Adam(0.05)
    for _ in range(20):
        tagger.update(examples, sgd=optimizer)
    assert [token.tag_ for token in nlp(TEXT)] == tags


def test_an_untrained_one_says_what_to_do():
    nlp = spacy.blank("en")
    nlp.add_pipe("span_recogniser")
    with pytest.raises(PipelineError, match="joint-events train"):
        nlp.from_bytes(nlp.to_bytes())(TEXT)
