"""Section 6: F1 with sure and possible links, and the paired bootstrap."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from .documents.items import KINDS, GoldLinks, Link

# For each pair and kind: links proposed, those of them that are possible, sure links, and
# those of them that were proposed.
Tallies = NDArray[np.int64]


def tally(pairs: Iterable[tuple[GoldLinks, Sequence[Link]]]) -> Tallies:
    rows = []
    for gold, links in pairs:
        proposed, sure = {each.key for each in links}, {each.key for each in gold.sure}
        possible = sure | {each.key for each in gold.possible}
        sets = proposed, proposed & possible, sure, proposed & sure
        rows.append([[sum(key[0] == kind for key in keys) for keys in sets] for kind in KINDS])
    return np.array(rows, np.int64).reshape(-1, len(KINDS), 4)


def _measures(counts: NDArray[np.generic]) -> NDArray[np.float64]:
    """P = |H & possible| / |H|, R = |H & sure| / |sure|, and F1. With no divisor, one is 1."""
    proposed, correct, sure, found = np.moveaxis(counts.astype(float), -1, 0)
    precision = np.where(proposed, correct / np.maximum(proposed, 1), 1.0)
    recall = np.where(sure, found / np.maximum(sure, 1), 1.0)
    return np.stack(
        [precision, recall, 2 * precision * recall / np.maximum(precision + recall, 1e-12)], -1
    )


def micro_f1(tallies: Tallies) -> float:
    return float(_measures(tallies.sum(axis=(0, 1)))[2])


def summarise(tallies: Tallies) -> dict[str, dict[str, dict[str, float]]]:
    """Percentages. A macro average is over the pairs that have a sure or a proposed link."""
    summary = {}
    for name, counts in {
        "all": tallies.sum(axis=1),
        **dict(zip(KINDS, tallies.swapaxes(0, 1), strict=True)),
    }.items():
        counted = counts[counts.any(axis=1)]
        if len(counted):
            averages = {
                "micro": _measures(counted.sum(axis=0)),
                "macro": _measures(counted).mean(axis=0),
            }
            summary[name] = {
                average: dict(
                    zip(("precision", "recall", "f1"), (100 * values).tolist(), strict=True)
                )
                for average, values in averages.items()
            }
    return summary


def paired_bootstrap(
    system: Tallies, baseline: Tallies, samples: int = 10_000, seed: int = 0
) -> float:
    """One-sided p (Koehn 2004): how often resampled pairs give the system no better micro F1."""
    count = len(system)
    draws = np.random.default_rng(seed).multinomial(count, [1 / count] * count, samples)
    ours, theirs = (_measures(draws @ each.sum(axis=1))[:, 2] for each in (system, baseline))
    return float(((ours <= theirs).sum() + 1) / (samples + 1))
