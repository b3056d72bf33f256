import csv
import json
import subprocess
import sys
from pathlib import Path

import lxml.html
import networkx
import pytest
from support.graphs import PAPERS, claim
from support.records import event, record, write_records

from spacy_joint_events import Collection
from spacy_joint_events.collection import overview


@pytest.fixture
def search(command):
    assert command("link", write_records("in.jsonl", PAPERS), "--store", "s.db").status == 0
    return lambda *arguments: command("search", "s.db", *arguments)


def rows(text):
    return list(csv.DictReader(text.splitlines(), delimiter="\t"))


def test_the_table_has_each_edge_with_its_best_sentence(search):
    result = search("--to", "p53", "--limit", "1")
    assert result.out.splitlines() == [
        "belief  documents  subject  relation   object",
        "0.90    4          MDM2     decreases  TP53    1 opposite, 1 negated",
        "    MDM2 inhibits p53. [101, 2001-03]",
    ]
    assert "There are more edges" in result.err


def test_paths_have_their_signs_and_a_miss_has_a_hint(search):
    ends = "--from", "nutlin", "--to", "TP53"
    assert "--steps 2 looks for longer paths" in search(*ends).err
    lines = search(*ends, "--steps", "2").out.splitlines()
    assert lines[0] == "Path 1: nutlin 3 > MDM2 > TP53, sign positive (+), belief 0.77"
    assert len(rows(search(*ends, "--steps", "2", "--format", "tsv").out)) == 3


def test_files_have_the_merged_edges_of_export_in_order_of_belief(search, command):
    exported = rows(command("export", "s.db", "--min-score", "0.55").out)
    found = rows(search("--format", "tsv", "--min-score", "0.55").out)
    assert sorted(map(str, found)) == sorted(map(str, exported)) and len(found) == 7
    with Collection("s.db") as papers:
        wanted = papers.search(min_score=0.55)
    for field in "belief", "n_supporting", "n_opposite", "n_documents", "sentence", "sign":
        assert [row[field] for row in found] == [str(edge[field]) for edge in wanted]
    search("p53", "-o", "p53.graphml")
    assert networkx.read_graphml("p53.graphml").degree("NCBIGene:7157") == 4
    search("--from", "ATM", "-o", "atm.json")
    assert [each["type"] for each in json.loads(Path("atm.json").read_text())] == [
        "Phosphorylation"
    ]
    assert "an input too" in search("-o", "s.db").err


def test_wrong_evidence_stays_out_of_exports_after_a_rerun(search, command):
    with Collection("s.db") as papers:
        papers.mark(papers.search(from_="MDM2")[0]["evidence"], "wrong")
    command("link", "in.jsonl", "--store", "s.db")
    result = command("export", "s.db")
    (row,) = (
        each
        for each in rows(result.out)
        if each["relation"] == "decreases" and each["subject"] == "MDM2"
    )
    assert (row["documents"], "edges marked wrong 1" in result.err) == ("102|103|104", True)


def test_mistakes_get_a_message_and_make_no_store(search, command):
    assert (search("MDM22").status, "\n  MDM2 #" in search("MDM22").err) == (1, True)
    assert "no such file" in command("search", "other.db", "p53").err
    assert "not a store" in command("serve", "in.jsonl").err
    assert not Path("other.db").exists()


def test_a_text_sends_no_codes_to_the_terminal(command):
    text = claim("\x1b[2J", "A\x1b[31m activates B\x9b1m", lead="\u202e")
    command("link", write_records("in.jsonl", [text]), "--store", "s.db")
    out = command("search", "s.db").out
    assert "activates" in out and all(line.isprintable() for line in out.splitlines())


def test_a_search_imports_no_model(search):
    code = (
        "import sys; from spacy_joint_events.cli.main import app\n"
        "app(['search', 's.db', 'tumor protein p53'], standalone_mode=False)\n"
        "assert not {'spacy', 'thinc', 'ortools'} & set(sys.modules)"
    )
    root = {"PYTHONPATH": str(Path(__file__).parents[2])}
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, env=root)
    assert done.returncode == 0 and "MDM2" in done.stdout, done.stderr


def test_serve_names_its_extra(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "flask", None)
    assert 'pip install "spacy-joint-events[explorer]"' in command("serve", "s.db").err


def test_the_page_leads_with_two_entities_and_links_to_the_papers():
    expressed = event("Gene_expression", "expressed", ("Theme", "IL-2"))
    related = record(
        "Aspirin blocks COX2.", event("X", "blocks", ("Theme", "Aspirin"), ("Cause", "COX2"))
    )
    arguments = [{"role": "Arg1", "target": "T1"}, {"role": "Arg2", "target": "T2"}]
    related |= {
        "events": [],
        "relations": [{"id": "R1", "type": "Decreases", "arguments": arguments}],
    }
    with Collection() as papers:
        for each in [
            *(record("IL-2 is expressed.", expressed, id=n) for n in "abc"),
            PAPERS[0],
            related,
        ]:
            papers.add(each)
        page = lxml.html.fromstring(papers.page())
    labels = [each.text for each in page.iter("h2")]
    assert labels == ["MDM2 decreases p53", "Aspirin decreases COX2", "expression of IL-2"]
    links = page.xpath("//article[1]//a/@href")
    assert links == ["https://pubmed.ncbi.nlm.nih.gov/101/", "https://doi.org/10.1000/a%23b"]


def test_the_page_gives_up_evidence_before_findings_to_stay_small(monkeypatch):
    with Collection() as papers:
        for n in range(60):
            papers.add(
                claim(f"{n}{'<' * 999}", f"A{n % 3} inhibits B", lead='"' * 9_999, tail=" &" * 999)
            )
        assert 60_000 < len(papers.page()) < 100_000
        for size, findings in (40_000, 3), (9_000, 1):
            monkeypatch.setattr(overview, "_MOST_BYTES", size)
            page = papers.page()
            assert (len(page.encode()) <= size, page.count("<h2>")) == (True, findings)
