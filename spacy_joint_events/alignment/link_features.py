"""What linking reads beside the local factors: whose names stand behind items and their roles."""

from collections import defaultdict

import numpy as np

from ..learning.hashing import Indices
from .analysed_text import AnalysedText
from .documents.article import Article, Matrix
from .documents.english import SPEECH, VAGUE
from .documents.names import PERSON
from .documents.roles import OBJECT, PLACE, SUBJECT, TIME
from .factors.link_sets import Links
from .factors.local_scores import LocalFeatures
from .factors.sides import Sets, Side, once
from .factors.similarities import clash, overlap

_Observed = tuple[list[Sets], Matrix]

# They were chosen by reading the links in BASIL's articles of 2010 and 2012.
_OF_DEPTH, _OF_VAGUENESS, _OF_DIFFERENCES, _OF_TOPICS = 1.0, 0.7, 1.5, 3.0
_USES_OF_A_TOPIC = 3


def _observe(document: AnalysedText, kind: int) -> _Observed:
    """Sets to compare, and a row of values, for each item of a kind."""
    article, side = document.article, document.sides[kind]
    lemmas = [own for each in document.sides for own in each.head_lemmas]
    names = [
        {word for name in own for word in name.words[-1 if name.kind == PERSON else 0 :]}
        for own in document.names
    ]
    first = document.layout.of_kind(kind).start
    if kind:
        kinds = Sets({name.kind for name in own} for own in document.names[first:])
        events: list[set[str]] = [set() for _ in names]
        for event, roles in enumerate(document.roles):
            for role, place in roles:
                events[place] |= {f"{role} {lemma}" for lemma in lemmas[event]}
        sets = [Sets(names[first:]), kinds, Sets(events[first:])]
        flags = [[bool(own) for own in each] for each in sets]
    else:
        sets = [
            Sets(
                {w for r, place in own if r in roles for w in words[place]}
                for own in document.roles
            )
            for roles in ((SUBJECT,), (OBJECT,), (PLACE, TIME))
            for words in (names, lemmas)
        ]
        sets.append(Sets({w for _, place in own for w in lemmas[place]} for own in document.roles))
        flags = [[bool(own) for own in each] for each in sets[:4]]
        flags.append([lemma in SPEECH for lemma in side.first_lemmas])
    sentences = np.array([article.sentence_of[head] for head in side.first])
    return sets, np.column_stack([*flags, np.log1p(sentences) / 3]).astype(np.float32)


def link_features(
    source: AnalysedText, target: AnalysedText, kind: int, links: tuple[Indices, Indices]
) -> Matrix:
    """A row for each of these links between items of a kind."""
    for document in (source, target):
        if (key := (_observe, kind)) not in document.sides[kind].observed:
            document.sides[kind].observed[key] = _observe(document, kind)
    (left, ones), (right, others) = (each.sides[kind].observed[key] for each in (source, target))
    compared = [f(*sets)[links] for sets in zip(left, right, strict=True) for f in (overlap, clash)]
    ones, others = ones[links[0]], others[links[1]]
    return np.column_stack([*compared, np.minimum(ones, others), np.maximum(ones, others)])


def _is_bare(article: Article, head: int) -> bool:
    """A noun with no article, such as "marriage", is more often a topic than an event."""
    return article.parse.tags[head] == "NN" and not article.dependents(head, "det", "poss")


@once
def _topics(side: Side) -> Links:
    """The nouns that the article uses again and again, and four times in five bare."""
    article, uses = side.article, defaultdict(list)
    tags, labels = article.parse.tags, article.parse.labels
    for token in (token for token, tag in enumerate(tags) if tag == "NN"):
        uses[article.words[token]].append(token)
    topics = {
        token
        for own in uses.values()
        if len(own) >= _USES_OF_A_TOPIC
        and sum(not _is_bare(article, each) for each in own) <= len(own) // 5
        and any(labels[each] not in ("compound", "nmod") for each in own)
        for token in own
    }
    return np.array([head in topics for head in side.first], bool)


def caution(source: AnalysedText, target: AnalysedText, local: LocalFeatures) -> Matrix:
    """What to take from the log-odds of links between detected events.

    The networks learn from the sentences that tell a story's main event, where one word is mostly
    one event. Further into an article, and with vague words, it takes a like context to show that.
    """
    doubts, subjects = [], []
    for document in (source, target):
        side = document.sides[0]
        depths = np.array([document.article.sentence_of[head] for head in side.first])
        is_vague = np.array([lemma in VAGUE or lemma in SPEECH for lemma in side.first_lemmas])
        is_bare = np.array([_is_bare(document.article, head) for head in side.first])
        depth = np.clip((depths - 2) / 8, 0, 1) * (1 + is_bare)
        doubts.append(_OF_DEPTH * depth + _OF_VAGUENESS * is_vague)
        subjects.append(side.observed[_observe, 0][0][0])
    words, participants, other_number = (
        local.values[local.names.index(name)]
        for name in ("sentence words", "participant words", "other number")
    )
    support = np.clip((np.maximum(words, 0.6 * participants) - 0.15) / 0.3, 0, 1)
    # "The vote" is none of "the votes".
    differences = _OF_DIFFERENCES * (clash(*subjects) + other_number)
    # Sentences on one topic are alike, so that is no support here.
    is_topic = np.logical_or.outer(_topics(source.sides[0]), _topics(target.sides[0]))
    return (1 - support) * np.add.outer(*doubts) + differences + _OF_TOPICS * is_topic
