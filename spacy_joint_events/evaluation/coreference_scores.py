"""The coreference measures of the CoNLL-2012 shared task, as in Pradhan et al. (2014)."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import Any

import numpy as np

from ..errors import import_extra

Clusters = Sequence[Collection[Hashable]]


def conll_scores(gold: Clusters, found: Clusters) -> dict[str, float]:
    """F1 in percent by MUC, B-cubed and CEAF-e, and their mean. The mentions may differ."""
    place = {mention: n for n, cluster in enumerate(found) for mention in cluster}
    counts = Counter((n, place[m]) for n, cluster in enumerate(gold) for m in cluster if m in place)
    rows, columns = np.array(list(counts), int).reshape(-1, 2).T
    shared = np.array(list(counts.values()), float)
    gold_sizes, found_sizes = (np.array([*map(len, each)], float) for each in (gold, found))

    links = (shared - 1).sum()
    similarity = np.zeros((len(gold), len(found)))
    similarity[rows, columns] = 2 * shared / (gold_sizes[rows] + found_sizes[columns])
    assign = import_extra("scipy.optimize", "train", "Scoring clusters").linear_sum_assignment
    matched = similarity[assign(similarity, maximize=True)].sum()
    scores = {
        "muc": _f1(links, (gold_sizes - 1).sum(), links, (found_sizes - 1).sum()),
        "b_cubed": _f1(
            (shared**2 / gold_sizes[rows]).sum(),
            gold_sizes.sum(),
            (shared**2 / found_sizes[columns]).sum(),
            found_sizes.sum(),
        ),
        "ceaf_e": _f1(matched, len(gold), matched, len(found)),
    }
    return scores | {"conll": sum(scores.values()) / 3}


def cross_document_links(gold: Clusters, found: Clusters) -> tuple[int, int, int]:
    """The pairs of mentions in two documents that are right, proposed and wanted.

    A mention is a tuple that starts with its document.
    """

    def pairs(clusters: Iterable[Collection[Any]]) -> int:
        by_document = (Counter(mention[0] for mention in each).values() for each in clusters)
        return sum((sum(own) ** 2 - sum(n * n for n in own)) // 2 for own in by_document)

    place = {mention: n for n, cluster in enumerate(found) for mention in cluster}
    both = defaultdict(list)
    for n, cluster in enumerate(gold):
        for mention in filter(place.__contains__, cluster):
            both[n, place[mention]].append(mention)
    return pairs(both.values()), pairs(found), pairs(gold)


def _f1(recalled: float, wanted: float, correct: float, proposed: float) -> float:
    if not recalled:
        return 0.0
    return float(200 / (wanted / recalled + proposed / correct))
