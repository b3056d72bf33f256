"""The forms of a word that the observed predicates and the dictionaries use."""

import re
from functools import lru_cache

_HYPHENS = re.compile("[-\u2010\u2011]")


@lru_cache(maxsize=2**16)
def stem(word: str) -> str:
    """The Porter stem, with "up-regulated" and "upregulation" alike."""
    import snowballstemmer  # Late, because it loads the stemmers of all languages.

    # A stemmer keeps state, so threads can't share one.
    return snowballstemmer.stemmer("porter").stemWord(_HYPHENS.sub("", word)) or word


def after_hyphen(word: str) -> str:
    return _HYPHENS.split(word)[-1] or word
