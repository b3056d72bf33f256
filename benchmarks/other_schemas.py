"""`joint-events train` with its defaults on three corpora, scored by the general rules.

    python benchmarks/other_schemas.py CORPORA [RUN ...]

CORPORA holds bionlp-st-2013-cg, bionlp-st-2011-epi and bionlp-st-2013-ge. What is scored is never
given to `train`.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy_joint_events.data.document import Document
from spacy_joint_events.formats.standoff.corpus import read_corpus

COMMAND = [sys.executable, "-m", "spacy_joint_events"]
# The corpus, and how many events to train on if not all.
RUNS = {
    "cg": ("bionlp-st-2013-cg", None),
    "epi": ("bionlp-st-2011-epi", None),
    "cg-2000": ("bionlp-st-2013-cg", 2_000),
    "ge-2000": ("bionlp-st-2013-ge", 2_000),
}


def split(folder: Path, events: int) -> tuple[list[Document], list[Document]]:
    """The first articles that have so many events, and the rest. Sections stay together."""
    first, rest = [], []
    documents = read_corpus(folder).documents.values()
    for _, article in groupby(
        documents, key=lambda each: Path(each.origin.path).stem.split("-")[:2]
    ):
        (first if count_events(first) < events else rest).extend(article)
    return first, rest


def count_events(documents: list[Document]) -> int:
    return sum(len(document.events) for document in documents)


def copied(documents: list[Document], folder: Path) -> Path:
    folder.mkdir()
    for document in documents:
        for path in (Path(document.origin.path), *document.origin.files):
            shutil.copy(path, folder)
    return folder


def cost_of_training(train: Path, model: Path) -> str:
    started = time.monotonic()
    _, status, usage = os.wait4(subprocess.Popen([*COMMAND, "train", train, "-o", model]).pid, 0)
    assert status == 0
    wall, cpu = (time.monotonic() - started) / 60, (usage.ru_utime + usage.ru_stime) / 60
    gigabytes = usage.ru_maxrss / (2**30 if sys.platform == "darwin" else 2**20)
    return f"{wall:.1f} min, {cpu:.1f} CPU min, {gigabytes:.1f} GB"


def score(gold: Path, answers: Path, task: str) -> str:
    options = ["--rules", "general", "--task", task, "--json"]
    total = json.loads(subprocess.check_output([*COMMAND, "evaluate", gold, answers, *options]))
    return " / ".join(f"{total[measure]:.1f}" for measure in ("recall", "precision", "f1"))


def report(corpora: Path, name: str, scratch: Path) -> None:
    corpus, events = RUNS[name]
    train, test = (corpora / corpus / "original-data" / part for part in ("train", "devel"))
    if events:
        first, rest = split(train, events)
        train = copied(first, scratch / "train")
        test = test if test.is_dir() else copied(rest, scratch / "test")
    model, given, raw = scratch / "model", scratch / "given", scratch / "raw"
    cost = cost_of_training(train, model)
    for options in (["-o", given], ["-o", raw, "--raw"]):
        subprocess.run([*COMMAND, "extract", test, "--model", model, *options], check=True)
    scores = score(test, given, "2"), score(test, given, "3"), score(test, raw, "2")
    print(f"| {name} | {' | '.join(scores)} | {cost} |", flush=True)


if __name__ == "__main__":
    print("| run | entities given: R / P / F1 | attributes | raw text | training |")
    for run in sys.argv[2:] or RUNS:
        with TemporaryDirectory() as folder:
            report(Path(sys.argv[1]), run, Path(folder))
