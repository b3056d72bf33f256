import html
import json
import re
import shutil
from pathlib import Path

import pytest


@pytest.fixture
def answers(command, gold):
    Path("answers").mkdir()
    Path("answers/a.a2").write_text("T1\tGene_expression 15 29\nE1\tGene_expression:T1 Theme:T8\n")
    return "answers"


def test_the_table_has_a_row_for_each_type(command, gold, answers):
    rows = [line.split() for line in command("evaluate", gold, answers).out.splitlines()]
    assert ["Gene_expression", "1", "1", "1", "1", "100.00", "100.00", "100.00"] in rows
    assert rows[-1] == ["ALL-TOTAL", "2", "1", "1", "1", "50.00", "100.00", "66.67"]


def test_json_has_the_totals_at_its_top(command, gold, answers):
    scores = json.loads(command("evaluate", gold, answers, "--json").out)
    keys = ["gold", "gold_matched", "predicted", "predicted_matched", "precision", "recall", "f1"]
    assert [scores[key] for key in keys] == pytest.approx([2, 1, 1, 1, 100, 50, 200 / 3])
    assert json.loads(command("evaluate", gold, answers, "--json", "--strict").out)["f1"] == 0
    assert json.loads(command("evaluate", gold, answers, "--json", "--task", 3).out)["gold"] == 0


def test_a_missing_answer_counts_as_empty_and_is_named(command, gold, answers):
    Path("answers/a.a2").unlink()
    result = command("evaluate", gold, answers, "--json")
    assert json.loads(result.out)["gold"] == 2
    assert "1 of 1 documents have no .a2" in result.err


def test_bad_documents_are_named_and_the_others_scored(command, gold, answers):
    assert "nowhere: no such folder" in command("evaluate", gold, "nowhere").err
    for name in ("b", "c"):
        for suffix in (".txt", ".a1", ".a2"):
            shutil.copy(gold / f"a{suffix}", gold / f"{name}{suffix}")
    Path("answers/b.a2").write_text("E1\tGene_expression:T1 Theme:T9\n")
    Path("answers/d.a2").write_text("")
    (gold / "c.a2").unlink()
    result = command("evaluate", gold, answers, "--json")
    scores = json.loads(result.out)
    assert (result.status, scores["gold"], scores["gold_matched"]) == (1, 4, 1)
    assert (scores["unreadable"], scores["left_out"]) == (["b"], ["c"])
    for message in (
        "b.a2:1: the trigger T1 is not defined",
        "b.a2:1: the argument T9 is not defined",
        "c.txt: no .a2 file beside it",
        "no gold is not scored: d",
    ):
        assert message in result.err


def test_gold_is_never_its_own_answer(command, gold):
    assert json.loads(command("evaluate", gold, ".", "--json").out)["predicted"] == 0


TEXT = "Café <b>Ana</b>\r\nhired Bo & Cy."
ENTITIES = "T1\tPerson 8 11\tAna\nT2\tPerson 23 25\tBo\nT3\tPerson 28 30\tCy\n"
EVENTS = "T4\tHire 17 22\thired\nE1\tHire:T4 By:T1 Who:T2\nE2\tHire:T4 By:T1 Who:T3\n"
ANSWER = "T9\tHire 17 22\thired\nE1\tHire:T9 Who:T2 By:T1\n"
IN_BYTES_WITHOUT_CR = "T2\tPerson 23 25\tBo\nT1\tPerson 9 12\tAna\n" + ANSWER


def write(folder, files):
    for name, content in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_bytes(content.encode())


@pytest.mark.parametrize(
    "expected", [{"x/1.ann": ENTITIES + EVENTS}, {"x/1.a1": ENTITIES, "x/1.a2": EVENTS}]
)
@pytest.mark.parametrize(
    "answer",
    [
        {"1.a2": ANSWER},
        {"x/1.ANN": ENTITIES + ANSWER},
        {"1.ann": IN_BYTES_WITHOUT_CR},
        {"1.a1": "T1\tPerson 8 11\nT2\tPerson 23 26\n", "1.a2": ANSWER},
    ],
)
def test_any_schema_in_either_kind_of_file(command, expected, answer):
    write("own", {"x/1.txt": TEXT, **expected})
    write("own/answers", answer)
    result = command("evaluate", "own", "own/answers")
    title, _, *rows = result.out.splitlines()
    assert (result.status, result.err) == (0, "") and "unofficial" in title
    assert rows[0].split() == ["Hire", "2", "1", "1", "1", "50.00", "100.00", "66.67"]


def test_the_rules_can_be_chosen(command, gold, answers):
    calls = [
        command("evaluate", gold, answers, "--json", "--rules", r) for r in ("2009", "general")
    ]
    assert [json.loads(call.out)["official"] for call in calls] == [True, False]


def test_the_page_shows_errors_in_their_sentence_and_text_stays_text(command):
    write("own", {"a&amp;b.txt": TEXT, "a&amp;b.ann": (ENTITIES + EVENTS).replace("Hire", "<img>")})
    write("answers", {"a&amp;b.a2": ANSWER.replace("Hire", "<img>")})
    assert command("evaluate", "own", "answers", "--html", "new/errors.html").status == 0
    page = Path("new/errors.html").read_bytes().decode()
    (card,) = re.findall(r"<article.*?</article>", page, re.DOTALL)
    shown = html.unescape(re.sub(r"<[^>]*>", "", card))
    assert all(part in shown for part in (TEXT, "Argument missed", "a&amp;b,", "Who: Person Cy"))
    assert not re.search(r"<img|<script|<b>Ana|https?:|url\(", page)


def test_a_trigger_may_be_shared_by_events_of_two_types(command):
    trigger = "T1\tStrike 2 8\tstrike\nE1\tStrike:T1\n"
    for folder, rest in (
        ("shared", "E2\tProtest:T1\n"),
        ("apart", "T2\tProtest 2 8\tstrike\nE2\tProtest:T2\n"),
    ):
        Path(folder).mkdir()
        Path(folder, "a.txt").write_text("A strike began.")
        Path(folder, "a.ann").write_text(trigger + rest)
    assert json.loads(command("evaluate", "shared", "apart", "--json").out)["f1"] == 100
