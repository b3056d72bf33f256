from functools import cache

from support.feeds import FEED

from spacy_joint_events.alignment.documents.items import Item
from spacy_joint_events.alignment.link_model import LinkModel
from spacy_joint_events.alignment.profiles import Profile
from spacy_joint_events.formats.records.item_records import read_items
from spacy_joint_events.training.aligner.link_tuning import tune_linker
from spacy_joint_events.training.aligner.news_linking import (
    GoldArticle,
    fit_linker,
)


def test_a_linker_is_fitted_tuned_and_saved(news):
    aligner, articles = news.get_pipe("cross_doc_aligner"), []
    for each in FEED:
        kinds = "predicate", "argument"
        items = [read_items(each[f"{kind}s"], kind, len(each["text"]), "it") for kind in kinds]
        story = each["id"][0]
        clusters = {item.id: story + item.id[:4] for own in items for item in own}
        articles.append(GoldArticle(story, aligner.document(news(each["text"]), *items), clusters))
    lines = []
    detect = cache(lambda text: aligner.document(news(text)))
    fitted = fit_linker(articles, aligner, detect)
    model = tune_linker(fitted, articles, aligner, detect, lines.append)
    saved = LinkModel.from_bytes(model.to_bytes())
    assert saved.to_bytes() == model.to_bytes()
    assert any(f"Threshold {model.thresholds['predicate']}:" in line for line in lines)
    quake, takeover, _, same, *_ = (Profile.of(each.document.article) for each in articles)
    assert saved.same_story(quake, same) > 0.5 > saved.same_story(quake, takeover)


def test_other_forms_of_an_article_keep_its_clusters(news):
    aligner, doc = news.get_pipe("cross_doc_aligner"), news("Obama spoke. Then Obama left Paris.")
    items = [Item("p", ((6, 11),))], [Item("a", ((0, 5), (18, 23)))]
    article = GoldArticle("story", aligner.document(doc, *items), {"p": "speech", "a": "president"})

    def labelled(form):
        mentions = form.document.items.mentions.items()
        return {spans: form.clusters.get(name) for (_, name), spans in mentions}

    speech = {((6, 11),): "speech"}
    assert labelled(article.unchained()) == speech | {
        ((0, 5),): "president",
        ((18, 23),): "president",
    }
    unknown = {((24, 28),): None, ((29, 34),): None}
    chain = {((0, 5), (18, 23)): "president"}
    assert labelled(article.as_detected(aligner.document(doc))) == speech | chain | unknown
