import errno
import gzip
import os
import shutil
import sys
from pathlib import Path

import pytest
from filelock import FileLock
from support.collections import SENTENCE, citation, numbered_lines, pubmed, visible_files, write

from spacy_joint_events.batch import extracting, reading, shards
from spacy_joint_events.formats.records.jsonl import read_results

CALL = "extract", "in.jsonl", "--shard-size", 2, "-o"


@pytest.fixture
def extracted(monkeypatch):
    """The ids that reach the pipeline."""
    ids, call = [], extracting.Extractor.__call__

    def counting(self, sources):
        ids.extend(source.id for source in sources)
        return call(self, sources)

    monkeypatch.setattr(extracting.Extractor, "__call__", counting)
    return ids


def ids_in(folder):
    return [record["id"] for record in read_results([folder])]


@pytest.mark.parametrize("format", ["jsonl", "parquet", "brat"])
def test_a_disk_that_fills_at_any_write_loses_and_doubles_nothing(command, monkeypatch, format):
    if format == "parquet":
        pytest.importorskip("pyarrow", reason="needs pyarrow")
    write("in.jsonl", numbered_lines(3))
    rename, room = Path.replace, [1_000]

    def filling(self, target):
        room[0] -= 1
        if room[0] == -1:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return rename(self, target)

    monkeypatch.setattr(Path, "replace", filling)
    assert command(*CALL, "whole", "--format", format).status == 0
    whole = visible_files("whole")
    for writes in range(1_000 - room[0]):
        room[0] = writes
        stopped = command(*CALL, writes, "--format", format)
        assert stopped.status == 1 and "no space left on device" in stopped.err
        assert visible_files(str(writes)).items() <= whole.items()
        assert command(*CALL, writes, "--format", format).status == 0
        assert visible_files(str(writes)) == whole


def test_only_what_is_missing_or_changed_is_done_again(command, extracted):
    write("in.jsonl", numbered_lines(6))
    command(*CALL, "out")
    whole = visible_files("out")
    Path("out/events-000000-000001.jsonl").write_text("")
    extracted.clear()
    assert "4 documents were kept" in command(*CALL, "out").err
    assert extracted == ["d2", "d3"] and visible_files("out") == whole

    write("in.jsonl", numbered_lines(2) + numbered_lines(1, start=9))
    command(*CALL, "out")
    assert extracted == ["d2", "d3", "d9"] and ids_in("out") == ["d0", "d1", "d9"]


@pytest.mark.parametrize("format", ["brat", "pubannotation"])
def test_files_that_a_power_cut_left_empty_are_made_again(command, format):
    write("in.jsonl", numbered_lines(1))
    command(*CALL, "out", "--format", format)
    whole = visible_files("out")
    for path in Path("out").glob("d0.*"):
        path.write_text("")
    assert command(*CALL, "out", "--format", format).status == 0 and visible_files("out") == whole


def test_a_truncated_archive_is_recorded_and_can_be_mended(command, extracted, monkeypatch):
    monkeypatch.setattr(shards, "_LARGE_FILE", 1)
    first = gzip.compress(pubmed(citation(1), citation(2), citation(3)).encode(), compresslevel=0)
    write("in/1.xml.gz", first[:-100])
    write("in/2.xml.gz", gzip.compress(pubmed(citation(4)).encode()))
    for _ in range(2):
        result = command("extract", "in", "-o", "out")
        assert result.status == 1 and "failures 1" in result.err
        assert "1.xml.gz: the archive is truncated" in Path("out/failures.log").read_text()
    assert extracted == ids_in("out") == ["1", "2", "4"]

    write("in/1.xml.gz", first)
    write("in/3.xml", pubmed(citation(5)))
    read, opened = reading.Reader.read, []
    monkeypatch.setattr(
        reading.Reader, "read", lambda s, i: opened.append(i.path.name) or read(s, i)
    )
    assert command("extract", "in", "-o", "out").status == 0
    assert ids_in("out") == ["1", "2", "3", "4", "5"] and opened == ["1.xml.gz", "3.xml"]
    assert not Path("out/failures.log").exists()


def test_a_document_that_the_pipeline_fails_on_is_recorded_and_tried_again(command, monkeypatch):
    write("in.jsonl", numbered_lines(4))
    to_doc = extracting.to_doc
    with monkeypatch.context() as patch:
        patch.setattr(
            extracting, "to_doc", lambda n, d: 1 / ("IL-2" not in d.text) and to_doc(n, d)
        )
        assert command(*CALL, "out").status == 1
    assert ids_in("out") == ["d0", "d1", "d3"]
    assert Path("out/failures.log").read_text() == (
        "error: in.jsonl:3: the pipeline raised ZeroDivisionError: division by zero "
        '(document "d2")\n'
    )
    assert command(*CALL, "out").status == 0 and ids_in("out") == ["d0", "d1", "d2", "d3"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--raw"], "--raw off, and this run has on"),
        (["--format", "bioc"], "--format jsonl"),
        (["--entity-type", "GGP=Protein"], "--entity-type unset"),
        (["--shard-size", 3], "--shard-size 2"),
        (["--code", "mine.py"], "the model en_genia_events"),
    ],
)
def test_other_options_are_refused(command, options, cause):
    write("in.jsonl", numbered_lines(1))
    write("mine.py", "")
    command(*CALL, "out")
    before = visible_files("out")
    result = command(*CALL, "out", *options)
    assert result.status == 1 and cause in result.err and visible_files("out") == before


def test_a_retrained_model_of_the_same_name_is_refused(command, bundled, monkeypatch):
    write("in.jsonl", numbered_lines(1))
    monkeypatch.setattr(bundled, "_path", Path(shutil.copytree(bundled.path, "copy")))
    assert command(*CALL, "out").status == 0
    write("copy/joint_event_extractor/model.gz", "other weights")
    assert "its output has the model" in command(*CALL, "out").err


def test_other_inputs_other_output_and_a_second_run_are_refused(command, monkeypatch):
    write("project/in.jsonl", numbered_lines(1))
    command("extract", "project/in.jsonl", "--shard-size", 2, "-o", "project/out")
    monkeypatch.chdir(Path("project").rename("moved"))
    assert "1 documents were kept" in command(*CALL, "out").err
    other = command("extract", write("b.jsonl", numbered_lines(2)), "--shard-size", 2, "-o", "out")
    assert "in.jsonl, which is not among the inputs" in other.err and ids_in("out") == ["d0"]
    with FileLock("out/.run/lock"):
        assert "another run is writing" in command(*CALL, "out").err
    write("old/events.jsonl", "earlier")
    assert "the output of another run" in command(*CALL, "old").err


def test_text_files_resume_and_end_as_one_file(command, extracted, monkeypatch):
    from spacy_joint_events.cli import extract

    monkeypatch.setattr(extract, "SHARD_SIZE", 2)
    for name in "abc":
        write(f"in/{name}.txt", SENTENCE.replace("IL-2", f"IL-{ord(name)}"))
    call, to_doc = ("extract", "in", "-o", "out", "--format", "jsonl"), extracting.to_doc
    with monkeypatch.context() as patch:
        patch.setattr(
            extracting, "to_doc", lambda n, d: sys.exit(9) if "99" in d.text else to_doc(n, d)
        )
        assert command(*call).status == 9
    assert "--raw off" in command(*call, "--raw").err
    assert command(*call).status == 0 and extracted == ["a", "b", "c", "c"]
    assert os.listdir("out") == ["events.jsonl"] and ids_in("out") == ["a", "b", "c"]  # noqa: PTH208


def test_a_terminal_gets_a_progress_bar(command, monkeypatch):
    write("in.jsonl", numbered_lines(2))
    assert "%|" not in command(*CALL, "quiet").err
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "%|" in command(*CALL, "out").err
