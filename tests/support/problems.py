"""Random decoding problems over a schema that has no biomedical name in it."""

import random

import numpy as np

from spacy_joint_events.data.document import Entity
from spacy_joint_events.data.schema import Schema, Slot
from spacy_joint_events.events.candidates import Candidates
from spacy_joint_events.events.features.dependency_paths import Tree
from spacy_joint_events.events.sentences import Sentence

SCHEMA = Schema(
    entity_types=("Firm", "Person"),
    slots={
        "Merge": {
            "Object": Slot(("Firm",), least=1, most=2),
            "Place": Slot(site_types=("City",), most=2, owner="Object"),
        },
        "Force": {
            "Object": Slot(("Firm", "Person"), ("Force", "Merge"), least=1),
            "Agent": Slot(("Person",), ("Force", "Merge")),
        },
    },
    modifications=("Denied",),
)


def sentence_of(length, entities):
    """Tokens "a" to "z", each hanging on the first. `entities` maps tokens to types."""
    return Sentence(
        tokens=[(2 * i, 2 * i + 1) for i in range(length)],
        words=[chr(ord("a") + i % 26) for i in range(length)],
        tags=["X"] * length,
        trees=[Tree([0] * length, ["dep"] * length)],
        entities={i: Entity(f"T{i + 1}", kind, 2 * i, 2 * i + 1) for i, kind in entities.items()},
    )


def random_problem(seed, *, clues, entities, links, schema=SCHEMA):
    """Candidates with about so many links, and a score for each atom."""
    rng = random.Random(seed)
    tokens = rng.sample(range(clues + entities + 1), clues + entities + 1)
    own_clues, own_entities = sorted(tokens[:clues]), tokens[clues:-1]
    # Sometimes the site is a candidate clue as well.
    site = rng.choice([tokens[-1], own_clues[0]])
    sentence = sentence_of(len(tokens), {i: rng.choice(schema.entity_types) for i in own_entities})
    pairs = [(i, j) for i in own_clues for j in {*own_clues, *own_entities, site} if i != j]
    chosen = sorted(rng.sample(pairs, min(links, len(pairs))))
    arguments = {clue: [j for i, j in chosen if i == clue] for clue in own_clues}
    candidates = Candidates(sentence, schema, arguments, [site])
    scores = np.random.default_rng(seed).normal(rng.uniform(-0.5, 0.8), 1, candidates.size)
    return candidates, scores
