"""What `train` and `check` share: their options, and reading a corpus aloud."""

from pathlib import Path
from typing import Annotated

import typer
from spacy.cli._util import show_validation_error
from spacy.language import Language
from spacy.util import load_config

from ..errors import InputError
from ..events.schema import Schema
from ..training.bases import Base
from ..training.own_corpus import OwnCorpus
from .common import complain, format_counts, note

BaseName = Annotated[
    str, typer.Option(metavar="NAME", help="The pipeline that parses, such as en_core_web_md.")
]
SchemaSource = Annotated[
    str | None,
    typer.Option(
        metavar="FILE",
        help="An annotation.conf, or 'corpus'. The default is the one brat would use, if any.",
    ),
]
Predict = Annotated[
    list[str] | None,
    typer.Option(metavar="TYPE", help="An entity type to find with the events. May be repeated."),
]
Config = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A spaCy config with settings for the extractor."),
]

_EXTRACTOR = "joint_event_extractor"


def load_base(name: str, config: Path | None) -> Base:
    """With an untrained extractor at its end."""
    settings = {}
    with show_validation_error(config):
        if config:
            if not config.is_file():
                raise InputError(config, "no such file")
            settings = load_config(config, interpolate=True).get("components", {}).get(_EXTRACTOR)
            if settings is None:
                raise InputError(config, f"no section [components.{_EXTRACTOR}]")
            settings.pop("factory", None)
        base = Base.load(name)
        base.nlp.add_pipe(_EXTRACTOR, config=settings)
    return base


def read_reporting(folder: Path, nlp: Language, predict: list[str] | None) -> OwnCorpus:
    corpus = OwnCorpus.read(folder, nlp, predict or ())
    for problem in corpus.problems:
        complain(problem)
    for bare in corpus.unannotated:
        note(f"warning: {bare}")
    return corpus


def report_breaches(corpus: OwnCorpus, schema: Schema) -> int:
    breaches = list(corpus.breaches(schema))
    for breach in breaches:
        complain(breach)
    return len(breaches)


def summarise(folder: Path, corpus: OwnCorpus) -> str:
    annotations = corpus.annotations
    counts = {
        "documents": len(annotations),
        "entities": sum(len(each.entities) + len(each.sites) for each in annotations),
        "events": sum(len(each.events) for each in annotations),
    }
    lines = [f"{folder}: {format_counts(counts)}"]
    if corpus.left_out:
        lines.append(f"Left out: documents {len(corpus.left_out):,}")
    if corpus.unused:
        lines.append(f"Not learned: {format_counts(corpus.unused)}")
    return "\n".join(lines)


def count_types(schema: Schema) -> str:
    counts = {
        "event types": schema.event_types,
        "roles": schema.roles,
        "given entity types": schema.entity_types,
        "predicted entity types": schema.site_types,
        "attributes": schema.modifications,
    }
    return format_counts({name: len(names) for name, names in counts.items()})
