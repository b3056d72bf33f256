"""Coreference within a document, by sieves: the same head, apposition, then pronouns."""

from collections import defaultdict
from collections.abc import Sequence

from ...text.offsets import Offsets
from .article import Article
from .english import GENDERED_PRONOUNS, NEUTER_PRONOUNS, PLURAL_PRONOUNS

_CANDIDATES = 30


def find_chains(article: Article, mentions: Sequence[Offsets]) -> list[tuple[Offsets, ...]]:
    """The mentions are in text order, and so are the chains."""
    heads = [article.head_of(mention) for mention in mentions]
    chain_of: dict[int, int] = {}
    by_lemma: dict[tuple[str, ...], int] = {}
    chains = defaultdict(list)
    for n, (mention, head) in enumerate(zip(mentions, heads, strict=True)):
        if article.is_content(head):
            # "two people" and "ten people" are not the same.
            numbers = [
                article.words[t]
                for t in article.tokens_of(mention)
                if article.parse.tags[t] == "CD"
            ]
            antecedent = _apposed(article, head, chain_of)
            chain = by_lemma.setdefault(
                (article.lemmas[head], *numbers), chain_of.get(antecedent, head)
            )
        else:
            chain = chain_of.get(
                _antecedent(article, head, heads[max(0, n - _CANDIDATES) : n]), head
            )
        chain_of[head] = chain
        chains[chain].append(mention)
    return [tuple(chain) for chain in chains.values()]


def _apposed(article: Article, head: int, earlier: dict[int, int]) -> int:
    """The "actress" of "Tara Reid, the actress" and of "actress Tara Reid"."""
    parse = article.parse
    if parse.labels[head] == "appos" and article.names[head] not in ("GPE", "DATE", "CARDINAL"):
        return parse.heads[head]
    titles = [
        t for t in article.dependents(head, "compound") if t in earlier and not article.names[t]
    ]
    return titles[-1] if titles and article.names[head] == "PERSON" else head


def _antecedent(article: Article, pronoun: int, earlier: Sequence[int]) -> int:
    """The nearest subject that agrees, or else the nearest mention that does."""
    word, tags = article.words[pronoun], article.parse.tags
    if tags[pronoun] in ("WP", "WDT"):
        return article.parse.heads[article.parse.heads[pronoun]]

    def agrees(head: int) -> bool:
        if article.words[head] == word:
            return True
        if word in GENDERED_PRONOUNS:
            return article.names[head] == "PERSON"
        if word in NEUTER_PRONOUNS:
            return article.names[head] in ("ORG", "PRODUCT") or tags[head] == "NN"
        return word in PLURAL_PRONOUNS and tags[head] in ("NNS", "NNPS")

    def salience(head: int) -> tuple[int, bool, int]:
        return article.sentence_of[head], article.parse.labels[head].startswith("nsubj"), head

    return max(filter(agrees, earlier), key=salience, default=pronoun)
