"""What is fitted and tuned for linking news. It is saved with the aligner."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import srsly
from numpy.typing import NDArray

from ..errors import check_version
from ..learning.logistic import logistic
from ..learning.svm import Array
from .document_pair import AnalysedText
from .documents.article import Matrix
from .documents.items import ARGUMENT, KINDS
from .objective import Problem
from .profiles import Profile, story_features

_WIDTH, _EPOCHS, _BATCH = 64, 3, 256
_RATE, _DECAY = 3e-3, 1.0
# Added to each input's deviation, so that a rare one isn't blown up.
_LEAST_SPREAD = 0.1


@dataclass(frozen=True, eq=False)
class Network:
    """p = logistic(relu(x hidden + hidden_bias) output + output_bias)"""

    hidden: Matrix
    hidden_bias: Matrix
    output: Matrix
    output_bias: Matrix

    def __call__(self, inputs: Matrix) -> Array:
        return logistic(self._activations(inputs) @ self.output + self.output_bias)

    def _activations(self, inputs: Matrix) -> Matrix:
        return np.maximum(inputs @ self.hidden + self.hidden_bias, 0)

    def gradients(self, inputs: Matrix, labels: NDArray[np.bool_]) -> list[Any]:
        """Of the mean log loss, in the order of the fields."""
        errors = (self(inputs) - labels) / len(labels)
        activations = self._activations(inputs)
        within = errors[:, None] * self.output * (activations > 0)
        return [inputs.T @ within, within.sum(axis=0), errors @ activations, errors.sum()]

    @classmethod
    def fit(cls, inputs: Matrix, labels: NDArray[np.bool_], seed: int = 0) -> "Network":
        rng = np.random.default_rng(seed)
        mean, spread = inputs.mean(axis=0), inputs.std(axis=0) + _LEAST_SPREAD

        def drawn(*shape: int) -> Matrix:
            return rng.standard_normal(shape, np.float32) / shape[0] ** 0.5

        zeros = np.zeros(_WIDTH, np.float32)
        net = cls(drawn(len(mean), _WIDTH), zeros, drawn(_WIDTH), np.full(1, -2, np.float32))
        moments = [(each, np.zeros_like(each), np.zeros_like(each)) for each in vars(net).values()]
        order = np.concatenate([rng.permutation(len(inputs)) for _ in range(_EPOCHS)])
        batches = np.array_split(order, len(order) // _BATCH + 1)
        for step, batch in enumerate(batches, 1):
            rate = _RATE * (1 - (step - 1) / len(batches))
            gradients = net.gradients((inputs[batch] - mean) / spread, labels[batch])
            for (weights, first, second), gradient in zip(moments, gradients, strict=True):
                first += 0.1 * (gradient - first)
                second += 0.01 * (gradient**2 - second)
                size = np.sqrt(second / (1 - 0.99**step)) + 1e-8
                weights -= rate * first / (1 - 0.9**step) / size
            for weights in (net.hidden, net.output):
                weights *= 1 - rate * _DECAY
        hidden = net.hidden / spread[:, None]
        return cls(hidden, net.hidden_bias - mean @ hidden, net.output, net.output_bias)

    def to_record(self) -> dict[str, bytes]:
        return {name: each.astype("<f4").tobytes() for name, each in vars(self).items()}

    @classmethod
    def from_record(cls, record: Mapping[str, bytes]) -> "Network":
        arrays = {name: np.frombuffer(data, "<f4") for name, data in record.items()}
        return cls(**arrays | {"hidden": arrays["hidden"].reshape(-1, len(arrays["output"]))})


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
    networks: Mapping[str, Network]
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
        networks = {kind: Network.from_record(each) for kind, each in record["networks"].items()}
        return cls(**record | {"networks": networks})
