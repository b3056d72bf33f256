"""Running a pipeline over a batch of Docs, with each of its pipes at its best batch size."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.ml.parser_model import ParserStepModel  # type: ignore[import-not-found]
from spacy.pipeline import DependencyParser, EntityRecognizer, Tok2Vec
from spacy.tokens import Doc
from thinc.api import NumpyOps

from ..learning.layers import Array
from .window_encoder import encode, is_window_encoder

# So many tokens' activations stay in the processor's cache.
_ENCODED_TOKENS = 2_000
# A parser holds up to 8 kB for each token of the Docs that it works on together.
_PARSED_TOKENS = 6_000
# BLAS works on so many columns at once, and on the rest in a way that depends on the rows.
_LANES = 16
# Annotation that is there beforehand may have labels that the pipe has to add first.
_PRESETS = {DependencyParser: "DEP", EntityRecognizer: "ENT_IOB"}


def run_pipeline(nlp: Language, docs: list[Doc]) -> list[Doc]:
    """Annotates as `nlp.pipe(docs)` does, but raises errors whatever the pipeline's handler."""
    pipe: Any
    for name, pipe in nlp.pipeline if any(map(len, docs)) else ():
        config = nlp.get_pipe_config(name).get("model") or {}
        if type(pipe) in _PRESETS:
            for batch in batches(sorted(docs, key=len), _PARSED_TOKENS):
                pipe.set_annotations(batch, _transitions(nlp, pipe, config, batch))
        elif type(pipe) is Tok2Vec and is_window_encoder(pipe.model, config):
            pipe.set_annotations(docs, encode(nlp, pipe.model, docs))
        elif hasattr(pipe, "pipe"):
            parts = batches(docs, _ENCODED_TOKENS)
            docs = [doc for batch in parts for doc in pipe.pipe(batch, batch_size=len(batch))]
        else:
            docs = list(map(pipe, docs))
    return docs


def _transitions(nlp: Language, parser: Any, config: Mapping[str, Any], docs: Sequence[Doc]) -> Any:
    """The final states. spaCy's own loop takes the GIL for each hidden unit, which is slower."""
    is_preset = any(doc.has_annotation(_PRESETS[type(parser)]) for doc in docs)
    is_usual = parser.model.attrs["has_upper"] and isinstance(parser.model.ops, NumpyOps)
    if parser.cfg["beam_width"] > 1 or is_preset or not is_usual or not len(docs[-1]):
        return parser.predict(docs)
    states, scorer = parser.moves.init_batch(docs), _scorer(nlp, parser.model, config, docs)
    weights, bias = _output_layer(parser.model)
    unfinished = [state for state in states if not state.is_final()]
    while unfinished:
        # One row alone would go to another kernel.
        tokens = scorer.get_token_ids(unfinished * 2 if len(unfinished) == 1 else unfinished)
        scores = scorer.state2vec.predict(tokens) @ weights
        scores = scores[: len(unfinished), : len(bias)] + bias
        unfinished = parser.transition_states(unfinished, scores)
    scorer.clear_memory()
    return states


def _scorer(nlp: Language, model: Any, config: Mapping[str, Any], docs: Sequence[Doc]) -> Any:
    """What a parser's `model.predict(docs)` gives."""
    reader, *scoring = model.layers
    encoder, *after = reader.layers
    if not is_window_encoder(encoder, config.get("tok2vec", {})):
        return model.predict(docs)

    def read(docs: Sequence[Doc], is_train: bool) -> tuple[Array, None]:
        vectors = encode(nlp, encoder, docs)
        for layer in after:
            vectors = layer.predict(vectors)
        return vectors, None

    return ParserStepModel(docs, [read, *scoring], has_upper=True, train=False)


def _output_layer(model: Any) -> tuple[Array, Array]:
    """(hidden, moves and some columns of zeros), and the moves' biases."""
    upper = model.get_ref("upper")
    bias = upper.get_param("b").copy()
    bias[list(model.attrs["unseen_classes"])] = -1e30
    return np.pad(upper.get_param("W").T, [(0, 0), (0, -len(bias) % _LANES)]).copy("C"), bias


def batches(docs: Sequence[Doc], tokens: int) -> Iterator[list[Doc]]:
    batch: list[Doc] = []
    room = tokens
    for doc in docs:
        if batch and len(doc) > room:
            yield batch
            batch, room = [], tokens
        batch.append(doc)
        room -= len(doc)
    if batch:
        yield batch
