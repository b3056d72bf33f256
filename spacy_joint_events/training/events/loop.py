"""The extractor's training loop: features once, then epochs of MIRA with checkpoints."""

import hashlib
import random
import shutil
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from pathlib import Path

import srsly
from spacy.language import Language
from spacy.training import Example
from spacy.training.initialize import init_nlp
from spacy.util import resolve_dot_names
from thinc.api import Config
from tqdm import tqdm

from ...errors import JointEventsError
from ...pipeline.loading import find_extractor
from ...pipeline.storage import get_annotation_record
from .calibration import calibrate
from .checkpoints import Checkpoint, replace_folder
from .neural_scorers import fit_scorers

Report = Callable[[str], None]
_COLUMNS = {
    "events_p": "P",
    "events_r": "R",
    "events_f": "task 1",
    "events_with_sites_f": "task 2",
    "modifications_f": "task 3",
}
_NO_RELATIONS = {"relations_p": 0.0, "relations_r": 0.0, "relations_f": 0.0}
# Checkpoints of earlier releases were made without these settings, and as if with these values.
_LATER_SETTINGS = {
    "neural": {},
    "neural_weight": 0.4,
    "neural_bias": 1.0,
    "min_score": 0.0,
    "recogniser_trust": 1.0,
    "whole_spans": True,
    "relation_margin": False,
    "relation_bias": 0.0,
    "min_clue_score": None,
    "stand_ins": {},
    "residues_are_sites": False,
}


@dataclass(frozen=True)
class Epochs:
    """Trains one pipeline's extractor. With a `checkpoint`, it takes up where a run stopped.

    `columns` has the scores to report, with their headings.
    """

    nlp: Language
    seed: int
    report: Report
    columns: Mapping[str, str]
    checkpoint: Path | None = None
    fingerprint: str = ""

    def restart(self, train: Sequence[Example]) -> None:
        """Make ready for a refit, keeping the calibration and the scorers that ask to be kept."""
        extractor = find_extractor(self.nlp)
        old = extractor.knowledge.schema
        extractor.restart_formulae(train, self.nlp, None)
        new = extractor.knowledge.schema
        if extractor.calibration:
            extractor.calibration = extractor.calibration.for_types(
                old.event_types, new.event_types
            )
        # Dev may bring labels that a kept scorer has no output for.
        labels = attrgetter("event_types", "roles", "modifications", "relation_types")
        self.fit_scorers(train, refit=labels(old) == labels(new))

    def fit_scorers(
        self, train: Sequence[Example], dev: Sequence[Example] = (), *, refit: bool = False
    ) -> None:
        """Train the neural scorers or, in a `refit`, those that ask for it."""
        extractor = find_extractor(self.nlp)
        fit_scorers(
            extractor,
            [name for name, scorer in extractor.neural.items() if scorer.refit or not refit],
            train,
            seed=self.seed,
            report=self.report,
            checkpoint=self.checkpoint,
            fingerprint=self.fingerprint,
            dev=dev,
        )

    def report_heading(self, *, scored: bool) -> None:
        headings = self.columns.values() if scored else ()
        self.report("epoch     loss" + "".join(f" {heading:>7}" for heading in headings))

    def run(
        self,
        train: Sequence[Example],
        epochs: int,
        dev: Sequence[Example] = (),
        keep_best: Callable[[], object] | None = None,
        patience: int = 0,
    ) -> Checkpoint:
        """`keep_best` is called after each epoch that beats the earlier ones on dev.

        That is by the sum of the events' F1 and the relations'.
        """
        extractor = find_extractor(self.nlp)
        state = Checkpoint(self.fingerprint, extractor.make_learner())
        if self.checkpoint:
            state = Checkpoint.resume(self.checkpoint, self.fingerprint, state.learner)
        if state.epoch:
            self.report(f"Resuming after epoch {state.epoch}")
            extractor.adopt(state.learner)

        def is_done() -> bool:
            return state.epoch >= epochs or 0 < patience <= state.epoch - state.best_epoch

        examples = tqdm(train, "Features", leave=False, disable=None)
        instances = [] if is_done() else list(extractor.instances(examples))
        while not is_done():
            started = time.monotonic()
            state.epoch += 1
            # Seeded by epoch, so that a resumed run shuffles as an unbroken one does.
            order = random.Random(f"{self.seed} {state.epoch}").sample(instances, len(instances))
            progress = tqdm(order, f"Epoch {state.epoch}", leave=False, disable=None)
            loss = sum(map(state.learner.learn, progress))
            extractor.adopt(state.learner)
            row = f"{state.epoch:5} {loss:8.0f}"
            if dev:
                calibrate(extractor, dev)
                scores = _NO_RELATIONS | self.nlp.evaluate(dev)
                row += "".join(f" {100 * scores[column]:7.1f}" for column in self.columns)
                if (score := scores["events_f"] + scores["relations_f"]) > state.best_score:
                    state.best_score, state.best_epoch = score, state.epoch
                    self.nlp.meta["performance"] = {key: scores[key] for key in self.columns}
                    if keep_best:
                        keep_best()
            if self.checkpoint:
                state.save(self.checkpoint)
            self.report(f"{row}   {time.monotonic() - started:.0f} s")
        return state


def train(config: Config, output: Path, *, refit: bool = False, report: Report = print) -> Path:
    """Train as the config says, and return the folder of the resulting pipeline.

    `model-best` is the epoch that scored best on dev. With `refit`, `model-final` is trained
    for as many epochs on train and dev together, and keeps the calibration from dev. The same
    call resumes an interrupted run.
    """
    nlp = init_nlp(config)
    settings = nlp.config.interpolate()
    training = settings["training"]
    if training["max_epochs"] < 1:
        raise JointEventsError("Set training.max_epochs to 1 or more.")
    corpora = resolve_dot_names(settings, [training["train_corpus"], training["dev_corpus"]])
    train_examples, dev_examples = (list(corpus(nlp)) for corpus in corpora)
    if not any(get_annotation_record(example.reference) for example in dev_examples):
        raise JointEventsError(
            "The dev corpus has no annotated Docs. Save it with DocBin(store_user_data=True)."
        )
    fingerprint = _fingerprint(settings, [*train_examples, *dev_examples])
    checkpoints, result = output / "checkpoints", output / "model-best"
    checkpoints.mkdir(parents=True, exist_ok=True)

    has_relations = find_extractor(nlp).knowledge.schema.relations
    columns = _COLUMNS | ({"relations_f": "relat."} if has_relations else {})

    def epochs(name: str) -> Epochs:
        checkpoint = checkpoints / f"{name}.npz"
        return Epochs(nlp, training["seed"], report, columns, checkpoint, fingerprint)

    epochs("best").fit_scorers(train_examples, dev_examples)
    epochs("best").report_heading(scored=True)
    # spaCy counts patience in steps, and evaluates every so many of them. We do each epoch.
    patience = -(-training["patience"] // training["eval_frequency"])
    keep_best = partial(replace_folder, result, nlp.to_disk)
    state = epochs("best").run(
        train_examples, training["max_epochs"], dev_examples, keep_best, patience
    )
    report(f"The best epoch is {state.best_epoch}: {result}")
    if refit:
        extractor = find_extractor(nlp)
        extractor.from_disk(result / extractor.name)  # For the best epoch's calibration.
        everything, result = [*train_examples, *dev_examples], output / "model-final"
        epochs("final").restart(everything)
        epochs("final").run(everything, state.best_epoch)
        nlp.meta["performance"] = {}
        replace_folder(result, nlp.to_disk)
        report(f"Refitted on train and dev: {result}")
    shutil.rmtree(checkpoints)
    return result


def _fingerprint(config: Config, examples: Sequence[Example]) -> str:
    """Tells whether a checkpoint is from this config and these data. More epochs may follow."""
    comparable = config.copy()
    del comparable["training"]["max_epochs"]
    for block in comparable["components"].values():
        for name, value in _LATER_SETTINGS.items():
            if name in block and block[name] == value:
                del block[name]
    digest = hashlib.sha256(comparable.to_str().encode())
    for example in examples:
        digest.update(srsly.msgpack_dumps([example.text, *example.reference.user_data.values()]))
    return digest.hexdigest()
