"""The accurate form of `literature`: its formulae as they are, and a neural scorer beside them."""

import hashlib
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from tqdm import tqdm

from ...data.document import Document
from ...evaluation.counts import Counts, score_events
from ...events.candidates import Candidates
from ...events.features.observed import TokenTable
from ...events.joint_model import ParsedDocument
from ...events.links import GoldSentence
from ...events.neural.targets import LabelledSentence
from ...events.placement import Placement
from ...events.sentences import Sentence
from ...formats.files import text_files
from ...formats.standoff.file_sets import read_gold
from ...learning.layers import Array
from ...learning.weights import score_rows, weights_of
from ...pipeline.adapter import annotate
from ...pipeline.extractor import JointEventExtractor
from ...pipeline.loading import find_extractor
from ...text.parses import Parse
from ..events.neural_scorers import fit_on_sentences
from .claim_corpora import PATHWAYS, ClaimText
from .event_mapping import widen
from .parse_cache import parse_all
from .partial_relations import label_pairs
from .wide_schema import SCHEMA, SITE


def add_scorers(
    nlp: Language,
    config: Mapping[str, Any],
    texts: Sequence[ClaimText],
    scratch: Path,
    report: Callable[[str], None],
) -> None:
    """To a trained pipeline, as in configs/literature_accurate.yml. Calibrate it afterwards.

    With the parses and a checkpoint for each epoch in `scratch`, it takes up where a run stopped.
    """
    trained = find_extractor(nlp)
    settings = {**nlp.get_pipe_config(trained.name), **config["extractor"]}
    nlp.replace_pipe(trained.name, settings.pop("factory"), config=settings)
    extractor = find_extractor(nlp)
    extractor.take(trained.knowledge, weights_of(trained.model))
    for scorer in extractor.neural.values():
        if scorer.tok2vec:  # A wrong name or a missing extra should show before the long steps.
            scorer.tok2vec.initialize(X=[nlp.make_doc("p53")])

    rng, [parse] = random.Random(config["seed"]), extractor.knowledge.parses
    texts = [text for text in texts if rng.random() < config["share"]]
    sentences: list[LabelledSentence] = []
    for corpus, group in groupby(texts, key=lambda text: text.corpus):
        own = list(group)
        report(f"Reading {corpus}: {len(own):,} texts")
        with nlp.select_pipes(enable=["standoff_realigner", f"{parse.name}_parser"]):
            parses = parse_all(nlp, parse, [text.document for text in own], scratch / "parses")
        for text, parsed in zip(tqdm(own, leave=False, disable=None), parses, strict=True):
            sentences += label_text(extractor, text, parsed)
    report(f"Training on {len(sentences):,} sentences")
    given = config["extractor"]["neural"], config["seed"], [text.document for text in texts]
    digest = hashlib.sha256(repr(given).encode() + weights_of(extractor.model).tobytes())
    fit_on_sentences(
        extractor,
        extractor.neural,
        sentences,
        seed=config["seed"],
        report=report,
        checkpoint=scratch / "scorer",
        fingerprint=digest.hexdigest(),
    )


def label_text(
    extractor: JointEventExtractor, text: ClaimText, parse: Parse
) -> Iterator[LabelledSentence]:
    """What the text's corpus doesn't label is unknown, as it is for the formulae."""
    knowledge = extractor.knowledge
    sentences = ParsedDocument(text.document, [parse]).sentences(SCHEMA)
    if not sentences:
        return
    gold, lexicon = list(map(GoldSentence, sentences)), knowledge.lexicon
    if text.event_types:
        usual, twins = knowledge.one_word_mentions, extractor.settings.twins
        gold = Placement(text.document, sentences, usual, twins=twins).gold()
        lexicon = lexicon.without(gold)
    relations = _relations(extractor, text, sentences)
    table = TokenTable([lexicon.add_twins(each.sentence) for each in gold], lexicon)
    for problem, each in zip(extractor.event_model.problems(table, groups=()), gold, strict=True):
        if not problem.facts:
            continue
        labelled = LabelledSentence.of(problem.facts, problem.candidates, each)
        truth, entities = labelled.truth, problem.candidates.sentence.entities
        _hide_events(labelled, problem.candidates, text.event_types)
        for row, (i, j) in enumerate(problem.candidates.pairs):
            truth.pairs[row] += relations.get((entities[i].id, entities[j].id), np.nan)
        if not all(np.isnan(part).all() for part in truth):
            yield labelled


def _hide_events(sentence: LabelledSentence, found: Candidates, known: frozenset[str]) -> None:
    clues, sites, links, _ = sentence.truth
    is_known = np.array([kind in known for kind in SCHEMA.event_types])
    clues[:, np.flatnonzero(~is_known)] = np.nan
    is_asked = (found.possible_types & is_known).any(axis=1)
    links[~np.repeat(is_asked, [len(own) for own in found.arguments.values()])] = np.nan
    if SITE not in known:
        sites[:] = links[:, [role in SCHEMA.site_roles for role in SCHEMA.roles]] = np.nan


def _relations(
    extractor: JointEventExtractor, text: ClaimText, sentences: Sequence[Sentence]
) -> dict[tuple[str, str], Array]:
    """By two entities' ids: 1, 0 or NaN for each. The formulae choose which pair states a claim."""
    lexicon, groups = extractor.knowledge.lexicon, extractor.settings.local_formulae
    pairs = label_pairs(text, sentences, lexicon, groups)
    if pairs is None:
        return {}
    scores = score_rows(weights_of(extractor.model), pairs.features, len(SCHEMA.relations))
    true, known = pairs.targets(scores)
    return dict(zip(pairs.ends, np.where(known, true, np.nan), strict=True))


def score_pathways(nlp: Language, corpora: Path) -> Counts:
    """Events with all their arguments, on devel in the wide schema, with the entities given."""
    paths = text_files(corpora / PATHWAYS / "original-data" / "devel")
    gold = [widen(read_gold(path)) for path in paths]
    found = annotate(nlp, (Document(each.text, each.entities) for each in gold))
    pairs = [(one, replace(other, relations=())) for one, other in zip(gold, found, strict=True)]
    return score_events(pairs, task=2, official=False).total
