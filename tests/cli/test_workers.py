"""Real processes and a real Dask cluster, some of which are killed."""

import os
import re
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest
from support.collections import numbered_lines, visible_files, write

from spacy_joint_events.batch import extracting
from spacy_joint_events.batch.executors import InProcess, WorkerDied
from spacy_joint_events.cli import extract
from spacy_joint_events.formats.records.jsonl import read_results

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

CALL = "extract", "in.jsonl", "--shard-size", "4", "--code", "trap.py", "-o"
# Seconds. Only a test that fails waits so long.
PATIENCE = 300

# While a file named after it is there, document 9 kills the process that gets it, or hangs it.
TRAP = """
import os, signal, time
from pathlib import Path
from spacy_joint_events.batch import extracting

def trapped(nlp, document, to_doc=extracting.to_doc, here=Path(__file__).parent):
    if "IL-9." in document.text:
        if (here / "kill-once").exists():
            (here / "kill-once").unlink()
            os.kill(os.getpid(), signal.SIGKILL)
        while (here / "hang").exists():
            time.sleep(0.05)
    return to_doc(nlp, document)

extracting.to_doc = trapped
"""


@pytest.fixture(autouse=True)
def _without_torch(tmp_path, monkeypatch):
    """Thinc imports it wherever it is installed, which is half of a new process's start."""
    folder = write(tmp_path / "path" / "torch.py", "raise ImportError").parent
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)


@pytest.fixture
def unbroken(command, monkeypatch):
    # The trap is imported here too, and must not outlive the test.
    monkeypatch.setattr(extracting, "to_doc", extracting.to_doc)
    write("in.jsonl", numbered_lines(16))
    write("trap.py", TRAP)
    assert command(*CALL, "unbroken").status == 0
    return visible_files("unbroken")


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_killed_run_leaves_no_workers_and_resumes(command, unbroken):
    hang = write("hang", "")
    call = [sys.executable, "-m", "spacy_joint_events", *CALL, "out", "--n-process", "2"]
    with subprocess.Popen(call, stdout=subprocess.PIPE) as process:
        try:
            wait_until(Path("out/.run/events-000000-000001.receipt").exists)
        finally:
            process.kill()
            hang.unlink()
        # The workers share this pipe, so it ends only when they have.
        process.communicate(timeout=PATIENCE)
    assert process.returncode == -signal.SIGKILL
    with pytest.warns(UserWarning, match="has not finished"):
        assert len(list(read_results(["out"]))) == 8
    assert "8 documents were kept" in command(*CALL, "out").err
    assert visible_files("out") == unbroken


def test_a_dead_worker_is_recorded_and_costs_nothing(command, unbroken):
    write("kill-once", "")
    result = command(*CALL, "out", "--n-process", 2)
    assert result.status == 3 and "dead workers 1" in result.err
    found = visible_files("out")
    assert re.fullmatch(rb"dead worker: process \d+ got signal 9.*\n", found.pop("failures.log"))
    assert found == unbroken


def test_a_document_that_kills_its_workers_costs_only_itself(command, unbroken, monkeypatch):
    """Real workers would take most of a minute to die so often."""

    def deadly(sources, others):
        if any(source.id in doomed for source in sources):
            raise WorkerDied("got signal 9")
        return others()

    submit, doomed = InProcess.submit, {"d9"}
    monkeypatch.setattr(InProcess, "submit", lambda own, s: partial(deadly, s, submit(own, s)))
    result = command(*CALL, "out")
    assert result.status == 1 and "failures 1" in result.err
    assert Path("out/failures.log").read_text() == (
        'error: in.jsonl:10: each try killed its worker: got signal 9 (document "d9")\n'
    )
    assert list(read_results(["out"])) == [r for r in read_results(["unbroken"]) if r["id"] != "d9"]
    doomed.clear()
    assert command(*CALL, "out").status == 0 and visible_files("out") == unbroken
    doomed.update(f"d{n}" for n in range(16))
    assert "Workers die on every document" in command("extract", "in.jsonl", "-o", "all").err


def test_dask_starts_a_fatal_document_three_times_in_all(command, unbroken, monkeypatch):
    """A task that reschedules itself is run again, as it is when its worker dies."""
    distributed = pytest.importorskip("distributed", reason="needs dask")
    call, tries = extracting.Extractor.__call__, []

    def deadly(self, sources):
        if any(source.id == "d9" for source in sources):
            tries.append(len(sources))
            assert len(tries) < 20
            raise distributed.Reschedule
        return call(self, sources)

    monkeypatch.setattr(extracting.Extractor, "__call__", deadly)
    monkeypatch.setattr(extracting, "load", extract.load)
    with distributed.LocalCluster(
        n_workers=1, host="127.0.0.1", protocol="tcp", dashboard_address=None, processes=False
    ) as cluster:
        result = command(*CALL, "out", "--scheduler", cluster.scheduler_address)
    assert tries == [4, 4, 1] and "in.jsonl:10: each try killed its worker" in result.err
    assert list(read_results(["out"])) == [r for r in read_results(["unbroken"]) if r["id"] != "d9"]


def test_dask_gives_the_same_records_although_a_worker_is_killed(command, unbroken):
    distributed = pytest.importorskip("distributed", reason="needs dask")
    once = write("kill-once", "")
    with distributed.LocalCluster(
        n_workers=0, host="127.0.0.1", dashboard_address=None, processes=True
    ) as cluster:
        address = cluster.scheduler_address
        options = "--no-nanny --no-dashboard --nthreads 2 --host 127.0.0.1".split()
        worker = [sys.executable, "-m", "distributed.cli.dask_worker", address, *options]
        workers = [subprocess.Popen(worker, cwd="unbroken/.run") for _ in range(2)]
        try:
            cluster.wait_for_workers(2, timeout=PATIENCE)
            result = command(*CALL, "out", "--scheduler", address)
            assert sorted(each.poll() or 0 for each in workers) == [-signal.SIGKILL, 0]
        finally:
            for each in workers:
                each.kill()
                each.wait()
    assert result.status == 0 and "dead workers 1" in result.err and not once.exists()
    found = visible_files("out")
    assert found.pop("failures.log").startswith(b"dead worker: tcp://127.0.0.1:")
    assert found == unbroken
