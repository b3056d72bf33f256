"""What an English parse says of a predicate: its tense and its participants."""

from collections.abc import Sequence

from ...text.parses import Parse
from .article import Article, per_token
from .english import SPEECH, word_set

TO_COME = ("future", "infinitive")
SUBJECTS = ("nsubj", "csubj", "poss")
OBJECTS = ("dobj", "obj", "nsubjpass", "attr", "oprd", "dative", "iobj")
_MODIFIERS = ("compound", "nn", "nmod", "npadvmod", "tmod", "amod", "nummod", "hmod", "obl")
_SHARES_SUBJECT = ("xcomp", "conj", "advcl", "pcomp")
_PLANS = word_set("schedule expect plan set due slate intend likely hope postpone")
_PREFIXES = word_set("re co de un pre mis dis over under counter")
_TIMETABLED = word_set("begin start open resume expire end face meet go head")
_MOST_STEPS = 8
_MODIFIES_HEAD = ("relcl", "rcmod", "acl", "vmod", "amod")


def with_prefixes_bound(parse: Parse, words: Sequence[str]) -> Parse:
    """The parser takes "re-confirmed" for three verbs. This hangs the first two on the last."""
    tags, heads, labels = [*parse.tags], [*parse.heads], [*parse.labels]
    for first in range(len(words) - 2):
        parts, last = range(first, first + 3), first + 2
        is_one_word = parse.tokens[last][0] - parse.tokens[first][1] == 1
        if words[first] in _PREFIXES and words[first + 1] == "-" and is_one_word:
            depths = Parse(parse.tokens, tags, heads, labels).depths()
            top = min(reversed(parts), key=depths.__getitem__)
            heads[last], labels[last] = heads[top], labels[top]
            heads = [last if head in parts else head for head in heads]
            for token, tag in ((first, "XX"), (first + 1, "HYPH")):
                tags[token], heads[token], labels[token] = tag, last, "punct"
    return Parse(parse.tokens, tags, heads, labels)


@per_token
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


def is_to_come(article: Article, token: int) -> bool | None:
    """Whether the clause that a token is in tells of the future, as "is due to open" does.

    None if that is open, as in "had a chance of losing in November".
    """
    heads, tags = article.parse.heads, article.parse.tags
    is_planned = is_open = False
    for _ in range(_MOST_STEPS):
        if tags[token].startswith("V"):
            tense, lemma = tense_of(article, token), article.lemmas[token]
            helpers = {tags[t] for t in article.dependents(token, "aux")}
            if tense == "future" or (is_planned and lemma in _PLANS):
                return True
            if tense in ("VBZ", "VBP") or (tense == "VBG" and helpers & {"VBZ", "VBP"}):
                is_ahead = is_planned or tense == "VBG" or lemma in _TIMETABLED
                return True if is_ahead and lemma not in SPEECH else None
            if tense != "infinitive" and tense != "VBG":
                return None if is_open or "MD" in helpers else False
            is_open = True
            is_planned |= tense == "infinitive"
        elif article.lemmas[token] in _PLANS and is_planned:
            return True
        is_planned |= article.words[token] in ("for", "until", "by") and tags[token] == "IN"
        if heads[token] == token:
            break
        token = heads[token]
    return None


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


@per_token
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
