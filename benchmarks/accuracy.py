"""A pipeline's scores with their intervals, its calibration, and its precision-recall curve.

    python benchmarks/accuracy.py DEVEL_FOLDER PIPELINE... [--plot CURVES.svg]

The curve starts below the pipeline's `min_score`, and all else is of what it really outputs.
"""

import argparse
from html import escape
from pathlib import Path

import spacy_joint_events
from spacy_joint_events.evaluation.counts import Counts, score_events
from spacy_joint_events.evaluation.reliability import (
    calibration_error,
    counts_from,
    f1_interval,
    reliability_bins,
)
from spacy_joint_events.formats.files import text_files
from spacy_joint_events.formats.standoff.file_sets import read_gold
from spacy_joint_events.training.bundle import predict

THRESHOLDS = [n / 20 for n in range(20)]
NO_MIN_SCORE = {"components.joint_event_extractor.min_score": 0.0}
COLOURS = ("#0b6bcb", "#c2410c", "#15803d")
SIDE, MARGIN = 320, 48


def cells(counts: Counts) -> str:
    return " | ".join(f"{100 * each:.1f}" for each in (counts.recall, counts.precision, counts.f1))


def report(name: str, gold: list) -> list[Counts]:
    """Prints the tables, and returns the curve with proteins given."""
    nlp, curve = spacy_joint_events.load(name), []
    for condition, given in (("proteins given", True), ("raw text", False)):
        pairs = list(zip(gold, predict(nlp, gold, given=given), strict=True))
        print(f"\n{name}, {condition}: task, recall, precision, F1 and its 95% interval")
        for task in (1, 2, 3):
            low, high = f1_interval(pairs, task)
            total = score_events(pairs, task=task).total
            print(f"| {task} | {cells(total)} | {100 * low:.1f} to {100 * high:.1f} |")
        bins = reliability_bins(pairs)
        print(f"Calibration error {calibration_error(bins):.3f}: events, mean score, share right")
        print("\n".join(f"| {n} | {score:.2f} | {right:.2f} |" for n, score, right in bins))
        if given:
            lenient = spacy_joint_events.load(name, config=NO_MIN_SCORE)
            everything = list(zip(gold, predict(lenient, gold, given=True), strict=True))
            curve = [counts_from(everything, threshold) for threshold in THRESHOLDS]
            print("Least score, recall, precision, F1")
            for threshold, counts in list(zip(THRESHOLDS, curve, strict=True))[::2]:
                print(f"| {threshold:.1f} | {cells(counts)} |")
            rows = score_events(pairs).rows.items()
            print("By type:", ", ".join(f"{kind} {100 * counts.f1:.1f}" for kind, counts in rows))
    return curve


def plot(curves: dict[str, list[Counts]]) -> str:
    def x(recall: float) -> float:
        return round(MARGIN + 2 * SIDE * recall, 1)

    def y(precision: float) -> float:
        return round(10 + 2 * SIDE * (1 - precision), 1)

    def label(left: float, top: float, text: str, more: str = "") -> str:
        return f'<text x="{left}" y="{top}" text-anchor="middle" {more}>{escape(text)}</text>'

    parts = ['<rect width="100%" height="100%" fill="white"/>']
    for tenth in range(8):
        parts.append(f'<path d="M{x(tenth / 10)} {y(1)}V{y(0.5)}" stroke="#ddd"/>')
        parts.append(label(x(tenth / 10), y(0.5) + 16, str(10 * tenth)))
    for tenth in range(5, 11):
        parts.append(f'<path d="M{x(0)} {y(tenth / 10)}H{x(0.7)}" stroke="#ddd"/>')
        parts.append(label(x(0) - 14, y(tenth / 10) + 4, str(10 * tenth)))
    parts.append(label(x(0.35), y(0.5) + 34, "recall"))
    parts.append(label(-y(0.75), 14, "precision", 'transform="rotate(-90)"'))
    for number, ((name, curve), colour) in enumerate(zip(curves.items(), COLOURS, strict=False)):
        shown = [each for each in curve if each.precision >= 0.5]
        points = " ".join(f"{x(each.recall)},{y(each.precision)}" for each in shown)
        parts.append(
            f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>'
        )
        parts.append(label(x(0.15), y(0.66 - 0.03 * number), Path(name).name, f'fill="{colour}"'))
    size = f'width="{x(0.7) + 16}" height="{y(0.5) + 42}" font-family="sans-serif" font-size="12"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {size}>', *parts, "</svg>\n"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("devel", type=Path)
    parser.add_argument("pipelines", nargs="+")
    parser.add_argument("--plot", type=Path)
    arguments = parser.parse_args()
    devel = [read_gold(path) for path in text_files(arguments.devel)]
    found = {name: report(name, devel) for name in arguments.pipelines}
    if arguments.plot:
        arguments.plot.write_text(plot(found), encoding="utf-8")
