"""`joint-events train`"""

import warnings
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from spacy.language import Language

from ..errors import InputError
from ..pipeline.loading import DEFAULT_PIPELINE
from ..training.own_corpus import OwnCorpus
from ..training.own_model import Run, require_replaceable
from .common import Code, import_code, note
from .corpus import (
    BaseName,
    Config,
    Predict,
    SchemaSource,
    count_types,
    load_base,
    read_reporting,
    report_breaches,
    summarise,
)


def train(
    train: Annotated[
        Path,
        typer.Argument(metavar="TRAIN", help="A folder of .txt with .ann, or with .a1 and .a2."),
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="MODEL", help="A folder for the pipeline.")
    ],
    dev: Annotated[
        str | None,  # No Path, since project.yml passes "" for none.
        typer.Option("--dev", metavar="DEV", help="Chooses the epoch, in place of part of TRAIN."),
    ] = None,
    base: BaseName = DEFAULT_PIPELINE,
    schema: SchemaSource = None,
    predict: Predict = None,
    config: Config = None,
    epochs: Annotated[int, typer.Option(min=1, help="At most so many.")] = 6,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1)] = 0,
    code: Code = None,
) -> None:
    """Train an extractor and an entity recogniser on your own corpus and schema."""
    require_replaceable(output)
    import_code(code)
    loaded = load_base(base, config)
    corpus = _read(train, loaded.nlp, predict)
    corpus.require_types(predict or ())
    held_out = _read(Path(dev), loaded.nlp, predict) if dev else None
    if held_out:
        corpus = _apart_from(held_out, corpus)
    chosen, source = corpus.choose_schema(schema)
    breaches = report_breaches(corpus, chosen)
    note(f"Schema from {source or 'the corpus'}: {count_types(chosen)}")

    run = Run(loaded, chosen, epochs, seed, note)
    with warnings.catch_warnings():
        # Each such type has been reported, with its line.
        warnings.filterwarnings("ignore", "The extractor learns nothing of")
        run.fit_extractor(corpus.annotations, held_out.annotations if held_out else None)
    run.fit_recogniser(corpus.annotations)
    run.save(output)
    problems = len(corpus.problems) + breaches + (len(held_out.problems) if held_out else 0)
    note(f"Wrote {output}" + (f", despite the errors above: {problems}" if problems else ""))
    if problems:
        raise typer.Exit(1)


def _read(folder: Path, nlp: Language, predict: list[str] | None) -> OwnCorpus:
    corpus = read_reporting(folder, nlp, predict)
    note(summarise(folder, corpus))
    if not any(annotation.events for annotation in corpus.annotations):
        raise InputError(folder, "no document that can be used has an event")
    return corpus


def _apart_from(dev: OwnCorpus, train: OwnCorpus) -> OwnCorpus:
    """DEV may be a folder inside TRAIN."""
    paths = {document.path.resolve() for document in dev.documents}
    rest = [document for document in train.documents if document.path.resolve() not in paths]
    if not any(document.annotation.events for document in rest):
        note("warning: DEV is TRAIN itself, so its scores say nothing of new texts")
        return train
    if shared := len(train.documents) - len(rest):
        note(f"Not trained on, since DEV has them too: documents {shared:,}")
    return replace(train, documents=rest)
