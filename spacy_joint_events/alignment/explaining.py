"""The best links of a problem, each with its score and reasons."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..errors import JointEventsError
from ..learning.logistic import logistic
from ..learning.svm import Array
from .document_pair import to_links
from .documents.article import Matrix
from .documents.items import Items, Link, Reasons
from .factors.story_factors import OF_THE_STORY
from .objective import Problem, split_weights

MAX_LINKS = 50_000
_REASONS = 8


def margins(problem: Problem, weights: Array, threshold: float) -> Array:
    """For every possible link, the best alignment's score with it less the score without it."""
    scores = _link_scores(problem, weights, threshold)
    chosen, _ = problem.decode(scores, weights)
    return sum(problem.marginals(chosen, weights).values(), scores)


def _link_scores(problem: Problem, weights: Array, threshold: float) -> Array:
    scores = problem.local_scores(weights) - threshold
    for kind, learned in enumerate(split_weights(weights)[0]):
        if not learned.any():  # The training pairs had no items of this kind.
            scores[problem.block(kind)] = -np.inf
    scores[problem.names.clashes] = -np.inf
    return scores


def align(
    source: Items, target: Items, problem: Problem, weights: Array, threshold: float
) -> tuple[list[Link], bool]:
    """The links with their reasons, and whether they are proved to be the best.

    A link's score is the logistic of what the alignment's score would lose without it.
    """
    local_weights, _ = split_weights(weights)
    chosen, exact = problem.decode_within_names(_link_scores(problem, weights, threshold), weights)
    if (count := int(chosen.sum())) > MAX_LINKS:
        raise JointEventsError(f"This pair has {count:,} links, and the limit is {MAX_LINKS:,}.")
    marginals = problem.marginals(chosen, weights)
    reasons = []
    for kind, features in problem.local.items():
        block = problem.block(kind)
        terms = features.contributions(local_weights[kind], chosen[block])
        is_story = np.isin(features.names, OF_THE_STORY)
        wholes = {"same story": terms[:, is_story].sum(axis=1)}
        wholes |= {name: values[block][chosen[block]] for name, values in marginals.items()}
        terms[:, is_story] = 0
        terms[:, features.names.index("bias")] -= threshold
        reasons += [
            _explain(features.names, own, dict(zip(wholes, more, strict=True)))
            for own, *more in zip(terms, *wholes.values(), strict=True)
        ]
    plain = to_links(source, target, chosen)
    return [
        replace(each, score=score, reasons=own)
        for each, (score, own) in zip(plain, reasons, strict=True)
    ], exact


def _explain(
    names: Sequence[str], terms: Matrix, always: dict[str, float]
) -> tuple[float, Reasons]:
    """The score, with the weightiest features, what is `always` listed, and the rest."""
    total = float(terms.sum()) + sum(always.values())
    kept = {names[n]: terms[n] for n in np.argsort(-np.abs(terms))[:_REASONS].tolist()} | always
    ranked = sorted(
        ((name, value) for name, value in kept.items() if value), key=lambda each: -abs(each[1])
    )
    ranked.append(("other features", total - sum(kept.values())))
    return round(float(logistic(total)), 4), tuple(
        (name, round(float(value), 3)) for name, value in ranked
    )
