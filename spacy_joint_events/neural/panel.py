"""An extractor's neural scorers together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from spacy.vocab import Vocab

from ..events.facts import Facts
from ..events.problems import Opinion, Problem
from .scorer import NeuralScorer


@dataclass(frozen=True)
class Panel:
    """Gives each problem the mean of the scorers' log-odds."""

    vocab: Vocab
    scorers: Mapping[str, NeuralScorer]

    def __call__(self, problems: Sequence[Problem]) -> list[Opinion]:
        opinions = [Opinion.none(problem.candidates) for problem in problems]
        asked = [(p, o) for p, o in zip(problems, opinions, strict=True) if p.facts]
        if not asked:
            return opinions
        facts = Facts.joined([problem.facts for problem, _ in asked if problem.facts])
        outputs = [scorer.predict(self.vocab, facts) for scorer in self.scorers.values()]
        means = [np.mean(each, axis=0) for each in zip(*outputs, strict=True)]
        for problem, opinion in asked:
            clues, sites, links = problem.candidates.tables(opinion.atoms)
            counts = len(clues), len(sites), len(links)
            by_clue, sites[:], links[:] = (m[:n] for m, n in zip(means, counts, strict=True))
            clues[:, 1:], opinion.modifications[:] = np.hsplit(by_clue, [clues.shape[1] - 1])
            means = [m[n:] for m, n in zip(means, counts, strict=True)]
        return opinions
