"""Finding the predicates and arguments of raw news text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...learning.hashing import Indices
from ...learning.logistic import Mlp
from ...learning.mira import LabelInstance, Mira
from ...learning.weights import Weights, score_rows
from ...text.offsets import Offsets
from .article import Article
from .english import AUXILIARIES, word_set
from .items import Items
from .lexical_resources import Lexicon
from .mention_features import dense_features, sparse_features

_WEIGHTS, _EPOCHS = 2**18, 6
_NETWORK_EPOCHS, _DROPOUT = 10, 0.3
# Beside the linear score: the weight of a network's log-odds, and each kind's bias.
_SHARE, _BIASES = 0.67, (-0.2, 0.2)
# How far a word's score is drawn to its mean over the article, which mends odd headlines.
_CONSISTENCY = 0.3
# Annotation stops where the annotators' sentence did, which the parser may have run past.
_REACH = 6
_NEVER_A_HEAD = (
    "IN",
    "CC",
    "TO",
    "MD",
    "POS",
    "HYPH",
    "_SP",
    ".",
    ",",
    ":",
    "``",
    "''",
    "-LRB-",
    "-RRB-",
)
_NO_ENTITIES = word_set("mr mrs ms dr u s m p")
_PART_OF_NAME = ("compound", "nummod", "nmod", "quantmod")


class Annotated(NamedTuple):
    """MEANTIME has other rules than ECB+ for what an entity is, so only its events are learned."""

    article: Article
    items: Items
    has_arguments: bool = True


def _candidates(article: Article) -> Indices:
    return np.flatnonzero([tag not in _NEVER_A_HEAD for tag in article.parse.tags])


def _gold(example: Annotated) -> NDArray[np.bool_]:
    article = example.article
    gold = np.zeros((len(article.lemmas), 2), bool)
    for kind, own in enumerate(example.items.by_kind):
        gold[[article.head_of(m) for item in own for m in item.mentions], kind] = True
    return gold


def _fit_linear(examples: Iterable[Annotated], lexicon: Lexicon) -> Weights:
    instances = []
    for example in examples:
        gold, rows = _gold(example), sparse_features(example.article, lexicon)
        for run in example.article.parse.sentences:
            if len(heads := np.flatnonzero(gold[run].any(axis=1)) + run.start):
                tokens = slice(max(run.start, heads[0] - _REACH), min(run.stop, heads[-1] + _REACH))
                instances.append(
                    LabelInstance(rows[tokens], gold[tokens], alpha=1.5, max_step=0.02)
                )
    learner, rng = Mira(np.zeros(_WEIGHTS, np.float32)), np.random.default_rng(0)
    for _ in range(_EPOCHS):
        for n in rng.permutation(len(instances)):
            learner.learn(instances[n])
    return learner.averaged()


def _fit_network(examples: Iterable[Annotated], lexicon: Lexicon, kind: int) -> Mlp:
    inputs, labels = [], []
    for example in examples:
        article, gold = example.article, _gold(example)
        tokens, heads = _candidates(article), np.flatnonzero(gold.any(axis=1))
        sentences = np.array(article.sentence_of)
        is_near = np.abs(tokens[:, None] - heads) <= _REACH
        tokens = tokens[(is_near & (sentences[tokens, None] == sentences[heads])).any(axis=1)]
        inputs.append(dense_features(article, lexicon, tokens))
        labels.append(gold[tokens, kind])
    rows = np.vstack(inputs), np.concatenate(labels)
    return Mlp.fit(*rows, epochs=_NETWORK_EPOCHS, dropout=_DROPOUT)


@dataclass(frozen=True)
class MentionDetector:
    """Classifies each token as the head of a predicate, of an argument, or of neither.

    The score is that of a linear model, plus that of the kind's network if there are `networks`.
    """

    weights: Weights
    networks: Sequence[Mlp] = ()

    @classmethod
    def fit(cls, examples: Sequence[Annotated], lexicon: Lexicon) -> "MentionDetector":
        """Only sentences that have an item are learned from: others may be unannotated."""
        whole = [each for each in examples if each.has_arguments]
        networks = _fit_network(examples, lexicon, 0), _fit_network(whole, lexicon, 1)
        return cls(_fit_linear(whole, lexicon), networks)

    def scores(self, article: Article, lexicon: Lexicon) -> NDArray[np.float64]:
        """By token and kind. A head has one over 0."""
        scores = score_rows(self.weights, sparse_features(article, lexicon), 2)
        if not self.networks or not len(tokens := _candidates(article)):
            return scores
        inputs = dense_features(article, lexicon, tokens)
        odds = np.column_stack([network.log_odds(inputs) for network in self.networks])
        own = scores[tokens] + _SHARE * odds + _BIASES
        uses = defaultdict(list)
        for place, token in enumerate(tokens.tolist()):
            uses[article.words[token]].append(place)
        for places in (places for places in uses.values() if len(places) > 1):
            own[places] += _CONSISTENCY * (own[places].mean(axis=0) - own[places])
        scores[:] = -np.inf
        scores[tokens] = own
        return scores

    def find(self, article: Article, lexicon: Lexicon) -> tuple[list[Offsets], list[Offsets]]:
        """The mentions of predicates, and those of arguments."""
        scores = self.scores(article, lexicon)
        scores[[not _may_be_event(article, token) for token in range(len(scores))], 0] = -np.inf
        scores[[word.rstrip(".") in _NO_ENTITIES for word in article.words], 1] = -np.inf
        kinds = np.where(scores.max(axis=1) > 0, scores.argmax(axis=1), -1)
        predicates = {_predicate(article, head): 0 for head in np.flatnonzero(kinds == 0).tolist()}
        return list(predicates), list(
            _arguments(article, np.flatnonzero(kinds == 1).tolist(), kinds.tolist())
        )


def _may_be_event(article: Article, token: int) -> bool:
    """To be something is no event."""
    word = article.words[token]
    is_auxiliary = word in AUXILIARIES or article.parse.labels[token] in ("aux", "auxpass")
    return not is_auxiliary and word[:1].isalpha()


def _predicate(article: Article, head: int) -> Offsets:
    """With its particle, and all of a word that has hyphens."""
    word = article.hyphenated(head)
    last = word.stop if word.stop in article.dependents(head, "prt") else word[-1]
    return article.parse.tokens[word[0]][0], article.parse.tokens[last][1]


def _arguments(article: Article, heads: Sequence[int], kinds: Sequence[int]) -> Iterator[Offsets]:
    """A head with the rest of its name or compound, up to the next mention. None overlap."""
    parse, names = article.parse, article.names
    free = 0

    def belongs(token: int, head: int) -> bool:
        if (
            not free <= token < len(names)
            or article.sentence_of[token] != article.sentence_of[head]
        ):
            return False
        if names[head] and names[token] == names[head]:
            return kinds[token] != 0
        is_modifier = token < parse.heads[token] <= head and parse.labels[token] in _PART_OF_NAME
        return is_modifier and kinds[token] < 0

    for head in heads:
        if head >= free:
            first = last = head
            while belongs(first - 1, head):
                first -= 1
            while belongs(last + 1, head):
                last += 1
            free = last + 1
            words = [t for t in range(first, free) if t == head or article.is_content(t)]
            yield parse.tokens[words[0]][0], parse.tokens[words[-1]][1]
