from dataclasses import replace

import pytest
from support.oracles import brute_force, fully_grounded, objective
from support.problems import SCHEMA, random_problem

from spacy_joint_events.data.schema import Slot
from spacy_joint_events.events.decoding.best_world import Decoder
from spacy_joint_events.events.features.observed import TokenTable
from spacy_joint_events.events.formulae.network import Network
from spacy_joint_events.inference.cutting_planes import Limits, violations
from spacy_joint_events.learning.weights import weights_of
from spacy_joint_events.pipeline.adapter import to_doc

NETWORKS = {
    "CORE": Network.choose("CORE"),
    "VALID": Network.choose("VALID"),
    "FULL": Network.choose("FULL"),
    "all hard": Network.choose("FULL", hard=[15]),
    "14 soft": Network.choose("FULL", soft=[14]),
    "validity soft": Network.choose("VALID", soft=[5, 7, 9, 11, 12, 13]),
    "no 6": Network.choose(["CORE", 4, 5, 7, 9, 10, 11, 12, 13, "acyclic"]),
    "cycles allowed": Network.choose(["CORE", 4, 5, 6, 7, 9, 10, 11, 12, 13]),
}
networks = pytest.mark.parametrize("network", NETWORKS.values(), ids=NETWORKS)

# Types that require two roles, another role, and none.
UNEVEN = replace(
    SCHEMA,
    slots={
        **SCHEMA.slots,
        "Sue": {role: Slot(("Person",), ("Force", "Sue"), least=1) for role in ("Object", "Agent")},
        "Quit": {"Agent": Slot(("Person",), least=1)},
        "Crash": {"Object": Slot(("Firm",))},
    },
)


def penalties_for(network):
    return [0.4 + 0.3 * n for n in range(len(network.soft))]


@networks
def test_the_optimum_is_that_of_brute_force(network):
    decoder, penalties = Decoder(SCHEMA, network, Limits()), penalties_for(network)
    for seed in range(40):
        candidates, scores = random_problem(seed, clues=2, entities=2, links=4)
        values = brute_force(network, candidates, scores, penalties)
        solution = decoder.decode(candidates, scores, penalties)
        world = sum(2**n for n, atom in enumerate(candidates.places()) if atom in solution.atoms)
        assert solution.exact
        assert values[world] == pytest.approx(values.max())


@networks
@pytest.mark.parametrize("schema", [SCHEMA, UNEVEN], ids=["even", "uneven"])
def test_the_optimum_is_that_of_the_fully_grounded_ilp(network, schema):
    decoder, penalties = Decoder(schema, network, Limits(seconds=60)), penalties_for(network)
    for seed in range(15):
        problem = (*random_problem(seed, clues=4, entities=2, links=14, schema=schema), penalties)
        solution = decoder.decode(*problem)
        expected = objective(decoder, *problem, fully_grounded(network, *problem))
        assert solution.exact
        assert objective(decoder, *problem, solution.atoms) == pytest.approx(expected, abs=1e-4)


def test_past_the_limits_the_world_is_valid_and_marked():
    decoder = Decoder(SCHEMA, NETWORKS["all hard"], Limits(rounds=1))
    candidates, scores = random_problem(0, clues=20, entities=10, links=400)
    solution = decoder.decode(candidates, scores, [])
    assert not solution.exact and solution.atoms
    assert not any(violations(lambda atoms: decoder.ground(candidates, [], atoms), solution.atoms))


def test_places_agree_with_the_list_of_all_atoms():
    candidates, _ = random_problem(1, clues=4, entities=2, links=14)
    assert all(candidates.place(atom) == place for atom, place in candidates.places().items())


def test_on_devel_the_optimum_is_that_of_the_fully_grounded_ilp(bundled, devel):
    extractor = bundled.get_pipe("joint_event_extractor")
    model, weights = extractor.event_model, weights_of(extractor.model)
    decoder = model.decoder
    penalties = weights[: len(decoder.network.soft)].tolist()
    compared = 0
    for doc in bundled.pipe(to_doc(bundled, gold) for gold in devel):
        sentences = extractor.document(doc).sentences(model.schema)
        for each in model.problems(TokenTable(sentences, model.lexicon)) if sentences else ():
            problem = each.candidates, each.scores(weights), penalties
            solution = decoder.decode(*problem)
            expected = objective(decoder, *problem, fully_grounded(decoder.network, *problem))
            assert solution.exact and each.candidates.complete
            assert objective(decoder, *problem, solution.atoms) == pytest.approx(expected, abs=1e-4)
            compared += 1
    print(f"The same optimum on all {compared} sentences with a protein")
    assert compared > 900
