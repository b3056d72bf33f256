"""`extract` on a corpus: python benchmarks/corpus_runs.py PART FOLDER [SENTENCES]

FOLDER has abstracts as .txt files, which are cut to so many SENTENCES if given. The parts are:

rate       1,000 abstracts in one process, and the core-hours for PubMed that follow
growth     memory and CPU time at 2,000 and 20,000 abstracts, and the share of reading and writing
processes  the time that 1,000 abstracts take in one process and in two. It needs two idle cores
same       whether one process, two processes and Dask give the same records
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from made_up_pubmed import write_archive

TIMED, SMALL, LARGE, COMPARED = 1_000, 2_000, 20_000, 300
PUBMED_CITATIONS = 40_000_000
THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")

# Writes an archive of so many abstracts, and returns the number of its distinct words.
Maker = Callable[[int, Path], int]


def measure(arguments: list[str]) -> dict[str, float]:
    """Run the command here, with clocks on the pipeline. What isn't the pipeline's is `rest`."""
    from spacy_joint_events.batch.extracting import Extractor
    from spacy_joint_events.cli.main import app

    seconds = {"loaded": 0.0, "pipeline": 0.0}
    create, extract = Extractor.__init__, Extractor.__call__

    def timed_create(*given):
        create(*given)
        seconds["loaded"] = time.process_time()

    def timed_extract(*given):
        started = time.process_time()
        extracted = extract(*given)
        seconds["pipeline"] += time.process_time() - started
        return extracted

    Extractor.__init__, Extractor.__call__ = timed_create, timed_extract
    if app(["extract", *arguments], standalone_mode=False):
        raise SystemExit("The run had failures.")
    cpu = time.process_time() - seconds["loaded"]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    return {"cpu": cpu, "rest": cpu - seconds["pipeline"], "megabytes": megabytes}


def one_process(make: Maker, count: int) -> dict[str, float]:
    words = make(count, Path(f"{count}.xml.gz"))
    command = [sys.executable, __file__, "measure", f"{count}.xml.gz", "-o", f"out-{count}"]
    run = json.loads(subprocess.check_output(command))
    print(
        f"{count:,} abstracts, {words:,} distinct words: peak {run['megabytes']:.0f} MB, "
        f"{run['cpu']:.1f} s of CPU after loading, {count / run['cpu']:.1f} a second, "
        f"reading and writing {run['rest'] / run['cpu']:.1%}",
        flush=True,
    )
    return run


def rate(make: Maker) -> None:
    hours = PUBMED_CITATIONS * one_process(make, TIMED)["cpu"] / TIMED / 3600
    print(f"{PUBMED_CITATIONS:,} such abstracts would take {hours:.0f} core-hours")


def growth(make: Maker) -> None:
    small, large = one_process(make, SMALL), one_process(make, LARGE)
    print(f"peak memory {large['megabytes'] / small['megabytes']:.3f} x")
    print(f"CPU time for each abstract {large['cpu'] / LARGE / (small['cpu'] / SMALL):.3f} x")


def wall_seconds(output: str, *options: str) -> float:
    """Of the whole command, with starting and loading."""
    command = [sys.executable, "-m", "spacy_joint_events", "extract", "in.xml.gz", "-o", output]
    started = time.perf_counter()
    subprocess.run([*command, *options], check=True)
    return time.perf_counter() - started


def compare(count: int, *outputs: str) -> None:
    first, *others = (
        b"".join(map(Path.read_bytes, sorted(Path(output).glob("*.jsonl")))) for output in outputs
    )
    if first.count(b"\n") != count or any(other != first for other in others):
        raise SystemExit("The records differ.")
    print(f"{', '.join(outputs)}: the same {count:,} records, byte for byte")


def processes(make: Maker) -> None:
    make(TIMED, Path("in.xml.gz"))
    one, two = wall_seconds("one"), wall_seconds("two", "--n-process", "2")
    print(f"one process {one:.1f} s, two {two:.1f} s: {one / two:.2f} x")
    compare(TIMED, "one", "two")


def same(make: Maker) -> None:
    from distributed import LocalCluster

    make(COMPARED, Path("in.xml.gz"))
    wall_seconds("one")
    wall_seconds("two", "--n-process", "2")
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        wall_seconds("dask", "--scheduler", cluster.scheduler_address)
    compare(COMPARED, "one", "two", "dask")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (rate, growth, processes, same)}
    if sys.argv[1:2] == ["measure"]:
        print(json.dumps(measure(sys.argv[2:])))
    elif len(sys.argv) in (3, 4) and sys.argv[1] in parts:
        os.environ.update(dict.fromkeys(THREAD_VARIABLES, "1"))
        sentences = int(sys.argv[3]) if sys.argv[3:] else None
        abstracts = partial(write_archive, Path(sys.argv[2]).resolve(), sentences=sentences)
        with tempfile.TemporaryDirectory() as scratch:
            os.chdir(scratch)
            parts[sys.argv[1]](abstracts)
    else:
        raise SystemExit(__doc__)
