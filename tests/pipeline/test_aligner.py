import pickle
import sys
from dataclasses import asdict

import numpy as np
import pytest
import spacy
from spacy.tokens import DocBin
from support.articles import FIRST, SECOND

import spacy_joint_events
from spacy_joint_events import JointEventsError, PipelineError
from spacy_joint_events.alignment import explaining
from spacy_joint_events.alignment.analysed_text import MAX_ITEMS
from spacy_joint_events.alignment.scoring import summarise
from spacy_joint_events.pipeline.loading import PRETRAINED
from spacy_joint_events.training.aligner.experiments import score_pairs
from spacy_joint_events.training.aligner.trainer import Trainer
from spacy_joint_events.training.corpora.news import ecb_pairs


def align(nlp, source, target):
    return nlp.get_pipe("cross_doc_aligner").align(source, target)


def linked(doc):
    return {(link.spans[0].text, link.other_texts[0]) for link in doc._.links}


def test_two_articles_from_raw_text(news):
    source, target = news(FIRST), news(SECOND)
    target._.doc_id = "second"
    alignment = align(news, source, target)
    assert {("earthquake", "quake"), ("killing", "killed"), ("Sumatra", "Sumatra")} <= linked(
        source
    )
    assert linked(target) == {(b, a) for a, b in linked(source)}
    assert alignment.exact and len(alignment) == len(source._.links)
    (link,) = source[2:3]._.links
    assert (link.kind, link.other_doc) == ("predicate", "second")


def test_a_links_reasons_add_up_to_a_gain(news):
    alignment = align(news, news(FIRST), news(SECOND))
    assert all(
        sum(dict(link.reasons).values()) > -0.01 and 0.5 <= link.score <= 1 for link in alignment
    )
    assert {"other features", "fertility"} <= {
        name for link in alignment for name, _ in link.reasons
    }


def test_it_is_no_matter_which_text_comes_first(news):
    there, back = align(news, news(FIRST), news(SECOND)), align(news, news(SECOND), news(FIRST))
    assert {(e.source, e.target): e.score for e in there} == pytest.approx(
        {(e.target, e.source): e.score for e in back}, abs=0.01
    )


def test_another_earthquake_is_less_alike(news):
    other = "A weak earthquake struck Peru on Friday, killing 3 miners. Lima declared a holiday."

    def score(text):
        source = news(FIRST)
        align(news, source, news(text))
        return max((link.score for link in source[2:3]._.links), default=0)

    assert score(other) < score(SECOND)


def test_links_survive_storage_and_are_replaced_not_doubled(news):
    source, target = news(FIRST), news(SECOND)
    count = len(align(news, source, target))
    align(news, source, target)
    saved = DocBin(store_user_data=True, docs=[source]).to_bytes()
    copies = [*DocBin().from_bytes(saved).get_docs(news.vocab), *news.pipe([source], n_process=2)]
    assert [(len(copy._.links), linked(copy)) for copy in copies] == [(count, linked(source))] * 2


def test_given_items_are_used_as_they_are(news):
    source, target = news(FIRST), news(SECOND)
    for doc, word in ((source, "earthquake"), (target, "quake")):
        start = doc.text.index(word)
        doc._.predicates, doc._.arguments = (
            [{"id": 7, "start": start, "end": start + len(word)}],
            [],
        )
    assert [link.key for link in align(news, source, target)] == [("predicate", 7, 7)]
    source._.predicates = []
    assert not align(news, source, target) and not align(news, news(""), news(" "))
    source._.predicates = [{"id": n, "start": 0, "end": 1} for n in range(MAX_ITEMS + 1)]
    with pytest.raises(JointEventsError, match="the limit is"):
        align(news, source, target)


def test_timeml_gives_events_and_their_links(news, tmp_path):
    (tmp_path / "a.tml").write_text(
        '<TimeML><TEXT>He <EVENT eid="e1">left</EVENT> and <EVENT eid="e2">wept</EVENT>.</TEXT>'
        '<MAKEINSTANCE eiid="i1" eventID="e1"/><MAKEINSTANCE eiid="i2" eventID="e2"/>'
        '<TLINK eventInstanceID="i2" relatedToEventInstance="i1" relType="IAFTER"/>'
        '<TLINK eventInstanceID="i2" relatedToTime="t0" relType="BEFORE"/></TimeML>'
    )
    timeml = spacy_joint_events.read_timeml(tmp_path / "a.tml")
    doc = news(timeml.text)
    doc._.predicates, doc._.temporal_relations = timeml.events, timeml.relations
    aligner = news.get_pipe("cross_doc_aligner")
    assert [doc.text[slice(*e.mentions[0])] for e in timeml.events] == ["left", "wept"]
    assert aligner.document(doc).layout.orders["before"].tolist() == [[0, 1, 1]]
    doc._.temporal_relations = [asdict(timeml.relations[0]) | {"probability": 90}]
    with pytest.raises(JointEventsError, match="probability is 90"):
        aligner.document(doc)


def test_a_ppdb_file_makes_synonyms(news, tmp_path):
    (tmp_path / "ppdb").write_text("[VB] ||| vanish ||| bake ||| PPDB2.0Score=4 ||| 0-0\n")
    config = {"components.cross_doc_aligner.ppdb": str(tmp_path / "ppdb")}
    found = []
    for nlp in (news, spacy.load(PRETRAINED / "news", config=config)):
        aligner = nlp.get_pipe("cross_doc_aligner")
        docs = [news("They vanish."), news("They bake.")]
        for doc in docs:
            doc._.predicates = [{"id": 1, "start": 5, "end": 9}]
        features = aligner.problem(*map(aligner.document, docs)).local[0]
        found.append(features.values[features.names.index("synonym")].item())
    assert found == [0, 1]


def test_it_is_the_same_after_saving(news):
    aligner = news.get_pipe("cross_doc_aligner")
    copy = spacy.blank("en").add_pipe("cross_doc_aligner").from_bytes(aligner.to_bytes())
    expected = align(news, news(FIRST), news(SECOND)).links
    assert copy.align(news(FIRST), news(SECOND)).links == expected


def test_what_is_missing_is_named(bundled, monkeypatch):
    untrained = spacy.blank("en")
    with pytest.raises(PipelineError, match="not trained"):
        untrained.add_pipe("cross_doc_aligner").align(untrained("a"), untrained("b"))
    blank = spacy_joint_events.add_to(spacy.blank("en"), "news")
    with pytest.raises(PipelineError, match="needs a dependency parse"):
        align(blank, blank(FIRST), blank(SECOND))
    monkeypatch.setitem(sys.modules, "en_core_web_md", None)
    with pytest.raises(PipelineError, match="python -m spacy download en_core_web_md"):
        spacy_joint_events.load("news")


def test_the_extractor_comes_with_an_aligner_for_its_events():
    nlp = pickle.loads(pickle.dumps(spacy_joint_events.add_to(spacy.blank("en"))))
    source = nlp("IL-10 inhibits the expression of IL-2. STAT1 was phosphorylated.")
    align(nlp, source, nlp("We saw production of IL2. There was expression of CD40."))
    assert linked(source) == {("expression", "production"), ("IL-2", "IL2")}


@pytest.mark.parametrize("known", [{}, {"type": "Phosphorylation", "participants": ["own"]}])
def test_given_events_are_compared_by_their_proteins_and_not_by_ids(bundled, known):
    def given(protein, name):
        doc = bundled(f"IL-2 induces phosphorylation of {protein} in T cells.")
        details = known and known | {"participants": [name]}
        doc._.predicates = [{"id": "e", "start": np.int64(13), "end": 28, **details}]
        doc._.arguments = [{"id": name, "mentions": [[32, 37]]}]
        return doc

    same = align(bundled, given("STAT5", "T1"), given("STAT5", "T7"))
    assert [link.key for link in same] == [("predicate", "e", "e"), ("argument", "T1", "T7")]
    assert not align(bundled, given("STAT5", "T1"), given("GATA3", "T1"))


def test_an_item_in_a_blank_text_has_no_links(bundled):
    doc = bundled(" ")
    doc._.predicates = [{"id": 1, "start": 0, "end": 1}]
    assert not align(bundled, doc, doc)


def test_too_many_links_are_refused(news, monkeypatch):
    monkeypatch.setattr(explaining, "MAX_LINKS", 2)
    with pytest.raises(JointEventsError, match="links, and the limit is 2"):
        align(news, news(FIRST), news(SECOND))


def test_the_extractor_leaves_a_pipelines_own_aligner():
    nlp = spacy_joint_events.add_to(spacy.blank("en"), "news")
    own = nlp.get_pipe("cross_doc_aligner")
    assert spacy_joint_events.add_to(nlp)("CD40 binds TRAF2.")._.events
    assert nlp.get_pipe("cross_doc_aligner") is own


def test_the_news_weights_are_small():
    assert sum(p.stat().st_size for p in (PRETRAINED / "news").rglob("*") if p.is_file()) < 15e6


def test_the_score_on_ecb_test_is_the_published_one(news, corpora):
    pairs = ecb_pairs(corpora / "ecbplus")["test"]
    kinds = [link.kind for pair in pairs for link in pair.gold.sure]
    assert (len(pairs), len(kinds), kinds.count("predicate")) == (186, 1821, 1288)
    f1 = summarise(score_pairs(Trainer(news), pairs)["aligner"])["all"]["micro"]["f1"]
    published = spacy.util.load_meta(PRETRAINED / "news" / "meta.json")["performance"]
    assert f1 / 100 == pytest.approx(published["test, given items, aligner"], abs=0.01)
