"""What the mention detector observes of each token."""

from collections import Counter

import numpy as np

from ...learning.hashing import FeatureRows, Indices, Observed, keys_of, mix
from .article import Article, Matrix
from .lexical_resources import Lexicon

_SLOTS = 768
# So many of the leading components of a neighbour's vector are read.
_NEAR = 40
_SUFFIXES = ("ing", "ion", "ent", "nce", "ers", "ity", "ted", "ed", "er", "al", "ly")


def _neighbours(article: Article) -> tuple[Indices, Indices, Indices]:
    """Each token's head, the token before and the one after."""
    heads, places = np.array(article.parse.heads, np.intp), np.arange(len(article.lemmas))
    return heads, np.maximum(places - 1, 0), np.minimum(places + 1, len(places) - 1)


def sparse_features(article: Article, lexicon: Lexicon) -> FeatureRows:
    """For the linear model, which remembers words."""
    parse, (heads, previous, following) = article.parse, _neighbours(article)
    lemma, tag, label, name = (
        Observed(keys_of(column))
        for column in (article.lemmas, parse.tags, parse.labels, article.names)
    )
    field = Observed(keys_of(" ".join(lexicon.fields.get(word, ())) for word in article.lemmas))
    suffix = Observed(keys_of(word[-3:] for word in article.lemmas))
    has_verb = Observed.of([lexicon.is_verb(word) for word in article.lemmas])
    features = [
        *(lemma, tag, label, name, lemma & tag, tag & label, tag & field, tag & suffix),
        *(tag & has_verb & label, name & label, name & label & name.at(heads), label & field),
        *(tag & label & tag.at(heads), tag & tag.at(previous), tag & tag.at(following)),
        *(tag & lemma.at(following), lemma & label, name & name.at(following)),
    ]
    return FeatureRows.gather(len(heads), {str(n): each for n, each in enumerate(features)})


def dense_features(article: Article, lexicon: Lexicon, tokens: Indices) -> Matrix:
    """For the networks, which generalise: a row for each of these tokens."""
    parse, (heads, previous, following) = article.parse, _neighbours(article)
    written = [article.text[start:end] for start, end in parse.tokens]
    in_lower_case = {word for word in written if word.islower()}
    tag, label, name = map(keys_of, (parse.tags, parse.labels, article.names))
    shape = keys_of(f"{w[0].isupper()}{w.isupper()}{w.lower() in in_lower_case}" for w in written)
    lemmas, counts = [article.lemmas[t] for t in tokens.tolist()], Counter(article.lemmas)
    fields = [lexicon.fields.get(lemma) or ("",) for lemma in lemmas]
    words = (article.words[t] for t in tokens.tolist())
    heads, previous, following, above = (
        e[tokens] for e in (heads, previous, following, heads[heads])
    )
    columns = [
        *(each[at] for each in (tag, label, name) for at in (tokens, previous, following, heads)),
        *(shape[tokens], shape[previous], shape[following], label[above]),
        *(keys_of(own[0] for own in fields), keys_of(own[-1] for own in fields)),
        keys_of(next(filter(word.endswith, _SUFFIXES), "") for word in words),
    ]
    classes = np.zeros((len(tokens), _SLOTS), np.float32)
    slots = mix(np.array(columns), keys_of(map(str, range(len(columns))))[:, None]) % _SLOTS
    classes[np.arange(len(tokens)), slots] = 1
    below = [(n, child) for n, t in enumerate(tokens.tolist()) for child in article.children[t]]
    rows, children = np.array(below, np.intp).reshape(-1, 2).T
    classes[rows, label[children] % _SLOTS] = 1
    known = [
        (np.log(counts[w]) / 2, lexicon.is_verb(w), w in lexicon.frames, lexicon.is_deverbal(w))
        for w in lemmas
    ]
    own = np.column_stack([article.rarity[tokens], heads == tokens + 1, heads > tokens])
    near = [2 * article.vectors[at, :_NEAR] for at in (previous, following, heads)]
    parts = classes, np.reshape(known, (-1, 4)), own, 3 * article.vectors[tokens], *near
    return np.hstack(parts, dtype=np.float32)
