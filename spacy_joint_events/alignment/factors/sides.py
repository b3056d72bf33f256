"""What the local factors observe of one document's items of one kind."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property, wraps
from itertools import chain
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ...learning.hashing import Indices
from ..documents import english
from ..documents.article import Article, Matrix
from ..documents.grammar import objects, participants, subjects
from ..documents.items import Item, name_key
from ..documents.lexical_resources import STEM, Lexicon, follow, unit

Observation = TypeVar("Observation")


class Sets(list[set[str]]):
    """A set for each item. It keeps its index, since a text is often compared with several."""

    @cached_property
    def postings(self) -> tuple[NDArray[np.int64], Indices, Indices]:
        """The hashes of its words in order, and for each member its set and its word's place."""
        hashes = np.fromiter(map(hash, chain.from_iterable(self)), np.int64)
        words, places = np.unique(hashes, return_inverse=True)
        return words, np.repeat(np.arange(len(self)), [*map(len, self)]), places


def once(observe: Callable[..., Observation]) -> Callable[..., Observation]:
    """For what is observed of one side: it is kept with that side, by the other arguments."""

    @wraps(observe)
    def kept(side: "Side", *arguments: Hashable) -> Observation:
        if (key := (observe, *arguments)) not in side.observed:
            side.observed[key] = observe(side, *arguments)
        return side.observed[key]

    return kept


def flattened(tokens: Sequence[Sequence[int]]) -> tuple[Indices, Indices]:
    """The place of each token's item, and the tokens in a row."""
    rows = np.repeat(np.arange(len(tokens)), [*map(len, tokens)])
    return rows, np.fromiter(chain.from_iterable(tokens), np.intp)


class Side:
    """Each property has one entry for each item, gathered over the item's mentions.

    A `place` is the name of one that has tokens, such as "sentences".
    """

    def __init__(
        self, article: Article, items: Sequence[Item], arguments: Sequence[Item], lexicon: Lexicon
    ) -> None:
        self.article, self.items, self.lexicon = article, items, lexicon
        self._arguments = arguments
        self.observed: dict[Hashable, Any] = {}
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

    @once
    def lemmas_of(self, place: str) -> Sets:
        lemmas = self.article.lemmas
        return Sets({lemmas[t] for t in own} for own in self.content_of(place))

    @once
    def content_of(self, place: str) -> list[list[int]]:
        return [[*filter(self.article.is_content, own)] for own in getattr(self, place)]

    @once
    def vectors_of(self, place: str) -> Matrix:
        """The direction of the tokens' sum, with rare words counting most."""
        article, (rows, tokens) = self.article, flattened(getattr(self, place))
        used, columns = np.unique(tokens, return_inverse=True)
        counts = np.bincount(rows * len(used) + columns, minlength=len(self) * len(used))
        weights = counts.reshape(len(self), -1).astype(np.float32) * article.rarity[used] ** 2
        return unit(weights @ article.vectors[used])

    @once
    def followed(self, table: str, sets: str) -> Sets:
        """Where a table of the lexicon leads from one of these properties."""
        return Sets(follow(getattr(self.lexicon, table), getattr(self, sets)))

    @cached_property
    def head_lemmas(self) -> Sets:
        return Sets({self.article.lemmas[head] for head in heads} for heads in self.full_heads)

    @property
    def head_vectors(self) -> Matrix:
        return self.vectors_of("full_heads")

    @cached_property
    def phrases(self) -> Sets:
        """The mentions that aren't pronouns, word for word."""
        article = self.article
        return Sets(
            {
                " ".join(article.words[t] for t in article.tokens_of(mention))
                for mention, head in zip(item.mentions, heads, strict=True)
                if head in full
            }
            for item, heads, full in zip(self.items, self.heads, self.full_heads, strict=True)
        )

    @cached_property
    def names(self) -> Sets:
        words = self.article.words
        return Sets(
            {words[t] for t in own if self.tags[t].startswith("NNP")} for own in self.tokens
        )

    @cached_property
    def entries(self) -> Sets:
        """What to look up: the heads, and phrases such as "check_in"."""
        lemmas, tokens_of = self.article.lemmas, self.article.tokens_of
        return Sets(
            heads | {"_".join(lemmas[t] for t in tokens_of(mention)) for mention in item.mentions}
            for heads, item in zip(self.head_lemmas, self.items, strict=True)
        )

    @cached_property
    def senses(self) -> Sets:
        return self.followed("senses", "entries")

    @cached_property
    def families(self) -> Sets:
        """The senses, with those derived from them."""
        return Sets(map(set.union, self.senses, self.followed("relatives", "senses")))

    @cached_property
    def frames(self) -> Sets:
        return self.followed("frames", "entries")

    @cached_property
    def stems(self) -> Sets:
        return Sets({word[:STEM] for word in own} for own in self.head_lemmas)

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
            near = (range(max(run.start, h - 40), min(run.stop, h + 40)) for h, run in runs)
            found.append(sorted({*filter(article.is_content, chain(*near))} - own))
        return found

    def _within(self, width: int) -> list[list[int]]:
        every = range(len(self.tags))
        return self.around(lambda h: (*every[max(h - width, 0) : h], *every[h + 1 : h + width + 1]))

    @cached_property
    def window(self) -> list[list[int]]:
        return self._within(4)

    @cached_property
    def neighbours(self) -> list[list[int]]:
        return self._within(2)

    @cached_property
    def subjects(self) -> list[list[int]]:
        return self.around(lambda head: subjects(self.article, head))

    @cached_property
    def objects(self) -> list[list[int]]:
        return self.around(lambda head: objects(self.article, head))

    @cached_property
    def governors(self) -> list[list[int]]:
        return self.around(lambda head: [self.article.parse.heads[head]])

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
        return Sets(
            {name_key(names.get(p, str(p))) for p in item.participants or ()} for item in self.items
        )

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

    @once
    def numbers_in(self, place: str) -> Sets:
        words, tags, tokens = self.article.words, self.tags, getattr(self, place)
        return Sets({english.in_digits(words[t]) for t in own if tags[t] == "CD"} for own in tokens)

    @once
    def dates_in(self, place: str) -> Sets:
        names = {*english.WEEKDAYS, *english.MONTHS}
        words, tokens = self.article.words, getattr(self, place)
        return Sets({words[t][:3] for t in own if words[t] in names} for own in tokens)

    @cached_property
    def genders(self) -> Sets:
        lists = {
            "masculine": english.MASCULINE,
            "feminine": english.FEMININE,
            "neuter": english.NEUTER_PRONOUNS,
        }
        words = [{self.article.words[t] for t in own} for own in self.tokens]
        return Sets({name for name, members in lists.items() if own & members} for own in words)

    @cached_property
    def plurality(self) -> Sets:
        def number(head: int) -> str:
            is_plural = (
                self.tags[head].endswith("S") or self.article.words[head] in english.PLURAL_PRONOUNS
            )
            return "plural" if is_plural else "singular"

        return Sets({number(h) for h in heads if self.tags[h][:1] in "NP"} for heads in self.heads)

    @cached_property
    def lemma_counts(self) -> Counter[str]:
        """Over the whole text."""
        return Counter(self.article.lemmas)
