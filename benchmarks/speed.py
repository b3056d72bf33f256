"""Speed from raw text against en_core_web_md, and the time to start, on one core.

    python benchmarks/speed.py CORPORA [--release PYTHON] [--rounds N] [--model NAME]

Each round runs everything in a fresh process, so that no cache is warm. The time is the
processor's, and a ratio is the median of the rounds' ratios. With a Python that has an earlier
release installed, `genia` is timed against that too, and their events are compared.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

BASELINE = "en_core_web_md"
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
COMMAND = "-m", "spacy_joint_events"
SENTENCE = "Rapamycin inhibited the phosphorylation of S6K1 by mTOR."

Run = dict[str, Any]


def devel_texts(corpus: Path) -> list[str]:
    paths = sorted(corpus.glob("original-data/devel/*.txt"))
    return [path.read_text(encoding="utf-8") for path in paths]


def measure(corpus: str, name: str) -> Run:
    """Loading is not timed."""
    is_ours = name != BASELINE
    nlp = __import__("spacy_joint_events").load(name) if is_ours else __import__(name).load()
    texts, started = devel_texts(Path(corpus)), time.process_time()
    docs = list(nlp.pipe(texts))
    seconds, peak = time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF)[2]
    events = [[(e.trigger.start_char, repr(e)) for e in doc._.events] for doc in docs if is_ours]
    return {
        "seconds": seconds,
        "megabytes": peak / (2**20 if sys.platform == "darwin" else 2**10),
        "events": list(map(repr, events)),
    }


def python(*arguments: object, program: object = sys.executable) -> bytes:
    return subprocess.check_output(
        list(map(str, [program, *arguments])), env=os.environ | ONE_THREAD
    )


def pipeline(corpus: Path, name: str, program: object = sys.executable) -> Run:
    return json.loads(python(__file__, "--measure", corpus, name, program=program))


def process(*arguments: object) -> Run:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    python(*arguments)
    return {"seconds": sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before}


def compare(title: str, rounds: int, ways: dict[str, Callable[[], Run]]) -> list[list[Run]]:
    """Each against the first."""
    runs = list(zip(*([way() for way in ways.values()] for _ in range(rounds)), strict=True))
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
    ways = {name: partial(pipeline, pathways, name) for name in (BASELINE, model)}
    compare("Pathway Curation devel", rounds, ways)

    ways = {"genia of the release": partial(pipeline, task, "genia", release)} if release else {}
    ways |= {name: partial(pipeline, task, name) for name in (BASELINE, "genia")}
    first, *_, last = compare("BioNLP'09 devel", rounds, ways)
    if release:
        same = [a == b for a, b in zip(first[0]["events"], last[0]["events"], strict=True)]
        print(f"  {sum(same)} of {len(same)} abstracts have the same events.")

    papers, store = scratch / "papers.jsonl", scratch / "papers.db"
    lines = [{"id": str(n), "text": text} for n, text in enumerate(devel_texts(pathways)[:20], 1)]
    papers.write_text("\n".join(map(json.dumps, lines)), encoding="utf-8")
    python(*COMMAND, "link", papers, "--store", store, "--model", model)
    ways = {
        "import spacy": partial(process, "-c", "import spacy"),
        "joint-events --help": partial(process, *COMMAND, "--help"),
        "search, on 20 abstracts": partial(process, *COMMAND, "search", store, "p53"),
    }
    compare("A whole process, without a model", rounds, ways)
    ways = {
        f"loading {BASELINE}": partial(process, "-c", f"import {BASELINE} as m; m.load()"),
        f"loading {model}": partial(
            process, "-c", f"import spacy_joint_events as m; m.load({model!r})"
        ),
        "extract --text": partial(
            process, *COMMAND, "extract", "--model", model, "--text", SENTENCE
        ),
    }
    compare("A whole process, with a model", rounds, ways)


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
