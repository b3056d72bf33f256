"""`joint-events train` with its defaults on five corpora, scored by the general rules.

    python benchmarks/other_schemas.py CORPORA [RUN ...] [--no-recogniser] [--keep FOLDER]

CORPORA holds bionlp-st-2013-cg, bionlp-st-2011-epi, bionlp-st-2013-ge, materials-syntheses and
litbank. What is scored is never given to `train`. With no recogniser, raw text is not scored.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from spacy_joint_events.data.document import Document
from spacy_joint_events.evaluation.counts import Counts
from spacy_joint_events.formats.standoff.corpus import read_corpus

COMMAND = [sys.executable, "-m", "spacy_joint_events"]
# The corpus, and how many events to train on if not all.
RUNS = {
    "cg": ("bionlp-st-2013-cg", None),
    "epi": ("bionlp-st-2011-epi", None),
    "cg-2000": ("bionlp-st-2013-cg", 2_000),
    "ge-2000": ("bionlp-st-2013-ge", 2_000),
    "materials": ("materials-syntheses", None),
    "litbank": ("litbank", None),
}
# They join the steps of a recipe and the names of a thing, and are left out of the second total.
DISCOURSE = ("Next_Operation", "Coref_Of")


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


def sfex_part(corpus: Path, part: str, folder: Path) -> Path:
    folder.mkdir()
    for name in (corpus / f"sfex-{part}-fnames.txt").read_text().split():
        for ending in (".txt", ".ann"):
            shutil.copy(corpus / "data" / f"{name}{ending}", folder)
    return folder


def litbank_parts(corpus: Path, scratch: Path) -> tuple[Path, Path]:
    """The last 20 texts by name are held out."""
    by_name = sorted(read_corpus(corpus / "entities" / "brat").documents.items())
    documents = [document for _, document in by_name]
    return copied(documents[:-20], scratch / "train"), copied(documents[-20:], scratch / "test")


def cost_of_training(train: Path, model: Path, options: list[str]) -> str:
    started, command = time.monotonic(), [*COMMAND, "train", train, "-o", model, *options]
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=sys.stderr).pid, 0)
    assert status == 0
    wall, cpu = (time.monotonic() - started) / 60, (usage.ru_utime + usage.ru_stime) / 60
    gigabytes = usage.ru_maxrss / (2**30 if sys.platform == "darwin" else 2**20)
    return f"{wall:.1f} min, {cpu:.1f} CPU min, {gigabytes:.1f} GB"


def score(gold: Path, answers: Path, task: str) -> dict[str, Any]:
    options = ["--rules", "general", "--task", task, "--json"]
    return json.loads(subprocess.check_output([*COMMAND, "evaluate", gold, answers, *options]))


def measures(record: dict[str, Any]) -> str:
    names = ("recall", "precision", "f1") if record["gold"] else ()
    return " / ".join(f"{record[name]:.1f}" for name in names)


def relation_rows(relations: dict[str, Any]) -> list[str]:
    *types, _ = relations["types"].items()
    fields = "gold", "gold_matched", "predicted", "predicted_matched"
    others = (Counts(*map(row.get, fields)) for kind, row in types if kind not in DISCOURSE)
    totals = [("all", relations), ("all but discourse", sum(others, Counts()).to_record())]
    return [f"  {kind}: {measures(row)} of {row['gold']}" for kind, row in types + totals]


def report(corpora: Path, name: str, scratch: Path, options: list[str]) -> None:
    corpus, events = RUNS[name]
    train, test = (corpora / corpus / "original-data" / part for part in ("train", "devel"))
    if name == "materials":
        train, test = (sfex_part(corpora / corpus, p, scratch / p) for p in ("train", "test"))
    if name == "litbank":
        train, test = litbank_parts(corpora / corpus, scratch)
    if events:
        first, rest = split(train, events)
        train = copied(first, scratch / "train")
        test = test if test.is_dir() else copied(rest, scratch / "test")
    model, given, raw = scratch / "model", scratch / "given", scratch / "raw"
    cost, extract = cost_of_training(train, model, options), [*COMMAND, "extract", test]
    subprocess.run([*extract, "--model", model, "-o", given], check=True)
    found = score(test, given, "2")
    runs = {"with entities given": found}
    scores = [measures(found), measures(score(test, given, "3")), "", ""]
    if not options:
        # Of the formats, an .ann has the entities that were found.
        as_brat = "--raw", "--format", "brat"
        subprocess.run([*extract, "--model", model, "-o", raw, *as_brat], check=True)
        runs["from raw text"] = from_raw = score(test, raw, "2")
        scores[-2:] = measures(from_raw), measures(from_raw["entities"])
    print(f"| {name} | {' | '.join(scores)} | {cost} |", flush=True)
    for how, own in runs.items():
        if own["relations"]["gold"]:
            print(f"Its relations, {how}:", *relation_rows(own["relations"]), sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("corpora", type=Path)
    parser.add_argument("runs", nargs="*", default=list(RUNS))
    parser.add_argument("--no-recogniser", action="store_true")
    parser.add_argument("--keep", type=Path, help="a folder for each run's model and answers")
    arguments = parser.parse_args()
    flags = ["--no-recogniser"] * arguments.no_recogniser
    print("| run | entities given: R / P / F1 | attributes | raw text | entities | training |")
    for run in arguments.runs:
        with TemporaryDirectory() as folder:
            scratch = (arguments.keep or Path(folder)) / run
            scratch.mkdir(parents=True)
            report(arguments.corpora, run, scratch, flags)
