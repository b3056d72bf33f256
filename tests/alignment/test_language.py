"""Structure, chains and time, over the parses of en_core_web_md."""

from itertools import product

import numpy as np
import pytest
from support.articles import FIRST, SECOND

from spacy_joint_events.alignment.documents import grammar, temporal_order
from spacy_joint_events.alignment.documents.items import Item
from spacy_joint_events.alignment.documents.lexical_resources import Lexicon
from spacy_joint_events.alignment.factors.sides import Side
from spacy_joint_events.alignment.factors.similarities import coverage, likeness


@pytest.fixture
def aligner(news):
    return news.get_pipe("cross_doc_aligner")


@pytest.mark.parametrize(
    ("text", "predicate", "subjects", "objects"),
    [
        (
            "The thief was arrested by police and guards.",
            "arrested",
            ["police", "guards"],
            ["thief"],
        ),
        ("The company tried to buy a rival.", "buy", ["company"], ["rival"]),
        ("Apple's purchase of the firm was approved.", "purchase", ["apple"], ["firm"]),
    ],
)
def test_who_does_what(news, aligner, text, predicate, subjects, objects):
    article = aligner.article(news(text))
    token = article.words.index(predicate)
    assert [article.words[t] for t in grammar.subjects(article, token)] == subjects
    assert [article.words[t] for t in grammar.objects(article, token)] == objects


@pytest.mark.parametrize(
    ("sieve", "text", "first", "second", "expected"),
    [
        (
            temporal_order.by_connective,
            "He resigned after the firm collapsed.",
            "resigned",
            "collapsed",
            "after",
        ),
        (
            temporal_order.by_connective,
            "After the firm collapsed, he resigned.",
            "collapsed",
            "resigned",
            "before",
        ),
        (
            temporal_order.by_dates,
            "It closed in May 2010. It opened in June 1999.",
            "closed",
            "opened",
            "after",
        ),
        (temporal_order.by_aspect, "She arrived. He had left.", "arrived", "left", "after"),
        (temporal_order.by_tense, "She arrived. He will leave.", "arrived", "leave", "before"),
        (temporal_order.by_report, "Police said the man fled.", "said", "fled", "after"),
        (temporal_order.by_report, "Police said the man will flee.", "said", "flee", "before"),
        (temporal_order.by_report, "The man fled. Police said so.", "fled", "said", "before"),
        (temporal_order.by_purpose, "She left to buy bread.", "left", "buy", "before"),
        (temporal_order.by_tense, "She arrived. He left.", "arrived", "left", None),
    ],
)
def test_sieves(news, aligner, sieve, text, first, second, expected):
    article = aligner.article(news(text))
    assert sieve(article, article.words.index(first), article.words.index(second)) == expected


def test_coverage_is_the_weighted_mean_of_the_best_matches(news, aligner):
    a, b = aligner.article(news(FIRST)), aligner.article(news(SECOND))
    left, right = [[1, 2, 4], [9, 12], []], [[3, 5, 8], [13, 15]]
    alike = likeness(a.vectors, b.vectors)
    sides = [
        Side(article, [Item(n, ((0, 1),)) for n in range(len(own))], (), Lexicon())
        for article, own in ((a, left), (b, right))
    ]
    sides[0].window, sides[1].window = left, right
    of_left, of_right = coverage(*sides, "window")
    for (i, own), (j, other) in product(enumerate(left[:2]), enumerate(right)):
        block = alike[np.ix_(own, other)]
        assert of_left[i, j] == pytest.approx(
            np.average(block.max(1), weights=a.rarity[own] ** 2), abs=1e-4
        )
        assert of_right[i, j] == pytest.approx(
            np.average(block.max(0), weights=b.rarity[other] ** 2), abs=1e-4
        )
    assert not of_left[2].any() and not of_right[2].any()


def chains(document):
    text = document.article.text
    return [[text[a:b] for a, b in item.mentions] for item in document.items.arguments]


def test_mentions_and_chains_are_found(news, aligner):
    doc = news("Maria Lopez checked into a hotel. She left after police arrested Lopez.")
    document = aligner.document(doc)
    assert ["Maria Lopez", "She", "Lopez"] in chains(document)
    assert {"left", "arrested"} <= {
        doc.text[slice(*p.mentions[0])] for p in document.items.predicates
    }
    assert (
        all(0 < relation.probability <= 1 for relation in document.relations) and document.relations
    )


def test_a_long_name_is_one_mention(news, aligner):
    doc = news("Police arrested the head of the Bureau of Alcohol and Tobacco.")
    assert doc.ents[0].text == "the Bureau of Alcohol and Tobacco"
    assert ["Bureau of Alcohol and Tobacco"] in chains(aligner.document(doc))


def test_the_chains_of_a_coreference_component_come_first(news, aligner):
    doc = news("Maria Lopez left. The singer was tired.")
    doc.spans["coref_clusters_1"] = [doc[0:2], doc[4:6]]
    assert chains(aligner.document(doc)) == [["Maria Lopez", "The singer"]]
