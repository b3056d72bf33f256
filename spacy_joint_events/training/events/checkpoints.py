"""Saving a training run so that a kill at any moment loses at most one epoch."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from ...learning.mira import Mira

_VERSION = 1


@dataclass
class Checkpoint:
    fingerprint: str
    learner: Mira
    epoch: int = 0
    best_epoch: int = 0
    best_score: float = -1.0

    @classmethod
    def resume(cls, path: Path, fingerprint: str, learner: Mira) -> "Checkpoint":
        """The saved state if it is from the same run, or else a fresh one."""
        if path.is_file():
            with np.load(path, allow_pickle=False) as saved:
                if saved["version"] == _VERSION and saved["fingerprint"] == fingerprint:
                    learner.weights, learner.delayed_changes = saved["weights"], saved["changes"]
                    learner.steps, epoch, best_epoch = saved["counters"].tolist()
                    return cls(fingerprint, learner, epoch, best_epoch, float(saved["best_score"]))
        return cls(fingerprint, learner)

    def save(self, path: Path) -> None:
        partial = path.with_suffix(".partial.npz")
        np.savez(
            partial,
            version=_VERSION,
            fingerprint=self.fingerprint,
            weights=self.learner.weights,
            changes=self.learner.delayed_changes,
            counters=[self.learner.steps, self.epoch, self.best_epoch],
            best_score=self.best_score,
        )
        partial.replace(path)


def replace_folder(folder: Path, write: Callable[[Path], None]) -> None:
    """Write beside the folder first, so that a half-written one never has its name."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=f".{folder.name}.", dir=folder.parent) as scratch:
        write(Path(scratch, "new"))
        if folder.exists():
            folder.rename(Path(scratch, "old"))
        Path(scratch, "new").rename(folder)
