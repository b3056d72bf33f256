"""Running a pipeline over a batch of Docs, with each of its pipes at its best batch size."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.pipeline import DependencyParser, EntityRecognizer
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


def run_pipeline(nlp: Language, docs: list[Doc]) -> list[Doc]:
    """Gives what `nlp.pipe(docs)` does."""
    pipe: Any
    for name, pipe in nlp.pipeline if any(map(len, docs)) else ():
        if type(pipe) in (DependencyParser, EntityRecognizer):
            for batch in batches(sorted(docs, key=len), _PARSED_TOKENS):
                pipe.set_annotations(batch, _transitions(pipe, batch))
        elif is_window_encoder(pipe, nlp.get_pipe_config(name)):
            encode(pipe, docs)
        elif hasattr(pipe, "pipe"):
            parts = batches(docs, _ENCODED_TOKENS)
            docs = [doc for batch in parts for doc in pipe.pipe(batch, batch_size=len(batch))]
        else:
            docs = list(map(pipe, docs))
    return docs


def _transitions(parser: Any, docs: Sequence[Doc]) -> Any:
    """The final states. spaCy's own loop takes the GIL for each hidden unit, which is slower."""
    is_preset = any(doc.has_annotation(kind) for doc in docs for kind in ("DEP", "ENT_IOB"))
    is_usual = parser.model.attrs["has_upper"] and isinstance(parser.model.ops, NumpyOps)
    if parser.cfg["beam_width"] > 1 or is_preset or not is_usual or not len(docs[-1]):
        return parser.predict(docs)
    states, scorer = parser.moves.init_batch(docs), parser.model.predict(docs)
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
