import random
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from support.collections import write
from support.feeds import paper
from support.records import write_records

from spacy_joint_events import Collection
from spacy_joint_events.collection.store.database import is_store

FAULTS = Path(__file__).parents[1] / "faults"


@pytest.fixture(autouse=True)
def _in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_file_that_revises_a_document_keeps_the_cluster_ids_when_linked_again():
    with Collection() as collection:
        assert collection.add_files(FAULTS / "revised-twice.jsonl") == {"added": 2, "replaced": 1}
        clusters = collection.clusters()
        again = collection.add_files(FAULTS / "revised-twice.jsonl")
        assert again == {"outdated": 1, "unchanged": 2} and collection.clusters() == clusters


def history(rng):
    for _ in range(8):
        name, version = rng.choice("abc"), rng.choice([1, 1, 2])
        if rng.random() < 0.25:
            yield {"id": name, "deleted": True, "version": rng.choice([None, version])}
        else:
            yield paper(name, rng.choice(["CD40", "STAT1", "p53"]), paper={"version": version})


def mentions(collection):
    return sorted(sorted(map(str, cluster["mentions"])) for cluster in collection.clusters())


@pytest.mark.parametrize("seed", range(12))
def test_any_history_ends_as_it_does_one_record_at_a_time(seed):
    rng = random.Random(seed)
    first, second = [*history(rng)], [*history(rng)]
    with Collection() as whole, Collection() as singly:
        for records in (first, second):
            path, before = write_records("in.jsonl", records), None
            for _ in range(3):
                clusters = whole.clusters()
                whole.add_files(path)
                for record in records:
                    singly.add(record)
                assert mentions(whole) == mentions(singly)
                assert mentions(singly) != before or whole.clusters() == clusters
                before = mentions(singly)


def test_text_files_of_one_name_stay_apart_and_each_can_be_edited(bundled):
    def documents():
        return {(m["doc"], m["text"]) for c in collection.clusters() for m in c["mentions"]}

    monday = write("project/monday/1.txt", "CD40 binds TRAF2.")
    tuesday = write("project/tuesday/1.txt", "STAT1 binds STAT2.")
    with Collection(model=bundled) as collection:
        assert collection.add_files(monday) == collection.add_files(tuesday) == {"added": 1}
        assert collection.add_files("project") == {"unchanged": 2}
        write(tuesday, "STAT3 binds STAT2.")
        assert collection.add_files(tuesday) == {"replaced": 1}
        assert {("1", "CD40"), ("tuesday/1", "STAT3")} < documents() and len(collection) == 2

        Path("project").rename("moved")
        assert collection.add_files("moved/monday") == {"unchanged": 1}
        assert collection.add_files("moved/tuesday") == {"unchanged": 1}
        assert collection.add_files(write("moved/monday/1.txt", "CD40 binds TRAF6.")) == {
            "replaced": 1
        }
        assert collection.add_files("moved") == {"unchanged": 2}


def can_be_written(path):
    """By another process, since SQLite's own connections know of each other."""
    script = f"import sqlite3; sqlite3.connect({path!r}, timeout=0).execute('BEGIN IMMEDIATE')"
    return not subprocess.run([sys.executable, "-IS", "-c", script], capture_output=True).returncode


def test_looking_at_a_store_keeps_the_lock_of_another_connection():
    records = write_records(write("in/a.jsonl", ""), [paper("a")])
    with Collection("in/s?#%.db") as collection:
        collection.add_files(records)
    with closing(sqlite3.connect("in/s?#%.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        with Collection("in/s?#%.db") as collection:
            assert collection.add_files("in") == {"unchanged": 1}
        assert is_store(Path("in/s?#%.db")) and not can_be_written("in/s?#%.db")
    assert can_be_written("in/s?#%.db")


def test_a_store_is_known_in_the_middle_of_a_commit_and_other_databases_are_untouched():
    Collection("store.db").close()
    assert is_store(write("cut.db", Path("store.db").read_bytes()[:8192]))
    with closing(sqlite3.connect("other.db")) as other:
        other.executescript("PRAGMA journal_mode = WAL; CREATE TABLE t (x)")
    assert not is_store(Path("other.db")) and not is_store(write("a.txt", "A." * 100))
    assert [path.name for path in Path().glob("other*")] == ["other.db"]
