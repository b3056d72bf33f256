"""What each part of the two pipelines is worth, on devel with proteins given.

    python benchmarks/ablation.py DEVEL_FOLDER [ROW ...]

Run the workflow train-accurate first. A row of CHANGED takes a trained pipeline and changes a
setting. Its calibration no longer fits, so these rows have no `min_score`. A row of RETRAINED
trains configs/events.cfg without the refit, and so compares with the row no-refit.
"""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import DocBin
from spacy.util import load_config

from spacy_joint_events.evaluation.counts import score_events
from spacy_joint_events.formats.files import text_files
from spacy_joint_events.formats.standoff.file_sets import read_gold
from spacy_joint_events.pipeline.loading import find_extractor
from spacy_joint_events.training.bundle import predict
from spacy_joint_events.training.events.loop import train

BUNDLED, ACCURATE = "spacy_joint_events/pretrained/genia", "training/accurate-events/model-final"
# The pipeline, its changed settings, and the neural scorers to leave out.
CHANGED = {
    "accurate": (ACCURATE, {}, []),
    "accurate-no-small-scorer": (ACCURATE, {}, ["words"]),
    "bundled": (BUNDLED, {}, []),
    "formulae-alone": (BUNDLED, {}, ["words"]),
    "scorer-alone": (BUNDLED, {"neural_weight": 100, "neural_bias": 0.5}, []),
    "algorithm-2": (BUNDLED, {"learn_grouping": False}, []),
}
RETRAINED = {
    "no-refit": {},
    "no-papers": {},
    "one-parser": {"parses": ["genia"]},
    "no-twins": {"twins": False},
}


def changed(path: str, settings: dict, left_out: list[str]) -> Language:
    nlp = spacy.load(path)
    extractor = find_extractor(nlp)
    extractor.settings = replace(extractor.settings, min_score=0.0, **settings)
    for name in left_out:
        del extractor.neural[name]
    return nlp


def retrained(row: str, devel: Path, scratch: Path) -> Language:
    overrides = {f"components.joint_event_extractor.{k}": v for k, v in RETRAINED[row].items()}
    abstracts = {read_gold(path).text for path in text_files(devel.with_name("train"))}
    for part in ("train", "dev"):
        docs = DocBin().from_disk(f"corpus/{part}.spacy").get_docs(spacy.blank("en").vocab)
        kept = (doc for doc in docs if row != "no-papers" or doc.text in abstracts)
        DocBin(docs=kept, store_user_data=True).to_disk(scratch / f"{part}.spacy")
        overrides[f"paths.{part}"] = str(scratch / f"{part}.spacy")
    config = load_config("configs/events.cfg", overrides)
    return spacy.load(train(config, scratch, report=lambda line: print(line, file=sys.stderr)))


def main(devel: Path, rows: list[str]) -> None:
    gold = [read_gold(path) for path in text_files(devel)]
    print("| row | recall | precision | task 1 | task 2 | task 3 |")
    for row in rows or [*CHANGED, *RETRAINED]:
        with tempfile.TemporaryDirectory() as scratch:
            nlp = changed(*CHANGED[row]) if row in CHANGED else retrained(row, devel, Path(scratch))
        pairs = list(zip(gold, predict(nlp, gold, given=True), strict=True))
        totals = [score_events(pairs, task=task).total for task in (1, 2, 3)]
        figures = [totals[0].recall, totals[0].precision, *(total.f1 for total in totals)]
        print(f"| {row} | {' | '.join(f'{100 * each:.1f}' for each in figures)} |", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
