"""Scoring a table of sentences at once, without the clues that score too low."""

from dataclasses import replace

import pytest

from spacy_joint_events.events.features.observed import TokenTable
from spacy_joint_events.events.scoring import score_candidates
from spacy_joint_events.learning.weights import weights_of

TEXT = (
    "Overexpression of STAT3 induced IL-6 in the cells that we had treated with rapamycin. "
    "In response to this result, levels of MDM2 were measured, which binds and ubiquitinates p53. "
    "The effect of AKT on the function of FOXO1 depends on its phosphorylation at Ser256."
)


@pytest.fixture(scope="module")
def given(literature):
    extractor = literature.get_pipe("joint_event_extractor")
    model, weights = extractor.event_model, weights_of(extractor.model)
    table = TokenTable(extractor.document(literature(TEXT)).sentences(model.schema), model.lexicon)
    return model, weights, table


@pytest.fixture(scope="module")
def scored(given):
    """From a `min_clue_score` to each sentence's candidates, and their atoms' scores."""
    model, weights, table = given

    def at(least):
        settings = replace(model.settings, min_clue_score=least)
        every, scores, _ = score_candidates(table, model.schema, settings, weights)
        return [
            (each, {atom: own[place] for atom, place in each.places().items()})
            for each, own in zip(every, scores, strict=True)
        ]

    return at


def test_the_scores_are_those_that_training_sees(given, scored):
    model, weights, table = given
    for problem, (candidates, scores) in zip(model.problems(table), scored(None), strict=True):
        assert problem.candidates.places() == candidates.places()
        expected = problem.scores(weights)
        assert {atom[0] for atom in scores} >= {"event", "eventType", "role", "relation"}
        assert scores == pytest.approx({a: expected[candidates.place(a)] for a in scores}, abs=1e-4)


@pytest.mark.parametrize("least", [-3.3, 0.0, 1e3])
def test_just_the_unlikely_clues_are_dropped_and_the_rest_score_the_same(scored, least):
    dropped = 0
    for (whole, expected), (kept, scores) in zip(scored(None), scored(least), strict=True):
        best = {
            i: expected["event", i] + max(expected["eventType", i, t] for t in whole.types_of(i))
            for i in whole.arguments
        }
        assert set(kept.arguments) == {i for i, score in best.items() if score >= least}
        assert scores == {atom: expected[atom] for atom in scores}
        assert kept.pairs == whole.pairs
        dropped += len(whole.arguments) - len(kept.arguments)
    assert dropped
