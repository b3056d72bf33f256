"""What a scorer learns from: each candidate's label, or that it has none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ...learning.layers import Array
from ..candidates import Candidates
from ..features.dictionaries import Lexicon
from ..features.observed import TokenTable
from ..joint_model import EventModel
from ..links import GoldSentence, events_to_links
from .architecture import Outputs
from .facts import Facts


@dataclass(frozen=True)
class LabelledSentence:
    """`truth` is 1 for a label that holds, 0 for one that doesn't, and NaN for no candidate."""

    facts: Facts
    truth: Outputs

    @classmethod
    def of(cls, facts: Facts, candidates: Candidates, gold: GoldSentence) -> "LabelledSentence":
        places, atoms = candidates.places(), events_to_links(gold)
        truth = np.full(candidates.size, np.nan, np.float32)
        truth[list(places.values())] = [atom in atoms for atom in places]
        clues, *others = candidates.tables(truth)  # type: ignore[arg-type]
        # A modification is asked of true clues only, and holds of a share of their events.
        kinds = candidates.schema.modifications
        modified = np.full((len(clues), len(kinds)), np.nan, np.float32)
        for row, i in zip(modified, candidates.arguments, strict=True):
            if events := [event for event in gold.events if event.clue == i]:
                row[:] = np.mean([[k in e.modifications for k in kinds] for e in events], axis=0)
        return cls(facts, Outputs(np.hstack([clues[:, 1:], modified]), *others))


def label_sentences(
    model: EventModel, gold: Sequence[GoldSentence], lexicon: Lexicon
) -> Iterator[LabelledSentence]:
    """`lexicon` is the model's, less this document if the model's was read from it."""
    if gold:
        table = TokenTable([lexicon.add_twins(each.sentence) for each in gold], lexicon)
        for problem, each in zip(model.problems(table, groups=()), gold, strict=True):
            if problem.facts:
                yield LabelledSentence.of(problem.facts, problem.candidates, each)


def log_loss(
    scores: Outputs, sentences: Sequence[LabelledSentence], types: int
) -> tuple[float, Outputs]:
    """The cross-entropy and its gradient. Having no label scores zero, so scores are log-odds."""
    clues, sites, links, pairs = _truth(sentences)
    parts = [
        _one_or_none(scores.clues[:, :types], clues[:, :types]),
        _one_or_none(scores.clues[:, types:, None], clues[:, types:, None]),
        _one_or_none(scores.sites, sites),
        _one_or_none(scores.links, links),
        _one_or_none(scores.pairs, pairs),
    ]
    d_types, d_modified, *others = (gradient for _, gradient in parts)
    gradients = Outputs(np.hstack([d_types, d_modified[..., 0]]), *others)
    return sum(loss for loss, _ in parts), gradients


def count_labels(
    scores: Outputs, sentences: Sequence[LabelledSentence], types: int
) -> tuple[int, int]:
    """How many of the best labels are right, and how many are best or right, each counted."""
    right = total = 0
    for number, (own, truth) in enumerate(zip(scores, _truth(sentences), strict=True)):
        if not number:  # Modifications are asked of true clues only.
            own, truth = own[:, :types], truth[:, :types]
        own = np.where(np.isnan(truth), 0, own)
        chosen = (own > 0) & (own == own.max(axis=1, keepdims=True, initial=0))
        right += int((chosen & (truth == 1)).sum())
        total += int(chosen.sum() + (truth == 1).sum())
    return right, total


def _truth(sentences: Sequence[LabelledSentence]) -> Outputs:
    return Outputs(*map(np.concatenate, zip(*(each.truth for each in sentences), strict=True)))


def _one_or_none(scores: Array, truth: Array) -> tuple[float, Array]:
    """loss = log(1 + sum_k exp s_k) - sum_k y_k s_k, over the candidates k of the last axis."""
    open_scores = np.where(np.isnan(truth), -np.inf, scores)
    log_total = np.logaddexp.reduce(open_scores, axis=-1, keepdims=True, initial=0)
    truth = np.nan_to_num(truth)
    truth /= np.maximum(truth.sum(axis=-1, keepdims=True), 1)
    return float(log_total.sum() - (scores * truth).sum()), np.exp(open_scores - log_total) - truth
