"""The network: words in context, then links along their paths, then clues from their links."""

from typing import Any, NamedTuple

import numpy as np
from thinc.api import (
    Dropout,
    LayerNorm,
    Linear,
    Model,
    Ragged,
    Relu,
    chain,
    clone,
    expand_window,
    residual,
    with_array,
)

from ...learning.layers import OPS, Array, Backprop, embed_keys, pool, relu, take
from .facts import Facts

_WORD_DROPOUT = 0.1
# How often a key has to occur. A path is repeated for many links of a sentence.
_WORD_COUNT, _STEP_COUNT, _LINK_COUNT = 2, 20, 40


class Inputs(NamedTuple):
    """`vectors` has a tok2vec's vector for each word. With no tok2vec they have no columns."""

    facts: Facts
    vectors: Array


class Outputs(NamedTuple):
    """A row for each clue, site, link and pair. A clue's has its types, then its modifications."""

    clues: Array
    sites: Array
    links: Array
    pairs: Array


def build_network(
    *,
    width: int,
    depth: int,
    dropout: float,
    vector_width: int,
    clue_labels: int,
    roles: int,
    relations: int = 0,
) -> Model[Inputs, Outputs]:
    """Log-odds for every candidate, from the vectors t of `_tokens` and l of `_links`.

        clue(i)    = W relu(U t_i + V max_j l_ij)    (clues, clue_labels)
        site(i)    = W relu(U t_i)                   (sites, 1)
        link(i, j) = W l_ij                          (links, roles)
        pair(i, j) = W l_ij                          (pairs, relations)

    Each W is a linear layer of its own, with a bias. Hidden vectors have `width` columns.
    """

    def linear(outputs: int = width, inputs: int = width) -> Any:
        return Linear(outputs, inputs)

    window = Relu(width, 3 * width, normalize=True, dropout=dropout)
    parts: dict[str, Any] = {
        "word_keys": embed_keys(width, _WORD_COUNT, _WORD_DROPOUT),
        "token_keys": embed_keys(width, _WORD_COUNT),
        "step_keys": embed_keys(width, _STEP_COUNT),
        "link_keys": embed_keys(width, _LINK_COUNT),
        "encode": chain(
            with_array(chain(LayerNorm(width), Dropout(dropout))),
            clone(residual(chain(expand_window(1), with_array(window))), depth),
            with_array(Dropout(dropout)),
        ),
        **{name: linear() for name in ("source", "target", "step_from", "step_to", "path")},
        **{name: linear() for name in ("token", "best_link")},
        "link_dropout": Dropout(dropout),
        "clues": chain(Dropout(dropout), linear(clue_labels)),
        "sites": Linear(1, width),
        "links": linear(roles),
        "pairs": linear(relations),
    }
    for name, labels in {"clues": clue_labels, "links": roles, "pairs": relations}.items():
        if not labels:
            del parts[name]
    if vector_width:
        parts["vectors"] = linear(inputs=vector_width)
    network: Model[Inputs, Outputs] = Model(
        "event_network", _forward, init=_init, layers=list(parts.values()), refs=parts
    )
    for layer in network.walk():
        layer.ops = OPS
    return network


def _init(model: Model[Inputs, Outputs], X: Any = None, Y: Any = None) -> None:
    """`X` has the facts of the whole training corpus."""
    for name in model.ref_names:
        model.get_ref(name).initialize(X=getattr(X, name) if name.endswith("_keys") else None)


def _forward(
    model: Model[Inputs, Outputs], inputs: Inputs, is_train: bool
) -> tuple[Outputs, Backprop]:
    facts = inputs.facts
    tokens, from_tokens = _tokens(model, inputs, is_train)
    links, from_links = _links(model, facts, tokens, is_train)
    pairs = links[facts.is_pair]
    links = links[~facts.is_pair] if len(pairs) else links
    own, from_own = model.get_ref("token")(tokens, is_train)
    clues, from_clues = take(own, facts.clues)
    sites, from_sites = take(own, facts.sites)
    # Whether a word is a clue depends on whether it has good arguments.
    pooled, from_pooled = pool(links, facts.links_per_clue)
    best, from_best = model.get_ref("best_link")(pooled, is_train)
    (clues, from_clue_relu), (sites, from_site_relu) = relu(clues + best), relu(sites)
    scored = [
        model.get_ref(name)(vectors, is_train) if name in model.ref_names else _no_labels(vectors)
        for name, vectors in zip(Outputs._fields, (clues, sites, links, pairs), strict=True)
    ]

    def backprop(gradients: Outputs) -> Array:
        d_clues, d_sites, d_links, d_pairs = (
            callback(d) for (_, callback), d in zip(scored, gradients, strict=True)
        )
        d_clues = from_clue_relu(d_clues)
        d_own = from_clues(d_clues) + from_sites(from_site_relu(d_sites))
        d_both = np.empty((len(facts.is_pair), d_links.shape[1]), np.float32)
        d_both[~facts.is_pair] = d_links + from_pooled(from_best(d_clues))
        d_both[facts.is_pair] = d_pairs
        return from_tokens(from_own(d_own) + from_links(d_both))

    return Outputs(*(scores for scores, _ in scored)), backprop


def _no_labels(vectors: Array) -> tuple[Array, Backprop]:
    return vectors[:, :0], lambda gradient: np.zeros_like(vectors)


def _tokens(model: Model[Any, Any], inputs: Inputs, is_train: bool) -> tuple[Array, Backprop]:
    """A residual convolution over each sentence (Collobert et al. 2011, He et al. 2016).

    h_w  = norm(embed(keys of w) + W tok2vec_w)         (words, width)
    h_w += norm(relu(W [h_w-1; h_w; h_w+1])), `depth` times
    t_i  = h_word(i) + embed(keys of i)                 (tokens, width)
    """
    facts, vectors = inputs
    words, from_keys = model.get_ref("word_keys")(facts.word_keys, is_train)
    if vectors.shape[1]:
        projected, from_vectors = model.get_ref("vectors")(vectors, is_train)
        words += projected
    lengths: Array = np.array([len(sentence) for sentence in facts.words], np.int32)
    encoded, from_encoded = model.get_ref("encode")(Ragged(words, lengths), is_train)
    tokens, from_tokens = take(encoded.dataXd, facts.word_of)
    marks, from_marks = model.get_ref("token_keys")(facts.token_keys, is_train)

    def backprop(gradient: Array) -> Array:
        from_marks(gradient)
        d_words = from_encoded(Ragged(from_tokens(gradient), lengths)).dataXd
        from_keys(d_words)
        return from_vectors(d_words) if vectors.shape[1] else vectors

    return tokens + marks, backprop


def _links(
    model: Model[Any, Any], facts: Facts, tokens: Array, is_train: bool
) -> tuple[Array, Backprop]:
    """A link's two ends, and a convolution along its dependency paths (Xu et al. 2015).

    s_ab = W t_a + W t_b + embed(keys of the step from a to b)          (steps, width)
    p_ij = relu(max of s_ab over the steps from i to j)                 (links, width)
    l_ij = relu(W t_i + W t_j + embed(keys of the link) + W p_ij)       (links, width)
    """

    def of_pairs(pairs: Array, keys: Array, names: tuple[str, str, str]) -> tuple[Array, Backprop]:
        """The sum of the keys' vectors and a projection of the token at each end."""
        total, from_keys = model.get_ref(names[2])(keys, is_train)
        callbacks = []
        for name, ends in zip(names, pairs.T, strict=False):
            projected, from_projected = model.get_ref(name)(tokens, is_train)
            taken, from_taken = take(projected, ends)
            total += taken
            callbacks.append((from_projected, from_taken))

        def backprop(gradient: Array) -> Array:
            from_keys(gradient)
            return sum(outer(inner(gradient)) for outer, inner in callbacks)

        return total, backprop

    steps, from_steps = of_pairs(
        facts.steps, facts.step_keys, ("step_from", "step_to", "step_keys")
    )
    pooled, from_pooled = pool(steps, facts.steps_per_link)
    pooled, from_path_relu = relu(pooled)
    paths, from_paths = model.get_ref("path")(pooled, is_train)
    ends, from_ends = of_pairs(facts.links, facts.link_keys, ("source", "target", "link_keys"))
    links, from_relu = relu(ends + paths)
    links, from_dropout = model.get_ref("link_dropout")(links, is_train)

    def backprop(gradient: Array) -> Array:
        gradient = from_relu(from_dropout(gradient))
        return from_ends(gradient) + from_steps(from_pooled(from_path_relu(from_paths(gradient))))

    return links, backprop
