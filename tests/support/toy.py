"""A tiny generated corpus about firms, with its parses: nothing in it is biomedical."""

import random
from dataclasses import replace

import spacy
from spacy.tokens import Doc

from spacy_joint_events.data.document import Argument, Document, Entity, Event, Relation
from spacy_joint_events.pipeline.storage import set_annotation, set_standoff
from spacy_joint_events.training.corpora.examples import example_of

FIRMS = ["Acme", "Borg", "Cyan", "Dune", "Echo"]

# Words, heads, labels, and events as (type, trigger, arguments, modifications). An argument
# is a role and a token. F is a firm.
PATTERNS = [
    ("F merged with F .", [1, 1, 1, 2, 1], "nsubj ROOT prep pobj punct",
     [("Merge", 1, [("Object", 0), ("Object", 3)], ())]),
    ("F and F merged elsewhere .", [3, 0, 0, 3, 3, 3], "nsubj cc conj ROOT advmod punct",
     [("Merge", 3, [("Object", 0)], ()), ("Merge", 3, [("Object", 2)], ())]),
    ("F closed in Oslo .", [1, 1, 1, 2, 1], "nsubj ROOT prep pobj punct",
     [("Close", 1, [("Object", 0), ("Place", 3)], ())]),
    ("F never closed .", [2, 2, 2, 2], "nsubj neg ROOT punct",
     [("Close", 2, [("Object", 0)], ("Negation",))]),
    ("F forced the closure of F .", [1, 1, 3, 1, 3, 4, 1], "nsubj ROOT det dobj prep pobj punct",
     [("Close", 3, [("Object", 5)], ()), ("Force", 1, [("Object", 3), ("Agent", 0)], ())]),
    ("F likes F .", [1, 1, 1, 1], "nsubj ROOT dobj punct", []),
]  # fmt: skip


def toy_doc(vocab, seed, pattern):
    """A parsed Doc with its entities, and its gold annotation."""
    rng = random.Random(seed)
    template, heads, labels, events = pattern
    words = [rng.choice(FIRMS) if word == "F" else word for word in template.split()]
    # The number makes each text differ from the others.
    doc = Doc(vocab, [*words, f"#{seed}"], heads=[*heads, heads[-1]],
              deps=[*labels.split(), "punct"], tags=["X"] * (len(words) + 1))  # fmt: skip

    def mention(token, kind):
        return Entity(f"T{token + 1}", kind, doc[token].idx, doc[token].idx + len(doc[token]))

    entities = [mention(i, "Firm") for i, word in enumerate(words) if word in FIRMS]
    sites = [mention(i, "City") for i, word in enumerate(words) if word == "Oslo"]
    event_ids = {trigger: f"E{n}" for n, (_, trigger, _, _) in enumerate(events, 1)}
    records = []
    for n, (kind, trigger, arguments, modifications) in enumerate(events, 1):
        fillers = tuple(
            Argument(
                role, event_ids.get(j, f"T{j + 1}"), [r for r, _ in arguments[: k + 1]].count(role)
            )
            for k, (role, j) in enumerate(arguments)
        )
        records.append(Event(f"E{n}", kind, mention(trigger, kind), fillers, modifications))
    set_standoff(doc, entities)
    return doc, Document(doc.text, entities, sites, records)


# By pattern, the relations that it has in a corpus that is `related`.
RELATIONS = {2: [("Seat", "T4", "T1")], 4: [("Blamed", "T1", "E1")], 5: [("Likes", "T1", "T3")]}


def toy_examples(vocab, count=30, first_seed=0, related=False):
    examples = []
    for seed in range(first_seed, first_seed + count):
        doc, document = toy_doc(vocab, seed, PATTERNS[seed % len(PATTERNS)])
        relations = [
            Relation("R1", kind, (Argument("Arg1", source), Argument("Arg2", target)))
            for kind, source, target in RELATIONS.get(seed % len(PATTERNS), ())
        ]
        set_annotation(doc, replace(document, relations=relations) if related else document)
        examples.append(example_of(doc))
    return examples


TOK2VEC = {
    "@architectures": "spacy.HashEmbedCNN.v2",
    "width": 16,
    "depth": 1,
    "embed_size": 100,
    "window_size": 1,
    "maxout_pieces": 2,
    "subword_features": True,
    "pretrained_vectors": False,
}


def neural(**settings):
    """The extractor's setting for one small neural scorer."""
    small = {"width": 24, "depth": 1, "batch_size": 4, "learn_rate": 0.01, **settings}
    return {"small": {"@misc": "spacy_joint_events.NeuralScorer.v1", **small}}


def toy_pipeline(epochs=6, related=False, **settings):
    nlp = spacy.blank("en")
    nlp.add_pipe("joint_event_extractor", config={"model": {"size": 2**16}, **settings})
    examples = toy_examples(nlp.vocab, related=related)
    nlp.initialize(lambda: examples)
    for _ in range(epochs):
        nlp.update(examples)
    return nlp
