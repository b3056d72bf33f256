"""What an English parse says of a predicate: its tense and its participants."""

from .article import Article

TO_COME = ("future", "infinitive")
SUBJECTS = ("nsubj", "csubj", "poss")
OBJECTS = ("dobj", "obj", "nsubjpass", "attr", "oprd", "dative", "iobj")
_MODIFIERS = ("compound", "nn", "nmod", "npadvmod", "tmod", "amod", "nummod", "hmod", "obl")
_SHARES_SUBJECT = ("xcomp", "conj", "advcl", "pcomp")
_MODIFIES_HEAD = ("relcl", "rcmod", "acl", "vmod", "amod")


def tense_of(article: Article, token: int) -> str:
    """The name of a tense, or else the token's tag."""
    auxiliaries = {article.words[t] for t in article.dependents(token, "aux", "auxpass")}
    tag = article.parse.tags[token]
    if auxiliaries & {"will", "'ll", "wo", "shall", "would"}:
        return "future"
    if "had" in auxiliaries and tag == "VBN":
        return "pluperfect"
    if tag == "VBD" or auxiliaries & {"was", "were", "did"}:
        return "past"
    if auxiliaries & {"has", "have", "'ve"}:
        return "perfect"
    return "infinitive" if "to" in auxiliaries else tag


def subjects(article: Article, token: int) -> list[int]:
    """Its own or, for "tried to leave" and "the man who left", the one that is understood."""
    heads, labels = article.parse.heads, article.parse.labels
    found = article.dependents(token, *SUBJECTS) + _through(article, token, "agent")
    if labels[token] in _MODIFIES_HEAD and article.parse.tags[token] != "VBN":
        found.append(heads[token])
    while not found and labels[token] in _SHARES_SUBJECT and heads[token] != token:
        token = heads[token]
        found = article.dependents(token, *SUBJECTS, "nsubjpass")
    return _with_conjuncts(article, found)


def objects(article: Article, token: int) -> list[int]:
    found = article.dependents(token, *OBJECTS)
    if article.parse.labels[token] in _MODIFIES_HEAD and article.parse.tags[token] == "VBN":
        found.append(article.parse.heads[token])
    return _with_conjuncts(article, found or _through(article, token, "prep")[:1])


def participants(article: Article, token: int) -> set[int]:
    """The heads of all that a predicate governs, its places and times included."""
    others = _through(article, token, "prep") + article.dependents(token, *_MODIFIERS)
    found = {*subjects(article, token), *objects(article, token), *_with_conjuncts(article, others)}
    return found - {token}


def _through(article: Article, token: int, label: str) -> list[int]:
    prepositions = article.dependents(token, label)
    return [noun for word in prepositions for noun in article.dependents(word, "pobj")]


def _with_conjuncts(article: Article, tokens: list[int]) -> list[int]:
    for token in tokens:
        tokens += article.dependents(token, "conj", "appos")
    return tokens
