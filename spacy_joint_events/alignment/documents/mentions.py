"""Finding the predicates and arguments of raw news text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ...learning.hashing import FeatureRows, Observed, keys_of
from ...learning.mira import LabelInstance, Mira
from ...learning.weights import Weights, score_rows
from ...text.offsets import Offsets
from .article import Article
from .items import Items
from .lexical_resources import Lexicon

_WEIGHTS, _EPOCHS = 2**18, 6
_PART_OF_NAME = ("compound", "nummod", "nmod", "quantmod")


def _features(article: Article, lexicon: Lexicon) -> FeatureRows:
    parse = article.parse
    heads, places = np.array(parse.heads, np.intp), np.arange(len(parse.heads))
    lemma, tag, label, name = (
        Observed(keys_of(column))
        for column in (article.lemmas, parse.tags, parse.labels, article.names)
    )
    field = Observed(keys_of(" ".join(lexicon.fields.get(word, ())) for word in article.lemmas))
    suffix = Observed(keys_of(word[-3:] for word in article.lemmas))
    has_verb = Observed.of(
        [any(s[0] == "v" for s in lexicon.senses.get(w, ())) for w in article.lemmas]
    )
    previous, following = np.maximum(places - 1, 0), np.minimum(places + 1, len(places) - 1)
    features = [
        *(lemma, tag, label, name, lemma & tag, tag & label, tag & field, tag & suffix),
        *(tag & has_verb & label, name & label, name & label & name.at(heads), label & field),
        *(tag & label & tag.at(heads), tag & tag.at(previous), tag & tag.at(following)),
        *(tag & lemma.at(following), lemma & label, name & name.at(following)),
    ]
    return FeatureRows.gather(len(places), {str(n): each for n, each in enumerate(features)})


@dataclass(frozen=True)
class MentionDetector:
    """Classifies each token as the head of a predicate, of an argument, or of neither."""

    weights: Weights

    @classmethod
    def fit(cls, documents: Iterable[tuple[Article, Items]], lexicon: Lexicon) -> "MentionDetector":
        """Only sentences that have an item are learned from: others may be unannotated."""
        instances = []
        for article, items in documents:
            gold = np.zeros((len(article.lemmas), 2), bool)
            for kind, own in enumerate(items.by_kind):
                gold[[article.head_of(m) for item in own for m in item.mentions], kind] = True
            rows = _features(article, lexicon)
            for run in article.parse.sentences:
                if gold[run].any():
                    tokens = slice(run.start, run.stop)
                    instances.append(
                        LabelInstance(rows[tokens], gold[tokens], alpha=1.5, max_step=0.02)
                    )
        learner, rng = Mira(np.zeros(_WEIGHTS, np.float32)), np.random.default_rng(0)
        for _ in range(_EPOCHS):
            for n in rng.permutation(len(instances)):
                learner.learn(instances[n])
        return cls(learner.averaged())

    def find(self, article: Article, lexicon: Lexicon) -> tuple[list[Offsets], list[Offsets]]:
        """The mentions of predicates, and those of arguments."""
        scores = score_rows(self.weights, _features(article, lexicon), 2)
        kinds = np.where(scores.max(axis=1) > 0, scores.argmax(axis=1), -1)
        predicates = [_predicate(article, head) for head in np.flatnonzero(kinds == 0).tolist()]
        return predicates, list(
            _arguments(article, np.flatnonzero(kinds == 1).tolist(), kinds.tolist())
        )


def _predicate(article: Article, head: int) -> Offsets:
    last = head + 1 if head + 1 in article.dependents(head, "prt") else head
    return article.parse.tokens[head][0], article.parse.tokens[last][1]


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
