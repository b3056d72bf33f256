"""Relations and entities' attributes on their way through every format."""

import json
from dataclasses import replace

import bioc
import duckdb
import pytest
import spacy
from spacy.tokens import DocBin
from support.recipes import RECIPE, write_recipe

from spacy_joint_events import JointEventsError
from spacy_joint_events.data.codec import from_record, to_record
from spacy_joint_events.data.document import Argument, Relation
from spacy_joint_events.formats.literature import bioc as our_bioc
from spacy_joint_events.formats.literature.pubannotation import to_pubannotation
from spacy_joint_events.formats.records.parquet import read_tables, write_tables
from spacy_joint_events.formats.standoff.annotation import count_unused
from spacy_joint_events.formats.standoff.file_sets import read_given, read_gold
from spacy_joint_events.formats.standoff.writing import format_standoff
from spacy_joint_events.pipeline.adapter import from_doc
from spacy_joint_events.pipeline.storage import set_annotation


@pytest.fixture
def recipe(tmp_path):
    return read_gold(write_recipe(tmp_path))


def stated(document):
    return [
        (each.type, *((role, document.quote(t)) for role, t in document.arguments_of(each)))
        for each in document.relations
    ]


STATED = [
    ("Amount_Of", ("Arg1", "5mL"), ("Arg2", "water")),
    ("Next", ("Arg1", "Add"), ("Arg2", "Heat")),
    ("Same", ("Arg1", "water"), ("Arg2", "it")),
]


def test_brat_gives_relations_and_counts_those_it_cannot_hold(tmp_path):
    path = write_recipe(tmp_path, RECIPE + "R9\tWhy Arg1:R1 Arg2:T1\nA2\tSure R1\n")
    document = read_gold(path)
    assert stated(document) == STATED
    # R2 names a trigger, which stands for its event.
    assert [each.target for each in document.relations[1].arguments] == ["E1", "E2"]
    assert document.by_id["T2"].attributes == ("State=Liquid",)
    assert count_unused(document.origin.lines) == {
        "relations that join no two entities or events": 1,
        "attributes of triggers and relations": 1,
    }


def test_records_and_tables_keep_them(recipe, tmp_path):
    record = json.loads(json.dumps(to_record(recipe)))
    assert record["relations"][0] == {
        "id": "R1",
        "type": "Amount_Of",
        "arguments": [{"role": "Arg1", "target": "T1"}, {"role": "Arg2", "target": "T2"}],
        "score": 1.0,
    }
    assert to_record(from_record(record)) == record
    write_tables(tmp_path, "a", [(0, record)])
    assert list(read_tables(tmp_path, "a")) == [record]
    query = f"""SELECT r.type, e.text FROM '{tmp_path}/relations/*.parquet' r
        JOIN '{tmp_path}/entities/*.parquet' e ON e.id = r.arguments[1].target ORDER BY r.id"""
    assert duckdb.sql(query).fetchall() == [("Amount_Of", "5mL"), ("Same", "water")]

    bare = to_record(replace(recipe, relations=()))
    assert "relations" not in bare
    write_tables(tmp_path, "a", [(0, bare)])
    assert list(read_tables(tmp_path, "a")) == [bare]


def test_a_relation_that_points_at_nothing_is_named(recipe):
    record = to_record(recipe)
    record["relations"][0]["arguments"][1]["target"] = "T77"
    with pytest.raises(JointEventsError, match="R1 takes T77"):
        from_record(record)


def test_brat_written_from_a_record_reads_the_same(recipe, tmp_path):
    lines = "".join(format_standoff(from_record(to_record(recipe)), for_brat=True))
    again = read_gold(write_recipe(tmp_path, lines))
    assert stated(again) == STATED and again.entities == recipe.entities


def test_bioc_and_pubannotation_carry_them(recipe):
    xml = our_bioc.HEADER + our_bioc.format_document(recipe) + our_bioc.FOOTER
    (document,) = bioc.loads(xml).documents
    found = {r.id: (r.infons["type"], *(n.refid for n in r.nodes)) for r in document.relations}
    assert found["R1"] == ("Amount_Of", "T1", "T2") and found["R2"] == ("Next", "E1", "E2")
    assert document.passages[0].annotations[1].infons["State"] == "Liquid"

    written = to_pubannotation(recipe)
    assert {"id": "R2", "subj": "E1", "pred": "Next", "obj": "E2"} in written["relations"]
    ids = [
        each["id"] for key in ("denotations", "relations", "attributes") for each in written[key]
    ]
    assert len(ids) == len(set(ids))


def test_a_doc_shows_them_after_saving(recipe):
    nlp = spacy.blank("en")
    doc = nlp(recipe.text)
    assert doc._.relations == []
    set_annotation(doc, recipe)
    data = DocBin(store_user_data=True, docs=[doc]).to_bytes()
    (doc,) = DocBin().from_bytes(data).get_docs(nlp.vocab)
    amount, following, same = doc._.relations
    assert (amount.id, amount.type, amount.score) == ("R1", "Amount_Of", 1)
    assert repr(amount) == "Amount_Of(Arg1='5mL', Arg2='water')"
    assert [each.target for each in following.arguments] == doc._.events
    by_word = {token.text: doc[token.i : token.i + 1]._.relations for token in doc}
    assert (by_word["water"], by_word["Heat"], by_word["of"]) == ([amount, same], [following], [])
    assert from_doc(doc).entities == recipe.entities


def test_a_model_replaces_only_the_types_that_it_knows(tmp_path):
    given = read_given(write_recipe(tmp_path), (), relation_types={"Amount_Of"})
    assert [each.type for each in given.relations] == ["Same"]
    assert given.origin.unused["relations"] == 2
    doc = spacy.blank("en")(given.text)
    found = Relation("R3", "Amount_Of", (Argument("Arg1", "T1"), Argument("Arg2", "T3")), 0.5)
    set_annotation(doc, replace(given, relations=[found]))
    lines = "".join(format_standoff(from_doc(doc, given), for_brat=True)).splitlines()
    assert [line for line in lines if line[0] == "R"] == [
        "R3\tSame Arg1:T2 Arg2:T3",
        "R4\tAmount_Of Arg1:T1 Arg2:T3",
    ]


def test_a_line_with_a_star_relates_each_two_of_its_members(tmp_path, monkeypatch):
    path = write_recipe(tmp_path, RECIPE + "*\tOr T1 T2 T3 T1\n*\tEquiv T2 T3\n")
    gold = read_gold(path)
    assert [(one, other) for _, (_, one), (_, other) in stated(gold)[3:]] == [
        ("5mL", "water"),
        ("5mL", "it"),
        ("water", "it"),
    ]
    assert gold.origin.starred == {"Or"} and gold.origin.line_of[gold.relations[-1].id].number == 12
    for known, kept in ((), ["Or", "Equiv"]), (["Or"], ["Equiv"]):
        lines = read_given(path, (), known).origin.lines
        assert [line.fields[0] for line in lines if line.id == "*"] == kept
    monkeypatch.setattr("spacy_joint_events.formats.standoff.stars.MAX_MEMBERS", 2)
    assert count_unused(read_gold(path).origin.lines) == {"relations written with a star": 1}
