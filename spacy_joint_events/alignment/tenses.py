"""The tense of an English verb, with its auxiliaries."""

from .article import Article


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
