"""Training an extractor's neural scorers, with a checkpoint after each epoch."""

import time
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Any

import srsly
from spacy.training import Example
from thinc.api import fix_random_seed
from tqdm import tqdm

from ...events.neural.targets import LabelledSentence
from ...learning.hashing import hash_text
from ...pipeline.extractor import JointEventExtractor

_VERSION = 1


def fit_scorers(
    extractor: JointEventExtractor,
    names: Collection[str],
    examples: Sequence[Example],
    *,
    seed: int,
    report: Callable[[str], None],
    checkpoint: Path | None = None,
    fingerprint: str = "",
    dev: Sequence[Example] = (),
) -> None:
    """Train these scorers afresh, or from where a run with the same `fingerprint` stopped."""
    sentences = list(extractor.labelled_sentences(examples)) if names else []
    held_out = list(extractor.labelled_sentences(dev)) if names else []
    fit_on_sentences(
        extractor,
        names,
        sentences,
        held_out,
        seed=seed,
        report=report,
        checkpoint=checkpoint,
        fingerprint=fingerprint,
    )


def fit_on_sentences(
    extractor: JointEventExtractor,
    names: Collection[str],
    sentences: Sequence[LabelledSentence],
    held_out: Sequence[LabelledSentence] = (),
    *,
    seed: int,
    report: Callable[[str], None],
    checkpoint: Path | None = None,
    fingerprint: str = "",
) -> None:
    vocab, schema = extractor.vocab, extractor.knowledge.schema
    run = {"version": _VERSION, "fingerprint": fingerprint}
    for number, (name, scorer) in enumerate(extractor.neural.items()):
        if name not in names:
            continue
        path = checkpoint and checkpoint.with_suffix(f".{number}.msgpack")
        saved: Any = srsly.read_msgpack(path) if path and path.is_file() else {}
        done = saved["epochs"] if run.items() <= saved.items() else 0
        if done:
            report(f"Resuming {name} after epoch {done}")
            scorer.restore(schema, saved["scorer"])
        else:
            _seed(seed, name)
            scorer.initialize(vocab, schema, sentences)
        for epoch in range(done + 1, scorer.epochs + 1):
            started = time.monotonic()
            _seed(seed, name, epoch)
            steps = scorer.epoch(vocab, sentences, epoch - 1)
            total = -(-len(sentences) // scorer.batch_size)
            loss = sum(tqdm(steps, f"{name} {epoch}", total, leave=False, disable=None))
            if path:
                record = {**run, "epochs": epoch, "scorer": scorer.to_record()}
                srsly.write_msgpack(path.with_suffix(".partial"), record)
                path.with_suffix(".partial").replace(path)
            score = f", held-out F1 {100 * scorer.f1(vocab, held_out):.1f}" if held_out else ""
            seconds = time.monotonic() - started
            report(f"{name}: epoch {epoch}, loss {loss:.0f}{score}   {seconds:.0f} s")
        scorer.round_weights()


def _seed(*parts: object) -> None:
    """By epoch, so that a resumed run draws what an unbroken one does."""
    fix_random_seed(hash_text(repr(parts)) >> 33)
