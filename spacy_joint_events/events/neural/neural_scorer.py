"""A network over any spaCy tok2vec or none, with the way that it is trained."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import Any

import numpy as np
from spacy.tokens import Doc
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Adam, Model, Optimizer

from ...data.schema import Schema
from ...errors import JointEventsError
from ...learning.layers import Array, Backprop
from ..candidates import Candidates
from ..problems import NeuralScores
from .architecture import Inputs, Outputs, build_network
from .facts import Facts
from .targets import LabelledSentence, count_labels, log_loss

# Each epoch has a new optimiser, so that a checkpoint needs only the weights. Its rate rises
# over so many steps, and over the first epoch's first half.
_WARM_UP = 10
_WEIGHT_DECAY = 0.01
# At the peak rates, a few more examples would undo what a loaded scorer has learned.
_TUNING_PACE = 0.03


@dataclass(eq=False)
class NeuralScorer:
    """docs/reference/neural.md explains the settings."""

    tok2vec: Model[Any, Any] | None
    width: int
    depth: int
    dropout: float
    epochs: int
    batch_size: int
    learn_rate: float
    tok2vec_learn_rate: float
    refit: bool
    _network: Any = field(default=None, init=False, repr=False)
    _shape: dict[str, int] = field(default_factory=dict, init=False, repr=False)
    _types: int = field(default=0, init=False, repr=False)
    _pace: float = field(default=1.0, init=False, repr=False)
    _optimizers: list[Optimizer] = field(default_factory=list, init=False, repr=False)

    def initialize(
        self, vocab: Vocab, schema: Schema, sentences: Sequence[LabelledSentence]
    ) -> None:
        if not sentences:
            raise JointEventsError("The examples have no candidates for a neural scorer.")
        if self.tok2vec:
            self.tok2vec.initialize(X=_docs(vocab, sentences[0].facts))
        vectors, _ = self._vectors(vocab, sentences[0].facts, is_train=False)
        self._build(schema, vectors.shape[1])
        self._network.initialize(X=Facts.joined([sentence.facts for sentence in sentences]))
        self._pace = 1.0

    def _build(self, schema: Schema, vector_width: int) -> None:
        self._types, self._optimizers = len(schema.event_types), []
        self._shape = {"width": self.width, "depth": self.depth, "vector_width": vector_width}
        self._network = build_network(
            **self._shape,
            dropout=self.dropout,
            clue_labels=self._types + len(schema.modifications),
            roles=len(schema.roles),
            relations=len(schema.relations),
        )

    def predict(self, vocab: Vocab, facts: Facts) -> Outputs:
        vectors, _ = self._vectors(vocab, facts, is_train=False)
        return self._network.predict(Inputs(facts, vectors))

    def update(
        self, vocab: Vocab, sentences: Sequence[LabelledSentence], pace: float | None = None
    ) -> float:
        """One step of Adam at `pace` times the learning rates. Returns the loss before it."""
        pace = self._pace if pace is None else pace
        facts = Facts.joined([sentence.facts for sentence in sentences])
        vectors, from_vectors = self._vectors(vocab, facts, is_train=True)
        scores, from_scores = self._network.begin_update(Inputs(facts, vectors))
        loss, gradients = log_loss(scores, sentences, self._types)
        from_vectors(from_scores(Outputs(*(each / len(sentences) for each in gradients))))
        parts = [(self._network, self.learn_rate), (self.tok2vec, self.tok2vec_learn_rate)]
        self._optimizers = self._optimizers or [
            Adam(rate, L2=_WEIGHT_DECAY, use_averages=False) for _, rate in parts
        ]
        for (model, rate), optimizer in zip(parts, self._optimizers, strict=True):
            optimizer.learn_rate = pace * rate
            if model:
                model.finish_update(optimizer)
        return loss

    def epoch(
        self, vocab: Vocab, sentences: Sequence[LabelledSentence], number: int
    ) -> Iterator[float]:
        """Run the nth of the epochs, from zero, and yield each batch's loss."""
        # Sentences of about one length waste little padding.
        order = sorted(sentences, key=lambda each: len(each.facts.word_keys) + 4 * random.random())
        batches = [order[i : i + self.batch_size] for i in range(0, len(order), self.batch_size)]
        random.shuffle(batches)
        self._optimizers = []
        warm_up = min(_WARM_UP, len(batches) / 4) if number else len(batches) / 2
        for step, batch in enumerate(batches):
            left = 1 - (number + step / len(batches)) / self.epochs
            yield self.update(vocab, batch, left * min(1, (step + 1) / warm_up))

    def f1(self, vocab: Vocab, sentences: Sequence[LabelledSentence]) -> float:
        """Of the labels that it would give the candidates, with no formula to help."""
        counts = np.zeros(2)
        for batch in minibatch(sentences, self.batch_size):
            scores = self.predict(vocab, Facts.joined([sentence.facts for sentence in batch]))
            counts += count_labels(scores, batch, self._types)
        return float(2 * counts[0] / max(counts[1], 1))

    def round_weights(self) -> None:
        """To 8 significant bits, which changes no score by much and halves the saved file."""
        for layer in self._network.walk():
            for name in layer.param_names:
                bits = layer.get_param(name).view(np.uint32)
                layer.set_param(name, ((bits + 0x8000) & np.uint32(0xFFFF0000)).view(np.float32))

    def _vectors(self, vocab: Vocab, facts: Facts, *, is_train: bool) -> tuple[Array, Backprop]:
        tok2vec: Any = self.tok2vec
        if not tok2vec:
            return np.zeros((len(facts.word_keys), 0), np.float32), lambda gradient: None
        by_sentence, backprop = tok2vec(_docs(vocab, facts), is_train)
        bounds = np.cumsum([len(words) for words in facts.words])[:-1]
        return (
            np.concatenate([tok2vec.ops.to_numpy(each) for each in by_sentence]),
            lambda gradient: backprop([tok2vec.ops.asarray(g) for g in np.split(gradient, bounds)]),
        )

    def to_record(self) -> dict[str, Any]:
        return {
            "shape": self._shape,
            "network": self._network.to_bytes(),
            "tok2vec": self.tok2vec and self.tok2vec.to_bytes(),
        }

    def restore(self, schema: Schema, record: Mapping[str, Any]) -> None:
        self._build(schema, record["shape"]["vector_width"])
        if self._shape != record["shape"] or bool(self.tok2vec) != bool(record["tok2vec"]):
            raise JointEventsError(
                "A neural scorer was trained with another width, depth or tok2vec than its config "
                "has now. Restore the setting, or retrain."
            )
        self._network.from_bytes(record["network"])
        self._pace = _TUNING_PACE
        if self.tok2vec:
            self.tok2vec.from_bytes(record["tok2vec"])


def _docs(vocab: Vocab, facts: Facts) -> list[Doc]:
    return [Doc(vocab, list(words)) for words in facts.words]


def make_neural_scorer(
    tok2vec: Model[Any, Any] | None = None,
    width: int = 96,
    depth: int = 3,
    dropout: float = 0.2,
    epochs: int = 6,
    batch_size: int = 32,
    learn_rate: float = 0.003,
    tok2vec_learn_rate: float = 0.001,
    refit: bool = True,
) -> NeuralScorer:
    if min(width, depth, epochs, batch_size) < 1 or not 0 <= dropout < 1:
        raise JointEventsError(
            "A neural scorer's width, depth, epochs and batch_size are 1 or more, and its dropout "
            "is from 0 to below 1."
        )
    return NeuralScorer(
        tok2vec, width, depth, dropout, epochs, batch_size, learn_rate, tok2vec_learn_rate, refit
    )


@dataclass(frozen=True)
class Ensemble:
    """Gives each sentence the mean of the scorers' log-odds."""

    vocab: Vocab
    scorers: Mapping[str, NeuralScorer]

    def __call__(
        self, candidates: Sequence[Candidates], seen: Sequence[Facts | None]
    ) -> list[NeuralScores]:
        predictions = list(map(NeuralScores.none, candidates))
        asked = list(compress(zip(candidates, predictions, strict=True), seen))
        if not asked:
            return predictions
        facts = Facts.joined(list(filter(None, seen)))
        outputs = [scorer.predict(self.vocab, facts) for scorer in self.scorers.values()]
        means = [np.mean(each, axis=0) for each in zip(*outputs, strict=True)]
        for each, neural in asked:
            clues, sites, links, pairs = each.tables(neural.atoms)
            counts = len(clues), len(sites), len(links), len(pairs)
            own = (m[:n] for m, n in zip(means, counts, strict=True))
            by_clue, sites[:], links[:], pairs[:] = own
            clues[:, 1:], neural.modifications[:] = np.hsplit(by_clue, [clues.shape[1] - 1])
            means = [m[n:] for m, n in zip(means, counts, strict=True)]
        return predictions
