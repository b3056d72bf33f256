import json

import pytest
from support.articles import FIRST, SECOND

from spacy_joint_events import InputError, JointEventsError
from spacy_joint_events.cli import project_aligner
from spacy_joint_events.formats.corpora.lexical import read_framenet, read_wordnet
from spacy_joint_events.formats.corpora.pairs import pair_record, read_gold_pairs


def document(text, *words):
    predicates = [{"id": w, "start": text.index(w), "end": text.index(w) + len(w)} for w in words]
    return {"id": text[:3], "text": text, "predicates": predicates, "arguments": []}


def line(topic):
    links = [("earthquake", "quake", True), ("killing", "killed", True), ("struck", "hit", False)]
    return {
        "topic": topic,
        "source": document(FIRST, "earthquake", "struck", "killing", "said"),
        "target": document(SECOND, "killed", "quake", "hit", "visit"),
        "links": [
            {"source": a, "target": b, "kind": "predicate", "sure": sure} for a, b, sure in links
        ],
    }


def test_users_train_on_their_own_pairs(request, news, tmp_path, monkeypatch, capsys):
    for split in ("train", "dev", "test"):
        (tmp_path / f"{split}.jsonl").write_text("\n".join(json.dumps(line(t)) for t in "abc"))
    config = request.config.rootpath / "configs" / "news_aligner.cfg"
    model = str(tmp_path / "model")
    project_aligner.train(config, tmp_path, tmp_path / "model")
    trained = project_aligner.load(model)
    monkeypatch.setattr(project_aligner, "load", lambda name: trained)
    project_aligner.evaluate(model, tmp_path, tmp_path / "metrics.json")
    metrics = json.loads((tmp_path / "metrics.json").read_text())
    assert metrics["test, given items, aligner"]["all"]["micro"]["f1"] == 100
    assert metrics["test, given items, lemma"]["all"]["micro"]["recall"] == 50

    raw = trained.get_pipe("cross_doc_aligner").align(trained(FIRST), trained(SECOND))
    assert {link.kind for link in raw} == {"predicate"}

    with pytest.raises(JointEventsError, match="5 folds need as many topics"):
        project_aligner.cross_validate(model, tmp_path)
    capsys.readouterr()
    project_aligner.cross_validate(model, tmp_path, folds=3)
    project_aligner.ablate(model, tmp_path)
    assert capsys.readouterr().out.count("F1 all 100.0") == 2 + 6


def test_gold_links_are_read_as_written_and_checked(tmp_path):
    path = tmp_path / "pairs.jsonl"
    path.write_text(json.dumps(line("a")))
    assert [pair_record(pair) for pair in read_gold_pairs(path)] == [line("a")]
    path.write_text("\n" + json.dumps(line("a")).replace('"target": "hit"', '"target": "miss"'))
    with pytest.raises(InputError, match=":2: the link from 'struck' to 'miss'"):
        read_gold_pairs(path)
    for content, cause in (
        (json.dumps(line("a")).replace("false", '"no"'), "valid boolean"),
        ("", "no pairs"),
    ):
        path.write_text(content)
        with pytest.raises(InputError, match=cause):
            read_gold_pairs(path)


def test_wordnet_and_framenet(corpora):
    wordnet, framenet = (
        read_wordnet(corpora / "wordnet" / "dict"),
        read_framenet(corpora / "framenet"),
    )
    assert set(wordnet["senses"]["buy"]) & set(wordnet["senses"]["purchase"])
    related = {
        other
        for sense in wordnet["senses"]["acquire"]
        for other in wordnet["relatives"].get(sense, ())
    }
    assert related & set(wordnet["senses"]["acquisition"])
    assert "Commerce_buy" in framenet["frames"]["buy"]
    assert "Getting" in framenet["related_frames"]["Commerce_buy"]
