"""relation(i, j, r) is decoded exactly, together with the events, and learned."""

import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
import spacy
from support.oracles import brute_force, fully_grounded, objective
from support.problems import SCHEMA, random_problem, sentence_of
from support.toy import toy_examples, toy_pipeline

from spacy_joint_events.data.conformity import breaches, restricted_to
from spacy_joint_events.data.document import Argument, Document, Entity, Relation
from spacy_joint_events.data.induction import read_schema
from spacy_joint_events.data.schema import RelationType, Schema
from spacy_joint_events.events.candidate_search import with_pairs
from spacy_joint_events.events.candidates import Candidates
from spacy_joint_events.events.decoding.assembly import links_to_events
from spacy_joint_events.events.decoding.best_world import Decoder
from spacy_joint_events.events.decoding.confidence import Decoded, weigh_relations
from spacy_joint_events.events.decoding.offset_events import annotate
from spacy_joint_events.events.formulae.network import Network
from spacy_joint_events.events.settings import MAX_PAIRS
from spacy_joint_events.inference.cutting_planes import Limits
from spacy_joint_events.pipeline.storage import get_annotation

ROLES, VALID = ("Arg1", "Arg2"), Network.choose("VALID")


def random_relations(rng, types, pairs):
    options = list(product(types, repeat=2))
    return {
        name: RelationType(
            ROLES, rng.sample(options, pairs), rng.random() < 0.4, rng.random() < 0.7
        )
        for name in ("Aids", "Bars")
    }


def related_problem(seed, pairs, **size):
    rng = random.Random(seed)
    relations = random_relations(rng, ["Firm", "Person", "Merge", "Force", "City"], pairs)
    candidates, _ = random_problem(seed, **size, schema=replace(SCHEMA, relations=relations))
    candidates = with_pairs(replace(candidates, usual_site_types={candidates.sites[0]: "City"}))
    return candidates, np.array([rng.gauss(0.2, 1) for _ in range(candidates.size)])


def assert_brute_force_agrees(candidates, scores):
    decoder = Decoder(candidates.schema, VALID, Limits())
    values = brute_force(decoder.network, candidates, scores, [])
    solution = decoder.decode(candidates, scores, [])
    world = sum(2**n for n, atom in enumerate(candidates.places()) if atom in solution.atoms)
    assert solution.exact and values[world] == pytest.approx(values.max())
    return [atom for atom in solution.atoms if atom[0] == "relation"]


def test_with_events_the_optimum_is_that_of_brute_force():
    with_events = 0
    for seed in range(150):
        candidates, scores = related_problem(seed, pairs=4, clues=2, entities=2, links=2)
        if len(candidates.places()) <= 17:
            relations = assert_brute_force_agrees(candidates, scores)
            with_events += any(candidates.arguments.keys() & atom[1:3] for atom in relations)
    assert with_events > 5


def test_with_entities_alone_the_optimum_is_that_of_brute_force():
    for seed in range(60):
        rng = random.Random(seed)
        schema = Schema(("Ox", "Yak"), {}, (), relations=random_relations(rng, ["Ox", "Yak"], 2))
        sentence = sentence_of(3, {i: rng.choice(schema.entity_types) for i in range(3)})
        candidates = with_pairs(Candidates(sentence, schema, {}, []))
        scores = np.array([rng.gauss(0.3, 1) for _ in range(candidates.size)])
        assert_brute_force_agrees(candidates, scores)


@pytest.mark.parametrize("soft", [[], ["relation_per_pair", "relation_symmetry"]])
def test_the_optimum_is_that_of_the_fully_grounded_ilp(soft):
    for seed in range(15):
        problem = (*related_problem(seed, 8, clues=3, entities=3, links=9), [0.5] * len(soft))
        decoder = Decoder(problem[0].schema, Network.choose("VALID", soft=soft), Limits(seconds=60))
        expected = objective(decoder, *problem, fully_grounded(decoder.network, *problem))
        found = objective(decoder, *problem, decoder.decode(*problem).atoms)
        assert found == pytest.approx(expected, abs=1e-4)
        assert all(problem[0].place(atom) == place for atom, place in problem[0].places().items())


def test_even_a_world_that_keeps_no_formula_gives_valid_relations():
    count = 0
    for seed in range(100):
        candidates, scores = related_problem(seed, 8, clues=3, entities=3, links=9)
        rng, sentence = random.Random(seed), candidates.sentence
        world = candidates.world(atom for atom in candidates.places() if rng.random() < 0.5)
        decoded = Decoded(candidates, scores, links_to_events(world), True, sites=world.sites)
        decoded = replace(decoded, relations=weigh_relations(decoded, world.relations))
        answer = annotate(" ".join(sentence.words), [*sentence.entities.values()], [decoded])
        assert not list(breaches(candidates.schema, answer))
        count += len(answer.relations)
    assert count > 200


def test_a_long_list_keeps_its_nearest_pairs_and_is_marked():
    schema = Schema(("Ox",), {}, (), relations={"Aids": RelationType(ROLES, [("Ox", "Ox")])})
    sentence = sentence_of(500, dict.fromkeys(range(500), "Ox"))
    candidates = with_pairs(Candidates(sentence, schema, {}, []))
    assert not candidates.complete and len(candidates.pairs) < MAX_PAIRS + 1_000
    assert all((i, i + 1) in candidates.pairs for i in range(499))


def relation(name, kind, source, target):
    return Relation(name, kind, (Argument("Arg1", source), Argument("Arg2", target)))


def test_the_corpus_tells_the_types_of_a_pair_and_whether_relations_share_one():
    entities = [Entity(f"T{n}", kind, n, n + 1) for n, kind in enumerate(["Ox", "Yak", "Yak"])]
    backwards = Relation("R4", "Owns", (Argument("Arg2", "T2"), Argument("Arg1", "T0")))
    relations = [relation("R1", "Owns", "T0", "T1"), backwards]
    relations += [relation("R2", "Sees", "T1", "T2"), relation("R3", "Sees", "T2", "T1")]
    document = Document("abc", entities, relations=relations)
    schema = read_schema([document])
    assert schema.relations == {
        "Owns": RelationType(ROLES, (("Ox", "Yak"),)),
        "Sees": RelationType(ROLES, (("Yak", "Yak"),), exclusive=False),
    }
    narrower = replace(schema, relations={"Owns": schema.relations["Owns"]})
    assert restricted_to(narrower, document).relations == relations[:2]


def test_relations_of_entities_sites_and_events_are_learned_and_saved(tmp_path):
    toy_pipeline(related=True).to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    examples = toy_examples(nlp.vocab, 18, 100, related=True)
    scores = nlp.evaluate(examples)
    assert scores["events_f"] == scores["relations_f"] == 1
    assert list(scores["relations_per_type"]) == ["Blamed", "Likes", "Seat"]
    forced = get_annotation(nlp(next(e.predicted for e in examples if "forced" in e.text)))
    (blamed,) = forced.relations
    assert [forced.by_id[each.target].type for each in blamed.arguments] == ["Firm", "Close"]
    assert 0.5 < blamed.score < 1
