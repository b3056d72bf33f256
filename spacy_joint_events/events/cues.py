"""Classes of English words that negate or hedge. Rare cues learn from common ones by them."""

from functools import cache

from .words import stem

_CLASSES = {
    "negator": "not n't never cannot neither nor",
    "negative determiner": "no none without",
    "failure": "fail failure unable inability incapable insufficient absence absent lack loss lost "
    "deficient deficiency defective devoid undetectable negative",
    "indifference": "independent unaffected unchanged unaltered unresponsive insensitive "
    "dispensable irrespective regardless",
    "scarcity": "little barely hardly rarely scarcely minimal marginal negligible",
    "contrast": "but rather instead except unlike whereas",
    "modal": "may might could would should",
    "likelihood": "possible possibly possibility potential probably probable likely perhaps "
    "presumably putative apparently appear seem",
    "conjecture": "suggest hypothesis hypothesize hypothesise propose postulate speculate "
    "implicate believe thought suspect",
    "inquiry": "examine investigate study analyze analyse analysis test determine assess "
    "evaluate explore ask address elucidate clarify define characterize characterise "
    "measure compare monitor understand sought",
    "question": "whether if how",
    "ignorance": "unknown unclear uncertain poorly elusive remain",
}


def cue_class(word: str) -> str:
    """Empty for a word that is no cue."""
    return _by_stem().get(stem(word), "")


@cache
def _by_stem() -> dict[str, str]:
    return {stem(word): name for name, words in _CLASSES.items() for word in words.split()}
