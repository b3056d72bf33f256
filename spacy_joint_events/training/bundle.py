"""A trained pipeline made ready to ship: with its scores, credits and model card."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from string import Template
from typing import Any

import srsly
from spacy.util import load_config

from ..formats.files import write_text
from .checkpoints import replace_folder


def write_bundle(model: Path, metrics: Mapping[str, Any], card: Path, output: Path) -> None:
    """`card` is a YAML file with spaCy's `meta` fields, and the card's `text` with a $scores."""
    description = dict(srsly.read_yaml(card))
    totals = {
        (condition, task): [*rows.values()][-1]
        for condition, tasks in metrics.items()
        for task, rows in tasks.items()
    }
    table = ["| input | task | recall | precision | F1 |", "|---|---|---|---|---|"] + [
        f"| {condition.replace('_', ' ')} | {task[-1]} | {total['recall']:.1f} | "
        f"{total['precision']:.1f} | {total['f1']:.1f} |"
        for (condition, task), total in totals.items()
    ]
    meta = dict(srsly.read_json(model / "meta.json")) | description["meta"]
    meta["performance"] = {
        f"{condition}_{task}_f": round(total["f1"] / 100, 4)
        for (condition, task), total in totals.items()
    }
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
