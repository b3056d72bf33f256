import json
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


def test_bad_input_gives_no_score(command, gold, answers):
    assert "nowhere: no such folder" in command("evaluate", gold, "nowhere").err
    Path("answers/a.a2").write_text("E1\tGene_expression:T1 Theme:T8\n")
    result = command("evaluate", gold, answers)
    assert (result.status, result.out) == (1, "")
    assert "a.a2:1: the trigger T1 is not defined" in result.err
    (gold / "a.a2").unlink()
    assert "no .a2 file beside it" in command("evaluate", gold, answers).err
