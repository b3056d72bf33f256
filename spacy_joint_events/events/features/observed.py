"""Table 1: the observed predicates of tokens, for many sentences at once."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from ...learning.hashing import Indices, Keys, Observed, expand, key_of, keys_of
from ...text.offsets import TokenIndex
from ..sentences import Sentence
from .dependency_paths import Graph
from .dictionaries import Lexicon, after_hyphen, stem
from .word_classes import STOP_WORDS, cue_class

_PRECISION_STEPS = (0.0, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.7)
_STEM, _CUE = 1, 5
_BRACKETS = {"(": 1, "[": 1, ")": -1, "]": -1}


class TokenTable:
    """The tokens of some sentences in a row, and a last blank one that stands for no token."""

    def __init__(self, sentences: Sequence[Sentence], lexicon: Lexicon) -> None:
        self.sentences = sentences
        self.parses = range(len(sentences[0].trees))
        lengths = [len(sentence.words) for sentence in sentences]
        self.starts = np.cumsum([0, *lengths, 1])
        self.blank = sum(lengths)
        self.sentence_of = np.repeat(np.arange(len(sentences) + 1), [*lengths, 1])
        # Twins come after a sentence's end, and stand where their hosts do.
        self.ends = self.starts[:-1] + np.array([*(each.length for each in sentences), 1])
        self.places = np.arange(self.blank + 1)

        words = [word for sentence in sentences for word in sentence.words] + [""]
        # Names of entities are masked: what happens to a protein doesn't depend on which it is.
        masked = list(words)
        self.is_entity = np.zeros(len(words), bool)
        for start, sentence in zip(self.starts.tolist(), sentences, strict=False):
            for token in sentence.inside_entities:
                masked[start + token] = " name"
            for token, entity in sentence.entities.items():
                masked[start + token] = words[start + token] = f" {entity.type}"
                self.is_entity[start + token] = True
            for twin, host in enumerate(sentence.hosts, start + sentence.length):
                self.places[twin] = start + host
        self.is_twin = (self.places != np.arange(len(words))) & ~self.is_entity
        self.forms = np.array([_forms(word) for word in masked], np.uint64).T
        self.forms[:_CUE, self.is_twin] += np.uint64(1)  # A twin has weights of its own.
        self.tags = keys_of([tag for sentence in sentences for tag in sentence.tags] + [""])
        self.is_stop_word = np.array([word in STOP_WORDS for word in words])

        uses = list(zip(words, self.is_twin.tolist(), strict=True))
        entries = {use: lexicon.look_up(*use) for use in set(uses)}
        self.entries = [entries[use] for use in uses]
        clue, site, usual, count, *_ = zip(*self.entries, strict=True)
        self.clue_precision, self.site_precision = np.array(clue), np.array(site)
        self.clue_count = np.array(count)
        for token, entry in enumerate(self.entries):
            if entry.like and not self.is_twin[token]:
                self.forms[_STEM, token] = key_of(entry.like)
        self.is_guessed = np.array([bool(entry.like) for entry in self.entries])
        self.kinds = np.where(self.is_entity, self.forms[0], keys_of(usual))

    def tokens(self, index: Indices) -> "Tokens":
        return Tokens(self, index)

    @cached_property
    def names(self) -> Keys:
        """The stems with no entity masked."""
        return keys_of([stem(word) for each in self.sentences for word in each.words] + [""])

    @cached_property
    def mentions(self) -> tuple[Indices, Indices, Keys]:
        """The first and last token of the entity that each token heads, and the key of its words.

        Any other token stands for itself.
        """
        first, last, names = self.places.copy(), self.places.copy(), self.names.copy()
        for start, sentence in zip(self.starts.tolist(), self.sentences, strict=False):
            index = TokenIndex(sentence.tokens[: sentence.length])
            for token, entity in sentence.entities.items():
                own = index.overlapping(entity.start, entity.end)
                first[start + token], last[start + token] = start + own[0], start + own[-1]
                names[start + token] = key_of(" ".join(sentence.words[own.start : own.stop]))
        return first, last, names

    @cached_property
    def in_entity(self) -> NDArray[np.bool_]:
        return self.is_entity | (self.forms[0] == key_of(" name"))

    @cached_property
    def is_function_word(self) -> NDArray[np.bool_]:
        """A stop word or punctuation."""
        words = (word for each in self.sentences for word in each.words)
        return self.is_stop_word | np.array([*(not word[:1].isalnum() for word in words), False])

    @cached_property
    def brackets(self) -> Indices:
        """1 where one opens, and -1 where one closes."""
        return np.array([_BRACKETS.get(w, 0) for each in self.sentences for w in each.words] + [0])

    @cached_property
    def labels(self) -> list[Keys]:
        """For each parse: the label of each token's edge to its head."""
        tables = []
        for parse in self.parses:
            labels: list[str] = []
            for sentence in self.sentences:
                labels += [*sentence.trees[parse].labels, *[""] * len(sentence.hosts)]
            tables.append(keys_of([*labels, ""]))
        return tables

    @cached_property
    def graphs(self) -> list[Graph]:
        """One for each parse."""
        starts, words = self.starts.tolist(), [each.words[: each.length] for each in self.sentences]
        by_parse = zip(*(each.trees for each in self.sentences), strict=True)
        return [Graph(zip(trees, words, strict=True), starts) for trees in by_parse]

    def are_within(self, sources: Indices, targets: Indices, most: int) -> NDArray[np.bool_]:
        """Whether any parse joins each pair by no more than so many edges."""
        ends = self.places[sources], self.places[targets]
        return np.any([graph.are_within(*ends, most) for graph in self.graphs], axis=0)


@lru_cache(maxsize=2**16)
def _forms(word: str) -> tuple[int, ...]:
    last = after_hyphen(word)
    return tuple(map(key_of, (word, stem(word), last, stem(last), word[-3:], cue_class(word))))


class Tokens:
    """One token for each candidate or, with `rows`, any number for each."""

    def __init__(self, table: TokenTable, index: Indices, rows: Indices | None = None) -> None:
        self.table, self.index, self.rows = table, index, rows
        self.parses, self.places = table.parses, table.places[index]
        self._dependencies: dict[int, tuple[Observed, Tokens]] = {}

    def __len__(self) -> int:
        return len(self.index)

    def _observe(self, column: NDArray[np.generic]) -> Observed:
        return Observed.of(column[self.index], self.rows)

    @cached_property
    def true(self) -> Observed:
        """Holds of every token. Its weight is a bias."""
        return Observed.of(np.zeros(len(self)), self.rows)

    @cached_property
    def word(self) -> Observed:
        return self._observe(self.table.forms[0])

    @cached_property
    def stem(self) -> Observed:
        return self._observe(self.table.forms[1])

    @cached_property
    def name(self) -> Observed:
        """The stem, of an entity's word too."""
        return self._observe(self.table.names)

    @cached_property
    def pos(self) -> Observed:
        return self._observe(self.table.tags)

    @property
    def hyphen(self) -> Observed:
        return self._observe(self.table.forms[2])

    @property
    def hyphen_stem(self) -> Observed:
        return self._observe(self.table.forms[3])

    @property
    def suffix(self) -> Observed:
        return self._observe(self.table.forms[4])

    @cached_property
    def cue(self) -> Observed:
        """The class of a negation or hedge cue. Other tokens have no grounding."""
        classes = self.table.forms[_CUE][self.index]
        members = np.flatnonzero(classes != key_of(""))
        return Observed(classes[members], members if self.rows is None else self.rows[members])

    @property
    def cue_or_none(self) -> Observed:
        return self._observe(self.table.forms[_CUE])

    @property
    def guessed(self) -> Observed:
        """Whether the word's entry in the lexicon is that of one like it."""
        return self._observe(self.table.is_guessed)

    @property
    def twin(self) -> Observed:
        return self._observe(self.table.is_twin)

    @property
    def protein(self) -> Observed:
        return self._observe(self.table.is_entity)

    @cached_property
    def dictionary(self) -> Observed:
        """dict(i, d), over the clues, the locations and the stop words."""
        table = self.table
        columns = table.clue_precision, table.site_precision, table.is_stop_word
        members, names = np.nonzero(np.stack([column[self.index] for column in columns], axis=1))
        return Observed.of(names, members if self.rows is None else self.rows[members])

    @property
    def genia(self) -> Observed:
        """The token's precision as a clue, as a real value."""
        return self.true.scaled(self.table.clue_precision[self.index])

    @cached_property
    def kind(self) -> Observed:
        """An entity's type, or else the event type that the word is most often a clue of."""
        return self._observe(self.table.kinds)

    @cached_property
    def clue_strength(self) -> Observed:
        """The clue precision in steps."""
        return self._stepped(self.table.clue_precision, _PRECISION_STEPS)

    @property
    def site_strength(self) -> Observed:
        return self._stepped(self.table.site_precision, _PRECISION_STEPS)

    @property
    def clue_frequency(self) -> Observed:
        return self._stepped(self.table.clue_count, (1, 2, 5, 20))

    def _stepped(self, column: NDArray[np.generic], steps: Sequence[float]) -> Observed:
        return Observed.of(np.searchsorted(steps, column[self.index]), self.rows)

    @property
    def content_words(self) -> "Tokens":
        """Of several tokens for each candidate, those that are no name and no function word."""
        assert self.rows is not None
        kept = ~(self.table.in_entity | self.table.is_function_word)[self.index]
        return Tokens(self.table, self.index[kept], self.rows[kept])

    def label(self, parse: int) -> Observed:
        return self._observe(self.table.labels[parse])

    def dep(self, parse: int) -> tuple[Observed, "Tokens"]:
        """The label and direction of each dependency of a token, and its other end."""
        if parse not in self._dependencies:
            graph = self.table.graphs[parse]
            edges, rows = graph.edges_of(self.places)
            rows = rows if self.rows is None else self.rows[rows]
            ends = Tokens(self.table, graph.ends[edges], rows)
            self._dependencies[parse] = Observed(graph.keys[edges], rows), ends
        return self._dependencies[parse]

    def neighbour(self, offset: int | Indices) -> "Tokens":
        """The token so many places on, or the blank one outside the sentence."""
        table = self.table
        index = np.clip(self.places + offset, -1, table.blank)
        sentences = table.sentence_of[self.index]
        inside = (table.starts[sentences] <= index) & (index < table.ends[sentences])
        return Tokens(table, np.where(inside, index, table.blank), self.rows)

    def window(self, first: int, last: int) -> "Tokens":
        """The sentence's tokens from `first` to `last` places on, both included."""
        sentences = self.table.sentence_of[self.index]
        starts = np.maximum(self.places + first, self.table.starts[sentences])
        stops = np.minimum(self.places + last + 1, self.table.ends[sentences])
        return Tokens(self.table, *expand(starts, np.maximum(stops - starts, 0)))
