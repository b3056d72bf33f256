"""The neural scorers, on the made-up schema."""

import pickle

import numpy as np
import pytest
import spacy
from support.toy import PATTERNS, TOK2VEC, neural, toy_doc, toy_examples, toy_pipeline
from thinc.api import fix_random_seed

from spacy_joint_events import JointEventsError, PipelineError
from spacy_joint_events.events.neural.architecture import Inputs
from spacy_joint_events.events.neural.facts import Facts
from spacy_joint_events.events.neural.targets import log_loss
from spacy_joint_events.learning.weights import weights_of
from spacy_joint_events.pipeline.storage import set_annotation
from spacy_joint_events.training.corpora.examples import example_of

NAME = "joint_event_extractor"


@pytest.fixture(scope="module", params=[None, TOK2VEC], ids=["keys", "tok2vec"])
def nlp(request):
    fix_random_seed(0)
    scorers = neural(tok2vec=request.param)
    return toy_pipeline(epochs=8, neural=scorers, neural_bias=0.0, learn_grouping=False)


def sentences_of(nlp, count=12):
    return list(
        nlp.get_pipe(NAME).labelled_sentences(toy_examples(nlp.vocab, count, first_seed=100))
    )


def test_a_scorer_finds_the_events_with_no_help_from_the_formulae(nlp):
    alone = pickle.loads(pickle.dumps(nlp))
    weights_of(alone.get_pipe(NAME).model)[:] = 0
    # Which themes go together is the formulae's to say, so merges are left out.
    examples = [e for e in toy_examples(alone.vocab, 18, 100) if "merged" not in e.text]
    scores = alone.evaluate(examples)
    assert scores["events_f"] == scores["modifications_f"] == 1


@pytest.mark.parametrize("related", [False, True], ids=["events", "relations too"])
def test_the_gradients_are_those_of_finite_differences(related):
    fix_random_seed(0)
    nlp = toy_pipeline(epochs=0, related=related, neural=neural(tok2vec=TOK2VEC, dropout=0.0))
    network = nlp.get_pipe(NAME).neural["small"]._network
    sentences = list(
        nlp.get_pipe(NAME).labelled_sentences(toy_examples(nlp.vocab, 12, 100, related))
    )
    network.get_ref("word_keys").attrs["dropout"] = 0
    facts, rng = Facts.joined([sentence.facts for sentence in sentences]), np.random.default_rng(0)
    vectors = rng.normal(size=(len(facts.word_keys), 16)).astype("f")

    def loss():
        return log_loss(network.predict(Inputs(facts, vectors)), sentences, types=3)[0]

    parameters = [(layer, name) for layer in network.walk() for name in layer.param_names]
    for layer, name in parameters:
        # Away from the zeros that they start at, where a ReLU has its kink.
        layer.get_param(name)[name == "E" :] += rng.normal(0, 0.05, 1)
    scores, backprop = network.begin_update(Inputs(facts, vectors))
    checks = [(vectors, backprop(log_loss(scores, sentences, types=3)[1]))]
    checks += [(layer.get_param(name), layer.get_grad(name)) for layer, name in parameters]
    for values, gradient in checks:
        slope = np.linalg.norm(gradient)
        step = 0.003 * gradient / slope
        values += step
        higher = loss()
        values -= 2 * step
        lower = loss()
        values += step
        assert (higher - lower) / 0.006 == pytest.approx(slope, rel=0.1)


def test_a_scorer_finds_relations_with_no_help_from_the_formulae():
    fix_random_seed(0)
    nlp = toy_pipeline(epochs=8, related=True, neural=neural(), neural_bias=0.0)
    extractor, examples = nlp.get_pipe(NAME), toy_examples(nlp.vocab, 18, 100, related=True)
    weights_of(extractor.model)[:] = 0
    assert nlp.evaluate(examples)["relations_f"] == 1
    assert (
        extractor.neural["small"].f1(nlp.vocab, list(extractor.labelled_sentences(examples))) == 1
    )


def test_a_sentence_scores_the_same_whatever_is_beside_it(nlp):
    scorer, facts = nlp.get_pipe(NAME).neural["small"], [each.facts for each in sentences_of(nlp)]
    apart = zip(*(scorer.predict(nlp.vocab, each) for each in facts), strict=True)
    for together, parts in zip(scorer.predict(nlp.vocab, Facts.joined(facts)), apart, strict=True):
        np.testing.assert_allclose(together, np.concatenate(parts), atol=1e-3)


def test_a_clue_that_is_too_far_from_any_entity_is_scored_and_learned_from(nlp):
    far = ("F a b c d e closed", [1, 2, 3, 4, 5, 6, 6], "dobj " * 6 + "ROOT", [])
    copy = pickle.loads(pickle.dumps(nlp))
    doc, annotation = toy_doc(copy.vocab, 0, far)
    assert copy(doc)._.events == []
    set_annotation(doc, annotation)
    (sentence,) = copy.get_pipe(NAME).labelled_sentences([example_of(doc)])
    assert len(sentence.facts.clues) and not len(sentence.facts.links)
    assert copy.get_pipe(NAME).neural["small"].update(copy.vocab, [sentence]) > 0


def test_a_loaded_scorer_takes_smaller_steps(nlp):
    loaded = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    scorer = loaded.get_pipe(NAME).neural["small"]
    before = scorer._network.get_ref("links").get_param("W").copy()
    scorer.update(loaded.vocab, sentences_of(loaded))
    # Adam's first step is of its rate.
    step = np.abs(scorer._network.get_ref("links").get_param("W") - before).max()
    assert 0 < step < scorer.learn_rate / 10


def test_it_is_the_same_after_saving(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    from_bytes = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    facts = sentences_of(nlp)[4].facts
    expected = nlp.get_pipe(NAME).neural["small"].predict(nlp.vocab, facts).links
    for copy in (spacy.load(tmp_path), from_bytes, pickle.loads(pickle.dumps(nlp))):
        found = copy.get_pipe(NAME).neural["small"].predict(copy.vocab, facts).links
        np.testing.assert_allclose(found, expected, atol=1e-4)
        assert copy(toy_doc(copy.vocab, 1, PATTERNS[4])[0])._.events


def test_a_scorers_shape_cannot_change_at_loading(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    with pytest.raises(JointEventsError, match="another width"):
        spacy.load(tmp_path, config={f"components.{NAME}.neural.small.width": 8})


def test_a_model_that_has_no_scorer_cannot_be_given_one(tmp_path):
    toy_pipeline(epochs=1).to_disk(tmp_path)
    config = spacy.util.load_config(tmp_path / "config.cfg")
    config["components"][NAME]["neural"] = neural()
    config.to_disk(tmp_path / "config.cfg")
    with pytest.raises(PipelineError, match="was trained with neural"):
        spacy.load(tmp_path)


def test_a_block_that_is_no_scorer_is_refused():
    with pytest.raises(PipelineError, match="NeuralScorer"):
        spacy.blank("en").add_pipe(NAME, config={"neural": {"small": {"width": 8}}})
