"""The encoder as a spaCy tok2vec, for a tagger, a parser or a scorer on any tokens."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from spacy.tokens import Doc
from thinc.api import Model

from ..learning.hashing import expand
from ..learning.layers import OPS, Array, Backprop, take
from .piece_encoder import Batch
from .piece_features import ObservedText


def as_tok2vec(
    encoder: Model[Batch, Array], observe: Callable[[Doc], ObservedText]
) -> Model[Sequence[Doc], list[Array]]:
    """It has the trained encoder's very weights, which initialising leaves as they are."""
    width, attrs = encoder.get_dim("nO"), {"observe": observe}
    return Model("token_vectors", _forward, layers=[encoder], dims={"nO": width}, attrs=attrs)


def _forward(model: Model[Any, Any], docs: Sequence[Doc], is_train: bool) -> tuple[Any, Backprop]:
    texts = list(map(model.attrs["observe"], docs))
    segments = [text.features.cut(run) for text in texts for run in text.segments]
    encoded, back_encoder = np.zeros((0, model.get_dim("nO")), np.float32), lambda _: None
    if segments:
        encoded, back_encoder = model.layers[0](Batch.of(segments), is_train)
    parts = np.split(encoded, np.cumsum([len(text.pieces) for text in texts])[:-1])
    pooled = [token_means(*each) for each in zip(docs, texts, parts, strict=False)]

    def backprop(gradients: Sequence[Array]) -> list[Doc]:
        back_encoder(np.vstack([back(d) for (_, back), d in zip(pooled, gradients, strict=True)]))
        return []

    return [vectors for vectors, _ in pooled], backprop


def token_means(doc: Doc, text: ObservedText, encoded: Array) -> tuple[Array, Backprop]:
    """From (pieces, width) to (tokens, width): the mean of those that a token touches, or zeros."""
    starts, ends = np.reshape(text.pieces, (-1, 2)).T
    firsts = np.searchsorted(ends, [token.idx for token in doc], "right")
    counts = np.searchsorted(starts, [token.idx + len(token) for token in doc]) - firsts
    rows, tokens = expand(firsts, counts)
    shares = (1 / counts[tokens, None]).astype(np.float32)
    touched, back_touched = take(encoded, rows)
    means = np.zeros((len(doc), encoded.shape[1]), np.float32)
    OPS.scatter_add(means, tokens.astype(np.int32), touched * shares)
    return means, lambda gradient: back_touched(gradient[tokens] * shares)
