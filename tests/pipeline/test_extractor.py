"""The extractor on a made-up schema, over the Docs' own parses."""

import json
import pickle

import pytest
import spacy
from spacy.tokens import Doc, Span
from support.toy import PATTERNS, toy_doc, toy_examples, toy_pipeline

from spacy_joint_events import JointEventsError, PipelineError
from spacy_joint_events.learning.weights import weights_of
from spacy_joint_events.logic import global_formula, never, role

NESTED = "Force('forced', Agent='Borg', Object=Close('closure', Object='Echo'))"


@pytest.fixture(scope="module")
def nlp():
    return toy_pipeline()


def nested_doc(nlp):
    return toy_doc(nlp.vocab, 1, PATTERNS[4])[0]


def held_out_scores(nlp):
    scores = nlp.evaluate(toy_examples(nlp.vocab, 12, first_seed=100))
    return scores["events_f"], scores["modifications_f"]


def test_it_learns_nesting_sites_grouping_and_negation(nlp):
    assert held_out_scores(nlp) == (1, 1)
    assert nlp.get_pipe("joint_event_extractor").labels == ("Close", "Force", "Merge")
    assert repr(nlp(nested_doc(nlp))._.events[0]) == NESTED


def test_without_learned_grouping_it_is_algorithm_2():
    nlp = toy_pipeline(learn_grouping=False)
    (event,) = nlp(toy_doc(nlp.vocab, 1, PATTERNS[1])[0])._.events
    assert [argument.role for argument in event.arguments] == ["Object", "Object"]


def test_the_papers_settings_learn_too():
    nlp = toy_pipeline(formulae="FULL", soft=[], local_formulae=["paper"], alpha=0.01)
    assert repr(nlp(nested_doc(nlp))._.events[0]) == NESTED


def test_it_is_the_same_after_saving(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    from_bytes = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    expected = nlp(nested_doc(nlp)).user_data
    for copy in (spacy.load(tmp_path), from_bytes, pickle.loads(pickle.dumps(nlp))):
        assert copy(nested_doc(copy)).user_data == expected


def test_settings_that_the_weights_depend_on_cannot_change_at_loading(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    with pytest.raises(PipelineError, match="was trained with soft"):
        spacy.load(tmp_path, config={"components.joint_event_extractor.soft": [12]})


def test_a_newer_format_asks_for_an_upgrade(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    path = tmp_path / "joint_event_extractor" / "cfg.json"
    saved = json.loads(path.read_text())
    saved["knowledge"]["version"] += 1
    path.write_text(json.dumps(saved))
    with pytest.raises(JointEventsError, match="upgrade"):
        spacy.load(tmp_path)


def test_a_model_from_before_neural_scorers_finds_the_same(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    path = tmp_path / "joint_event_extractor" / "cfg.json"
    saved, config = json.loads(path.read_text()), spacy.util.load_config(tmp_path / "config.cfg")
    saved["knowledge"]["version"] = 2
    del saved["neural"], saved["calibration"]
    for setting in ("neural", "neural_weight", "neural_bias", "min_score", "recogniser_trust"):
        del config["components"]["joint_event_extractor"][setting]
    path.write_text(json.dumps(saved))
    config.to_disk(tmp_path / "config.cfg")
    older = spacy.load(tmp_path)
    assert older(nested_doc(older)).user_data == nlp(nested_doc(nlp)).user_data


@global_formula("no_places")
def no_places(world):
    for i, j, r in world.roles:
        if r == "Place":
            yield never(role(i, j, r))


@global_formula("agents_come_first")
def agents_come_first(world):
    for i, j, r in world.roles:
        if r == "Object" and j < i and world.sentence.words[i] == "forced":
            yield never(role(i, j, r))


def test_a_users_hard_formula_holds(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    strict = spacy.load(tmp_path, config={"components.joint_event_extractor.hard": ["no_places"]})
    for each, roles in ((nlp, ["Object", "Place"]), (strict, ["Object"])):
        (event,) = each(toy_doc(each.vocab, 1, PATTERNS[2])[0])._.events
        assert [argument.role for argument in event.arguments] == roles


def test_a_soft_formula_gets_a_weight_only_if_the_data_bear_it_out():
    nlp = toy_pipeline(soft=["agents_come_first", "no_places"], seen_types=False)
    true_rule, false_rule = weights_of(nlp.get_pipe("joint_event_extractor").model)[:2]
    assert true_rule > false_rule >= 0
    assert held_out_scores(nlp)[0] == 1


def test_an_untrained_pipe_says_what_to_do():
    nlp = spacy.blank("en")
    nlp.add_pipe("joint_event_extractor")
    with pytest.raises(PipelineError, match=r"not trained.*add_to"):
        nlp("Acme closed.")
    with pytest.raises(PipelineError, match="without examples"):
        nlp.initialize()
    nlp.initialize(lambda: toy_examples(nlp.vocab))
    with pytest.raises(PipelineError, match="not trained"):
        nlp(nested_doc(nlp))


def test_a_missing_or_foreign_parse_is_refused(nlp):
    with pytest.raises(PipelineError, match="needs a dependency parse"):
        nlp("Acme closed.")
    doc = nested_doc(nlp)
    doc[2].dep_ = "predet"
    with pytest.warns(UserWarning, match="predet"):
        nlp(doc)
    for token in doc:
        token.dep_ = token.dep_.upper()
    with pytest.raises(PipelineError, match="labels that the component was not trained on"):
        nlp(doc)
    with pytest.raises(PipelineError, match="trained with tags"):
        nlp(Doc(nlp.vocab, ["Acme", "closed"], heads=[1, 1], deps=["nsubj", "ROOT"]))


def bare_doc(nlp, label):
    doc = nested_doc(nlp)
    doc._.standoff = None
    return doc, [Span(doc, 0, 1, label), Span(doc, 5, 6, label)]


def test_entities_come_from_ents_or_any_span_group(nlp):
    doc, spans = bare_doc(nlp, "FIRM")
    with pytest.raises(PipelineError, match="needs entities"):
        nlp(doc)
    doc.spans["mine"] = spans
    assert repr(nlp(doc)._.events[0]) == NESTED
    doc, doc.ents = bare_doc(nlp, "Firm")
    assert repr(nlp(doc)._.events[0]) == NESTED
    assert [span.text for span in doc._.event_entities] == ["Borg", "Echo"]


def test_entities_of_other_types_warn_until_they_are_mapped(nlp, tmp_path):
    doc, doc.ents = bare_doc(nlp, "ORG")
    with pytest.warns(UserWarning, match="entity_labels"):
        assert nlp(doc)._.events == []
    nlp.to_disk(tmp_path)
    settings = {"entities": "ents", "entity_labels": {"ORG": "Firm"}}
    mapped = spacy.load(tmp_path, config={"components": {"joint_event_extractor": settings}})
    assert repr(mapped(doc)._.events[0]) == NESTED


def test_a_named_span_group_has_to_be_there(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    named = spacy.load(tmp_path, config={"components.joint_event_extractor.entities": "mine"})
    doc, spans = bare_doc(named, "")
    with pytest.raises(PipelineError, match="'mine'"):
        named(doc)
    doc.spans["mine"] = spans
    assert repr(named(doc)._.events[0]) == NESTED


def test_types_outside_the_schema_are_not_skipped_silently():
    nlp = spacy.blank("en")
    nlp.add_pipe("joint_event_extractor", config={"model": {"size": 2**16}})
    examples = toy_examples(nlp.vocab, 6)
    nlp.initialize(lambda: examples[:4])
    with pytest.warns(UserWarning, match="learns nothing of the types Force"):
        nlp.update(examples)
