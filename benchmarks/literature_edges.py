"""Edges from raw text, as `extract` and `export` give them, and their precision against recall.

    python benchmarks/literature_edges.py CORPORA SCORING [--model literature] [--held-out]

SCORING is the folder of the scorers edges.py and plain_claims.py. With --held-out, the texts are
those that the settings are chosen on, in place of those that are reported on.
"""

import argparse
import csv
import importlib
import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from spacy_joint_events.training.claims.claim_corpora import read_claim_corpora

COMMAND = [sys.executable, "-m", "spacy_joint_events"]
REPORTED = [
    "bionlp-st-2013-pc/original-data/devel",
    "biored/bc8-report.PubTator",
    "drugprot/report",
]
HELD_OUT = [
    "bionlp-st-2013-pc/original-data/train",
    "bionlp-st-2013-cg/original-data/devel",
    "biored/Dev.PubTator",
    "drugprot/training",
]
MIN_SCORES = (0.0, 0.5, 0.6, 0.7, 0.8, 0.9)


def find_edges(texts: dict[str, str], model: str, scratch: Path) -> list[dict[str, str]]:
    lines = (json.dumps({"id": name, "text": text}) for name, text in texts.items())
    (scratch / "in.jsonl").write_text("\n".join(lines), "utf-8")
    options = ["--model", model, "-o", scratch / "out", "--format", "jsonl"]
    subprocess.run([*COMMAND, "extract", scratch / "in.jsonl", *options], check=True)
    subprocess.run([*COMMAND, "export", scratch / "out", "-o", scratch / "all.tsv"], check=True)
    with (scratch / "all.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def table_of(rows: list[dict[str, str]], source: str, min_score: float, path: Path) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter="\t")
        writer.writeheader()
        for row in rows:
            own, _, name = row["document"].partition(" ")
            if own == source and float(row["score"]) >= min_score:
                writer.writerow(row | {"document": name})
    return path


def main(corpora: Path, scoring: Path, model: str, held_out: bool, scratch: Path) -> None:
    sys.path.insert(0, str(scoring))
    gold, edges, plain = map(importlib.import_module, ("gold", "edges", "plain_claims"))
    golds = {name: gold.read(corpora / name) for name in (HELD_OUT if held_out else REPORTED)}
    if held_out:
        ids = {text.document.id for text in read_claim_corpora(corpora)[1]}
        for _, documents in golds.values():
            for key in [key for key in documents if key.removeprefix("PMID-") not in ids]:
                del documents[key]
    texts = {f"{name} {key}": d.text for name, (_, own) in golds.items() for key, d in own.items()}
    sentences = scoring / "plain-claims.tsv"
    for record in map(json.loads, () if held_out else plain.texts(sentences)):
        texts[f"plain {record['id']}"] = record["text"]
    rows, table = find_edges(texts, model, scratch), scratch / "some.tsv"

    print("| gold | --min-score | precision | recall | F1 | signs |")
    for name, read in golds.items():
        for min_score in MIN_SCORES:
            with patch.object(gold, "read", return_value=read):
                scores = edges.score(name, table_of(rows, name, min_score, table))
            figures = " | ".join(str(scores[key]) for key in ("precision", "recall", "f1", "signs"))
            print(f"| {name} | {min_score} | {figures} |")
    if not held_out:
        wrong = plain.missed(sentences, table_of(rows, "plain", 0.0, table))
        total = len(plain.table(sentences))
        print(*wrong, f"{total - len(wrong)} of {total} plain claims right", sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("scoring", type=Path)
    parser.add_argument("--model", default="literature")
    parser.add_argument("--held-out", action="store_true")
    with TemporaryDirectory() as folder:
        main(**vars(parser.parse_args()), scratch=Path(folder))
