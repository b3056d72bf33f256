"""The stages of `literature` beside their arithmetic, and how its sentences are solved.

    python benchmarks/where_time_goes.py CORPORA

The texts are those of Pathway Curation devel. A stage's floor is its products of matrices, at the
rate that this core has for one large product.
"""

import sys
import time
from collections import Counter
from pathlib import Path

import numpy as np
from speed import devel_texts

import spacy_joint_events
from spacy_joint_events.entities.span_recogniser import SpanRecogniser
from spacy_joint_events.events import joint_model, scoring
from spacy_joint_events.events.decoding import best_world, closed_form
from spacy_joint_events.pipeline import lockstep
from spacy_joint_events.pipeline.blas import one_thread
from spacy_joint_events.pipeline.embedded import EmbeddedPipeline
from spacy_joint_events.pipeline.extractor import JointEventExtractor
from spacy_joint_events.pipeline.grounder import EntityGrounder
from spacy_joint_events.pipeline.span_component import SpanComponent
from spacy_joint_events.pipeline.storage import get_parse

NETWORK, ENCODER, MOVES = "Recogniser: network", "Parser: encoder", "Parser: transitions"
# A stage's time is without that of the stages which it calls.
STAGES = {
    "Recogniser: pieces, lexicon and selection": [(SpanComponent, "predict")],
    NETWORK: [(SpanRecogniser, "score")],
    "Grounding": [(EntityGrounder, "__call__")],
    "Parser: tokens, tags and storing": [(EmbeddedPipeline, "pieces"), (EmbeddedPipeline, "_run")],
    ENCODER: [(lockstep, "encode")],
    MOVES: [(lockstep, "_transitions")],
    "Extractor: candidates and features": [(joint_model, "score_candidates")],
    "Extractor: looking up weights": [(scoring, "score_observed")],
    "Extractor: inference": [(best_world.Decoder, "decode")],
    "Extractor: sentences, events and scores": [(JointEventExtractor, "predict")],
}
REST = "The Doc's own tokens, spans and records"
seconds, running = Counter(), [REST]


def watch(owner, name, stage):
    function = getattr(owner, name)

    def timed(*arguments, **options):
        running.append(stage)
        started = time.process_time()
        result = function(*arguments, **options)
        spent = time.process_time() - started
        seconds[running.pop()] += spent
        seconds[running[-1]] -= spent
        return result

    setattr(owner, name, timed)


def count_ways_of_solving():
    """In closed form, with branches, or by the solver: the last that a sentence needed."""
    ways = [
        (closed_form.Relaxation, "__init__", "in closed form"),
        (closed_form.Relaxation, "choose", "by branch and bound"),
        (best_world, "map_state", "by the solver"),
    ]
    last = []
    for owner, name, way in ways:

        def noted(*arguments, function=getattr(owner, name), way=way):  # noqa: B008
            last[len(last) - (way != ways[0][2]) :] = [way]
            return function(*arguments)

        setattr(owner, name, noted)
    return last


def products_a_second():
    square, spent = np.ones((1024, 1024), np.float32), []
    for _ in range(10):
        started = time.process_time()
        square @ square
        spent.append(time.process_time() - started)
    return len(square) ** 3 / min(spent)


def weights_in(*models):
    layers = (layer for model in models for layer in model.walk())
    return sum(each.get_param(n).size for each in layers for n in each.param_names if n in "WU")


def main(corpora):
    nlp, texts = spacy_joint_events.load("literature"), devel_texts(corpora / "bionlp-st-2013-pc")
    for stage, functions in STAGES.items():
        for owner, name in functions:
            watch(owner, name, stage)
    ways, started = count_ways_of_solving(), time.process_time()
    docs = list(nlp.pipe(texts))
    total = time.process_time() - started
    seconds[REST] += total

    spans, inner = nlp.get_pipe("entity_recogniser"), nlp.get_pipe("genia_parser").inner
    pieces = sum(len(spans.observe(doc).pieces) for doc in docs)
    tokens = sum(len(get_parse(doc, "genia")[0].tokens) for doc in docs)
    parser = inner.get_pipe("parser").model
    products = {
        NETWORK: pieces * weights_in(spans.recogniser.model.encoder),
        # Winograd's method halves them.
        ENCODER: tokens * weights_in(inner.get_pipe("tok2vec").model.get_ref("encode")) / 2,
        # A token takes two moves.
        MOVES: tokens * (weights_in(parser) + weights_in(parser.get_ref("upper"))),
    }
    with one_thread():
        rate = products_a_second()
    print(f"{len(texts)} abstracts, {tokens:,} tokens, {2 * rate / 1e9:.0f} GFLOPS\n")
    print("| stage | ms an abstract | share | floor, in ms |\n|---|---|---|---|")
    seconds["All"], products["All"] = total, sum(products.values())
    for stage in [*STAGES, REST, "All"]:
        floor = f"{1000 * products[stage] / rate / len(texts):.1f}" if stage in products else ""
        spent = seconds[stage]
        print(f"| {stage} | {1000 * spent / len(texts):.1f} | {spent / total:.0%} | {floor} |")
    shares = (f"{count / len(ways):.1%} {way}" for way, count in Counter(ways).most_common())
    print(f"\nOf {len(ways)} sentences with an entity:", ", ".join(shares))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
