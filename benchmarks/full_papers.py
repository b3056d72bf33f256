"""The bundled recipe on full papers that it has not seen, with proteins given.

    python benchmarks/full_papers.py GE_2013_TRAIN_FOLDER [FOLDS]

Run `spacy project run convert` first. Each fold trains configs/events.cfg, with the refit, on the
abstracts and the other folds' papers. Gold is what the papers have of the 2009 schema.
"""

import sys
import tempfile
from pathlib import Path

import spacy
from spacy.tokens import DocBin
from spacy.util import load_config

from spacy_joint_events.data.conformity import restricted_to
from spacy_joint_events.evaluation.counts import score_events
from spacy_joint_events.evaluation.reliability import calibration_error, reliability_bins
from spacy_joint_events.formats.files import text_files
from spacy_joint_events.formats.standoff.file_sets import read_gold
from spacy_joint_events.pipeline.loading import find_extractor
from spacy_joint_events.training.bundle import predict
from spacy_joint_events.training.events.loop import train


def held_out_pairs(sections: list, scratch: Path) -> list:
    texts, overrides = {section.text for section in sections}, {}
    for part in ("train", "dev"):
        docs = DocBin().from_disk(f"corpus/{part}.spacy").get_docs(spacy.blank("en").vocab)
        kept = (doc for doc in docs if doc.text not in texts)
        DocBin(docs=kept, store_user_data=True).to_disk(scratch / f"{part}.spacy")
        overrides[f"paths.{part}"] = str(scratch / f"{part}.spacy")
    config = load_config("configs/events.cfg", overrides)
    nlp = spacy.load(train(config, scratch, refit=True, report=lambda line: None))
    gold = [restricted_to(find_extractor(nlp).knowledge.schema, each) for each in sections]
    return list(zip(gold, predict(nlp, gold, given=True), strict=True))


def report(name: str, pairs: list) -> None:
    totals = [score_events(pairs, task=task).total for task in (1, 2, 3)]
    figures = [totals[0].recall, totals[0].precision, *(total.f1 for total in totals)]
    cells = " | ".join(f"{100 * each:.1f}" for each in figures)
    error = calibration_error(reliability_bins(pairs))
    print(f"| {name} | {totals[0].gold} | {cells} | {error:.3f} |", flush=True)


def main(folder: Path, folds: int) -> None:
    papers: dict[str, list] = {}
    for path in text_files(folder):
        papers.setdefault(path.name.split("-")[1], []).append(read_gold(path))
    print("| papers | events | recall | precision | task 1 | task 2 | task 3 | calibration error |")
    everything = []
    for fold in range(folds):
        names = list(papers)[fold::folds]
        with tempfile.TemporaryDirectory() as scratch:
            pairs = held_out_pairs([s for name in names for s in papers[name]], Path(scratch))
        report(" ".join(names), pairs)
        everything += pairs
    report("all", everything)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 2)
