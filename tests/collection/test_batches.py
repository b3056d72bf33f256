import os
import signal
import sqlite3
from contextlib import closing

import pytest
from support.collections import numbered_lines, write
from support.feeds import paper, partition
from support.graphs import PAPERS
from support.records import write_records

from spacy_joint_events import Collection, InputError, JointEventsError
from spacy_joint_events.collection import batches, updates
from spacy_joint_events.collection.findings import paper_linker

pytestmark = pytest.mark.usefixtures("in_a_fresh_folder")

MANY = [paper(str(n), f"A{n % 7}", f"B{n % 5}") for n in range(120)]


def contents(path):
    with Collection(path) as papers:
        return papers.clusters(), papers.search()


def test_batches_give_what_single_documents_give_in_few_commits(monkeypatch):
    monkeypatch.setattr(batches, "_SECONDS", 1e6)
    gone = {"id": "3", "deleted": True}
    history = [*MANY, paper("5", "C", paper={"version": 2}), gone, MANY[3], MANY[5]]
    with Collection("one.db") as singly, Collection("many.db") as together:
        outcomes = [singly.add(each) for each in history]
        statements = []
        together._store.connection.set_trace_callback(statements.append)
        counts = together.add_files(write_records("in.jsonl", history))
    assert counts == {outcome: outcomes.count(outcome) for outcome in outcomes}
    assert contents("one.db") == contents("many.db")
    assert statements.count("BEGIN IMMEDIATE") == 2


def test_a_bad_document_costs_its_batch_nothing():
    bad = paper("bad") | {"predicates": [{"id": 1, "start": 0, "end": 999}]}
    write_records("in.jsonl", [*MANY[:10], bad, *MANY[10:20]])
    with Collection() as papers:
        with pytest.raises(InputError, match=r"in\.jsonl:11"):
            papers.add_files("in.jsonl")
        assert len(papers) == 10
        counts = papers.add_files("in.jsonl", on_error=lambda _: None)
        assert counts == {"unchanged": 10, "failed": 1, "added": 10}


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_kill_within_a_batch_keeps_the_earlier_ones_and_a_rerun_adds_the_rest():
    write_records("in.jsonl", MANY)
    if not (child := os.fork()):
        try:
            add, batches._MOST_CHARACTERS, batches._SECONDS = paper_linker.add_paper, 0, 1e6

            def deadly(store, entry, paper):
                add(store, entry, paper)
                if entry.id == "60":
                    os.kill(os.getpid(), signal.SIGKILL)

            paper_linker.add_paper = deadly
            papers = Collection("killed.db")
            # With no cache, the half-made batch reaches the file.
            papers._store.execute("PRAGMA cache_size = 0")
            papers.add_files("in.jsonl")
        finally:
            os._exit(1)
    assert os.WTERMSIG(os.waitpid(child, 0)[1]) == signal.SIGKILL
    with Collection("killed.db") as killed, Collection("whole.db") as whole:
        assert killed.add_files("in.jsonl") == {"unchanged": 51, "added": 69}
        whole.add_files("in.jsonl")
    assert contents("killed.db") == contents("whole.db")


def test_workers_give_the_same_store(bundled):
    distributed = pytest.importorskip("distributed", reason="needs dask")
    write("in.jsonl", numbered_lines(30) + '{"text": "CD40 binds TRAF2."}\n')
    with Collection(model=bundled) as own:
        own.add_files("in.jsonl")
        wanted = partition(own.clusters())
        with pytest.raises(JointEventsError, match="name or path"):
            own.add_files("in.jsonl", n_process=2)
    options = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
    with distributed.LocalCluster(n_workers=1, processes=False, **options) as cluster:
        for workers in {"n_process": 2}, {"scheduler": cluster.scheduler_address}:
            with Collection() as papers:
                papers.add_aliases([["p65", "RelA"]])
                papers.add("CD40 binds TRAF6.", id="first")
                papers.remove("first")
                papers._updater.linker.extractor = None
                assert papers.add_files("in.jsonl", **workers) == {"added": 31}
                assert partition(papers.clusters()) == wanted


def set_settings(path, **settings):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executemany("REPLACE INTO settings VALUES (?, ?)", settings.items())


def test_a_store_follows_its_bundled_model_through_an_upgrade(literature, monkeypatch):
    monkeypatch.setattr(updates, "load", {"literature": literature}.get)
    with Collection("s.db") as papers:
        papers.add(PAPERS[0] | {"model": {"name": "en_literature", "version": "0.0.1"}})
    set_settings("s.db", fingerprint="earlier")
    with Collection("s.db") as papers:
        with pytest.warns(UserWarning, match="another release of its bundled model"):
            papers.add("MDM2 inhibits p53.", id="new")
        assert papers.search(from_="MDM2")[0]["n_documents"] == 2
    set_settings("s.db", fingerprint="retrained", origin="own")
    with Collection("s.db") as papers, pytest.raises(InputError, match="another model"):
        papers.add("ATM phosphorylates p53.", id="refused")
