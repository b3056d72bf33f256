"""From a user's corpus to a saved pipeline, on the tokenizer and parsers of another."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.training import Example
from tqdm import tqdm

from ...data.document import Document
from ...data.schema import Schema
from ...errors import InputError
from ...evaluation.exact import Pairs
from ...pipeline.loading import find_extractor, load
from ...pipeline.named_parser import NamedParser
from ...pipeline.storage import get_annotation
from ..corpora.examples import example_of, hold_out, parsed_gold
from .checkpoints import replace_folder
from .entities import blank_like, fit_recogniser
from .loop import Epochs, Report


@dataclass(frozen=True)
class Base:
    """`nlp` realigns and parses."""

    nlp: Language

    @classmethod
    def load(cls, name: str) -> "Base":
        """Take the named parsers of one of our pipelines, or else the pipeline's own parser."""
        source = load(name)
        nlp = blank_like(source)
        nlp.add_pipe("standoff_realigner")
        parsers = [label for label, pipe in source.pipeline if isinstance(pipe, NamedParser)]
        for label in parsers:
            nlp.add_pipe(label, source=source)
        if not parsers:
            parser: Any = nlp.add_pipe("named_parser")
            parser.take(source, name)
        return cls(nlp)


EXTRACTOR, EPOCHS = "joint_event_extractor", 6
_HELD_OUT = 8
# In events and relations. A score on fewer says too little to stop early on.
_TELLING = 100
# A neural scorer learns too little from fewer. An event, with its several labels, counts as two.
_NEURAL_FROM = 3_000
# Chosen on held-out parts of four training sets, which are smaller than the bundled model's.
_NEURAL_WEIGHT, _MIN_SCORE = 0.2, 0.25
_FOR_RELATIONS = {
    "local_formulae": ["paper", "extended", "typed", "nearby"],
    "relation_margin": True,
    "relation_bias": 0.5,
}
_EVENT_COLUMNS = {"events_p": "P", "events_r": "R", "events_f": "F1"}
_RELATION_COLUMNS = {"relations_p": "rel. P", "relations_r": "rel. R", "relations_f": "rel. F1"}
# In meta.json: the files that we wrote, so that a later run knows what it may replace.
_WRITTEN = "joint_events_files"


@dataclass(frozen=True)
class Run:
    """One run of `joint-events train`. The base's pipeline has the extractor by now.

    Each stage has a number of `epochs` of its own, unless this has one.
    """

    base: Base
    schema: Schema
    epochs: int | None
    seed: int
    report: Report

    def choose_settings(self, train: Sequence[Document], settings: Mapping[str, Any]) -> None:
        """Those that suit the corpus, where the user's `settings` have no say."""
        nlp, schema = self.base.nlp, self.schema
        config: dict[str, Any] = dict(_FOR_RELATIONS) if schema.relations else {}
        labels = _size(train) + sum(len(each.events) for each in train)
        if "neural" not in settings and labels >= _NEURAL_FROM:
            scorer = {
                "@misc": "spacy_joint_events.NeuralScorer.v1",
                "epochs": self.epochs or EPOCHS,
            }
            config |= {"neural": {"words": scorer}, "neural_weight": _NEURAL_WEIGHT}
        # An event that is left out for a doubtful argument would take its relations with it.
        relates_events = any(kind in schema.slots for pair in schema.related for kind in pair)
        if not schema.relations or ("neural" in config and not relates_events):
            config["min_score"] = _MIN_SCORE
        config |= settings if _size(train) else {**settings, "neural": {}}
        nlp.replace_pipe(EXTRACTOR, EXTRACTOR, config=config)
        for each in find_extractor(nlp).neural.values():
            each.epochs = min(each.epochs, self.epochs or each.epochs)

    def fit_extractor(self, train: Sequence[Document], dev: Sequence[Document] | None) -> Pairs:
        """Keep the best epoch on dev. With no dev, find it on a held-out part, then use all.

        Returns the documents that were scored, each with its answer.
        """
        extractor, epochs = find_extractor(self.base.nlp), self.epochs or EPOCHS
        if not _size(train):
            # It has only to hand the entities on.
            extractor.restart_formulae([], self.base.nlp, self.schema)
            extractor.adopt(extractor.make_learner())
            return []
        self.report("Training the extractor")
        examples = self._parsed(train)
        if dev is not None and _size(dev):
            held_out = self._parsed(dev)
            self._fit(examples, epochs, held_out)
            return self._answers(held_out)
        rest, held_out = hold_out(examples, every=_HELD_OUT)
        pairs: Pairs = []
        if _size(_gold(rest)) and _size(_gold(held_out)):
            self.report(f"Holding out {len(held_out)} of the {len(examples)} documents")
            epochs = self._fit(rest, epochs, held_out)
            pairs = self._answers(held_out)
            self.report("Training on all the documents")
        else:
            self.report("Too few annotated documents to hold some out, so there is no score")
        calibration = extractor.calibration
        self._fit(examples, epochs, [])
        extractor.calibration = calibration
        return pairs

    def fit_recogniser(self, train: Sequence[Document], dev: Sequence[Document] | None) -> Pairs:
        """Returns the documents that were scored, each with its answer."""
        if not (types := self.schema.entity_types):
            return []
        nlp, epochs, seed = self.base.nlp, self.epochs, self.seed
        return fit_recogniser(nlp, train, dev, types, epochs=epochs, seed=seed, report=self.report)

    def save(self, output: Path) -> None:
        def write(folder: Path) -> None:
            self.base.nlp.to_disk(folder)
            meta = {**self.base.nlp.meta, _WRITTEN: _files_in(folder)}
            srsly.write_json(folder / "meta.json", meta)

        require_replaceable(output)
        if output.is_dir() and not any(output.iterdir()):
            write(output)  # It may be a mounted volume, which can't be renamed.
        else:
            replace_folder(output.resolve(), write)

    def _parsed(self, annotations: Sequence[Document]) -> list[Example]:
        progress = tqdm(annotations, "Parsing", leave=False, disable=None)
        return list(map(example_of, parsed_gold(self.base.nlp, progress)))

    def _answers(self, examples: Sequence[Example]) -> Pairs:
        answers = find_extractor(self.base.nlp).predict(each.predicted for each in examples)
        return list(zip(_gold(examples), answers, strict=True))

    def _fit(self, train: Sequence[Example], epochs: int, dev: Sequence[Example]) -> int:
        """Leaves the extractor at the chosen epoch, and returns that."""
        nlp, extractor = self.base.nlp, find_extractor(self.base.nlp)
        extractor.restart_formulae(train, nlp, self.schema)
        extractor.calibration = None
        columns = _EVENT_COLUMNS if any(each.events for each in _gold(train)) else {}
        columns = columns | ({"modifications_f": "attrib."} if self.schema.modifications else {})
        columns = columns | (_RELATION_COLUMNS if self.schema.relations else {})
        loop, best = Epochs(nlp, self.seed, self.report, columns), []
        if extractor.neural:
            self.report("Its neural scorer")
            loop.fit_scorers(train, dev)
            self.report("Its formulae")
        loop.report_heading(scored=bool(dev))
        if _size(_gold(dev)) < _TELLING:
            loop.run(train, epochs, dev)
            nlp.meta["performance"] = {}
            return epochs
        state = loop.run(train, epochs, dev, lambda: best.append(extractor.to_bytes()))
        extractor.from_bytes(best[-1])
        self.report(f"The best epoch is {state.best_epoch}")
        return state.best_epoch


def require_replaceable(output: Path) -> None:
    """A model goes in a new or empty folder, or replaces one that has nothing else in it."""
    if output.exists() and not output.is_dir():
        raise InputError(output, "-o takes a folder, and this is a file")
    nearest = next(path for path in (output, *output.resolve().parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise InputError(nearest, "not a folder that can be written to")
    try:
        ours = dict(srsly.read_json(output / "meta.json")).get(_WRITTEN, ())
    except (ValueError, TypeError):
        ours = ()
    if others := sorted(set(_files_in(output)).difference(ours)):
        cause = f"this folder has files that `train` didn't write, such as {others[0]}"
        raise InputError(output, f"{cause}: name a new one")


def _files_in(folder: Path) -> list[str]:
    paths = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return sorted(path.relative_to(folder).as_posix() for path in paths)


def _gold(examples: Sequence[Example]) -> list[Document]:
    return [gold for each in examples if (gold := get_annotation(each.reference))]


def _size(documents: Sequence[Document]) -> int:
    return sum(len(each.events) + len(each.relations) for each in documents)
