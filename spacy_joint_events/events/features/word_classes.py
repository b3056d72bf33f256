"""English function words, and words that negate or hedge. Trained weights depend on these lists."""

from functools import cache

from .dictionaries import stem

STOP_WORDS = frozenset(
    """
    a about above across after against all along also although among an and another any are
    as at be because been before being below between both but by can could despite did do
    does during each either for from had has have he her here his how however i if in into
    is it its may might more most much must neither no nor not of off on only onto or other
    our out over per shall she should since so some such than that the their them then there
    therefore these they this those though through throughout thus to toward towards under
    until up upon us very via was we were what when where whereas whether which while who
    whom whose why will with within without would yet you
    """.split()
)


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
