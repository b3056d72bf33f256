"""Section 5: learning the weights, and tuning the threshold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from ..learning.logistic import fit_logistic
from ..learning.svm import Array, Fitted, OneSlackSvm
from .document_pair import to_links, to_matrix
from .documents.items import GoldLinks, Items, Link
from .factors.link_sets import Links
from .objective import Problem, split_weights, weight_count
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
    def answers(self) -> tuple[Links, Links]:
        """The sure links, and the wrong ones. A possible link is neither."""
        sure, possible = (
            to_matrix(self.source, self.target, own) for own in (self.gold.sure, self.gold.possible)
        )
        return sure, ~sure & ~possible

    @property
    def size(self) -> int:
        return sum(features.values[0].size for features in self.problem.local.values())


class _Instance:
    """The SVM's weights are what is added to the `prior`."""

    def __init__(self, pair: Labelled, loss: Loss, mean_size: float, prior: Array) -> None:
        self.problem, self._prior = pair.problem, prior
        self._sure, wrong = pair.answers
        self._costs = loss.scale * np.where(self._sure, -loss.false_negative, wrong)
        self._mu = (pair.size + loss.smoothing) / (mean_size + loss.smoothing)
        self._gold_features = self.problem.features(self._sure, len(prior))

    def most_violated(self, weights: Array) -> tuple[float, Array]:
        """Equation 12."""
        weights = weights + self._prior
        links, _ = self.problem.decode(self.problem.local_scores(weights) + self._costs, weights)
        return self._against_gold(links)

    def much_violated(self, weights: Array) -> tuple[float, Array]:
        weights = weights + self._prior
        scores = self.problem.local_scores(weights) + self._costs
        return self._against_gold(self.problem.climb(scores, weights))

    def _against_gold(self, links: Links) -> tuple[float, Array]:
        loss = self._costs[links].sum() - self._costs[self._sure].sum()
        direction = self._gold_features - self.problem.features(links, len(self._prior))
        return self._mu * (loss - direction @ self._prior), self._mu * direction


def fit_prior(pairs: Sequence[Labelled], l2: float) -> Array:
    """The local weights of logistic regression, with each link as an example."""
    prior = _no_weights(pairs)
    for kind, weights in enumerate(split_weights(prior)[0]):
        inputs, labels = [], []
        for pair in (pair for pair in pairs if kind in pair.problem.local):
            sure, wrong = (links[pair.problem.block(kind)] for links in pair.answers)
            inputs.append(pair.problem.local[kind].gated(sure | wrong))
            labels.append(sure[sure | wrong])
        if inputs:
            weights.flat = fit_logistic(np.vstack(inputs), np.concatenate(labels), l2)
    return prior


def _no_weights(pairs: Sequence[Labelled]) -> Array:
    features = next(own for pair in pairs for own in pair.problem.local.values())
    return np.zeros(weight_count(len(features.names)))


def fit_weights(
    pairs: Sequence[Labelled],
    loss: Loss,
    *,
    c: float,
    tolerance: float,
    prior: Array | None = None,
    report: Callable[[Fitted], None] | None = None,
) -> Fitted:
    """The SVM, whose regulariser draws the weights to the `prior`, or else to zero."""
    pairs = [pair for pair in pairs if pair.size]
    prior = _no_weights(pairs) if prior is None else prior
    mean_size = float(np.mean([pair.size for pair in pairs]))
    instances = [_Instance(pair, loss, mean_size, prior) for pair in pairs]
    fitted = OneSlackSvm(instances, len(prior), c=c).fit(tolerance, report)
    return replace(fitted, weights=fitted.weights + prior)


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
