"""`train` and `check`, on a corpus that has nothing biomedical in it."""

import json
import random
import re
from pathlib import Path

import pytest
import spacy
from support.brat import CONFIG, SENTENCES, write_corpus, write_document

from spacy_joint_events.events.settings import MAX_EVENTS_PER_CLUE, MAX_SENTENCE_TOKENS

# The first has two events on one word.
CROWDED = [
    ("[Person P] [Sinking sank] the [Ship S] .",
     ["E1 Sinking:T2 Goods:T3", "E2 Causing:T2 Agent:T1 What:E1"]),
    ("The [Ship S] [Sinking sank] .", ["E1 Sinking:T2 Goods:T1"]),
]  # fmt: skip


def test_a_model_runs_on_raw_text_and_bad_documents_cost_only_themselves(command):
    corpus = write_corpus(Path("logs"), documents=4)
    (corpus / "annotation.conf").write_text(CONFIG)
    (corpus / "bare.txt").write_text("Nothing happened.")
    (corpus / "bad.txt").write_text("A storm came.")
    (corpus / "bad.ann").write_text("T1\tStorm 2 7\tstorm\nE1\tStorm:T9\n")
    result = command("train", corpus, "-o", "model", "--epochs", 3)
    assert result.status == 1
    assert re.search(r"bad.ann:2: .*T9", result.err) and "bare.txt: no .ann" in result.err
    assert "Left out: documents 2" in result.err

    nlp = spacy.load("model")
    doc = nlp("The storm delayed the sale of the Dorado. Eva Falk will sell the Aurora.")
    assert list(map(repr, doc._.events)) == [
        "Storm('storm')",
        "Delay('delayed', Reason=Storm('storm'), What=Sale('sale', Goods='Dorado'))",
        "Sale('sale', Goods='Dorado')",
        "Sale('sell', Goods='Aurora', Seller='Eva Falk', Tense=Future)",
    ]
    write_corpus(Path("new"), documents=2, seed=1)
    assert command("extract", "new", "--model", "model", "-o", "out").status == 0
    assert json.loads(command("evaluate", "new", "out", "--json").out)["f1"] == 100

    # An earlier model may be replaced, until it has something of the user's in it.
    Path("model", "vocab", "notes.txt").write_text("mine")
    result = command("train", corpus, "-o", "model")
    assert result.status == 1 and "vocab/notes.txt" in result.err
    Path("model", "vocab", "notes.txt").unlink()
    write_document(Path("weather", "only.txt"), SENTENCES[2:3], random.Random(0))
    assert command("train", "weather", "-o", "model", "--epochs", 2).status == 0
    assert repr(spacy.load("model")("A storm came.")._.events) == "[Storm('storm')]"


def test_another_base_with_predicted_entities_and_two_events_on_a_word(command):
    pytest.importorskip("en_core_web_md", reason="needs the pipeline en_core_web_md")
    rng = random.Random(0)
    for folder, count in (("train", 3), ("train/dev", 1)):
        for number in range(count):
            write_document(Path(folder, f"{number}.txt"), [SENTENCES[3], *CROWDED], rng)
    options = "--base", "en_core_web_md", "--predict", "Port", "--dev", "train/dev"
    assert command("train", "train", "-o", "model", *options).status == 0
    nlp = spacy.load("model")
    assert len(nlp.get_pipe("joint_event_extractor").knowledge.documents) == 3
    assert nlp.get_pipe("entity_recogniser").inner_labels == ["Person", "Ship"]
    doc = nlp("Gus Holm sank the Electra. The Aurora sank.")
    assert list(map(repr, doc._.events)) == [
        "Sinking('sank', Goods='Electra')",
        "Causing('sank', Agent='Gus Holm', What=Sinking('sank', Goods='Electra'))",
        "Sinking('sank', Goods='Aurora')",
    ]


def test_check_gives_the_best_recall_with_its_reasons(command):
    text = "Oslo sank Dorado. It was wreckedbadly. Anna saw it. The seller left."
    Path("a.txt").write_text(text)
    spans = ["Person Oslo", "Port Oslo", "Sink sank", "Ship Dorado", "Sink wrecked", "Sink badly"]
    spans += ["See saw", "Person seller", "Sale seller"]
    lines = [
        f"T{n}\t{kind} {text.index(word)} {text.index(word) + len(word)}\t{word}"
        for n, (kind, word) in enumerate(map(str.split, spans), 1)
    ]
    lines += [
        "E1\tSink:T3 Goods:T4 Agent:T1 Place:T2",  # Two entities on one span are in reach,
        "E2\tSale:T9 Agent:T8",  # and so is a trigger that is its own argument's word.
        "E3\tSink:T5",
        "E4\tSee:T7 What:E1",
        "E5\tSink:T6",
        "R1\tOwns Arg1:T1 Arg2:T4",
    ]
    Path("a.ann").write_text("\n".join(lines))
    Path("README.txt").touch()
    result = command("check", ".")
    assert result.status == 0 and result.err.startswith("warning: README.txt: no .ann")
    assert "Sink\tAgent?:Person, Goods?:Ship, Place?:Port" in result.out
    assert "Owns\tArg1:Person, Arg2:Ship" in result.out
    assert "100.0% (1 of 1 distinct relations)" in result.out
    assert "40.0% (2 of 5 distinct events)" in result.out
    assert re.search(r"2  .* not on token boundaries\s+a.ann:12\s+a.ann:14", result.out)
    assert re.search(r"1  .* across sentences\s+a.ann:13", result.out)


def test_check_holds_the_corpus_to_its_config(command):
    write_document(Path("a.txt"), SENTENCES[:4], random.Random(0))
    config = CONFIG.replace("Storm\n", "").replace("{2}", "{3}").replace("|Future", "")
    Path("annotation.conf").write_text(config.replace("Buyer?:<OWNER>", "Buyer?:Port"))
    result = command("check", ".")
    assert result.status == 1 and "Errors: 4" in result.out
    assert result.err.splitlines() == [
        "error: a.ann:5: E11: the schema allows no Person as the Buyer of Sale",
        "error: a.ann:10: E21: the schema gives Sale no attribute Tense=Future",
        "error: a.ann:13: E31: the schema has no event type Storm",
        "error: a.ann:18: E41: Collision takes at least 3 Party, and this one has 2",
    ]
    assert command("check", ".", "--schema", "corpus").status == 0


def test_documents_past_the_limits_are_refused_and_the_others_go_on(command):
    Path("long.txt").write_text("Fine.\n\n" + "word " * (MAX_SENTENCE_TOKENS + 1))
    Path("long.ann").touch()
    Path("many.txt").write_text("A storm came.")
    events = [f"E{n}\tStorm:T1\n" for n in range(MAX_EVENTS_PER_CLUE + 1)]
    Path("many.ann").write_text("".join(["T1\tStorm 2 7\tstorm\n", *events]))
    too_long = "long.txt:3: a sentence of 5,001 tokens, and the limit is 5,000"
    result = command("check", ".")
    assert result.status == 1 and too_long in result.err
    assert "many.ann:1: T1 triggers 1,001 events" in result.err
    result = command("extract", ".", "--raw", "-o", "out")
    assert result.status == 1 and too_long in result.err and Path("out/many.a2").exists()
