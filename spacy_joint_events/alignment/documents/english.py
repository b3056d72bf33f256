"""Closed classes of English words, and the tenses of verbs."""

from .article import Article


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


MASCULINE = _words("he him his himself mr mr. sir man boy father son husband brother king actor")
FEMININE = _words(
    "she her hers herself mrs mrs. ms ms. miss woman girl mother daughter wife sister queen actress"
)
PLURAL_PRONOUNS = _words("they them their themselves we us our")
NEUTER_PRONOUNS = _words("it its itself")
GENDERED_PRONOUNS = _words("he him his himself she her hers herself")
REPORTING = _words(
    "say tell report announce add state note write explain claim confirm declare insist warn "
    "acknowledge admit argue deny testify"
)
OTHER_OCCASION = _words(
    "previous previously prior earlier last ago former recent another other second similar"
)

WEEKDAYS = tuple("monday tuesday wednesday thursday friday saturday sunday".split())
MONTHS = tuple(
    "january february march april may june july august september october november december".split()
)
NUMBERS = {
    word: str(value)
    for value, word in enumerate(
        "zero one two three four five six seven eight nine ten eleven twelve".split()
    )
}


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
