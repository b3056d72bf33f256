"""What the local factors observe of one document's items of one kind."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import numpy as np

from ..documents import english
from ..documents.article import Article, Matrix
from ..documents.grammar import participants
from ..documents.items import Item, name_key
from ..documents.lexical_resources import Lexicon, follow, unit

Sets = list[set[str]]


class Side:
    """Each property has one entry for each item, gathered over the item's mentions."""

    def __init__(
        self, article: Article, items: Sequence[Item], arguments: Sequence[Item], lexicon: Lexicon
    ) -> None:
        self.article, self.items, self.lexicon = article, items, lexicon
        self._arguments = arguments
        # A document is often aligned with several others.
        self._directions: dict[tuple[tuple[int, ...], ...], Matrix] = {}
        self.tags = article.parse.tags
        self.heads = [[article.head_of(mention) for mention in item.mentions] for item in items]
        # Pronouns say nothing of what a chain is about, unless it has nothing else.
        self.full_heads = [[*filter(article.is_content, heads)] or heads for heads in self.heads]
        self.first = [heads[0] for heads in self.full_heads]
        self.first_lemmas = [article.lemmas[head] for head in self.first]
        self.tokens = [[t for m in item.mentions for t in article.tokens_of(m)] for item in items]

    def __len__(self) -> int:
        return len(self.items)

    def around(self, find: Callable[[int], Iterable[int]]) -> list[list[int]]:
        return [[token for head in heads for token in find(head)] for heads in self.heads]

    def lemmas_of(self, tokens: Iterable[Iterable[int]]) -> Sets:
        article = self.article
        return [{article.lemmas[t] for t in own if article.is_content(t)} for own in tokens]

    def vectors_of(self, tokens: Sequence[Sequence[int]]) -> Matrix:
        """The direction of the tokens' sum, with rare words counting most."""
        article, key = self.article, tuple(map(tuple, tokens))
        if key not in self._directions:
            sums = np.zeros((len(tokens), article.vectors.shape[1]), np.float32)
            for row, own in zip(sums, tokens, strict=True):
                row += article.rarity[own] ** 2 @ article.vectors[own]
            self._directions[key] = unit(sums)
        return self._directions[key]

    @cached_property
    def head_lemmas(self) -> Sets:
        return [{self.article.lemmas[head] for head in heads} for heads in self.full_heads]

    @cached_property
    def head_vectors(self) -> Matrix:
        return self.vectors_of(self.full_heads)

    @cached_property
    def phrases(self) -> Sets:
        """The mentions that aren't pronouns, word for word."""
        article = self.article
        return [
            {
                " ".join(article.words[t] for t in article.tokens_of(mention))
                for mention, head in zip(item.mentions, heads, strict=True)
                if head in full
            }
            for item, heads, full in zip(self.items, self.heads, self.full_heads, strict=True)
        ]

    @cached_property
    def names(self) -> Sets:
        words = self.article.words
        return [{words[t] for t in own if self.tags[t].startswith("NNP")} for own in self.tokens]

    @cached_property
    def entries(self) -> Sets:
        """What to look up: the heads, and phrases such as "check_in"."""
        lemmas, tokens_of = self.article.lemmas, self.article.tokens_of
        return [
            heads | {"_".join(lemmas[t] for t in tokens_of(mention)) for mention in item.mentions}
            for heads, item in zip(self.head_lemmas, self.items, strict=True)
        ]

    @cached_property
    def senses(self) -> Sets:
        return follow(self.lexicon.senses, self.entries)

    @cached_property
    def sentences(self) -> list[list[int]]:
        """The content words of the sentences of the item's first mentions, less its own."""
        article = self.article
        found = []
        for heads, own in zip(self.heads, map(set, self.tokens), strict=True):
            # A few mentions and a window tell enough, and bound the work.
            runs = [
                (head, article.parse.sentences[article.sentence_of[head]]) for head in heads[:3]
            ]
            near = {
                t for h, run in runs for t in range(max(run.start, h - 40), min(run.stop, h + 40))
            }
            found.append(sorted(t for t in near - own if article.is_content(t)))
        return found

    def window(self, width: int) -> list[list[int]]:
        every = range(len(self.tags))
        return self.around(
            lambda h: (t for t in every[max(h - width, 0) : h + width + 1] if t != h)
        )

    @cached_property
    def participants(self) -> list[list[int]]:
        """What a mention governs, with the modifiers of that."""
        article = self.article
        governed = self.around(lambda head: sorted(participants(article, head)))
        return [own + [child for t in own for child in article.children[t]] for own in governed]

    @cached_property
    def participant_names(self) -> Sets:
        """Of the participants that came with the item. An id means nothing in another text."""
        text = self.article.text
        names = {each.id: text[slice(*each.mentions[0])] for each in self._arguments}
        return [
            {name_key(names.get(p, str(p))) for p in item.participants or ()} for item in self.items
        ]

    @cached_property
    def clauses(self) -> list[list[int]]:
        """The item's words, and the content words within two steps up or down the parse."""
        article, heads = self.article, self.article.parse.heads

        def near(head: int) -> list[int]:
            below = [
                t for child in article.children[head] for t in (child, *article.children[child])
            ]
            return sorted(
                filter(article.is_content, {*below, heads[head], heads[heads[head]]} - {head})
            )

        return [own + more for own, more in zip(self.tokens, self.around(near), strict=True)]

    def numbers_in(self, tokens: Sequence[Sequence[int]]) -> Sets:
        words, tags = self.article.words, self.tags
        return [{english.in_digits(words[t]) for t in own if tags[t] == "CD"} for own in tokens]

    def dates_in(self, tokens: Sequence[Sequence[int]]) -> Sets:
        names = {*english.WEEKDAYS, *english.MONTHS}
        words = self.article.words
        return [{words[t][:3] for t in own if words[t] in names} for own in tokens]

    @cached_property
    def genders(self) -> Sets:
        lists = {
            "masculine": english.MASCULINE,
            "feminine": english.FEMININE,
            "neuter": english.NEUTER_PRONOUNS,
        }
        words = [{self.article.words[t] for t in own} for own in self.tokens]
        return [{name for name, members in lists.items() if own & members} for own in words]

    @cached_property
    def plurality(self) -> Sets:
        def number(head: int) -> str:
            is_plural = (
                self.tags[head].endswith("S") or self.article.words[head] in english.PLURAL_PRONOUNS
            )
            return "plural" if is_plural else "singular"

        return [{number(h) for h in heads if self.tags[h][:1] in "NP"} for heads in self.heads]

    @cached_property
    def lemma_counts(self) -> Counter[str]:
        """Over the whole text."""
        return Counter(self.article.lemmas)
