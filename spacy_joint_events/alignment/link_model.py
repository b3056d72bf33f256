"""What is fitted and tuned for linking news. It is saved with the aligner."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import srsly

from ..errors import check_version
from ..learning.hashing import Indices
from ..learning.logistic import Mlp, logistic
from ..learning.svm import Array
from .analysed_text import AnalysedText
from .documents.article import Matrix
from .documents.items import ARGUMENT, KINDS
from .link_features import caution, link_features
from .objective import Problem
from .profiles import Profile, story_features
from .timing import story_odds

_VERSION = 2
_MOST_MARGIN = 12
# A link that the alignment would lose more by is not looked at.
_LEAST_MARGIN = -9
# The network for arguments that come as whole chains. Two of those in one article are seldom the
# same, which can't be said of lone mentions.
CHAINS = "chains"
DETECTED = tuple(f"detected {kind}" for kind in KINDS)


def _have_given_chains(*documents: AnalysedText) -> bool:
    arguments = (item for each in documents for item in each.items.arguments)
    return any(len(item.mentions) > 1 for item in arguments)


class Candidates(NamedTuple):
    """The links of one kind that are worth a look, with a row of features for each.

    The two columns from `of_pair` are for the articles as wholes.
    `networks` names those that suit them, best first. A model of version 1 lacks some, and its
    networks read only the first of the features.
    """

    ends: tuple[Indices, Indices]
    features: Matrix
    of_pair: int
    networks: tuple[str, ...]
    caution: Matrix | float = 0

    def inputs(self, same_story: float | None) -> Matrix:
        """None is an article with itself."""
        inputs = self.features.copy()
        inputs[:, self.of_pair : self.of_pair + 2] = (
            (1, 1) if same_story is None else (0, same_story)
        )
        return inputs


class Aligned(NamedTuple):
    """The candidates of two articles, by kind. `shape` counts their items."""

    shape: tuple[int, int]
    candidates: Mapping[int, Candidates]

    @classmethod
    def of(
        cls, source: AnalysedText, target: AnalysedText, problem: Problem, margins: Array
    ) -> "Aligned":
        """`margins` has what the best joint alignment gains by each link."""
        are_given, found = source.has_given_arguments and target.has_given_arguments, {}
        for kind, local in problem.local.items():
            block = problem.block(kind)
            is_worth = margins[block] > _LEAST_MARGIN
            rows, columns = np.nonzero(np.triu(is_worth, 1) if source is target else is_worth)
            gains = margins[block][rows, columns, None].clip(max=_MOST_MARGIN) / 4
            parts = [local.values[:, rows, columns].T, gains, np.zeros((len(rows), 2))]
            parts.append(link_features(source, target, kind, (rows, columns)))
            is_chained = KINDS[kind] == ARGUMENT and _have_given_chains(source, target)
            best = [CHAINS] * is_chained if are_given else [DETECTED[kind]]
            less = 0 if kind or are_given else caution(source, target, local)[rows, columns]
            ends = rows + block[0].start, columns + block[1].start
            found[kind] = Candidates(
                ends,
                np.hstack(parts, dtype=np.float32),
                len(local.names) + 1,
                (*best, KINDS[kind]),
                less,
            )
        return cls(problem.shape, found)


@dataclass(frozen=True)
class LinkModel:
    """docs/reference/linking.md explains the parts. `thresholds` are by kind of cluster."""

    story_weights: Mapping[str, float]
    networks: Mapping[str, Mlp]
    thresholds: Mapping[str, float]
    candidates: int = 24
    partners: int = 8
    doubt: float = 0.5

    def same_story(self, a: Profile, b: Profile, days: float | None = None) -> float:
        """`days` is how far apart they are, if both have dates."""
        features = story_features(a, b)
        odds = sum(weight * features[name] for name, weight in self.story_weights.items())
        return float(logistic(odds + story_odds(days, features["alike words"] ** 2)))

    def same_items(self, aligned: Aligned, same_story: float | None, by_time: Array) -> Array:
        """The probability of each link. Within one article, each pair has it once.

        `by_time` is added to the log-odds of the links between events.
        """
        probabilities = np.zeros(aligned.shape)
        for kind, own in aligned.candidates.items():
            network = next(self.networks[name] for name in own.networks if name in self.networks)
            odds = network.log_odds(own.inputs(same_story)[:, : len(network.hidden)]) - own.caution
            probabilities[own.ends] = logistic(odds if kind else odds + by_time[own.ends])
        return probabilities

    def to_bytes(self) -> bytes:
        networks = {kind: each.to_record() for kind, each in self.networks.items()}
        return srsly.msgpack_dumps({"version": _VERSION, **vars(self), "networks": networks})

    @classmethod
    def from_bytes(cls, data: bytes) -> "LinkModel":
        record = srsly.msgpack_loads(data)
        check_version(record.pop("version"), _VERSION, "This linking model")
        networks = {kind: Mlp.from_record(each) for kind, each in record["networks"].items()}
        return cls(**record | {"networks": networks})
