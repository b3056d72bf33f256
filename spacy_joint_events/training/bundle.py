"""A trained pipeline made ready to ship: with its scores, credits and model card."""

import json
import shutil
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

import spacy
import srsly
from spacy.util import load_config

from ..errors import JointEventsError
from ..formats.files import read_text, write_text
from ..pipeline.loading import DEFAULT_PIPELINE, NEWS_PIPELINE, find_aligner, load
from .checkpoints import replace_folder

# Recall, precision and F1 in percent, by the name of the measure.
Scores = Mapping[str, Mapping[str, float]]


@dataclass(frozen=True)
class Trained:
    """What a workflow of project.yml has left."""

    name: str
    model: Path
    scores: Scores

    def write(self, output: Path, *, without_base: bool) -> None:
        """The news aligner's base is a package of its own, which need not be copied."""
        card = Path("configs", f"{self.name}_card.yml")
        if self.name != NEWS_PIPELINE or not without_base:
            write_bundle(self.model, self.scores, card, output)
            return
        aligner, nlp = find_aligner(load(self.model)), spacy.blank("en")
        nlp.add_pipe("cross_doc_aligner", config=asdict(aligner.settings))
        find_aligner(nlp).from_bytes(aligner.to_bytes())
        with TemporaryDirectory() as folder:
            nlp.to_disk(folder)
            write_bundle(Path(folder), self.scores, card, output)


def trained_pipelines() -> list[Trained]:
    found = []
    if (model := Path("training", DEFAULT_PIPELINE)).is_dir():
        scores = {
            f"{condition}_{task}_f": [*rows.values()][-1]
            for condition, tasks in json.loads(read_text(Path("metrics/devel.json"))).items()
            for task, rows in tasks.items()
        }
        found.append(Trained(DEFAULT_PIPELINE, model, scores))
    if (model := Path("training", NEWS_PIPELINE)).is_dir():
        metrics = json.loads(read_text(Path("metrics/news.json")))
        found.append(
            Trained(NEWS_PIPELINE, model, {n: m["all"]["micro"] for n, m in metrics.items()})
        )
    if not found:
        raise JointEventsError("Nothing is trained yet. Run the workflow train or train-aligner.")
    return found


def write_bundle(model: Path, scores: Scores, card: Path, output: Path) -> None:
    """`card` is a YAML file with spaCy's `meta` fields, and the card's `text` with a $scores."""
    description = dict(srsly.read_yaml(card))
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
        shutil.copytree(model, folder)
        config.to_disk(folder / "config.cfg", interpolate=False)
        srsly.write_json(folder / "meta.json", meta)
        text = Template(description["text"]).substitute(scores="\n".join(table))
        write_text(folder / "README.md", text)

    replace_folder(output, write)
