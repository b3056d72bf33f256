"""What is fitted and tuned for linking news. It is saved with the aligner."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import srsly

from ..errors import check_version
from ..learning.logistic import Mlp, logistic
from ..learning.svm import Array
from .analysed_text import AnalysedText
from .documents.article import Matrix
from .documents.items import ARGUMENT, KINDS
from .objective import Problem
from .profiles import Profile, story_features

_VERSION = 1
_MOST_MARGIN = 12
# The network for arguments that come as whole chains. Two of those in one article are seldom the
# same, which can't be said of lone mentions or of detected chains.
CHAINS = "chains"


def have_given_chains(*documents: AnalysedText) -> bool:
    arguments = (item for each in documents for item in each.items.arguments)
    are_given = all(each.has_given_arguments for each in documents)
    return are_given and any(len(item.mentions) > 1 for item in arguments)


class Aligned(NamedTuple):
    """Two articles' features, and for each link what their best joint alignment gains by it."""

    problem: Problem
    margins: Array
    has_chains: bool

    def network(self, kind: int) -> str:
        """The name of the one that suits these items."""
        return CHAINS if KINDS[kind] == ARGUMENT and self.has_chains else KINDS[kind]

    def inputs(self, kind: int, same_story: float | None) -> Iterator[Matrix]:
        """For each source item, a row for each target item. None is an article with itself."""
        margins = self.margins[self.problem.block(kind)].clip(-_MOST_MARGIN, _MOST_MARGIN) / 4
        of_pair = np.full((margins.shape[1], 2), (1, 1) if same_story is None else (0, same_story))
        for features, own in zip(
            self.problem.local[kind].values.swapaxes(0, 1), margins, strict=True
        ):
            yield np.hstack([features.T, own[:, None], of_pair], dtype=np.float32)


@dataclass(frozen=True)
class LinkModel:
    """docs/reference/linking.md explains the parts. `thresholds` are by kind of cluster."""

    story_weights: Mapping[str, float]
    networks: Mapping[str, Mlp]
    thresholds: Mapping[str, float]
    candidates: int = 24
    partners: int = 8
    doubt: float = 0.5

    def same_story(self, a: Profile, b: Profile) -> float:
        features = story_features(a, b)
        return float(logistic(sum(w * features[name] for name, w in self.story_weights.items())))

    def same_items(self, aligned: Aligned, same_story: float | None) -> Array:
        """The probability of each link. Within one article, each pair has it once."""
        probabilities = np.zeros(aligned.problem.shape)
        for kind in aligned.problem.local:
            rows = map(self.networks[aligned.network(kind)], aligned.inputs(kind, same_story))
            probabilities[aligned.problem.block(kind)] = list(rows)
        return np.triu(probabilities, 1) if same_story is None else probabilities

    def to_bytes(self) -> bytes:
        networks = {kind: each.to_record() for kind, each in self.networks.items()}
        return srsly.msgpack_dumps({"version": _VERSION, **vars(self), "networks": networks})

    @classmethod
    def from_bytes(cls, data: bytes) -> "LinkModel":
        record = srsly.msgpack_loads(data)
        check_version(record.pop("version"), _VERSION, "This linking model")
        networks = {kind: Mlp.from_record(each) for kind, each in record["networks"].items()}
        return cls(**record | {"networks": networks})
