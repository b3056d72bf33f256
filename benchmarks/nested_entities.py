"""The recogniser of `joint-events train`, with its defaults, scored on exact spans.

    python benchmarks/nested_entities.py CORPORA [materials-syntheses | litbank ...]

Each corpus is cut down to its entities, so that the time is the recogniser's alone. What is
scored is never given to `train`.
"""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from other_schemas import COMMAND, cost_of_training

from spacy_joint_events.data.document import Document
from spacy_joint_events.formats.standoff.file_sets import read_gold
from spacy_joint_events.formats.standoff.writing import format_entities


def materials(folder: Path) -> list[list[Path]]:
    lists = (folder / f"sfex-{part}-fnames.txt" for part in ("train", "test"))
    return [[folder / "data" / f"{n}.txt" for n in each.read_text().split()] for each in lists]


def litbank(folder: Path) -> list[list[Path]]:
    paths = sorted((folder / "entities" / "brat").glob("*.txt"))
    return [paths[:-20], paths[-20:]]


SPLITS = {"materials-syntheses": materials, "litbank": litbank}


def write_entities(paths: list[Path], folder: Path) -> None:
    folder.mkdir()
    for path in paths:
        gold = read_gold(path)
        lines = format_entities(Document(gold.text, gold.entities), split_at_line_ends=True)
        (folder / path.name).write_bytes(gold.text.encode())
        (folder / path.name).with_suffix(".ann").write_bytes(lines.encode())


def report(corpora: Path, name: str, scratch: Path) -> None:
    train, test, model, answers = (scratch / each for each in ("train", "test", "model", "answers"))
    for paths, folder in zip(SPLITS[name](corpora / name), (train, test), strict=True):
        write_entities(paths, folder)
    cost = cost_of_training(train, model)
    options = "--model", model, "-o", answers, "--raw", "--format", "brat"
    subprocess.run([*COMMAND, "extract", test, *options], check=True)
    scores = json.loads(subprocess.check_output([*COMMAND, "evaluate", test, answers, "--json"]))
    total = " / ".join(f"{scores['entities'][each]:.1f}" for each in ("recall", "precision", "f1"))
    print(f"| {name} | {total} | {cost} |", flush=True)


if __name__ == "__main__":
    print("| corpus | entities: R / P / F1 | training |")
    for corpus in sys.argv[2:] or SPLITS:
        with TemporaryDirectory() as folder:
            report(Path(sys.argv[1]), corpus, Path(folder))
