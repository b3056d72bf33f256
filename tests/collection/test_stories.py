import shutil
from dataclasses import replace

import numpy as np
import pytest
from support.feeds import FEED, QUAKE, TAKEOVER, article, cluster_with, documents_with, partition

from spacy_joint_events import Collection, InputError
from spacy_joint_events.alignment import analysed_text
from spacy_joint_events.alignment.link_model import LinkModel


@pytest.fixture(scope="module")
def filled(news, tmp_path_factory):
    """The store's path, and its clusters after each article."""
    path, history = tmp_path_factory.mktemp("news") / "store.db", []
    for each in FEED:
        with Collection(path, news) as collection:
            collection.add(each)
            history.append(collection.clusters())
    return path, history


@pytest.fixture
def collection(filled, news, tmp_path):
    with Collection(shutil.copy(filled[0], tmp_path), news) as copy:
        yield copy


def stories_of(collection):
    return sorted([each["doc"] for each in story["documents"]] for story in collection.stories())


def test_stories_are_found_and_a_look_alike_stays_apart(collection):
    assert stories_of(collection) == [["chile"], ["q2", "q1", "q3"], ["t1", "t2"]]
    clusters = collection.clusters()
    for word in ("earthquake", "killing", "Aceh"):
        assert documents_with(clusters, "q1", word) == {"q1", "q2", "q3"}
    assert documents_with(clusters, "t1", "buy") == {"t1", "t2"}
    assert documents_with(clusters, "t2", "rose") == {"t2"}
    assert cluster_with(clusters, "q1", "earthquake") != cluster_with(clusters, "q1", "killing")
    listed = sorted((m["doc"], m["item"]) for cluster in clusters for m in cluster["mentions"])
    assert listed == sorted(
        (a["id"], i["id"]) for a in FEED for i in a["predicates"] + a["arguments"]
    )


def test_an_id_keeps_its_mentions_as_articles_arrive(filled, collection):
    for cluster in (each for clusters in filled[1] for each in clusters):
        now = collection.get(cluster["id"])
        assert all(mention in now["mentions"] for mention in cluster["mentions"])


def test_one_run_in_another_order_gives_the_same(collection, news):
    with Collection(model=news) as other:
        for each in reversed(FEED):
            other.add(each)
        assert partition(other.clusters()) == partition(collection.clusters())


def test_a_changed_article_moves_to_its_new_story(collection):
    quake = cluster_with(collection.clusters(), "q1", "earthquake")["id"]
    assert collection.add(FEED[0]) == "unchanged"
    assert collection.add(article("q1", TAKEOVER[0])) == "replaced"
    assert stories_of(collection) == [["chile"], ["q2", "q3"], ["t1", "t2", "q1"]]
    assert [mention["doc"] for mention in collection.get(quake)["mentions"]] == ["q2", "q3"]


@pytest.mark.parametrize("changed", FEED[:3], ids=lambda each: each["id"])
def test_a_corrected_article_keeps_its_ids(collection, changed):
    def ids():
        records = [*collection.clusters(), *collection.stories()]
        return [(each["id"], each["absorbed"]) for each in records]

    before = ids(), partition(collection.clusters())
    assert collection.add(changed, date="2020") == "replaced"
    assert (ids(), partition(collection.clusters())) == before


def test_a_bridge_merges_two_stories_which_part_without_it(news, monkeypatch):
    """The first two are made to seem unlike, and the third like both."""
    probabilities = iter([0.35, 1, 1])
    monkeypatch.setattr(LinkModel, "same_story", lambda *_: next(probabilities))
    with Collection(model=news) as collection:
        for name in (0, 1):
            collection.add(article(name, QUAKE[name]))
        apart, (older, newer) = partition(collection.clusters()), collection.stories()
        collection.add(article(2, QUAKE[2]))
        assert collection.get(newer["id"])["id"] == older["id"]
        assert documents_with(collection.clusters(), 0, "earthquake") == {0, 1, 2}
        collection.remove(2)
        assert (stories_of(collection), partition(collection.clusters())) == ([[0], [1]], apart)


def test_texts_and_docs_have_their_items_found(news):
    with Collection(model=news) as collection:
        collection.add(QUAKE[0], id="text")
        collection.add(news(QUAKE[2]), id="doc")
        for name, text in enumerate(["", " \n", "?!", "地震 \ud800"]):
            assert collection.add(text, id=name) == "added"
        assert documents_with(collection.clusters(), "text", "earthquake") == {"text", "doc"}
        assert len(collection.stories()) == 5


def test_mentions_given_alone_join_within_an_article_too(news):
    text = TAKEOVER[0] + " Zentrix will pay by June."
    starts = text.index("Zentrix"), text.rindex("Zentrix")
    arguments = [{"id": start, "mentions": [[start, start + 7]]} for start in starts]
    with Collection(model=news) as collection:
        collection.add(text, id="a", predicates=[], arguments=arguments)
        (cluster,) = collection.clusters()
    assert tuple(mention["item"] for mention in cluster["mentions"]) == starts


def test_items_past_the_limit_are_listed_alone(collection, monkeypatch):
    monkeypatch.setattr(analysed_text, "MAX_ITEMS", 1)
    with pytest.warns(UserWarning, match="long: only the first"):
        collection.add(article("long", QUAKE[0]))
    assert len(documents_with(collection.clusters(), "long", "earthquake")) == 4
    assert documents_with(collection.clusters(), "long", "Aceh") == {"long"}


def test_a_stored_article_aligns_as_a_fresh_one(news):
    aligner = news.get_pipe("cross_doc_aligner")
    source, target = (aligner.document(news(text)) for text in QUAKE[:2])
    restored = aligner.restore(QUAKE[1], analysed_text.to_analysis(target))
    fresh, stored = (aligner.aligned(source, each).candidates for each in (target, restored))
    assert all(np.array_equal(fresh[kind].features, stored[kind].features) for kind in (0, 1))
    assert all(len(own.features) > 3 for own in stored.values())


def test_other_weights_are_another_model(filled, news, monkeypatch):
    aligner = news.get_pipe("cross_doc_aligner")
    monkeypatch.setattr(aligner, "linking", replace(aligner.linking, partners=3))
    with pytest.raises(InputError, match="made with another model"):
        Collection(filled[0], news)
