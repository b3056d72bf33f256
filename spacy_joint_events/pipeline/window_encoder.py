"""spaCy's default tok2vec, run in half the time with the same weights."""

from collections.abc import Mapping, Sequence
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from spacy.tokens import Doc
from thinc.api import NumpyOps

from ..learning.convolution import MaxoutWindow, convolve
from ..learning.hashing import mix
from ..learning.layers import Array

_OF_THE_WORD = {"NORM", "PREFIX", "SUFFIX", "SHAPE", "LOWER", "ORTH"}
# So many tokens' activations stay in the processor's cache.
_ENCODED_TOKENS = 600
# By component: its weights, and the layers that were made of them.
_LAYERS: WeakKeyDictionary[Any, tuple[list[Array], list[MaxoutWindow]]] = WeakKeyDictionary()


def is_window_encoder(pipe: Any, config: Mapping[str, Any]) -> bool:
    """Whether it is maxout convolutions of three tokens, over embeddings of the word alone."""
    if config.get("factory") != "tok2vec":
        return False
    model = config["model"]
    embed, encode = model.get("embed", {}), model.get("encode", {})
    return (
        model.get("@architectures") == "spacy.Tok2Vec.v2"
        and embed.get("@architectures") == "spacy.MultiHashEmbed.v2"
        and embed["include_static_vectors"] is False
        and set(embed["attrs"]) <= _OF_THE_WORD
        and encode.get("@architectures") == "spacy.MaxoutWindowEncoder.v2"
        and encode["window_size"] == 1
        and encode["depth"] != 0
        and isinstance(pipe.model.ops, NumpyOps)
    )


def encode(pipe: Any, docs: Sequence[Doc]) -> None:
    """Set `doc.tensor`, as the component would."""
    lengths, layers = np.array([len(doc) for doc in docs]), _layers(pipe)
    embedded, rows = _embed(pipe.model.get_ref("embed"), docs)
    ends = np.cumsum(lengths)
    cuts = np.flatnonzero(np.diff(ends // _ENCODED_TOKENS)) + 1
    for group in np.split(np.arange(len(docs)), cuts):
        first = ends[group[0]] - lengths[group[0]]
        encoded = convolve(layers, embedded[rows[first : ends[group[-1]]]], lengths[group])
        for n, tensor in zip(group, np.split(encoded, ends[group[:-1]] - first), strict=True):
            docs[n].tensor = tensor


def _embed(embed: Any, docs: Sequence[Doc]) -> tuple[Array, Array]:
    """A vector for each distinct word, and each token's row."""
    columns: Any = ["ORTH", "NORM"]
    words: Array = np.vstack([doc.to_array(columns) for doc in docs])
    _, firsts, rows = np.unique(mix(*words.T), return_index=True, return_inverse=True)
    distinct = Doc(docs[0].vocab, words=words[firsts, 0].tolist())
    distinct.from_array(["NORM"], words[firsts, 1:])
    return embed.predict([distinct])[0], rows


def _layers(pipe: Any) -> list[MaxoutWindow]:
    parts = pipe.model.get_ref("encode").walk(order="dfs_pre")
    names = {"maxout": "Wb", "layernorm": "Gb"}
    weights = [part.get_param(name) for part in parts for name in names.get(part.name, "")]
    known, layers = _LAYERS.get(pipe, ([], []))
    if list(map(id, known)) != list(map(id, weights)):
        layers = [MaxoutWindow.of(*weights[n : n + 4]) for n in range(0, len(weights), 4)]
        _LAYERS[pipe] = weights, layers
    return layers
