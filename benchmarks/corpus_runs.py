"""`extract` on a PubMed archive that is made from FOLDER's abstracts, with new words in each.

pubmed     20,000 abstracts on two processes: the core-hours for PubMed, and memory on the way
rate       in one process: the share of reading and writing
growth     peak memory and time after a tenth of the abstracts, and after all
processes  one process against two. It needs two idle cores
same       whether one process, two processes and Dask give the same records

The pipeline is `literature`, or that which the environment variable MODEL names.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from made_up_pubmed import write_archive

PUBMED_CITATIONS = 40_000_000
MODEL = ["--model", os.environ.get("MODEL", "literature")]
THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")

# Writes an archive of so many abstracts, and describes it.
Maker = Callable[[int, Path], str]
# The state of a run: its seconds are counted from when the model was loaded.
Mark = dict[str, float]


def measure(arguments: list[str]) -> list[Mark]:
    """Run the command here, and take a mark each time that a shard has been written."""
    from spacy_joint_events.batch.extracting import Extractor
    from spacy_joint_events.batch.output_folder import Folder
    from spacy_joint_events.cli.main import app

    marks: list[Mark] = []
    counts = {"abstracts": 0.0, "pipeline": 0.0}
    loaded: Mark = {}
    create, extract, write = Extractor.__init__, Extractor.__call__, Folder.write

    def timed_create(*given):
        create(*given)
        loaded.update(cpu=time.process_time(), wall=time.perf_counter())

    def timed_extract(extractor, sources):
        started = time.process_time()
        extracted = extract(extractor, sources)
        counts["pipeline"] += time.process_time() - started
        counts["abstracts"] += len(sources)
        return extracted

    def marked_write(*given):
        account = write(*given)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
        cpu, wall = time.process_time() - loaded["cpu"], time.perf_counter() - loaded["wall"]
        marks.append({**counts, "cpu": cpu, "wall": wall, "megabytes": megabytes})
        return account

    Extractor.__init__, Extractor.__call__, Folder.write = timed_create, timed_extract, marked_write
    if app(["extract", *arguments], standalone_mode=False):
        raise SystemExit("The run had failures.")
    return marks


def one_process(make: Maker, count: int, *options: str) -> list[Mark]:
    print(make(count, Path("in.xml.gz")), flush=True)
    command = [sys.executable, __file__, "measure", "in.xml.gz", "-o", "out", *MODEL, *options]
    return json.loads(subprocess.check_output(command))


def show(mark: Mark) -> None:
    print(
        f"{mark['abstracts']:,.0f} abstracts: peak {mark['megabytes']:.0f} MB, "
        f"{mark['cpu']:.1f} s of CPU, {mark['wall']:.1f} s by the clock, "
        f"reading and writing {1 - mark['pipeline'] / mark['cpu']:.1%}"
    )


def rate(make: Maker, count: int = 1_000) -> None:
    show(last := one_process(make, count)[-1])
    print(f"{count / last['cpu']:.1f} a second")


def pubmed(make: Maker, count: int = 20_000) -> None:
    """The time is that of all the processes, from their start. Memory is read twice a second."""
    import psutil

    print(make(count, Path("in.xml.gz")), flush=True)
    shards, options = 10, ["-o", "out", "--n-process", "2", *MODEL]
    command = [sys.executable, "-m", "spacy_joint_events", "extract", "in.xml.gz", *options]
    run = psutil.Popen([*command, "--shard-size", str(max(1, count // shards))])
    peaks = [0] * (shards + 1)
    while run.poll() is None:
        done = min(len(list(Path("out").glob("*.jsonl"))), shards)
        with suppress(psutil.NoSuchProcess):
            total = sum(each.memory_info().rss for each in [run, *run.children()])
            peaks[done] = max(peaks[done], total // 2**20)
        time.sleep(0.5)
    if run.returncode:
        raise SystemExit("The run had failures.")
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = usage.ru_utime + usage.ru_stime
    print("MB in all, at the peak of each tenth:", *peaks[:shards])
    print(
        f"{seconds:.0f} s of CPU, {count / seconds:.1f} abstracts a second: "
        f"{PUBMED_CITATIONS * seconds / count / 3600:,.0f} core-hours for {PUBMED_CITATIONS:,}"
    )


def growth(make: Maker, count: int = 20_000) -> None:
    """A run of a tenth as many would be the start of this one, so it isn't made apart."""
    marks = one_process(make, count, "--shard-size", str(max(1, count // 20)))
    show(small := next(mark for mark in marks if mark["abstracts"] >= count / 10))
    show(large := marks[-1])
    ratios = {name: large[name] / small[name] for name in large}
    print(
        f"{ratios['abstracts']:.1f} x the abstracts: {ratios['megabytes']:.3f} x the peak memory, "
        f"{ratios['cpu']:.2f} x the CPU time, {ratios['wall']:.2f} x by the clock"
    )


def wall_seconds(archive: str, output: str, *options: str) -> float:
    """Of the whole command, with starting and loading."""
    command = [sys.executable, "-m", "spacy_joint_events", "extract", archive, "-o", output]
    started = time.perf_counter()
    subprocess.run([*command, *MODEL, *options], check=True)
    return time.perf_counter() - started


def compare(count: int, *outputs: str) -> None:
    first, *others = (
        b"".join(map(Path.read_bytes, sorted(Path(output).glob("*.jsonl")))) for output in outputs
    )
    if first.count(b"\n") != count or any(other != first for other in others):
        raise SystemExit("The records differ.")
    print(f"{', '.join(outputs)}: the same {count:,} records, byte for byte")


def processes(make: Maker, count: int = 3_000) -> None:
    make(1, Path("single.xml.gz"))
    print(make(count, Path("in.xml.gz")), flush=True)
    ways = {"one": [], "two": ["--n-process", "2"]}
    starts = [wall_seconds("single.xml.gz", f"start-{way}", *ways[way]) for way in ways]
    one, two = (wall_seconds("in.xml.gz", way, *ways[way]) for way in ways)
    print(f"the whole command: one process {one:.1f} s, two {two:.1f} s, {one / two:.2f} x")
    speed_up = (one - starts[0]) / (two - starts[1])
    print(f"less a run on one abstract ({starts[0]:.1f} s, {starts[1]:.1f} s): {speed_up:.2f} x")
    compare(count, *ways)


def same(make: Maker, count: int = 200) -> None:
    from distributed import LocalCluster

    print(make(count, Path("in.xml.gz")), flush=True)
    wall_seconds("in.xml.gz", "one")
    wall_seconds("in.xml.gz", "two", "--n-process", "2")
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        wall_seconds("in.xml.gz", "dask", "--scheduler", cluster.scheduler_address)
    compare(count, "one", "two", "dask")


def main() -> None:
    parts = {part.__name__: part for part in (pubmed, rate, growth, processes, same)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", choices=parts)
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="abstracts as .txt files")
    parser.add_argument("--count", type=int, help="how many abstracts, if not the part's own")
    parser.add_argument("--sentences", type=int, help="cut each to so many, with its title")
    options = parser.parse_args()
    os.environ.update(dict.fromkeys(THREAD_VARIABLES, "1"))
    make = partial(write_archive, options.folder.resolve(), sentences=options.sentences)
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        parts[options.part](make, *filter(None, [options.count]))


if __name__ == "__main__":
    if sys.argv[1:2] == ["measure"]:
        print(json.dumps(measure(sys.argv[2:])))
    else:
        main()
