import os
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest
from support.feeds import documents_with, paper, partition

from spacy_joint_events import Collection, InputError, JointEventsError
from spacy_joint_events.collection.findings.finding_linker import remove_paper
from spacy_joint_events.collection.store.contents import Store


@pytest.fixture
def path(tmp_path):
    with Collection(tmp_path / "store.db") as collection:
        for name in "ab":
            collection.add(paper(name, paper={"model": {"name": "ours", "version": "1"}}))
    return tmp_path / "store.db"


def test_the_same_again_changes_nothing_and_a_changed_one_replaces(path):
    before = path.read_bytes()
    with Collection(path) as collection:
        ids = {cluster["id"] for cluster in collection.clusters("a")}
        assert collection.add(paper("b")) == "unchanged"
        assert path.read_bytes() == before
        assert collection.add(paper("b", theme="IL-4"), version=2) == "replaced"
        assert collection.add(paper("b")) == "outdated"
        assert documents_with(collection.clusters(), "a", "inhibits") == {"a"}
        assert {cluster["id"] for cluster in collection.clusters("a")} == ids
        assert collection.add({"id": "b", "deleted": True}) == "removed"
        assert (len(collection), "a" in collection, "b" in collection) == (1, True, False)
        assert collection.remove("a")
        assert (collection.clusters(), collection.get(min(ids))) == ([], None)
        collection.add(paper("a"))
        assert ids.isdisjoint(cluster["id"] for cluster in collection.clusters())


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_kill_within_a_document_loses_only_that_change(path):
    with Collection(path) as collection:
        before = collection.clusters()
    if not (child := os.fork()):
        try:
            collection = Collection(path)
            # With no cache, the half-made change reaches the file.
            collection._store.execute("PRAGMA cache_size = 0")
            Store.drop_if_empty = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
            collection.add(paper("b", theme="IL-4"))
        finally:
            os._exit(1)
    assert os.WTERMSIG(os.waitpid(child, 0)[1]) == signal.SIGKILL
    with Collection(path) as collection:
        assert collection.clusters() == before
        assert collection.add(paper("b", theme="IL-4")) == "replaced"


def test_a_second_writer_is_told_and_can_go_on_afterwards(path):
    with closing(Store(path)) as first, Collection(path, wait=0.05) as second:
        with first.writing(), pytest.raises(InputError, match="another process"):
            second.add(paper("c"))
        assert second.add(paper("c")) == "added"


def test_a_second_writer_waits_for_the_first(path):
    with ThreadPoolExecutor() as pool, closing(Store(path)) as first:

        def add():
            with Collection(path) as second:
                return second.add(paper("c")), len(second)

        with first.writing():
            added = pool.submit(add)
            assert not wait([added], timeout=0.2).done
            remove_paper(first, first.number_of("a"))
        assert added.result() == ("added", 2)


def test_ids_stay_text_in_sql(path):
    name = "x'); DROP TABLE items; --\0\"%"
    with Collection(path) as collection:
        collection.add(paper(name, theme="'; --"))
        assert documents_with(collection.clusters(), name, "IL-10") == {"a", "b", name}
        assert (collection.remove("%"), collection.remove(name)) == (False, True)


def test_other_files_are_refused_untouched(tmp_path, path):
    text, foreign, cut = (tmp_path / name for name in ("notes.txt", "other.db", "cut.db"))
    text.write_text("Not a database.")
    cut.write_bytes(path.read_bytes()[:5000])
    for file, statement in ((foreign, "CREATE TABLE mine (x)"), (path, "PRAGMA user_version = 99")):
        with closing(sqlite3.connect(file)) as connection:
            connection.execute(statement)
    causes = {text: "not a store", foreign: "not a store", cut: "can't be used", path: "format 99"}
    for file, cause in causes.items():
        before = file.read_bytes()
        with pytest.raises(InputError, match=cause):
            Collection(file).add(paper("c"))
        assert file.read_bytes() == before


def test_another_model_is_refused_untouched(path, news):
    before = path.read_bytes()
    with Collection(path) as collection, pytest.raises(InputError, match="ours 1, and not ours 2"):
        collection.add(paper("c", paper={"model": {"name": "ours", "version": "2"}}))
    with pytest.raises(InputError, match="it links findings, and not stories"):
        Collection(path, news)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ("A text.", "needs an id"),
        (["A text."], "add takes"),
        (paper("a") | {"entities": []}, "malformed"),
        (paper("a") | {"predicates": [{"id": 1, "start": 0, "end": 99}]}, "outside the text"),
    ],
)
def test_a_bad_document_leaves_its_old_self(path, document, cause):
    with Collection(path) as collection:
        before = partition(collection.clusters())
        with pytest.raises(JointEventsError, match=cause):
            collection.add(document)
        assert partition(collection.clusters()) == before
