"""`train` and `check` on relations, on entities alone, and on spans of several words."""

import json
import random
import re
from pathlib import Path
from types import SimpleNamespace

import pytest
import spacy
from support.brat import write_corpus, write_document

from spacy_joint_events.data.schema import RelationType, Schema
from spacy_joint_events.formats.standoff.corpus import read_corpus
from spacy_joint_events.pipeline.adapter import annotate
from spacy_joint_events.pipeline.loading import find_extractor
from spacy_joint_events.training.events.own_model import Base, Run

RELATED = [
    ("[Person P] owns the [Ship S] .", ["R1 Owns Owner:T1 Thing:T2"]),
    ("The [Ship S] belongs to [Person P] .", ["R1 Owns Thing:T1 Owner:T2"]),
    ("[Person P] likes the [Ship S] .", []),
    ("[Person P] married [Person P] .", ["R1 Spouse Arg1:T2 Arg2:T1"]),
    ("[Person P] met [Person P] .", []),
]
CONFIG = """\
[entities]
Person
Ship
[relations]
Owns\tOwner:Person, Thing:Ship
Spouse\tArg1:Person, Arg2:Person, <REL-TYPE>:symmetric
"""
PHRASES = [
    ("[Person P] [Firing laid off] [Person P] .", ["E1 Firing:T2 Boss:T1 Worker:T3"]),
    ("[Person P] [Firing fired] [Person P] .", ["E1 Firing:T2 Boss:T1 Worker:T3"]),
    ("[Person P] [Paying paid] [Sum 500 pounds] .", ["E1 Paying:T2 Payer:T1 Price:T3"]),
    ("[Person P] [Paying paid] only [Sum 20 pounds] .", ["E1 Paying:T2 Payer:T1 Price:T3"]),
]


def answers(folder):
    return list(annotate(spacy.load("model"), read_corpus(Path(folder)).documents.values()))


def relations_of(document):
    def described(each):
        ends = (f"{a.role}={document.quote(document.by_id[a.target])}" for a in each.arguments)
        return " ".join([each.type, *ends])

    return list(map(described, document.relations))


def write_log(path, *sentences):
    write_document(Path(path), sentences, random.Random(0))


def test_relations_with_no_event_train_with_every_stage_in_view(command, monkeypatch):
    monkeypatch.setattr("spacy_joint_events.training.events.own_model._NEURAL_FROM", 20)
    corpus = write_corpus(Path("logs"), documents=8, sentences=RELATED)
    (corpus / "annotation.conf").write_text(CONFIG)
    result = command("train", corpus, "-o", "model", "--epochs", 3, "--no-recogniser", "--json")
    assert result.status == 0
    assert json.loads(result.out)["relations"]["types"]["Owns"]["gold_matched"] == 2
    assert re.findall(r"words: epoch (\d), loss \d+, held-out F1", result.err) == ["1", "2", "3"]
    assert "rel. F1" in result.err and not re.search(r"^ +4 ", result.err, re.MULTILINE)
    assert "entity_recogniser" not in spacy.load("model").pipe_names

    write_log(
        "new/a.txt",
        ("The [Ship Hope] belongs to [Person Al] .", []),
        ("[Person Bo] likes the [Ship Grace] .", []),
        ("[Person Cy] married [Person Di] .", []),
    )
    assert relations_of(*answers("new")) == ["Owns Owner=Al Thing=Hope", "Spouse Arg1=Cy Arg2=Di"]


def test_spans_come_out_whole_and_relations_cross_sentences(command):
    for number in range(6):
        path, rng = Path("logs", f"{number}.txt"), random.Random(number)
        write_document(path, rng.sample(PHRASES, len(PHRASES)), rng)
        with path.with_suffix(".ann").open("a") as file:
            file.writelines(f"R{n}\tNext Arg1:E{n}1 Arg2:E{n + 1}1\n" for n in (1, 2, 3))
    result = command("check", "logs", "--predict", "Sum")
    assert "100.0% (24 of 24 distinct events)" in result.out
    assert "100.0% (18 of 18 distinct relations)" in result.out
    options = "--predict", "Sum", "--no-recogniser"
    assert command("train", "logs", "-o", "model", *options).status == 0
    assert not find_extractor(spacy.load("model")).neural

    fired = ("[Person Al] laid off [Person Bo] .", [])
    write_log("new/a.txt", fired, ("[Person Cy] paid 70 pounds .", []), fired)
    (answer,) = answers("new")
    assert list(map(answer.quote, answer.sites)) == ["70 pounds"]
    assert relations_of(answer) == ["Next Arg1=laid off Arg2=paid", "Next Arg1=paid Arg2=laid off"]

    # With one word for a span, the ceiling says so.
    Path("one.cfg").write_text(
        "[components]\n[components.joint_event_extractor]\nwhole_spans = false"
    )
    result = command("check", "logs", "--predict", "Sum", "--config", "one.cfg")
    assert "25.0% (6 of 24 distinct events)" in result.out
    assert re.search(r"18  .* can't be grown to its whole span", result.out)


def test_entities_alone_train(command):
    write_corpus(Path("logs"), documents=8, sentences=[(text, []) for text, _ in RELATED])
    assert command("check", "logs").status == 0
    assert command("train", "logs", "-o", "model").status == 0
    doc = spacy.load("model")("Eva Falk owns the Aurora.")
    assert [(each.text, each.label_) for each in doc.ents] == [
        ("Eva Falk", "Person"),
        ("Aurora", "Ship"),
    ]
    assert command("extract", "logs", "--raw", "--model", "model", "-o", "out").status == 0
    printed = command("extract", "--model", "model", "--text", doc.text).out
    assert printed == 'Person "Eva Falk"\nShip "Aurora"\n'


@pytest.mark.parametrize(
    "sentence, options, cause",
    [
        (("Nothing happened .", []), [], "has an entity or an event"),
        (RELATED[2], ["--no-recogniser"], "nothing to train"),
        (
            ("[Person P] saw [Person P] .", ["R1 Saw Arg1:T1 Arg2:T2"]),
            [],
            "corpus's relation types",
        ),
    ],
)
def test_check_fails_on_what_train_refuses(command, sentence, options, cause):
    write_log("logs/a.txt", sentence)
    Path("logs/annotation.conf").write_text(CONFIG)
    for arguments in (["check", "logs"], ["train", "logs", "-o", "model"]):
        result = command(*arguments, *options)
        assert result.status == 1 and cause in result.err


def test_check_holds_relations_to_the_config_and_counts_those_out_of_reach(command):
    wrong = ["R1 Owns Owner:T2 Thing:T1", "R2 Owns Arg1:T1 Arg2:T2", "R3 Saw Arg1:T1 Arg2:T2"]
    write_log("a.txt", RELATED[0], (RELATED[2][0], wrong))
    with Path("a.ann").open("a") as file:
        file.write("R9\tSpouse Arg1:T11 Arg2:T21\n")
    Path("annotation.conf").write_text(CONFIG)
    result = command("check", ".")
    assert result.status == 1 and result.err.splitlines() == [
        "error: a.ann:6: R21: the schema allows no Owns from Ship to Person",
        "error: a.ann:7: R22: the schema gives Owns the roles Owner and Thing",
        "error: a.ann:8: R23: the schema has no relation type Saw",
    ]
    assert "20.0% (1 of 5 distinct relations)" in result.out
    assert re.search(r"1  its arguments lie across sentences\s+a.ann:9", result.out)


def test_relations_written_with_a_star_are_learned_as_symmetric(command):
    corpus = write_corpus(Path("logs"), documents=8, sentences=RELATED)
    for path in corpus.rglob("*.ann"):
        starred = re.sub(
            r"R\d+\sSpouse Arg1:(\w+) Arg2:(\w+)", r"*\tSpouse \1 \2", path.read_text()
        )
        assert "*" in starred
        path.write_text(starred)
    assert re.search("Spouse.*<REL-TYPE>:symmetric", command("check", "logs").out)
    assert command("train", "logs", "-o", "model", "--epochs", 3, "--no-recogniser").status == 0
    result = command("extract", "logs", "--model", "model", "-o", "out", "--format", "brat")
    assert "the input's own relations are not in the output" in result.err
    assert not any("*" in path.read_text() for path in Path("out").rglob("*.ann"))
    spouses = json.loads(command("evaluate", "logs", "out", "--json").out)["relations"]["types"]
    assert (spouses["Spouse"]["gold"], spouses["Spouse"]["f1"]) == (8, 100)


def test_check_tells_what_a_recogniser_would_learn(command):
    Path("a.txt").write_text("Add 5mL of saltwater.")
    Path("a.a1").write_text("")
    Path("a.a2").write_text("T1\tUnit 5 7\tmL\nT2\tStuff 15 20\twater\nA1\tState T2 Liquid\n")
    result = command("check", ".")
    assert result.status == 0 and "State\tArg:Stuff, Value:Liquid" in result.out
    assert "Best recall of the recogniser: 50.0% (1 of 2 entities)" in result.out


@pytest.mark.parametrize(
    "events, relations, expected",
    [
        (1_499, 0, (None, 0.25)),
        (1_500, 0, (0.2, 0.25)),
        (0, 2_999, (None, 0)),
        (0, 3_000, (0.2, 0.25)),
    ],
)
def test_the_settings_suit_the_size_of_the_corpus(events, relations, expected):
    kinds = {"Owns": RelationType(("Owner", "Thing"), [("Person", "Ship")])} if relations else {}
    base = Base(spacy.blank("en"))
    base.nlp.add_pipe("joint_event_extractor")
    run = Run(base, Schema(["Person", "Ship"], {}, [], relations=kinds), None, 0, print)
    run.choose_settings([SimpleNamespace(events=[0] * events, relations=[0] * relations)], {})
    extractor = find_extractor(base.nlp)
    weight = extractor.settings.neural_weight if extractor.neural else None
    assert (weight, extractor.settings.min_score) == expected
