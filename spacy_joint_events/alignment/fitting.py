"""Section 5: learning the weights, and tuning the threshold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from ..learning.simplex_qp import Array
from ..learning.svm import Fitted, OneSlackSvm
from .items import GoldLinks, Items, Link
from .joint_factors import Links
from .model import to_links, to_matrix
from .problem import Problem, weight_count
from .scoring import micro_f1, tally


@dataclass(frozen=True)
class Loss:
    """A false link costs `scale`, a missed one `false_negative` times that.

    `smoothing` is the k of Figure 2.
    """

    false_negative: float
    scale: float
    smoothing: float


@dataclass(frozen=True)
class Labelled:
    source: Items
    target: Items
    problem: Problem
    gold: GoldLinks

    def with_factors(self, names: Sequence[str]) -> "Labelled":
        return Labelled(self.source, self.target, self.problem.with_factors(names), self.gold)

    def predict(self, weights: Array, threshold: float) -> list[Link]:
        links, _ = self.problem.decode(self.problem.local_scores(weights) - threshold, weights)
        return to_links(self.source, self.target, links)

    @property
    def size(self) -> int:
        return sum(features.values[0].size for features in self.problem.local.values())


class _Instance:
    def __init__(self, pair: Labelled, loss: Loss, mean_size: float, weights: int) -> None:
        self.problem, self._weights = pair.problem, weights
        self._sure = to_matrix(pair.source, pair.target, pair.gold.sure)
        # A possible link costs nothing, present or absent.
        wrong = ~to_matrix(pair.source, pair.target, pair.gold.possible)
        self._costs = loss.scale * np.where(self._sure, -loss.false_negative, wrong)
        self._mu = (pair.size + loss.smoothing) / (mean_size + loss.smoothing)
        self._last = self._sure
        self._gold_features = self.problem.features(self._sure, weights)

    def against_gold(self, links: Links) -> tuple[float, Array]:
        loss = self._costs[links].sum() - self._costs[self._sure].sum()
        direction = self._gold_features - self.problem.features(links, self._weights)
        return self._mu * loss, self._mu * direction

    def most_violated(self, weights: Array) -> tuple[float, Array]:
        """Equation 12."""
        self._last, _ = self.problem.decode(
            self.problem.local_scores(weights) + self._costs, weights
        )
        return self.against_gold(self._last)

    def much_violated(self, weights: Array) -> tuple[float, Array]:
        scores = self.problem.local_scores(weights) + self._costs
        options = (
            self.problem.climb(scores, weights, start, 10) for start in (scores > 0, self._last)
        )
        self._last = max(options, key=lambda links: self.problem.value(links, scores, weights))
        return self.against_gold(self._last)


def fit_weights(
    pairs: Sequence[Labelled],
    loss: Loss,
    *,
    c: float,
    tolerance: float,
    near: Array | None = None,
    report: Callable[[Fitted], None] | None = None,
) -> Fitted:
    """Weights `near` the optimum, such as the local model's, fill the cache at the start."""
    pairs = [pair for pair in pairs if pair.size]
    size = weight_count(len(next(iter(pairs[0].problem.local.values())).names))
    mean_size = float(np.mean([pair.size for pair in pairs]))
    instances = [_Instance(pair, loss, mean_size, size) for pair in pairs]
    svm = OneSlackSvm(instances, size, c=c)
    if near is not None:
        rng = np.random.default_rng(0)
        for spread in np.linspace(0.3, 0, 12):
            guess = near * rng.normal(1, spread, size)
            svm.remember([instance.most_violated(guess) for instance in instances])
    return svm.fit(tolerance, report, guess_first=near is not None)


def tune_threshold(dev: Sequence[Labelled], weights: Array, scale: float) -> tuple[float, float]:
    """The threshold with the best micro F1, and that F1: a line search, coarse and then fine."""

    @cache
    def f1(tenths: int) -> float:
        threshold = tenths * scale / 10
        return micro_f1(tally((pair.gold, pair.predict(weights, threshold)) for pair in dev))

    best = 0
    for step in (4, 2, 1):
        while (better := max(best, best - step, best + step, key=f1)) != best:
            best = better
    return best * scale / 10, f1(best)
