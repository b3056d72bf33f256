import random
from collections import defaultdict

from spacy_joint_events import Collection
from spacy_joint_events.alignment.documents.items import PREDICATE
from spacy_joint_events.evaluation.coreference_scores import conll_scores
from spacy_joint_events.formats.records.item_records import item_record
from spacy_joint_events.training.corpora.news import ecb_split, ecb_stories


def test_events_of_the_ecb_test_articles_are_linked_above_the_bar(corpora, news):
    stories = ecb_stories(corpora / "ecbplus")
    articles = [a for story, own in stories.items() if ecb_split(story[0]) == "test" for a in own]
    random.Random(0).shuffle(articles)
    gold = defaultdict(list)
    with Collection(model=news) as collection:
        for number, (article, truth) in enumerate(articles):
            collection.add(
                article.text,
                id=number,
                predicates=[item_record(item, "predicate") for item in article.predicates],
                arguments=[item_record(item, "argument") for item in article.arguments],
            )
            for item in article.predicates:
                gold[truth[item.id]].append((number, item.id))
        found = [
            [(mention["doc"], mention["item"]) for mention in cluster["mentions"]]
            for cluster in collection.clusters()
            if cluster["kind"] == PREDICATE
        ]
    assert len(articles) == 206
    assert conll_scores([*gold.values()], found)["conll"] >= 78
