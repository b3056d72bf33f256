"""Open each thing that the release stored, and go on with it. make.py made them."""

import csv
import io
import json
import os
import shutil
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

import spacy_joint_events
from release.common import (
    HARBOUR,
    INPUTS,
    PAPERS,
    RUNS,
    STORED,
    describe,
    extract,
    joint_events,
    read_lines,
)
from spacy_joint_events import Collection

LONG_AGO = 1_000_000_000


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """A user's folder, as the release left it."""
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    shutil.copytree(INPUTS, tmp_path / "inputs")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def needs_news():
    pytest.importorskip("en_core_web_md", reason="needs the pipeline en_core_web_md")


def assert_holds(found, wanted, place="the result"):
    """Later versions may add fields, and scores differ a little between processors."""
    if isinstance(wanted, dict):
        assert wanted.keys() <= found.keys(), place
        for key, value in wanted.items():
            assert_holds(found[key], value, f"{place}[{key!r}]")
    elif isinstance(wanted, list):
        assert len(found) == len(wanted), place
        for number, pair in enumerate(zip(found, wanted, strict=True)):
            assert_holds(*pair, f"{place}[{number}]")
    else:
        assert found == (pytest.approx(wanted, abs=0.01) if type(wanted) is float else wanted), (
            place
        )


def read_table(text):
    rows = csv.DictReader(io.StringIO(text), delimiter="\t")
    return [{**row, "score": float(row["score"])} for row in rows]


def read(path):
    path = Path(path)
    if path.suffix == ".parquet":
        return pytest.importorskip("pyarrow.parquet").read_table(path).to_pylist()
    readers = {".jsonl": read_lines, ".json": json.loads, ".tsv": read_table}
    return readers.get(path.suffix, str)(path.read_bytes().decode())


def outputs(folder):
    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path for path in paths if ".run" not in path.parts}


def backdate(folder):
    """So that a file that is written again can be told from one that was kept."""
    paths = [path for path in outputs(folder).values() if path.suffix not in (".conf", ".log")]
    for path in paths:
        os.utime(path, (LONG_AGO, LONG_AGO))
    return paths


@pytest.mark.parametrize("run", RUNS)
def test_a_stopped_run_keeps_its_shards_and_ends_as_the_release_did(run):
    if run == "pubtator":
        pytest.importorskip("pyarrow", reason="needs pyarrow")
    done = backdate(f"stopped/{run}")
    result = extract(run, f"stopped/{run}")
    # One line of notes.jsonl is malformed, in a shard that is finished.
    assert result.status == (run == "notes"), result.err
    assert f"{RUNS[run][2]} documents were kept" in result.err
    assert done and all(path.stat().st_mtime == LONG_AGO for path in done)
    resumed, whole = outputs(f"stopped/{run}"), outputs(f"finished/{run}")
    assert resumed.keys() == whole.keys()
    for name, path in whole.items():
        assert_holds(read(resumed[name]), read(path), name)


@pytest.mark.parametrize(("run", "kept"), [("pubmed", 3), ("pubtator", 2)])
def test_a_finished_run_takes_one_more_file(run, kept):
    pytest.importorskip("pyarrow", reason="needs pyarrow")
    folder = f"finished/{run}"
    before = read_table(joint_events("export", folder).out)
    Path("more.jsonl").write_text('{"id": "more", "text": "GRB2 binds SOS1."}\n')
    # The new document joins the last shard, which had room for it.
    result = extract(run, folder, "more.jsonl")
    assert result.status == 0 and f"{kept} documents were kept" in result.err
    *old, new = read_table(joint_events("export", folder).out)
    assert_holds(old, before)
    assert (new["subject"], new["relation"], new["object"]) == ("GRB2", "binds", "SOS1")


def test_output_folders_give_the_same_edges_and_can_be_viewed():
    pytest.importorskip("pyarrow", reason="needs pyarrow")
    folders = "finished/pubmed", "finished/pubtator"
    assert_holds(read_table(joint_events("export", *folders).out), read("expected/edges.tsv"))
    page = joint_events("view", *folders).out
    assert "STAT3" in page and "RelA" in page and "<svg" in page


def test_a_store_of_findings_lists_and_exports_the_same():
    with Collection("findings.db") as papers:
        assert_holds(papers.clusters(), read("expected/findings.jsonl"))
        assert "IL-10 decreases expression of IL-2" in papers.page()
    assert_holds(read_table(joint_events("export", "findings.db").out), read("expected/merged.tsv"))


def test_a_store_of_findings_knows_its_documents_again():
    pytest.importorskip("pyarrow", reason="needs pyarrow")
    # The record of citation 2 is left out, since the store has taken its deletion too.
    records = [r for path in sorted(Path(PAPERS[0]).glob("*.jsonl")) for r in read(path)]
    with Collection("findings.db") as papers:
        assert [papers.add(r) for r in records if r["id"] != "2"] == ["unchanged"] * 3
        assert papers.add_files(*PAPERS[1:]) == {"unchanged": 5}
        assert_holds(papers.clusters(), read("expected/findings.jsonl"))


def test_a_store_of_findings_takes_a_new_paper_by_its_old_aliases():
    label = "IL-10 decreases expression of IL-2"
    (before,) = (each for each in read("expected/findings.jsonl") if each["label"] == label)
    text = "IL-10 inhibits the expression of TCGF."
    entities = [[0, 5, "Protein"], [33, 37, "Protein"]]
    with Collection("findings.db") as papers:
        assert papers.add({"id": "new", "text": text, "entities": entities}) == "added"
        supporting = papers.get(before["id"])["evidence"]["supporting"]
        assert_holds(supporting[:-1], before["evidence"]["supporting"])
        assert supporting[-1]["doc"] == "new"
        assert papers.remove("new")
        assert_holds(papers.clusters(), read("expected/findings.jsonl"))


def test_a_store_of_stories_lists_the_same():
    with Collection("stories.db") as news:
        assert_holds(news.clusters(), read("expected/clusters.jsonl"))
        assert_holds(news.stories(), read("expected/stories.jsonl"))
        assert "Karlovo" in news.page()


def test_a_store_of_stories_knows_its_articles_again_and_takes_a_new_one(needs_news):
    (killing,) = (each for each in read("expected/clusters.jsonl") if each["label"] == "killing")
    text = (
        "The flood that struck Karlovo on Tuesday killed 14 people, and rescuers are still "
        "searching collapsed houses along the Stryama, in central Bulgaria."
    )
    with Collection("stories.db") as news:
        assert news.add_files("inputs/news.jsonl") == {"unchanged": 3}
        assert news.add(text, id="flood3", date="2013-07-04") == "added"
        mentions = news.get(killing["id"])["mentions"]
        assert [mention["doc"] for mention in mentions] == ["flood1", "flood2", "flood3"]
        assert len(news.stories()) == 2


def read_docs(name, vocab):
    return list(DocBin().from_disk(name).get_docs(vocab))


def test_saved_docs_have_their_events_and_links_with_no_pipeline():
    docs = read_docs("saved.spacy", spacy.blank("en").vocab)
    assert_holds([describe(doc) for doc in docs], read("expected/saved.json"))
    assert "<svg" in spacy_joint_events.render(docs, jupyter=False)


def test_saved_docs_can_be_extracted_from_their_stored_parses_and_aligned_again():
    nlp = spacy_joint_events.load()
    docs = read_docs("saved.spacy", nlp.vocab)
    docs = [nlp.get_pipe("joint_event_extractor")(doc) for doc in docs]
    assert nlp.get_pipe("cross_doc_aligner").align(*docs)
    assert_holds([describe(doc) for doc in docs], read("expected/saved.json"))


def test_a_doc_bin_from_extract_is_read_and_is_input_again():
    wanted = read("expected/extracted.jsonl")
    docs = read_docs("extracted.spacy", spacy.blank("en").vocab)
    assert [(doc._.doc_id, len(doc._.events)) for doc in docs] == [
        (record["id"], len(record["events"])) for record in wanted
    ]
    result = joint_events("extract", "extracted.spacy", "--format", "jsonl")
    assert_holds(read_lines(result.out), wanted)


def test_a_trained_model_gives_the_same_events_also_when_saved_again():
    shutil.unpack_archive("model.zip", "model")
    nlp = spacy.load("model")
    assert_holds(describe(nlp(HARBOUR)), read("expected/model.json"))
    nlp.to_disk("again")
    assert_holds(describe(spacy.load("again")(HARBOUR)), read("expected/model.json"))
    assert 'Delay "delayed"' in joint_events("extract", "--model", "model", "--text", HARBOUR).out


def test_a_trained_model_can_be_trained_further():
    shutil.unpack_archive("model.zip", "model")
    nlp = spacy_joint_events.load("model")
    text = "Eva Falk will sell the Aurora."
    assert nlp(text)._.events[0].arguments[-1].role == "Seller"
    # This annotation says otherwise.
    Path("sale.txt").write_text(text)
    Path("sale.ann").write_text(
        "T1\tPerson 0 8\tEva Falk\nT2\tSale 14 18\tsell\nT3\tShip 23 29\tAurora\n"
        "E1\tSale:T2 Buyer:T1 Goods:T3\n"
    )
    example = spacy_joint_events.read_example(nlp, "sale.txt")
    for _ in range(30):
        nlp.get_pipe("joint_event_extractor").update([example])
    assert {each.role for each in nlp(text)._.events[0].arguments} == {"Buyer", "Goods"}
