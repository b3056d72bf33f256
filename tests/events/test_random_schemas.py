"""Whatever the schema and the scores, inference is exact and its events are valid."""

import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from support.oracles import fully_grounded, objective
from support.problems import sentence_of

from spacy_joint_events.data.document import Entity
from spacy_joint_events.data.schema import MANY, Schema, Slot
from spacy_joint_events.events.candidates import Candidates
from spacy_joint_events.events.decoding.assembly import links_to_events
from spacy_joint_events.events.decoding.best_world import Decoder
from spacy_joint_events.events.decoding.confidence import Decoded
from spacy_joint_events.events.decoding.modifications import choose_modifications
from spacy_joint_events.events.decoding.offset_events import annotate
from spacy_joint_events.events.formulae.network import Network
from spacy_joint_events.inference.cutting_planes import Limits

ENTITIES, SITES, EVENTS = ("Ox", "Yak"), ("Hill", "Pond"), ("Eat", "Nap", "Run")
ATTRIBUTES = ("Denied", "Speed=Fast", "Speed=Slow")
VALID = Network.choose("VALID")


def random_schema(rng):
    def some(names, odds=0.6):
        return tuple(name for name in names if rng.random() < odds)

    def slots():
        own = {}
        for role in some(("At", "By", "Of")):
            least, most = rng.choice([(0, 1), (0, 1), (1, 1), (0, MANY), (1, 2), (2, 2), (2, 3)])
            own[role] = Slot(some(ENTITIES), some(EVENTS, 0.4), some(SITES, 0.4), least, most)
        if "Of" in own and rng.random() < 0.5:
            own["At"] = Slot(some(ENTITIES, 0.3), (), SITES, 0, own["Of"].most, owner="Of")
        return own

    return Schema(
        ENTITIES, {kind: slots() for kind in EVENTS}, ATTRIBUTES, {"Denied": some(EVENTS)}
    )


def random_problem(rng):
    """Token 7 is a second entity on token 0, and 8 is a clue on clue 3's word."""
    schema = random_schema(rng)
    sentence = sentence_of(7, {i: rng.choice(ENTITIES) for i in range(3)}).with_twins([0, 3])
    sentence.entities[7] = Entity("T8", rng.choice(ENTITIES), 0, 1)
    clues = [3, 4, 5, 8]
    arguments = {i: [j for j in range(9) if j != i and rng.random() < 0.6] for i in clues}
    types = rng.choice([None, {i: set(rng.sample(EVENTS, 2)) for i in clues}])
    candidates = Candidates(sentence, schema, arguments, [5, 6], True, {6: "Pond"}, types)
    return candidates, np.array([rng.gauss(0.1, 1) for _ in range(candidates.size)])


def answer_for(candidates, scores, atoms, rng):
    signs = {(a, b): rng.uniform(-1, 3) for a in range(9) for b in range(9)}

    def affinity(clue, one, other):
        return signs[min(one.token, other.token), max(one.token, other.token)]

    def modified(event):
        own = choose_modifications(candidates.schema, event.type, [rng.gauss(0, 1) for _ in "abc"])
        return replace(event, modifications=own)

    events = list(map(modified, links_to_events(candidates.world(atoms), affinity)))
    sentence = candidates.sentence
    decoded = Decoded(candidates, scores, events, exact=True)
    return annotate(" ".join(sentence.words), list(sentence.entities.values()), [decoded])


def assert_valid(schema, answer):
    """Returns what sorts of filler it saw."""
    known = {each.id: ("entity_types", each.type) for each in answer.entities}
    known |= {each.id: ("site_types", each.type) for each in answer.sites}
    assert len(known) == len(answer.entities) + len(answer.sites)
    for event in answer.events:
        slots, counts = schema.slots[event.type], Counter(each.role for each in event.arguments)
        assert event.trigger.type == event.type and event.trigger.id not in known
        assert all(slot.least <= counts[role] <= slot.most for role, slot in slots.items())
        assert len({each.numbered_role for each in event.arguments}) == len(event.arguments)
        for filler in event.arguments:
            sort, kind = known[filler.target]  # So an event comes after those in it.
            assert kind in getattr(slots[filler.role], sort)
        assert not {"Speed=Fast", "Speed=Slow"} <= set(event.modifications)
        assert "Denied" not in event.modifications or event.type in schema.modified_types["Denied"]
        known[event.id] = "event_types", event.type
    return {known[filler.target][0] for event in answer.events for filler in event.arguments}


def assert_every_link_fits(candidates, atoms):
    world, schema = candidates.world(atoms), candidates.schema
    types = dict(world.types)
    for i, j, r in world.roles:
        slot = schema.slots[types[i]][r]
        if j in candidates.sentence.entities:
            assert candidates.sentence.entities[j].type in slot.entity_types
        else:
            assert types[j] in slot.event_types if j in types else slot.site_types
    counts = Counter((i, r) for i, _, r in world.roles)
    assert all(counts[i, r] >= s.least for i in types for r, s in schema.slots[types[i]].items())


def test_the_optimum_is_the_plain_ilps_and_its_events_are_valid():
    sorts = set()
    for seed in range(60):
        rng = random.Random(seed)
        candidates, scores = random_problem(rng)
        decoder, problem = Decoder(candidates.schema, VALID, Limits()), (candidates, scores, [])
        solution = decoder.decode(*problem)
        expected = objective(decoder, *problem, fully_grounded(VALID, *problem))
        assert objective(decoder, *problem, solution.atoms) == pytest.approx(expected, abs=1e-4)
        assert_every_link_fits(candidates, solution.atoms)
        sorts |= assert_valid(candidates.schema, answer_for(*problem[:2], solution.atoms, rng))
    assert len(sorts) == 3


def test_even_a_world_that_keeps_no_formula_gives_valid_events():
    events = 0
    for seed in range(400):
        rng = random.Random(seed)
        candidates, scores = random_problem(rng)
        atoms = [atom for atom in candidates.places() if rng.random() < 0.5]
        answer = answer_for(candidates, scores, atoms, rng)
        assert_valid(candidates.schema, answer)
        events += len(answer.events)
    assert events > 400
