"""What the commands say of damaged input and output, and that their advice can be followed."""

import csv
import io
import json
import re
import shutil
import sys
import warnings
from pathlib import Path

import pytest
from support.collections import SENTENCE, numbered_lines, write
from support.feeds import paper
from support.records import write_records

from spacy_joint_events.formats.records.jsonl import read_results

FAULTS = Path(__file__).parents[1] / "faults"
GREEK = "TNF-α inhibits the expression of IL-2."
LINK = "link", "--store", "store.db"


def ids_in(folder):
    return [record["id"] for record in read_results([folder])]


def test_a_run_is_done_again_with_the_encoding_that_its_warning_asks_for(command):
    write("in.jsonl", json.dumps({"text": GREEK}, ensure_ascii=False).encode("cp1253"))
    with pytest.warns(UserWarning, match="--encoding"):
        command("extract", "in.jsonl", "-o", "out")
    assert command("extract", "in.jsonl", "-o", "out", "--encoding", "cp1253").status == 0
    assert [record["text"] for record in read_results(["out"])] == [GREEK]
    for name in ("klingon", "base64"):
        assert "no encoding" in command("extract", "in.jsonl", "--encoding", name).err


@pytest.mark.filterwarnings("error::UserWarning:spacy_joint_events.formats.decoding")
def test_every_command_that_reads_text_takes_an_encoding(command, gold):
    for path in gold.iterdir():
        path.write_bytes(path.read_bytes().decode().encode("cp1253"))
    greek = "--encoding", "cp1253"
    assert command("extract", gold, "-o", "out", *greek).status == 0
    assert json.loads(command("evaluate", gold, "out", "--json", *greek).out)["f1"] == 100
    assert command("check", gold, *greek).status == 0
    assert "TNF-α" in command("align", *[gold / "a.txt"] * 2, "--model", "genia", *greek).out
    write("names.tsv", "TNF-α\tcachectin".encode("cp1253"))
    records = write_records("a.jsonl", [paper("a", "TNF-α"), paper("b", "cachectin")])
    assert "entities 2" in command(*LINK, records, "--aliases", "names.tsv", *greek).err
    assert "not ascii" in command("train", gold, "-o", "model", "--encoding", "ascii").err


@pytest.mark.parametrize("format", ["jsonl", "parquet"])
def test_export_and_link_tell_of_an_unfinished_run_and_of_lost_shards(command, recwarn, format):
    if format == "parquet":
        pytest.importorskip("pyarrow", reason="needs pyarrow")

    warnings.simplefilter("always")

    def told():
        found = []
        for call in (("export",), LINK):
            recwarn.clear()
            assert command(*call, "out").status == 0
            found.append({str(each.message) for each in recwarn if each.category is UserWarning})
        assert found[0] == found[1]
        return " ".join(found[0])

    def lose(part):
        next(Path("out").glob(f"{'documents/' * (format != 'jsonl')}*-00000{part}.*")).unlink()

    write("in.jsonl", numbered_lines(4))
    command("extract", "in.jsonl", "-o", "out", "--shard-size", 1, "--format", format)
    assert not told()
    write("out/.run/unfinished", "")
    assert "has not finished" in told()
    Path("out/.run/unfinished").unlink()
    lose(3)
    assert re.search("missing.*events-000000-000003", told())
    shutil.rmtree("out/.run")
    lose(1)
    assert "events-000000-000001" in told()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_names_the_file(command, gold, monkeypatch):
    records = write_records("a.jsonl", [paper("a")])
    Path("full.gz").symlink_to("/dev/full")
    for call in [
        ("export", records, "-o", "full.gz"),
        ("view", records, "-o", "full.gz"),
        (*LINK, records, "-o", "fine.jsonl", "--html", "full.gz"),
        ("evaluate", gold, gold, "--html", "full.gz"),
    ]:
        result = command(*call)
        assert result.status == 1 and "error: full.gz: no space left on device" in result.err
    with io.FileIO("/dev/full", "w") as full:
        monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(full))
        assert "error: standard output: no space left" in command("export", records).err


def test_an_input_that_is_too_long_can_be_split(command):
    write("a.jsonl", numbered_lines(1))
    write("long.txt", "A b. " * 200_001)
    assert "split it" in command("extract", "a.jsonl", "long.txt", "-o", "out").err
    parts = write("1.txt", SENTENCE), write("2.txt", SENTENCE)
    assert command("extract", "a.jsonl", *parts, "-o", "out").status == 0
    assert ids_in("out") == ["d0", "1", "2"] and not Path("out/failures.log").exists()


@pytest.mark.parametrize("is_from_release", [False, True])
def test_a_bad_input_can_be_deleted_and_no_other_output_is_lost(command, is_from_release):
    good, bad = write("in/a.txt", SENTENCE), write("in/b.jsonl", numbered_lines(1) + "{\n")
    assert command("extract", "in", "-o", "out").status == 1
    for path in Path("out/.run").glob("*.receipt") if is_from_release else ():
        write(path, json.dumps({**json.loads(path.read_bytes()), "sources": None}))
    assert "give that too, delete it" in command("extract", good, "-o", "out").err
    good.rename("a.txt")
    assert "a.txt, which is not among" in command("extract", "in", "-o", "out").err
    assert ids_in("out") == ["a", "d0"]

    Path("a.txt").rename(good)
    bad.unlink()
    with pytest.warns(UserWarning, match=r"b\.jsonl is gone"):
        assert command("extract", "in", "-o", "out").status == 0
    assert ids_in("out") == ["a"]


@pytest.mark.parametrize("merge", [[], ["--merge"]])
def test_a_formula_after_a_space_stays_text(command, merge):
    command("extract", FAULTS / "space-formula.jsonl", "-o", "out")
    rows = csv.reader(command("export", "out", *merge).out.splitlines(), delimiter="\t")
    cells = [cell for row in rows for cell in row]
    assert "'=2+2" in cells and not any(cell.lstrip().startswith("=") for cell in cells)
