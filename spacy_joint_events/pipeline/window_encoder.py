"""spaCy's default tok2vec, run in half the time with the same weights."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import NumpyOps

from ..learning.convolution import MaxoutWindow, convolve
from ..learning.hashing import mix
from ..learning.layers import Array

# What a token's embedding may depend on: its word, its norm, and whether a space follows.
_OF_THE_TOKEN = {"NORM", "SPACY", "PREFIX", "SUFFIX", "SHAPE", "LOWER", "ORTH", "IS_SPACE"}
# So many tokens' activations stay in the processor's cache.
_ENCODED_TOKENS = 1_200
# By pipeline and the id of an encoder in it: its weights, and the layers that were made of them.
_LAYERS: WeakKeyDictionary[Language, dict[int, tuple[list[Array], list[MaxoutWindow]]]]
_LAYERS = WeakKeyDictionary()


def is_window_encoder(model: Any, config: Mapping[str, Any]) -> bool:
    """Whether it is maxout convolutions of three tokens, over embeddings of each token alone."""
    if config.get("@architectures") != "spacy.Tok2Vec.v2":
        return False
    embed, encode = config["embed"], config["encode"]
    return (
        embed.get("@architectures") == "spacy.MultiHashEmbed.v2"
        and set(embed["attrs"]) <= _OF_THE_TOKEN
        and encode.get("@architectures") == "spacy.MaxoutWindowEncoder.v2"
        and encode["window_size"] == 1
        and encode["depth"] != 0
        and isinstance(model.ops, NumpyOps)
    )


def encode(nlp: Language, model: Any, docs: Sequence[Doc]) -> list[Array]:
    """What `model.predict(docs)` gives, for an encoder in this pipeline."""
    lengths, layers = np.array([len(doc) for doc in docs]), _layers(nlp, model)
    embedded, rows = _embed(model.get_ref("embed"), docs)
    ends, tensors = np.cumsum(lengths), []
    cuts = np.flatnonzero(np.diff(ends // _ENCODED_TOKENS)) + 1
    for group in np.split(np.arange(len(docs)), cuts):
        first = ends[group[0]] - lengths[group[0]]
        encoded = convolve(layers, embedded[rows[first : ends[group[-1]]]], lengths[group])
        tensors += np.split(encoded, ends[group[:-1]] - first)
    return tensors


def _embed(embed: Any, docs: Sequence[Doc]) -> tuple[Array, Array]:
    """A vector for each distinct token, and each token's row."""
    columns: Any = ["ORTH", "NORM", "SPACY"]
    tokens: Array = np.vstack([doc.to_array(columns) for doc in docs])
    if not any("SPACY" in layer.attrs.get("columns", ()) for layer in embed.walk()):
        tokens[:, 2] = 0
    _, firsts, rows = np.unique(reduce(mix, tokens.T), return_index=True, return_inverse=True)
    words, _, spaces = tokens[firsts].T.tolist()
    distinct = Doc(docs[0].vocab, words=words, spaces=[*map(bool, spaces)])
    distinct.from_array(["NORM"], tokens[firsts, 1:2])
    return embed.predict([distinct])[0], rows


def _layers(nlp: Language, model: Any) -> list[MaxoutWindow]:
    parts = model.get_ref("encode").walk(order="dfs_pre")
    names = {"maxout": "Wb", "layernorm": "Gb"}
    weights = [part.get_param(name) for part in parts for name in names.get(part.name, "")]
    known, layers = _LAYERS.setdefault(nlp, {}).get(model.id, ([], []))
    if list(map(id, known)) != list(map(id, weights)):
        layers = [MaxoutWindow.of(*weights[n : n + 4]) for n in range(0, len(weights), 4)]
        _LAYERS[nlp][model.id] = weights, layers
    return layers
