"""Algorithms 1 and 2."""

import random
import weakref
from itertools import combinations

import numpy as np
import pytest
from support.problems import SCHEMA, random_problem, sentence_of
from support.validity import assert_valid_answer

from spacy_joint_events.events.candidates import Candidates
from spacy_joint_events.events.decoding.assembly import links_to_events
from spacy_joint_events.events.decoding.confidence import Decoded
from spacy_joint_events.events.decoding.offset_events import annotate
from spacy_joint_events.events.links import GoldSentence, TokenArgument, TokenEvent, events_to_links
from spacy_joint_events.events.predicates import World, event, event_type, role, site
from spacy_joint_events.events.settings import MAX_EVENTS_PER_CLUE
from spacy_joint_events.formats.standoff.writing import format_entities, format_events
from spacy_joint_events.pipeline.blas import one_batch


def world_of(types, roles, entities, sites=(), schema=SCHEMA):
    atoms = [atom for i, t in types.items() for atom in (event(i), event_type(i, t))]
    atoms += [*(role(*link) for link in roles), *map(site, sites)]
    return World(atoms, sentence_of(100, entities), schema, {})


def arguments(events):
    return sorted([(a.role, a.token, a.number) for a in each.arguments] for each in events)


def test_the_papers_running_example_goes_there_and_back(bundled):
    schema = bundled.get_pipe("joint_event_extractor").knowledge.schema
    events = [
        TokenEvent(5, "Gene_expression", (TokenArgument("Theme", 4),)),
        TokenEvent(
            2, "Positive_regulation", (TokenArgument("Theme", 5), TokenArgument("Cause", 7))
        ),
        TokenEvent(1, "Negative_regulation", (TokenArgument("Theme", 2),)),
    ]
    sentence = sentence_of(9, {4: "Protein", 7: "Protein"})
    world = World(events_to_links(GoldSentence(sentence, events)), sentence, schema, {})
    assert world.types == [
        (1, "Negative_regulation"),
        (2, "Positive_regulation"),
        (5, "Gene_expression"),
    ]
    assert world.roles == [(1, 2, "Theme"), (2, 5, "Theme"), (2, 7, "Cause"), (5, 4, "Theme")]
    assert links_to_events(world) == events


def test_assembly_frees_its_world_without_a_search_for_garbage():
    world = world_of({0: "Force"}, [(0, 1, "Object")], {1: "Person"})
    watched = weakref.ref(world)
    with one_batch():
        assert links_to_events(world)
        del world
        assert watched() is None


def test_single_roles_multiply_out():
    links = [(0, 1, "Object"), (0, 2, "Object"), (0, 3, "Agent"), (0, 4, "Agent")]
    world = world_of({0: "Force"}, links, dict.fromkeys([1, 2, 3, 4], "Person"))
    assert arguments(links_to_events(world)) == [
        [("Object", theme, 1), ("Agent", cause, 1)] for theme in (1, 2) for cause in (3, 4)
    ]


def test_a_repeatable_role_makes_one_event_and_a_site_follows_its_owner():
    links = [(0, 1, "Object"), (0, 5, "Object"), (0, 6, "Place")]
    world = world_of({0: "Merge"}, links, {1: "Firm", 5: "Firm"}, [6])
    assert arguments(links_to_events(world)) == [
        [("Object", 1, 1), ("Object", 5, 2), ("Place", 6, 2)]
    ]


def test_two_sites_of_one_entity_make_two_events():
    links = [(0, 1, "Object"), (0, 2, "Place"), (0, 3, "Place")]
    events = links_to_events(world_of({0: "Merge"}, links, {1: "Firm"}, [2, 3]))
    assert arguments(events) == [[("Object", 1, 1), ("Place", place, 1)] for place in (2, 3)]


def test_affinity_decides_which_arguments_share_an_event():
    links = [(0, j, "Object") for j in (1, 2, 3)]
    world = world_of({0: "Merge"}, links, dict.fromkeys([1, 2, 3], "Firm"))
    events = links_to_events(world, lambda clue, a, b: 1 if 1 in (a.token, b.token) else -1)
    assert arguments(events) == [[("Object", 1, 1), ("Object", j, 2)] for j in (2, 3)]


@pytest.mark.parametrize("seed", range(60))
def test_any_world_at_all_gives_a_valid_answer(bundled, seed):
    schema = bundled.get_pipe("joint_event_extractor").knowledge.schema
    candidates, scores = random_problem(seed, clues=3, entities=7, links=24, schema=schema)
    rng = random.Random(seed)
    odds = {"Theme": 0.7}
    atoms = [atom for atom in candidates.places() if rng.random() < odds.get(atom[-1], 0.3)]
    signs = {pair: rng.uniform(-1, 3) for pair in combinations(range(12), 2)}

    def affinity(clue, one, other):
        return signs[tuple(sorted((one.token, other.token)))]

    events = links_to_events(candidates.world(atoms), affinity)
    entities = list(candidates.sentence.entities.values())
    text = " ".join(candidates.sentence.words)
    annotation = annotate(text, entities, [Decoded(candidates, scores, events, exact=True)])
    assert_valid_answer(format_entities(annotation), format_events(annotation))
    assert all(0 <= each.score <= 1 for each in annotation.events)


def test_exponential_nesting_is_cut_off_and_marked():
    # Each clue has the next two as arguments, so the events multiply along the chain.
    clues = 40
    sentence = sentence_of(clues + 2, {clues: "Firm", clues + 1: "Firm"})
    candidates = Candidates(sentence, SCHEMA, {i: [i + 1, i + 2] for i in range(clues)}, [])
    atoms = [atom for atom in candidates.places() if atom[-1] not in ("Merge", "Agent")]
    events = links_to_events(candidates.world(atoms))
    decoded = Decoded(candidates, np.zeros(candidates.size), events, exact=True)
    annotation = annotate(" ".join(sentence.words), list(sentence.entities.values()), [decoded])
    assert annotation.inexact == [sentence.span]
    assert sum(each.trigger.start == 0 for each in annotation.events) == MAX_EVENTS_PER_CLUE
