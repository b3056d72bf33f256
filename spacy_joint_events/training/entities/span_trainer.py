"""Epochs of Adam over labelled segments, with a held-out score and a checkpoint for each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from thinc.api import Adam
from tqdm import tqdm

from ...data.document import Entity
from ...entities.piece_encoder import Batch
from ...entities.span_model import LabelledSegment
from ...entities.span_recogniser import SpanRecogniser, batches_by_length
from ...evaluation.counts import Counts
from ...pipeline.blas import one_thread
from .gold_texts import GoldText, count_entities

_WARM_UP = 0.04


@dataclass
class SpanTrainer:
    """With a `checkpoint`, it takes up where a run with the same `fingerprint` stopped."""

    recogniser: SpanRecogniser
    epochs: int
    batch_pieces: int
    learn_rate: float
    seed: int
    report: Callable[[str], None]
    checkpoint: Path | None = None
    fingerprint: str = ""

    def __post_init__(self) -> None:
        self._optimizer: Any = Adam(L2=0.0, beta2=0.99, grad_clip=0.0, use_averages=False)

    def start(self, segments: Sequence[LabelledSegment], *, scored: bool = True) -> int:
        """Make the weights, for the keys that the segments have. Returns the epochs done."""
        np.random.seed(self.seed % 2**32)
        self.recogniser.model.initialize(Batch.of([each.features for each in segments]))
        done = self._resume()
        if done:
            self.report(f"Resuming after epoch {done}")
        self.report("epoch     loss" + ("       P       R      F1" if scored else ""))
        return done

    def run_epoch(
        self, epoch: int, segments: Sequence[LabelledSegment], dev: Sequence[GoldText]
    ) -> list[list[Entity]]:
        """Returns the answers for `dev`. The step size rises at first, then falls to nothing."""
        np.random.seed([self.seed % 2**32, epoch])
        # A little noise in the lengths mixes the batches anew.
        noise = np.random.randint(-3, 4, len(segments)).tolist()
        lengths = [max(len(s.features) + n, 1) for s, n in zip(segments, noise, strict=True)]
        batches = list(batches_by_length(lengths, self.batch_pieces))
        order = tqdm(np.random.permutation(len(batches)), "Entities", leave=False, disable=None)
        model, loss = self.recogniser.model, 0.0
        with one_thread():
            for step, chosen in enumerate(order):
                progress = (epoch - 1 + (step + 0.5) / len(batches)) / self.epochs
                self._optimizer.learn_rate = self.learn_rate * min(
                    progress / _WARM_UP, 1 - progress
                )
                loss += model.learn([segments[i] for i in batches[chosen]])
                model.network.finish_update(self._optimizer)
            answers = self.recogniser.find([each.observed for each in dev])
        scores = count_entities(dev, answers, self.recogniser.inventory)
        total = sum(scores.values(), Counts())
        measures = (total.precision, total.recall, total.f1) if dev else ()
        self._save(epoch)
        self.report(f"{epoch:5} {loss:8.0f}" + "".join(f" {100 * each:7.1f}" for each in measures))
        return answers

    def _parameters(self) -> list[tuple[Any, str]]:
        layers = self.recogniser.model.network.walk()
        return [(layer, name) for layer in layers for name in layer.param_names]

    def _save(self, epoch: int) -> None:
        if self.checkpoint is None:
            return
        arrays, adam = {"epoch": epoch, "fingerprint": self.fingerprint}, self._optimizer
        for n, (layer, name) in enumerate(self._parameters()):
            key = layer.id, name
            arrays |= {f"weights{n}": layer.get_param(name), f"steps{n}": adam.nr_update[key]}
            arrays |= {f"first{n}": adam.mom1[key], f"second{n}": adam.mom2[key]}
        partial = self.checkpoint.with_suffix(".partial.npz")
        partial.parent.mkdir(parents=True, exist_ok=True)
        np.savez(partial, **arrays)  # type: ignore[arg-type]
        partial.replace(self.checkpoint)

    def _resume(self) -> int:
        if self.checkpoint is None or not self.checkpoint.is_file():
            return 0
        with np.load(self.checkpoint, allow_pickle=False) as saved:
            if saved["fingerprint"] != self.fingerprint:
                return 0
            for n, (layer, name) in enumerate(self._parameters()):
                key, adam = (layer.id, name), self._optimizer
                layer.set_param(name, saved[f"weights{n}"])
                adam.nr_update[key] = int(saved[f"steps{n}"])
                adam.mom1[key], adam.mom2[key] = saved[f"first{n}"], saved[f"second{n}"]
            return int(saved["epoch"])
