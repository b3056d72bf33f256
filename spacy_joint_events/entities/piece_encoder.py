"""The encoder: a vector for each piece, in its context."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from thinc.api import Model

from ..learning.hashing import Indices
from ..learning.layers import OPS, Array, Backprop, drop, embed_keys, linear, relu
from ..learning.lstm import bilstm
from .piece_features import PieceFeatures
from .word_table import WordTable

_SPELLING_WIDTH, _CONTEXT_WIDTH = 64, 48
# So often a piece's spelling is hidden in training, and its vectors: new names have neither.
_HIDDEN_SPELLING, _HIDDEN_VECTORS, _HIDDEN_KEY = 0.2, 0.1, 0.2


@dataclass(frozen=True)
class Batch:
    """Segments, one after the other."""

    features: PieceFeatures
    lengths: Indices

    @classmethod
    def of(cls, segments: Sequence[PieceFeatures]) -> "Batch":
        return cls(PieceFeatures.joined(segments), np.array([len(each) for each in segments]))


def build_encoder(
    width: int, depth: int, dropout: float, min_count: int, tables: Sequence[WordTable] = ()
) -> Model[Batch, Array]:
    """A convolution under BiLSTMs.

    x = W [spelling keys; context keys; word vectors], y_i = x_i + relu(C [x_(i-1); x_i; x_(i+1)]),
    h = BiLSTM(y), and each further layer adds BiLSTM(h).

    It gives (pieces, width). The keys that get vectors are those of the batch that it is
    initialised with.
    """
    inputs = _SPELLING_WIDTH + _CONTEXT_WIDTH + sum(table.width for table in tables)
    layers: list[Model[Any, Any]] = [
        embed_keys(_SPELLING_WIDTH, min_count, _HIDDEN_KEY),
        embed_keys(_CONTEXT_WIDTH, min_count, _HIDDEN_KEY / 4),
        linear(width // 2, inputs),
        linear(width // 2, 3 * (width // 2)),
        *(bilstm(width // 2, width if level else width // 2) for level in range(depth)),
    ]
    attrs = {"dropout": dropout, "tables": tuple(tables)}
    return Model(
        "piece_encoder", _encode, init=_init, dims={"nO": width}, layers=layers, attrs=attrs
    )


def _init(model: Model[Batch, Array], X: Batch | None = None, Y: Any = None) -> None:
    spelling, context, *others = model.layers
    nothing = np.zeros((0, 1), np.uint64)
    spelling.initialize(X.features.spelling if X else nothing)
    context.initialize(X.features.context if X else nothing)
    for layer in others:
        layer.initialize()


def _encode(model: Model[Batch, Array], batch: Batch, is_train: bool) -> tuple[Array, Backprop]:
    spelling, context, project, convolve, *lstms = model.layers
    rate, keys = model.attrs["dropout"] * is_train, batch.features.spelling
    words = keys[:, :2]
    if is_train:
        chance = np.random.random((len(keys), 1))
        keys, words = keys * (chance > _HIDDEN_SPELLING), words * (chance > _HIDDEN_VECTORS)
    spelled, back_spelling = spelling(keys, is_train)
    placed, back_context = context(batch.features.context, is_train)
    # Learned vectors start small, and fixed ones should not drown them.
    fixed = [0.5 * table.look_up(words) for table in model.attrs["tables"]]
    embedded, back_drop = drop(np.hstack([spelled, placed, *fixed]), rate)
    hidden, back_project = project(embedded, is_train)
    lengths = batch.lengths.astype(np.int32)
    mixed, back_convolve = convolve(OPS.seq2col(hidden, 1, lengths=lengths), is_train)
    mixed, back_relu = relu(mixed)
    hidden, callbacks = hidden + mixed, []
    for level, lstm in enumerate(lstms):
        dropped, undrop = drop(hidden, rate if level else rate / 2)
        output, back_lstm = lstm((dropped, batch.lengths), is_train)
        hidden = hidden + output if level else output
        callbacks.append((level, undrop, back_lstm))

    def backprop(gradient: Array) -> None:
        for level, undrop, back_lstm in reversed(callbacks):
            below = undrop(back_lstm(gradient))
            gradient = gradient + below if level else below
        gradient += OPS.backprop_seq2col(back_convolve(back_relu(gradient)), 1, lengths=lengths)
        gradient = back_drop(back_project(gradient))
        back_spelling(gradient[:, :_SPELLING_WIDTH].copy())
        back_context(gradient[:, _SPELLING_WIDTH : _SPELLING_WIDTH + _CONTEXT_WIDTH].copy())

    return hidden, backprop
