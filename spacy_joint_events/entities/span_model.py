"""The entity head: likely starts and ends are paired, and each such span is scored whole.

Each type has a logistic output of its own, so that entities may overlap, and so that a type which
a corpus doesn't label can carry no loss there (Miwa, Pyysalo, Ohta and Ananiadou 2013).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from thinc.api import Model

from ..learning.hashing import Indices, Keys, expand, key_of
from ..learning.layers import Array, Backprop, drop, embed_keys, linear, pool, relu, sigmoid, take
from .piece_encoder import Batch
from .piece_features import PieceFeatures

_INSIDE_WIDTH, _KEY_WIDTH, _HIDDEN_WIDTH = 64, 32, 192
# A span is scored if its first piece may start an entity, and its last end one of the same type.
_LEAST_BOUNDARY = 0.02
_TRAINING_SPANS_PER_PIECE = 0.6
# So often a span is scored without its corpus's own weights, so that the shared ones suffice.
_HIDDEN_CORPUS = 0.25
_WIDTHS = np.array([1, 2, 3, 4, 5, 6, 8, 11, 15, 22, 32, 48])
_WIDTH_KEYS = np.array([key_of(f"width {width}") for width in _WIDTHS], np.uint64)
_UNBALANCED = np.uint64(key_of("unbalanced"))


@dataclass(frozen=True)
class LabelledSegment:
    """`gold` has a row of (first piece, last piece, column) for each output that is true.

    `complete` says which columns its corpus labels throughout. `known` says so for each piece,
    and `doubted` where even another type's entity tells nothing.
    """

    features: PieceFeatures
    gold: Indices
    complete: NDArray[np.bool_]
    known: NDArray[np.bool_]
    doubted: NDArray[np.bool_]
    corpus: int


@dataclass(frozen=True)
class ScoredSpans:
    """The first and last piece of each, and its probabilities, (spans, columns).

    `vectors` are the encoder's, (pieces, width).
    """

    firsts: Indices
    lasts: Indices
    probabilities: Array
    vectors: Array


class SpanModel:
    """p(column | i, j) = σ((V + V_corpus) relu(W [h_i; h_j; max_(i..j) M h; keys of the span])).

    `owners` gives each column's type: an attribute carries loss only on entities of that type.
    Corpora draw the same entity's bounds in different places, which V_corpus takes up. Prediction
    follows the first corpus.
    """

    def __init__(
        self, encoder: Model[Batch, Array], owners: Sequence[int], corpora: int, max_width: int
    ) -> None:
        width, self.owners, self.max_width = encoder.get_dim("nO"), np.array(owners), max_width
        self.encoder, self.types = encoder, len(set(owners))
        self.boundaries = linear(3 * self.types, width)
        self.inside = linear(_INSIDE_WIDTH, width)
        self.keys = embed_keys(_KEY_WIDTH, 1)
        self.hidden = linear(_HIDDEN_WIDTH, 2 * width + _INSIDE_WIDTH + _KEY_WIDTH)
        self.output = linear((1 + corpora) * len(owners), _HIDDEN_WIDTH)
        layers = [encoder, self.boundaries, self.inside, self.keys, self.hidden, self.output]
        self.network: Model[Any, Any] = Model("span_model", self._forward, layers=layers)

    def initialize(self, sample: Batch) -> None:
        self.encoder.initialize(sample)
        self.keys.initialize(np.r_[np.unique(sample.features.match_keys), _WIDTH_KEYS, _UNBALANCED])
        for layer in (self.boundaries, self.inside, self.hidden, self.output):
            layer.initialize()
        # Most pieces are in no entity, and most spans are none.
        np.asarray(self.boundaries.get_param("b"))[:] = -4
        np.asarray(self.output.get_param("b"))[: len(self.owners)] = -2
        np.asarray(self.output.get_param("W"))[len(self.owners) :] = 0

    def _forward(self, _: Any, batch: Batch, is_train: bool) -> tuple[ScoredSpans, Backprop]:
        encoded = self.encoder.predict(batch)
        firsts, lasts, _ = self._pair(self._bounds(encoded, False)[0], batch.lengths)
        logits, backprop = np.zeros((0, len(self.owners)), np.float32), lambda _: None
        if len(firsts):
            outputs, backprop = self._score(encoded, batch, firsts, lasts, False)
            logits = outputs[:, 0] + outputs[:, 1]
        return ScoredSpans(firsts, lasts, sigmoid(logits), encoded), backprop

    def predict(self, batch: Batch) -> ScoredSpans:
        return self.network.predict(batch)

    def learn(self, segments: Sequence[LabelledSegment]) -> float:
        """Add the gradient of the cross-entropy of bounds and spans, and return the latter."""
        batch = Batch.of([each.features for each in segments])
        count, owner = len(batch.features), np.repeat(np.arange(len(segments)), batch.lengths)
        shifts = np.cumsum(batch.lengths) - batch.lengths
        gold = np.vstack([each.gold for each in segments])
        gold[:, :2] += np.repeat(shifts, [len(each.gold) for each in segments])[:, None]
        known = np.vstack([each.known for each in segments])
        encoded, back_encoder = self.encoder.begin_update(batch)
        encoded, undrop = drop(encoded, self.encoder.attrs["dropout"])

        bounds, back_bounds = self._bounds(encoded, True)
        bounds *= known[:, None, : self.types]
        d_bounds = bounds - self._true_bounds(count, gold[gold[:, 2] < self.types])
        gradient = back_bounds(d_bounds.reshape(count, -1))

        firsts, lasts, chances = self._pair(bounds, batch.lengths)
        best = np.argsort(-chances)[: int(_TRAINING_SPANS_PER_PIECE * count)]
        gold_spans = gold[:, 0] * count + gold[:, 1]
        spans = np.union1d(firsts[best] * count + lasts[best], gold_spans)
        loss = 0.0
        if len(spans):
            firsts, lasts = np.divmod(spans, count)
            truth = np.zeros((len(spans), len(self.owners)), bool)
            truth[np.searchsorted(spans, gold_spans), gold[:, 2]] = True
            doubted = np.vstack([each.doubted for each in segments])
            is_entity = truth.any(axis=1, keepdims=True)
            counted = known[firsts] & known[lasts] | is_entity & ~(doubted[firsts] | doubted[lasts])
            counted[:, : self.types] |= truth[:, : self.types]
            counted[:, self.types :] &= truth[:, self.owners[self.types :]]
            corpora = np.array([each.corpus for each in segments])[owner[firsts]]
            is_own = np.array([each.complete for each in segments])[owner[firsts]]
            is_own &= np.random.random((len(spans), 1)) > _HIDDEN_CORPUS
            outputs, back_spans = self._score(encoded, batch, firsts, lasts, True)
            own = np.arange(len(spans)), 1 + corpora
            logits = outputs[:, 0] + outputs[own] * is_own
            loss = float(np.logaddexp(0, np.where(truth, -logits, logits))[counted].sum())
            d_outputs = np.zeros_like(outputs)
            d_outputs[:, 0] = (sigmoid(logits) - truth) * counted
            d_outputs[own] = d_outputs[:, 0] * is_own
            gradient += back_spans(d_outputs)
        back_encoder(undrop(gradient))
        return loss

    def _bounds(self, encoded: Array, is_train: bool) -> tuple[Array, Backprop]:
        """(pieces, 3, types): that a piece starts an entity, ends one, and is in one."""
        logits, backprop = self.boundaries(encoded, is_train)
        return sigmoid(logits).reshape(len(encoded), 3, self.types), backprop

    def _true_bounds(self, count: int, gold: Indices) -> Array:
        firsts, lasts, types = gold.T
        truth = np.zeros((count, 3, self.types), np.float32)
        covered, entities = expand(firsts, lasts - firsts + 1)
        truth[firsts, 0, types] = truth[lasts, 1, types] = truth[covered, 2, types[entities]] = 1
        return truth

    def _pair(self, bounds: Array, lengths: Indices) -> tuple[Indices, Indices, Array]:
        """The candidate spans, in order, each with a bound on its chance."""
        # With the types first, numpy's reductions over them are fast.
        starting, ending, inside = bounds.transpose(1, 2, 0).copy()
        starts, ends = (np.flatnonzero(p.max(axis=0) > _LEAST_BOUNDARY) for p in (starting, ending))
        limits = np.minimum(np.repeat(np.cumsum(lengths), lengths)[starts], starts + self.max_width)
        nearest = np.searchsorted(ends, starts)
        which_end, which_start = expand(nearest, np.searchsorted(ends, limits) - nearest)
        firsts, lasts = starts[which_start], ends[which_end]
        # A span that runs over a piece which is surely in no entity is none.
        outside = np.cumsum(inside < _LEAST_BOUNDARY, axis=1, dtype=np.int32)
        is_whole = outside.take(np.maximum(lasts - 1, firsts), 1) == outside.take(firsts, 1)
        chances = (np.minimum(starting.take(firsts, 1), ending.take(lasts, 1)) * is_whole).max(0)
        kept = chances > _LEAST_BOUNDARY
        return firsts[kept], lasts[kept], chances[kept]

    def _score(
        self,
        encoded: Array,
        batch: Batch,
        firsts: Indices,
        lasts: Indices,
        is_train: bool,
    ) -> tuple[Array, Backprop]:
        """(spans, 1 + corpora, columns): the shared logits, and what each corpus adds."""
        widths, count, width = lasts - firsts + 1, len(firsts), encoded.shape[1]
        edges, back_edges = take(encoded, np.column_stack([firsts, lasts]).ravel())
        narrowed, back_inside = self.inside(encoded, is_train)
        covered, back_covered = take(narrowed, expand(firsts, widths)[0])
        pooled, back_pool = pool(covered, widths)
        keyed, back_keys = self.keys(_span_keys(batch.features, firsts, lasts), is_train)
        joined = np.hstack([edges.reshape(count, -1), pooled, keyed])
        hidden, back_hidden = self.hidden(joined, is_train)
        hidden, back_relu = relu(hidden)
        hidden, undrop = drop(hidden, self.encoder.attrs["dropout"] / 2 * is_train)
        outputs, back_output = self.output(hidden, is_train)

        def backprop(d_outputs: Array) -> Array:
            d_joined = back_hidden(back_relu(undrop(back_output(d_outputs.reshape(count, -1)))))
            d_edges, d_pooled, d_keyed = np.hsplit(d_joined, [2 * width, 2 * width + _INSIDE_WIDTH])
            back_keys(d_keyed)
            d_inside = back_inside(back_covered(back_pool(d_pooled)))
            return back_edges(d_edges.reshape(-1, width)) + d_inside

        return outputs.reshape(count, -1, len(self.owners)), backprop


def _span_keys(features: PieceFeatures, firsts: Indices, lasts: Indices) -> Keys:
    """Its width, whether its brackets close, and the matches that have just its extent."""
    widths, depths = lasts - firsts + 1, np.r_[0, np.cumsum(features.brackets)]
    return np.column_stack(
        [
            _WIDTH_KEYS[np.searchsorted(_WIDTHS, widths, "right") - 1],
            _UNBALANCED * (depths[firsts] != depths[lasts + 1]),
            features.match_keys[firsts] * (features.match_widths[firsts] == widths[:, None]),
        ]
    )
