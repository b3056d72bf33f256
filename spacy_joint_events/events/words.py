"""The forms of a word that the observed predicates and the dictionaries use."""

from functools import lru_cache


@lru_cache(maxsize=2**16)
def stem(word: str) -> str:
    """The Porter stem, with "up-regulated" and "upregulation" alike."""
    import snowballstemmer  # Late, because it loads the stemmers of all languages.

    # A stemmer keeps state, so threads can't share one.
    return snowballstemmer.stemmer("porter").stemWord(word.replace("-", "")) or word


def after_hyphen(word: str) -> str:
    return word.rpartition("-")[2] or word
