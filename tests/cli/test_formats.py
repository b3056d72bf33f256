"""Each output format, read by its own ecosystem's library and compared with the JSONL."""

import io
import json
import sys
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin
from support.collections import PUBTATOR, SENTENCE, citation, deletion, pubmed, write
from support.validity import assert_valid_answer

from spacy_joint_events.errors import InputError
from spacy_joint_events.formats.records.jsonl import read_results
from spacy_joint_events.formats.standoff.file_sets import read_gold

ODD = {
    "id": "../<&>\n",
    "text": "𝛼 <b>\x0b\r\n\u2028. STAT1 was not phosphorylated.",
    "entities": [{"id": "e 1", "start": 11, "end": 16, "type": "gene", "db_ids": ["HGNC:11362"]}],
}
ABSTRACT = '<Abstract><AbstractText Label="AIM">CD40 binds TRAF2.</AbstractText></Abstract>'


@pytest.fixture
def extract(command):
    write("in/1.pubtator", PUBTATOR)
    write("in/2.xml", pubmed(citation(8), citation(8, "Revised", ABSTRACT), deletion(9)))
    write("in/3.jsonl", json.dumps(ODD))

    def run(format):
        result = command("extract", "in", "-o", format, "--format", format, "--shard-size", 3)
        assert result.status == 0, result.err
        return result

    return run


@pytest.fixture
def records(extract):
    extract("jsonl")
    return list(read_results(["jsonl"]))


def documents(records):
    return [record for record in records if not record.get("deleted")]


def event_rows(record):
    return [
        (e["type"], e["trigger"]["text"], e["negated"], [a["role"] for a in e["arguments"]])
        for e in record["events"]
    ]


def test_a_record_is_a_whole_document(records, bundled):
    given, _, revised, deleted, odd = records
    assert given["model"] == {"name": "en_genia_events", "version": bundled.meta["version"]}
    assert given["entities"][0] == {
        **{"id": "T1", "type": "Protein", "start": 21, "end": 26, "text": "IL-10"},
        **{"given_type": "Gene", "db_ids": ["3586"]},
    }
    assert ("Gene_expression", "expression", False, ["Theme"]) in event_rows(given)
    # The title has no full stop, and one line end after it.
    assert given["sentences"] == [{"start": 0, "end": 20}, {"start": 21, "end": 67}]
    assert revised["sections"][1] == {"type": "abstract", "start": 9, "end": 26, "label": "AIM"}
    assert deleted == {"format_version": 1, "id": "9", "version": 1, "deleted": True}
    assert event_rows(odd) == [("Phosphorylation", "phosphorylated", True, ["Theme"])]
    for record in documents(records):
        for span in [*record["entities"], *(event["trigger"] for event in record["events"])]:
            assert record["text"][span["start"] : span["end"]] == span["text"]


def test_the_summary_counts_what_is_left_out(extract):
    said = extract("a2").err
    assert "documents 4, events " in said and "deletions 1" in said
    assert "left out of the input: relations 1" in said and "Species 1" in said


@pytest.mark.parametrize("format", ["jsonl", "docbin", "bioc"])
def test_output_is_input_again(command, extract, records, format):
    extract(format)
    again = map(json.loads, command("extract", format, "--format", "jsonl").out.split("\n")[:-1])
    for old, new in zip(records, again, strict=True):
        # Recognised entities are now given ones, and so are taken to be right.
        for before, after in zip(old.get("events", ()), new.get("events", ()), strict=True):
            assert before["score"] / after["score"] in (1, pytest.approx(0.85, abs=0.001))
            after["score"] = before["score"]
        assert (new.get("entities"), new.get("events")) == (old.get("entities"), old.get("events"))
        assert new == old or (format == "bioc" and old["id"] == ODD["id"])


def test_duckdb_queries_the_parquet_tables(extract, records):
    duckdb = pytest.importorskip("duckdb", reason="needs duckdb")
    extract("parquet")
    assert list(read_results(["parquet"])) == records
    rows = duckdb.sql("""
        SELECT d.id, e.type, a.role, substr(d.text, p.start + 1, p.end - p.start), p.db_ids
        FROM 'parquet/events/*.parquet' e
        JOIN 'parquet/documents/*.parquet' d USING (record)
        JOIN 'parquet/arguments/*.parquet' a ON a.record = e.record AND a.event_id = e.id
        JOIN 'parquet/entities/*.parquet' p ON p.record = a.record AND p.id = a.target
    """).fetchall()
    expected = [
        (record["id"], event["type"], argument["role"], entity["text"], entity.get("db_ids"))
        for record in documents(records)
        for event in record["events"]
        for argument in event["arguments"]
        for entity in record["entities"]
        if entity["id"] == argument["target"]
    ]
    assert len(rows) > 5 and sorted(rows, key=str) == sorted(expected, key=str)
    deleted = duckdb.sql("SELECT id FROM 'parquet/documents/*.parquet' WHERE deleted")
    assert deleted.fetchall() == [("9",)]


def test_the_documented_query_counts_current_citations_only(command):
    duckdb = pytest.importorskip("duckdb", reason="needs duckdb")
    old = [citation(pmid, "Phosphorylation of STAT1 was seen.") for pmid in (1, 2, 3)]
    write("a.xml", pubmed(*old, citation(2, "Phosphorylation of STAT3 was seen."), deletion(3)))
    command("extract", "a.xml", "-o", "out", "--format", "parquet")
    page = (Path(__file__).parents[2] / "docs/reference/formats.md").read_text(encoding="utf-8")
    query = page.partition("```sql")[2].partition("```")[0]
    assert sorted(duckdb.sql(query).fetchall()) == [("STAT1", 1), ("STAT3", 1)]


def test_the_bioc_library_reads_and_validates_bioc(command, extract, records):
    bioc = pytest.importorskip("bioc", reason="needs bioc")
    extract("bioc")
    files = [path.read_bytes().decode() for path in sorted(Path("bioc").glob("*.xml"))]
    found = [document for each in files for document in bioc.biocxml.loads(each).documents]
    printed = bioc.biocxml.loads(command("extract", "in", "--format", "bioc").out)
    bioc.validate(printed)
    assert [each.id for each in found] == [each.id for each in printed.documents]
    assert found.pop(3).infons["deleted"] == "true"
    for document, record in zip(found, documents(records), strict=True):
        spans = {a.id: a for passage in document.passages for a in passage.annotations}
        for span in spans.values():
            assert record["text"][span.total_span.offset : span.total_span.end] == span.text
        assert event_rows(record) == [
            (
                *(r.infons["type"], spans[r.nodes[0].refid].text, r.infons["negated"] == "true"),
                [node.role for node in r.nodes[1:]],
            )
            for r in document.relations
        ]
    assert found[0].passages[1].annotations[1].infons["identifier"] == "3558;16183"


STEMS = ["7", "8", "8~2", "%2E.%2F%3C%26%3E%0A"]


def test_bconv_reads_pubannotation(extract, records):
    bconv = pytest.importorskip("bconv", reason="needs bconv")
    assert "pubannotation has no place for deletions 1" in extract("pubannotation").err
    for stem, record in zip(STEMS, documents(records), strict=True):
        document = bconv.load(Path("pubannotation", f"{stem}.json"), fmt="pubanno_json")
        assert (document.id, document.text) == (record["id"], record["text"])
        spans = {each.id: each for each in document.iter_entities()}
        roles = [(r.type, spans[r[1].refid]) for r in document.iter_relations()]
        assert [(e.metadata["type"], e.text, "Negation" in e.metadata, r) for r, e in roles] == [
            (*row, f"{role.lower()}Of") for *row, own in event_rows(record) for role in own
        ]
    assert spans[1].metadata["db_id"] == "HGNC:11362"


@pytest.mark.parametrize("format", ["a2", "brat"])
def test_standoff_has_the_text_and_safe_names(extract, records, format):
    extract(format)
    for stem, record in zip(STEMS, documents(records), strict=True):
        annotation = read_gold(Path(format, f"{stem}.txt"))
        assert annotation.text == record["text"]
        found = [(e.type, annotation.quote(e.trigger)) for e in annotation.events]
        assert found == [row[:2] for row in event_rows(record)]
    if format == "a2":
        assert_valid_answer(Path("a2/8.a1").read_text(), Path("a2/8.a2").read_text())
    else:
        assert "Species" in Path("brat/annotation.conf").read_text().split()
        brat = pytest.importorskip("bioc.brat", reason="needs bioc")
        read = brat.loads_ann(Path("brat/8.ann").read_text())
        assert [event.type for event in read.events] == [e["type"] for e in records[1]["events"]]
    entities = Path(format, "7.a1" if format == "a2" else "7.ann").read_text(encoding="utf-8")
    assert "N1\tReference T1 NCBIGene:3586\tIL-10\n" in entities


def test_spacy_reads_the_doc_bins(extract, records):
    extract("docbin")
    vocab = spacy.blank("en").vocab
    paths = sorted(Path("docbin").glob("*.spacy"))
    docs = [doc for path in paths for doc in DocBin().from_disk(path).get_docs(vocab)]
    assert [(doc._.doc_id, doc.text) for doc in docs] == [
        (r["id"], r.get("text", "")) for r in records
    ]
    assert [len(doc._.events) for doc in docs] == [len(r.get("events", ())) for r in records]
    assert [span.kb_id_ for span in docs[0].ents] == ["3586", "3558", "10090"]


def test_files_for_each_document_keep_clear_of_the_users_own(command):
    write("in/a.pubtator", PUBTATOR)
    gold = write("gold/7.json", '{"text": "Corrected."}')
    assert "input next time" in command("extract", "in", "-o", "in", "--format", "brat").err
    assert command("extract", "in", "-o", "gold", "--format", "pubannotation").status == 1
    assert gold.read_text() == '{"text": "Corrected."}'


def test_types_are_mapped_on_request(command):
    write("a", PUBTATOR.replace("Gene", "GGP"))
    assert "No events." in command("extract", "a").out
    assert "Gene_expression" in command("extract", "a", "--entity-type", "ggp=Protein").out
    assert "Gene_expression" in command("extract", "a", "--raw").out
    assert (
        "No events." in command("extract", write("b", PUBTATOR), "--entity-type", "Gene=Gene").out
    )
    assert "knows only Protein" in command("extract", "a", "--entity-type", "GGP=Protien").err


@pytest.mark.parametrize(("content", "name"), [(PUBTATOR, "7"), (SENTENCE, "stdin")])
def test_standard_input(command, monkeypatch, content, name):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content.encode())))
    assert command("extract", "-", "-o", "out").status == 0
    assert [record["id"] for record in read_results(["out"])] == [name]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"Another text.")))
    assert "the output of another stdin" in command("extract", "-", "-o", "out").err


def test_a_missing_extra_is_named(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    monkeypatch.setitem(sys.modules, "distributed", None)
    call = "extract", "--text", SENTENCE, "-o", "out"
    assert 'pip install "spacy-joint-events[parquet]"' in command(*call, "--format", "parquet").err
    assert 'pip install "spacy-joint-events[dask]"' in command(*call, "--scheduler", "x").err


def test_older_records_are_read_and_newer_ones_refused(tmp_path):
    old = {"id": "a", "text": "", "entities": [], "events": []}
    write(
        tmp_path / "events.jsonl", f"{json.dumps(old)}\n{json.dumps(old | {'format_version': 2})}"
    )
    records = read_results([tmp_path])
    assert next(records) == old
    with pytest.raises(InputError, match=r"events.jsonl:2: this record has format 2"):
        next(records)


@pytest.mark.parametrize("version", ["1", None, [1], True])
def test_a_version_that_is_no_number_is_named(tmp_path, version):
    path = write(tmp_path / "events.jsonl", json.dumps({"id": "a", "format_version": version}))
    with pytest.raises(InputError, match=r'jsonl:1: the record has a wrong kind of "format_vers'):
        next(read_results([path]))
