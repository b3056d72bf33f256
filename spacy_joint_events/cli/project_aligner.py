"""The aligner's steps of project.yml: `python -m spacy_joint_events.cli.project_aligner STEP`."""

from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Annotated

import srsly
import typer
from spacy.language import Language
from spacy.tokens import DocBin
from spacy.util import load_config

from ..alignment.documents.lexical_resources import Lexicon
from ..alignment.scoring import Tallies, paired_bootstrap, summarise
from ..formats.corpora.lexical import read_framenet, read_wordnet
from ..formats.corpora.pairs import PairRecord, pair_record, read_gold_pairs
from ..formats.files import text_files
from ..formats.standoff.file_sets import read_gold
from ..pipeline.aligner_knowledge import Resources
from ..pipeline.loading import NEWS_BASE, NEWS_PIPELINE, PRETRAINED, find_aligner, load
from ..training.aligner import experiments as evaluation
from ..training.aligner.link_tuning import tune_linker
from ..training.aligner.news_linking import GoldArticle, fit_linker
from ..training.aligner.trainer import Trainer, fit_and_tune
from ..training.aligner.word_vectors import TEACHERS, distil, read_vectors, write_vectors
from ..training.corpora.derived_pairs import derived_pairs
from ..training.corpora.examples import hold_out
from ..training.corpora.fetching import MANIFEST, Corpus
from ..training.corpora.news import (
    MEANTIME_TRAIN,
    ecb_pairs,
    ecb_split,
    ecb_stories,
    meantime_articles,
    meantime_pairs,
    meantime_timelines,
)
from ..training.events.checkpoints import replace_folder
from .common import make_app, run

app = make_app(
    "The aligner's steps of project.yml. PAIRS is a folder of train, dev and test.jsonl."
)

_ALIGNER = "cross_doc_aligner"
Parsed = Annotated[Path | None, typer.Option(help="A DocBin to keep the base's parses in.")]


def _folder(name: str) -> Path:
    return Corpus.from_manifest(MANIFEST, name).folder


def _write(folder: Path, splits: dict[str, list[PairRecord]]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, pairs in splits.items():
        srsly.write_jsonl(folder / f"{name}.jsonl", map(pair_record, pairs))
        print(f"{folder / name}.jsonl: {len(pairs)} pairs")


def _splits(folder: Path, *names: str) -> list[list[PairRecord]]:
    return [read_gold_pairs(folder / f"{name}.jsonl") for name in names]


def _trainer(nlp: Language, parsed: Path | None) -> Trainer:
    cached = DocBin().from_disk(parsed).get_docs(nlp.vocab) if parsed and parsed.exists() else ()
    return Trainer(nlp, parsed=cached)


def _bundled() -> Resources:
    return find_aligner(load(PRETRAINED / NEWS_PIPELINE)).knowledge.resources


def _fit_detector(trainer: Trainer, pairs: list[PairRecord]) -> None:
    folder = _folder("meantime")
    others = [record for own in MEANTIME_TRAIN for record, _ in meantime_articles(folder, own)]
    trainer.fit_detector([each for pair in pairs for each in (pair.source, pair.target)], others)


def _show(name: str, tallies: Tallies, baseline: Tallies | None = None) -> None:
    summary = summarise(tallies)
    cells = [
        f"{kind} {s['micro']['f1']:.1f} (macro {s['macro']['f1']:.1f})"
        for kind, s in summary.items()
    ]
    p = "" if baseline is None else f", p {paired_bootstrap(tallies, baseline):.4f}"
    print(f"{name}: F1 {', '.join(cells)}{p}", flush=True)


@app.command()
def convert_news(output: Path) -> None:
    """ECB+ as pairs, and MEANTIME as a test on other news."""
    _write(
        output, ecb_pairs(_folder("ecbplus")) | {"other": list(meantime_pairs(_folder("meantime")))}
    )


@app.command()
def convert_genia(output: Path) -> None:
    """Pairs derived from the gold events of BioNLP'09."""
    folder = _folder("bionlp-st-2009") / "original-data"
    paths = [*hold_out(text_files(folder / "train"), every=4), text_files(folder / "devel")]
    pairs = (list(derived_pairs({path.stem: read_gold(path) for path in own})) for own in paths)
    _write(output, dict(zip(("train", "dev", "test"), pairs, strict=True)))


@app.command()
def distil_vectors(output: Path, teacher: list[str] | None = None, words: int = 60_000) -> None:
    """Make word vectors from sentence encoders, by hub name or folder. Needs the vectors extra."""
    write_vectors(output, distil(teacher or TEACHERS, words))


@app.command()
def train(
    config: Path,
    pairs: Path,
    output: Path,
    base: str = NEWS_BASE,
    resources: Annotated[
        str, typer.Option(help="compile, bundled or none: the lexicon, vectors and other models.")
    ] = "bundled",
    vectors: Annotated[
        str, typer.Option(help="For compile: bundled, or a file of distil-vectors.")
    ] = "bundled",
    parsed: Parsed = None,
) -> None:
    """Train an aligner on top of a base pipeline."""
    train_pairs, dev_pairs = _splits(pairs, "train", "dev")
    nlp = load(base, exclude=[_ALIGNER])
    settings = dict(load_config(config)["components"][_ALIGNER])
    nlp.add_pipe(settings.pop("factory"), config=settings)
    trainer = _trainer(nlp, parsed)
    if resources == "compile":
        lexicon = Lexicon(
            **read_wordnet(_folder("wordnet") / "dict"), **read_framenet(_folder("framenet"))
        )
        known = Resources(
            lexicon,
            vectors=(_bundled().vectors if vectors == "bundled" else read_vectors(Path(vectors))),
        )
        timelines = list(meantime_timelines(_folder("meantime")))
        trainer.prepare(train_pairs, known, timelines=timelines)
        _fit_detector(trainer, [*train_pairs, *dev_pairs])
    elif resources in ("bundled", "none"):
        trainer.prepare(train_pairs, _bundled() if resources == "bundled" else Resources(Lexicon()))
    else:
        raise typer.BadParameter("--resources is compile, bundled or none.")
    trainer.fit(trainer.labelled(train_pairs), trainer.labelled(dev_pairs))
    if parsed:
        DocBin(docs=trainer.docs.values()).to_disk(parsed)
    replace_folder(output, nlp.to_disk)


@app.command()
def train_linker(model: str, output: Path, parsed: Parsed = None) -> None:
    """Fit what `link` adds to a news aligner on the ECB+ training topics, and tune it on dev."""
    trainer = _trainer(load(model), parsed)
    splits: dict[str, list[GoldArticle]] = {"train": [], "dev": []}
    for story, articles in ecb_stories(_folder("ecbplus")).items():
        if (split := ecb_split(story[0])) in splits:
            splits[split] += [GoldArticle(story, trainer.document(a), own) for a, own in articles]
    linker = fit_linker(splits["train"], trainer.aligner, trainer.detected)
    # The aligner's own detector has seen dev, and finds mentions there as it does nowhere else.
    _fit_detector(trainer, ecb_pairs(_folder("ecbplus"))["train"])
    linker = tune_linker(linker, splits["dev"], trainer.aligner, trainer.detected, trainer.report)
    output.write_bytes(linker.to_bytes())
    print(f"{output}: thresholds {linker.thresholds}")


@app.command()
def evaluate(model: str, pairs: Path, output: Path, parsed: Parsed = None) -> None:
    """Score an aligner and the lemma rule on test.jsonl, and on other.jsonl if there is one."""
    trainer = _trainer(load(model), parsed)
    metrics = {}
    for split in (name for name in ("test", "other") if (pairs / f"{name}.jsonl").exists()):
        (own,) = _splits(pairs, split)
        conditions = {"given items": evaluation.score_pairs(trainer, own)}
        conditions["predicates alone"] = evaluation.score_pairs(
            trainer, [*evaluation.without_arguments(own)]
        )
        if trainer.aligner.knowledge.resources.detector:
            conditions["detected items"] = evaluation.score_pairs(trainer, own, detect=True)
        for condition, systems in conditions.items():
            for system, tallies in systems.items():
                _show(f"{split}, {condition}, {system}", tallies)
                metrics[f"{split}, {condition}, {system}"] = summarise(tallies)
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, metrics)


@app.command()
def tune(model: str, pairs: Path, parsed: Parsed = None) -> None:
    """Score values of C, the cost of a missed link and the loss's scale on dev, without factors."""
    trainer = _trainer(load(model), parsed)
    train_pairs, dev_pairs = map(trainer.labelled, _splits(pairs, "train", "dev"))
    for c, cost, scale in product((5, 20), (1, 2, 4), (1, 2, 4)):
        settings = replace(
            trainer.aligner.settings, factors=[], c=c, false_negative_cost=cost, loss_scale=scale
        )
        _, threshold, f1 = fit_and_tune(train_pairs, dev_pairs, settings, lambda line: None)
        print(
            f"C {c}, cost {cost}, scale {scale}: threshold {threshold}, F1 {100 * f1:.1f}",
            flush=True,
        )


@app.command()
def ablate(model: str, pairs: Path, parsed: Parsed = None) -> None:
    """Score the local model, each factor alone, and the trained aligner, with p against local."""
    trainer = _trainer(load(model), parsed)
    splits = _splits(pairs, "train", "dev", "test")
    train_pairs, dev_pairs, test_pairs = map(trainer.labelled, splits)
    local = None
    for name, settings in evaluation.variants(trainer.aligner.settings).items():
        tallies = evaluation.score_variant(train_pairs, dev_pairs, test_pairs, settings)
        _show(name, tallies, local)
        if local is None:
            local = tallies
            _show("all factors", evaluation.score_pairs(trainer, splits[2])["aligner"], local)


@app.command()
def cross_validate(
    model: str, pairs: Path, folds: Annotated[int, typer.Option(min=3)] = 5, parsed: Parsed = None
) -> None:
    """Cross-validate by topic on train and dev: the local model, and all factors."""
    trainer = _trainer(load(model), parsed)
    records = [pair for split in _splits(pairs, "train", "dev") for pair in split]
    labelled, topics = trainer.labelled(records), [pair.topic for pair in records]
    settings = trainer.aligner.settings
    local = evaluation.cross_validate(labelled, topics, replace(settings, factors=[]), folds)
    _show("local", local)
    _show("all factors", evaluation.cross_validate(labelled, topics, settings, folds), local)


if __name__ == "__main__":
    run(app)
