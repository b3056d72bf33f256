"""The extractor of the `literature` pipeline: its weights from the corpora, and then its scores."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language

from ...learning.weights import weights_of
from ...pipeline.blas import one_thread
from ...pipeline.extractor import JointEventExtractor
from ...pipeline.extractor_knowledge import Knowledge, text_fingerprint
from ...pipeline.loading import DEFAULT_PIPELINE, find_aligner, find_extractor, load
from .claim_corpora import PLAIN, ClaimText, event_claims
from .claim_trainer import ClaimTrainer, EventRecipe, RelationRecipe, fit_relations
from .edge_calibration import calibrate_edges
from .parse_cache import parse_all
from .plain_sentences import plain_sentences
from .wide_schema import SCHEMA

_FACTORY = "joint_event_extractor"


def add_extractor(nlp: Language, config: Mapping[str, Any]) -> JointEventExtractor:
    """Untrained and before the aligner, as in a config such as configs/literature_claims.yml."""
    nlp.add_pipe(_FACTORY, config=dict(config["extractor"]), before=find_aligner(nlp).name)
    return find_extractor(nlp)


def fit_extractor(
    config: Mapping[str, Any],
    texts: Sequence[ClaimText],
    scratch: Path,
    report: Callable[[str], None],
) -> JointEventExtractor:
    """With the parses and the checkpoint in `scratch`, it takes up where a run stopped."""
    nlp = load(DEFAULT_PIPELINE)
    [name] = config["extractor"]["parses"]
    [parse] = [each for each in find_extractor(nlp).knowledge.parses if each.name == name]
    nlp.remove_pipe(_FACTORY)
    extractor = add_extractor(nlp, config)
    nlp.select_pipes(enable=["standoff_realigner", f"{name}_parser"])
    recipe = EventRecipe(**config["events"])
    plain = plain_sentences([text.document for text in texts], recipe.copies, recipe.seed)
    texts = [*texts, *(ClaimText(PLAIN, each, event_claims(each)) for each in plain)]
    parses = []
    for corpus, own in groupby(texts, key=lambda text: text.corpus):
        documents = [text.document for text in own]
        report(f"Parsing {corpus}: {len(documents):,} texts")
        parses += parse_all(nlp, parse, documents, scratch / "parses")

    settings, size = extractor.settings, extractor.model.get_dim("size")
    trainer = ClaimTrainer(texts, parses, settings, recipe, report)
    weights = trainer.fit_events(size, scratch)
    report("Relations")
    weights += fit_relations(trainer.labelled_pairs(), RelationRecipe(**config["relations"]), size)
    step = np.float32(config["weight_step"])
    knowledge = Knowledge(
        SCHEMA,
        [parse],
        trainer.lexicon,
        trainer.one_word_mentions,
        frozenset(text_fingerprint(text.document.text) for text in texts if text.event_types),
        whole_spans=settings.whole_spans,
    )
    # Adding zero turns -0.0 into 0.0, which packs better.
    extractor.take(knowledge, (weights / step).round() * step + np.float32(0))
    return extractor


def calibrate_from_raw_text(nlp: Language, held_out: Sequence[ClaimText]) -> None:
    """The texts are to be new to the recogniser too, whose mistakes the scores then allow for."""
    extractor = find_extractor(nlp)
    last = nlp.pipe_names.index(extractor.name)
    docs = nlp.pipe((text.document.text for text in held_out), disable=nlp.pipe_names[last:])
    documents = list(map(extractor.document, docs))
    with one_thread():
        decoded = list(extractor.event_model.decode(documents, weights_of(extractor.model)))
    entities = [each.annotation.entities for each in documents]
    extractor.calibration = calibrate_edges(held_out, entities, decoded)
