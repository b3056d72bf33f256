"""Relations and entities in `evaluate` and `export`."""

import csv
import json
from dataclasses import replace

import pytest
from lxml import html
from support.recipes import RECIPE, write_recipe
from support.records import write_records

from spacy_joint_events.data.codec import to_record
from spacy_joint_events.formats.standoff.file_sets import read_gold

ANSWER = (
    RECIPE.replace("Amount 4 7\t5mL", "Amount 4 5\t5")
    .replace("Arg1:T2 Arg2:T3", "Arg1:T3 Arg2:T2")
    .replace("A1\tState T2 Liquid\n", "T9\tMaterial 26 32\tslowly\n")
)


def counts(row):
    return row["gold"], row["predicted"], row["gold_matched"]


def test_entities_and_relations_are_scored_by_type(command, tmp_path):
    write_recipe(tmp_path / "gold")
    write_recipe(tmp_path / "answer", ANSWER)
    scores = json.loads(command("evaluate", "gold", "answer", "--json", "--html", "e.html").out)
    assert scores["f1"] == 100
    assert {kind: counts(row) for kind, row in scores["entities"]["types"].items()} == {
        "Amount": (1, 1, 0),
        "Material": (2, 3, 2),
        "ENT-TOTAL": (3, 4, 2),
    }
    assert counts(scores["relations"]) == (3, 3, 1) and counts(scores["attributes"]) == (1, 0, 0)
    assert scores["relations"]["types"]["Next"]["f1"] == 100
    page = html.parse("e.html")
    assert sorted(page.xpath("//article//h3/text()")) == [
        "Relation reversed",
        "Spurious entity",
        "Wrong argument of a relation",
        "Wrong entity span",
    ]
    printed = command("evaluate", "gold", "answer").out
    assert "Entities, exact spans" in printed and "Amount_Of" in printed


def test_a_symmetric_relation_may_be_reversed(command, tmp_path):
    write_recipe(tmp_path / "gold")
    write_recipe(tmp_path / "answer", ANSWER)
    declared = "Same\tArg1:Material, Arg2:Material, <REL-TYPE>:symmetric"
    (tmp_path / "gold/annotation.conf").write_text(
        f"[entities]\nMaterial\n[relations]\n{declared}\n"
    )
    scores = json.loads(command("evaluate", "gold", "answer", "--json").out)
    assert scores["relations"]["types"]["Same"]["f1"] == 100


def test_entities_that_an_answer_only_borrows_are_not_printed(command, gold, tmp_path):
    (tmp_path / "answer").mkdir()
    (tmp_path / "answer/a.a2").write_bytes((gold / "a.a2").read_bytes())
    assert "Entities" not in command("evaluate", "gold", "answer").out
    assert "Entities" in command("evaluate", "gold", "gold").out


@pytest.mark.parametrize("options", [[], ["--merge"]])
def test_each_relation_is_an_edge(command, tmp_path, options):
    document = replace(read_gold(write_recipe(tmp_path)), id="a", sentences=[(0, 17), (18, 33)])
    write_records("a.jsonl", [to_record(document)])
    result = command("export", "a.jsonl", *options)
    rows = csv.DictReader(result.out.splitlines(), delimiter="\t")
    assert sorted((r["subject"], r["relation"], r["object"], r["sentence"]) for r in rows) == [
        ("5mL", "Amount_Of", "water", "Add 5mL of water."),
        ("Add", "Next", "Heat", "Add 5mL of water. Heat it slowly."),
        ("water", "Same", "it", "Add 5mL of water. Heat it slowly."),
    ]
