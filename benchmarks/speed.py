"""Speed from raw text against en_core_web_md, and the time to start, on one core.

    python benchmarks/speed.py CORPORA [--release PYTHON] [--rounds N] [--model NAME]

Each round runs everything in a fresh process, so that no cache is warm. The time is the
processor's, and a ratio is the median of the rounds' ratios. Pipelines that are compared take short
turns, so that a change in the machine's pace slows them alike. With a Python that has an earlier
release installed, `genia` is timed against that too, and their events are compared.
"""

import argparse
import json
import os
import resource
import select
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

BASELINE = "en_core_web_md"
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
COMMAND = "-m", "spacy_joint_events"
SENTENCE = "Rapamycin inhibited the phosphorylation of S6K1 by mTOR."
TURN = 0.1

Run = dict[str, Any]


def devel_texts(corpus: Path) -> list[str]:
    paths = sorted(corpus.glob("original-data/devel/*.txt"))
    return [path.read_text(encoding="utf-8") for path in paths]


def measure(corpus: str, name: str) -> Run:
    """Loading is not timed."""
    is_ours = name != BASELINE
    nlp = __import__("spacy_joint_events").load(name) if is_ours else __import__(name).load()
    texts = devel_texts(Path(corpus))
    os.kill(os.getpid(), signal.SIGSTOP)
    started = time.process_time()
    docs = list(nlp.pipe(texts))
    seconds, peak = time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF)[2]
    events = [[(e.trigger.start_char, repr(e)) for e in doc._.events] for doc in docs if is_ours]
    return {
        "seconds": seconds,
        "megabytes": peak / (2**20 if sys.platform == "darwin" else 2**10),
        "events": list(map(repr, events)),
    }


def python(*arguments: object) -> None:
    command = list(map(str, [sys.executable, *arguments]))
    subprocess.check_output(command, env=os.environ | ONE_THREAD)


def in_turns(corpus: Path, pipelines: Sequence[tuple[object, str]]) -> list[Run]:
    """Each pipeline is loaded by its Python, which then stops until it has a turn."""
    processes = []
    for program, name in pipelines:
        command = list(map(str, [program, __file__, "--measure", corpus, name]))
        child = subprocess.Popen(command, env=os.environ | ONE_THREAD, stdout=subprocess.PIPE)
        if not os.WIFSTOPPED(os.waitpid(child.pid, os.WUNTRACED)[1]):
            sys.exit(f"{program} couldn't load {name}.")
        processes.append(child)
    runs: dict[Any, Run] = {}
    while unfinished := [child for child in processes if child not in runs]:
        for child in unfinished:
            child.send_signal(signal.SIGCONT)
            if select.select([child.stdout], [], [], TURN)[0]:
                runs[child] = json.loads(child.communicate()[0])
            else:
                child.send_signal(signal.SIGSTOP)
    return [runs[child] for child in processes]


def one_by_one(commands: Sequence[Sequence[object]]) -> list[Run]:
    runs = []
    for arguments in commands:
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        python(*arguments)
        runs.append({"seconds": sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before})
    return runs


def compare(
    title: str, rounds: int, run: Callable[[list[Any]], list[Run]], ways: dict[str, Any]
) -> list[tuple[Run, ...]]:
    """Each against the first."""
    runs = list(zip(*(run([*ways.values()]) for _ in range(rounds)), strict=True))
    print(f"\n{title}")
    for name, own in zip(ways, runs, strict=True):
        ratios = [a["seconds"] / b["seconds"] for a, b in zip(own, runs[0], strict=True)]
        peak = max(run.get("megabytes", 0) for run in own)
        print(
            f"  {name:28} {median(run['seconds'] for run in own):6.2f} s  {median(ratios):.2f} x "
            f"({min(ratios):.2f} to {max(ratios):.2f})" + f"  peak {peak:.0f} MB" * bool(peak),
            flush=True,
        )
    return runs


def main(corpora: Path, release: Path | None, rounds: int, model: str, scratch: Path) -> None:
    pathways, task = corpora / "bionlp-st-2013-pc", corpora / "bionlp-st-2009"
    ways: dict[str, Any] = {name: (sys.executable, name) for name in (BASELINE, model)}
    compare("Pathway Curation devel", rounds, partial(in_turns, pathways), ways)

    ways = {"genia of the release": (release, "genia")} if release else {}
    ways |= {name: (sys.executable, name) for name in (BASELINE, "genia")}
    first, *_, last = compare("BioNLP'09 devel", rounds, partial(in_turns, task), ways)
    if release:
        same = [a == b for a, b in zip(first[0]["events"], last[0]["events"], strict=True)]
        print(f"  {sum(same)} of {len(same)} abstracts have the same events.")

    papers, store = scratch / "papers.jsonl", scratch / "papers.db"
    lines = [{"id": str(n), "text": text} for n, text in enumerate(devel_texts(pathways)[:20], 1)]
    papers.write_text("\n".join(map(json.dumps, lines)), encoding="utf-8")
    python(*COMMAND, "link", papers, "--store", store, "--model", model)
    ways = {
        "import spacy": ("-c", "import spacy"),
        "joint-events --help": (*COMMAND, "--help"),
        "search, on 20 abstracts": (*COMMAND, "search", store, "p53"),
    }
    compare("A whole process, without a model", rounds, one_by_one, ways)
    ways = {
        f"loading {BASELINE}": ("-c", f"import {BASELINE} as m; m.load()"),
        f"loading {model}": ("-c", f"import spacy_joint_events as m; m.load({model!r})"),
        "extract --text": (*COMMAND, "extract", "--model", model, "--text", SENTENCE),
    }
    compare("A whole process, with a model", rounds, one_by_one, ways)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        print(json.dumps(measure(*sys.argv[2:])))
    else:
        parser = argparse.ArgumentParser(description=__doc__)
        parser.add_argument("corpora", type=Path)
        parser.add_argument("--release", type=Path)
        parser.add_argument("--rounds", type=int, default=5)
        parser.add_argument("--model", default="literature")
        with TemporaryDirectory() as folder:
            main(**vars(parser.parse_args()), scratch=Path(folder))
