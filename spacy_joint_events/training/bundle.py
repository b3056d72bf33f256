"""A trained pipeline made ready to ship: with its scores, credits and model card."""

import json
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from typing import Any

import spacy
import srsly
from spacy.language import Language
from spacy.util import load_config

from ..data.document import Document
from ..errors import JointEventsError
from ..evaluation.counts import score_events
from ..formats.files import read_text, write_text
from ..pipeline.adapter import annotate
from ..pipeline.loading import (
    DEFAULT_PIPELINE,
    LITERATURE_PIPELINE,
    NEWS_PIPELINE,
    RECOGNISER_FACTORIES,
    SHARED_WITH_GENIA,
    find_aligner,
    load,
)
from .events.checkpoints import replace_folder


def predict(nlp: Language, gold: Sequence[Document], *, given: bool) -> list[Document]:
    """The pipeline's answers, from the texts alone or with their entities `given`."""
    inputs = (
        Document(each.text, each.entities if given else (), is_raw=not given) for each in gold
    )
    return list(annotate(nlp, inputs))


def evaluate_pipeline(nlp: Language, gold: Sequence[Document]) -> dict[str, Any]:
    """The three tasks with entities given and, if there is a recogniser, from raw text."""
    conditions = {"entities_given": True}
    if set(RECOGNISER_FACTORIES) & set(nlp.pipe_factories.values()):
        conditions["raw_text"] = False
    metrics: dict[str, Any] = {}
    for condition, given in conditions.items():
        pairs = list(zip(gold, predict(nlp, gold, given=given), strict=True))
        metrics[condition] = {
            f"task{task}": {
                kind: counts.to_record()
                for kind, counts in score_events(pairs, task=task).rows.items()
            }
            for task in (1, 2, 3)
        }
    return metrics


# The pipelines with a transformer, which are too large to bundle.
ACCURATE, LITERATURE_ACCURATE = "accurate", "literature_accurate"

# Recall, precision and F1 in percent, by the name of the measure.
Scores = Mapping[str, Mapping[str, float]]


@dataclass(frozen=True)
class Trained:
    """What a workflow of project.yml has left."""

    name: str
    model: Path
    scores: Scores

    def write(self, output: Path, *, without_base: bool) -> None:
        """The base of news is a package of its own, and genia holds that of literature."""
        card = Path("configs", f"{self.name}_card.yml")
        if self.name != NEWS_PIPELINE or not without_base:
            shared = SHARED_WITH_GENIA if self.name == LITERATURE_PIPELINE and without_base else ()
            write_bundle(self.model, self.scores, card, output, left_out=shared)
            return
        aligner, nlp = find_aligner(load(self.model)), spacy.blank("en")
        nlp.add_pipe("cross_doc_aligner", config=asdict(aligner.settings))
        find_aligner(nlp).from_bytes(aligner.to_bytes())
        with TemporaryDirectory() as folder:
            nlp.to_disk(folder)
            write_bundle(Path(folder), self.scores, card, output)


def trained_pipelines() -> list[Trained]:
    found = []
    for name, report in ((DEFAULT_PIPELINE, "devel.json"), (ACCURATE, "accurate.json")):
        if (model := Path("training", name)).is_dir():
            scores = {
                f"{condition}_{task}_f": [*rows.values()][-1]
                for condition, tasks in json.loads(read_text(Path("metrics", report))).items()
                for task, rows in tasks.items()
            }
            found.append(Trained(name, model, scores))
    if (model := Path("training", NEWS_PIPELINE)).is_dir():
        metrics = json.loads(read_text(Path("metrics/news.json")))
        found.append(
            Trained(NEWS_PIPELINE, model, {n: m["all"]["micro"] for n, m in metrics.items()})
        )
    for name in (LITERATURE_PIPELINE, LITERATURE_ACCURATE):
        if (model := Path("training", name)).is_dir():
            found.append(
                Trained(name, model, json.loads(read_text(Path("metrics", f"{name}.json"))))
            )
    if not found:
        raise JointEventsError("Nothing is trained yet. Run the workflow train or train-aligner.")
    return found


def write_bundle(
    model: Path, scores: Scores, card: Path, output: Path, left_out: Sequence[str] = ()
) -> None:
    """`card` is a YAML file with spaCy's `meta` fields, and the card's `text` with a $scores."""
    description = _read_card(card)
    table = ["| measure | recall | precision | F1 |", "|---|---|---|---|"] + [
        f"| {name.removesuffix('_f').replace('_', ' ')} | {row['recall']:.1f} | "
        f"{row['precision']:.1f} | {row['f1']:.1f} |"
        for name, row in scores.items()
    ]
    meta = dict(srsly.read_json(model / "meta.json")) | description["meta"]
    meta["performance"] = {name: round(row["f1"] / 100, 4) for name, row in scores.items()}
    # Its users don't have the folders that it was trained from.
    config = load_config(model / "config.cfg")
    config["paths"] = dict.fromkeys(config["paths"])
    config["initialize"]["before_init"] = None

    def write(folder: Path) -> None:
        shutil.copytree(model, folder, ignore=shutil.ignore_patterns(*left_out))
        config.to_disk(folder / "config.cfg", interpolate=False)
        srsly.write_json(folder / "meta.json", meta)
        text = Template(description["text"]).substitute(name=meta["name"], scores="\n".join(table))
        write_text(folder / "README.md", text)

    replace_folder(output, write)


def _read_card(path: Path) -> dict[str, Any]:
    """A card that `extends` another adds to its sources and text, and replaces other fields."""
    card = dict(srsly.read_yaml(path))
    if "extends" not in card:
        return card
    base = _read_card(path.with_name(card["extends"]))
    sources = [*base["meta"]["sources"], *card["meta"]["sources"]]
    meta = base["meta"] | card["meta"] | {"sources": sources}
    return {"meta": meta, "text": f"{base['text']}\n{card['text']}"}
