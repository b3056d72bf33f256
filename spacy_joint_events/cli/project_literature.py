"""The steps of train-literature and train-literature-accurate, in project.yml."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import srsly

from ..entities.selection import Selection
from ..entities.span_recogniser import SpanRecogniser
from ..errors import InputError
from ..evaluation.counts import Counts
from ..pipeline.loading import load
from ..training.claims.claim_corpora import read_claim_corpora
from ..training.claims.literature_extractor import (
    add_extractor,
    calibrate_from_raw_text,
    fit_extractor,
)
from ..training.claims.transformer_scorer import add_scorers, score_pathways
from ..training.corpora.entity_corpora import read_entity_corpora
from ..training.corpora.fetching import MANIFEST, Corpus
from ..training.entities.bundled_vectors import literature_vectors
from ..training.entities.literature_pipeline import assemble_literature, evaluate_literature
from ..training.entities.literature_recogniser import Recipe, Refinement
from ..training.entities.literature_vectors import make_tables, read_tables, write_tables
from ..training.events.checkpoints import replace_folder
from .common import make_app, run

app = make_app("The steps of the workflows train-literature and train-literature-accurate.")


def _corpora() -> Path:
    return Corpus.from_manifest(MANIFEST, "bionlp-st-2009").folder.parent


def _existing(path: Path) -> Path:
    if not path.is_file():
        raise InputError(path, "no such file")
    return path


def _settings(config: Path, section: str) -> Any:
    return dict(srsly.read_yaml(_existing(config)))[section]


@app.command()
def count_vectors(config: Path, papers: Path, output: Path) -> None:
    """Make word vectors from the training texts, and unlabelled papers in a .jsonl.xz file."""
    texts = [each.text for each in read_entity_corpora(_corpora())[0]]
    tables = make_tables(_existing(papers), texts, **_settings(config, "vectors"))
    write_tables(output, tables)
    print(f"{output}: {len(tables[0].keys):,} words")


@app.command()
def fit_entities(config: Path, vectors: str, output: Path) -> None:
    """Train the encoder and the entity head, or resume after the last whole epoch."""
    recipe = Recipe(**_settings(config, "recipe"))
    tables = literature_vectors() if vectors == "bundled" else read_tables(_existing(Path(vectors)))
    train, dev = read_entity_corpora(_corpora())
    checkpoint, report = output.with_name("checkpoint.npz"), partial(print, flush=True)
    output.write_bytes(recipe.fit(train, dev, tables, checkpoint, report).to_bytes())


@app.command()
def refine_entities(config: Path, entities: Path, output: Path) -> None:
    """Teach the recogniser FamPlex's families, and to read a symbol such as CAT by its context."""
    recipe, refinement = (
        Recipe(**_settings(config, "recipe")),
        Refinement(**_settings(config, "refinement")),
    )
    recogniser = SpanRecogniser.from_bytes(_existing(entities).read_bytes())
    refinement.apply(recogniser, recipe, *read_entity_corpora(_corpora()), print)
    output.write_bytes(recogniser.to_bytes())


@app.command()
def fit_claims(config: Path, output: Path) -> None:
    """Train the extractor, or resume from the parses and the checkpoint beside OUTPUT."""
    settings, report = srsly.read_yaml(_existing(config)), partial(print, flush=True)
    train, _ = read_claim_corpora(_corpora())
    replace_folder(output, fit_extractor(settings, train, output.parent, report).to_disk)
    print(f"{output}: written")


@app.command()
def assemble(config: Path, entities: Path, claims_config: Path, claims: Path, output: Path) -> None:
    """Put the pipeline together on genia's parser, and calibrate its scores from raw text."""
    recogniser = SpanRecogniser.from_bytes(_existing(entities).read_bytes())
    recogniser.selection = Selection(**_settings(config, "selection"))
    nlp = assemble_literature(recogniser)
    add_extractor(nlp, srsly.read_yaml(_existing(claims_config))).from_disk(claims)
    calibrate_from_raw_text(nlp, read_claim_corpora(_corpora())[1])
    replace_folder(output, nlp.to_disk)
    print(f"{output}: written")


@app.command()
def evaluate(model: str, output: Path) -> None:
    """Score each entity type on texts that were neither trained on nor used to choose settings."""
    _report(evaluate_literature(load(model), _corpora()), output)


@app.command()
def fit_accurate(config: Path, base: str, encoder: str, output: Path) -> None:
    """Add a transformer to BASE's extractor, or resume, and calibrate the scores anew."""
    settings, report = dict(srsly.read_yaml(_existing(config))), partial(print, flush=True)
    settings["extractor"]["neural"]["transformer"]["tok2vec"]["name"] = encoder
    nlp, (train, held_out) = load(base), read_claim_corpora(_corpora())
    add_scorers(nlp, settings, train, output.parent / "claims", report)
    calibrate_from_raw_text(nlp, held_out)
    replace_folder(output, nlp.to_disk)
    print(f"{output}: written")


@app.command()
def evaluate_accurate(model: str, base: str, output: Path) -> None:
    """Score its entities, and its events beside those of the BASE that it was made from."""
    nlp, corpora = load(model), _corpora()
    events = {
        "events, Pathway Curation": score_pathways(nlp, corpora),
        "the same without the transformer": score_pathways(load(base), corpora),
    }
    _report(events | evaluate_literature(nlp, corpora), output)


def _report(scores: Mapping[str, Counts], output: Path) -> None:
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, {name: counts.to_record() for name, counts in scores.items()})
    for name, each in scores.items():
        measures = f"precision {each.precision:.1%}, recall {each.recall:.1%}, F1 {each.f1:.1%}"
        print(f"{name}: {each.gold:,} in gold, {measures}")


if __name__ == "__main__":
    run(app)
