"""Section 3: what the two texts as wholes, and their other items, say of a link."""

from collections.abc import Callable

import numpy as np

from ..documents.article import LEAD, Matrix
from ..documents.lexical_resources import unit
from .sides import Side, once
from .similarities import Features, both_and_one, both_and_one_way, cosine, dot, likeness

# Texts that share this much tell one story, and sharing more proves no more.
_ONE_STORY = 0.4
_NEIGHBOURS = 3

# These are the same for all links of a pair.
OF_THE_STORY = ("alike leads", "alike texts", "texts share names", "texts share numbers")


def same_story(a: Side, b: Side) -> Features:
    """Two earthquakes are told in the same words, but with other names and numbers."""
    left, right = a.article, b.article
    shares = (
        dot(left.lead_gist, right.lead_gist),
        dot(left.gist, right.gist),
        cosine([left.proper_nouns], [right.proper_nouns]).item(),
        cosine([left.numerals], [right.numerals]).item(),
    )
    for name, share in zip(OF_THE_STORY, shares, strict=True):
        yield name, np.full((len(a), len(b)), min(share / _ONE_STORY, 1), np.float32)


def prominence(a: Side, b: Side) -> Features:
    """What a story is about comes early and often, and is what two articles share."""

    def earliness(side: Side) -> Matrix:
        return np.exp(-np.array([min(heads) for heads in side.heads], np.float32) / LEAD)

    def frequency(side: Side, counted: Side) -> Matrix:
        counts = [max(map(counted.lemma_counts.__getitem__, own)) for own in side.head_lemmas]
        return np.minimum(np.log1p(np.array(counts, np.float32)) / 2.5, 1)

    def centrality(side: Side) -> Matrix:
        article = side.article
        lead = [t for t in range(min(len(side.tags), LEAD)) if article.is_content(t)]
        return side.head_vectors @ unit(article.rarity[lead] ** 2 @ article.vectors[lead])

    measures: dict[str, Callable[[Side], Matrix]] = {
        "early": earliness,
        "frequent": lambda side: frequency(side, side),
        "in the other text": lambda side: frequency(side, b if side is a else a),
        "long chains": lambda side: np.minimum(np.log([*map(len, side.heads)]) / 2, 1),
        "central": centrality,
        "rare": lambda side: side.article.rarity[side.first],
        "among many": lambda side: np.full(len(side), min(np.log(len(side)) / 3.5, 1)),
    }
    for name, measure in measures.items():
        yield from both_and_one(name, measure(a), measure(b))


def neighbours(a: Side, b: Side) -> Features:
    """A like item in another sentence often retells an item. One in its own sentence is a rival."""
    across = likeness(a.head_vectors, b.head_vectors)
    left, right = _among_themselves(a), _among_themselves(b)
    for name in ("retold", "rivalled"):
        yield from both_and_one(name, left[name].max(axis=1), right[name].max(axis=1))
    for name in ("retold", "accompanied"):
        paths = _through(left[name], across), _through(right[name], across.T).T
        yield from both_and_one_way(f"{name} by the other", *paths)


@once
def _among_themselves(side: Side) -> dict[str, Matrix]:
    sentences = [side.article.sentence_of[head] for head in side.first]
    apart = np.not_equal.outer(sentences, sentences)
    together = ~apart & ~np.eye(len(side), dtype=bool)
    alike = likeness(side.head_vectors, side.head_vectors)
    return {
        "retold": alike * apart,
        "rivalled": alike * together,
        "accompanied": (1 + alike) / 2 * together,
    }


def _through(within: Matrix, across: Matrix) -> Matrix:
    """The strongest path from an item to one of its nearest neighbours, and on across."""
    nearest = np.argsort(-within, axis=1, kind="stable")[:, :_NEIGHBOURS]
    return (np.take_along_axis(within, nearest, axis=1)[:, :, None] * across[nearest]).max(axis=1)


STORY_FACTORS = (same_story, prominence, neighbours)
