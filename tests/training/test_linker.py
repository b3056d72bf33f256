from support.feeds import FEED

from spacy_joint_events.formats.item_records import read_items
from spacy_joint_events.linking.model import LinkModel
from spacy_joint_events.linking.profiles import Profile
from spacy_joint_events.training.linker import Told, fit_linker, tune_linker


def test_a_linker_is_fitted_tuned_and_saved(news):
    aligner, articles = news.get_pipe("cross_doc_aligner"), []
    for each in FEED:
        kinds = "predicate", "argument"
        items = [read_items(each[f"{kind}s"], kind, len(each["text"]), "it") for kind in kinds]
        story = each["id"][0]
        clusters = {item.id: story + item.id[:4] for own in items for item in own}
        articles.append(Told(story, aligner.document(news(each["text"]), *items), clusters))
    lines = []
    model = tune_linker(fit_linker(articles, aligner), articles, aligner, lines.append)
    saved = LinkModel.from_bytes(model.to_bytes())
    assert saved.to_bytes() == model.to_bytes()
    assert any(f"Thresholds {model.thresholds['story']} and" in line for line in lines)
    quake, takeover, _, same, *_ = (Profile.of(each.document.article) for each in articles)
    assert saved.same_story(quake, same) > 0.5 > saved.same_story(quake, takeover)
