"""Section 3: how alike two items are by their own words.

Each factor yields named features, with a value near 0 to 1 for every pair of items. None
reads a particular content word, so none can learn a topic.
"""

import numpy as np
from rapidfuzz.distance import JaroWinkler
from rapidfuzz.process import cdist

from ..documents.article import Matrix
from ..documents.lexical_resources import STEM
from .sides import Sets, Side, once
from .similarities import (
    Features,
    both_and_one,
    by_lemmas,
    by_vectors,
    clash,
    cosine,
    either_way,
    overlap,
)
from .string_edits import EditModel

# WordNet's lexicographer files verb.communication and verb.cognition.
_SAYING_AND_THINKING = {"32", "31"}
_WORD_CLASSES = {
    "pronoun": ("PRP", "W", "DT"),
    "verb": ("V",),
    "plural": ("NNS",),
    "name": ("NNP",),
}


def strings(a: Side, b: Side) -> Features:
    inside = a.lemmas_of("tokens"), a.head_lemmas, b.lemmas_of("tokens"), b.head_lemmas
    yield "same lemma", overlap(a.head_lemmas, b.head_lemmas)
    yield "same phrase", overlap(a.phrases, b.phrases)
    yield "shared words", by_lemmas(a, b, "tokens")
    yield "head inside", either_way(*inside)
    yield "same prefix", overlap(*([{word[:STEM]} for word in s.first_lemmas] for s in (a, b)))
    yield "spelling", cdist(a.first_lemmas, b.first_lemmas, scorer=JaroWinkler.similarity) ** 4


def learned_edits(a: Side, b: Side, edits: EditModel) -> Features:
    yield "learned edits", edits.similarity(a.first_lemmas, b.first_lemmas)


@once
def _names(side: Side) -> tuple[Sets, Sets, Sets]:
    """Their words, their initials and their kinds."""
    return (
        Sets({name.replace(".", "") for name in own} for own in side.names),
        Sets({"".join(w[0] for w in p.split()) for p in own if " " in p} for own in side.phrases),
        Sets({side.article.names[head] for head in heads} - {""} for heads in side.heads),
    )


def names(a: Side, b: Side) -> Features:
    (left, left_initials, left_kinds), (right, right_initials, right_kinds) = _names(a), _names(b)
    yield "shared names", cosine(left, right)
    yield "other names", clash(left, right)
    yield "acronym", either_way(left, left_initials, right, right_initials)
    yield "same kind of name", overlap(left_kinds, right_kinds)
    yield "other kind of name", clash(left_kinds, right_kinds)


def _related(a: Side, b: Side, table: str, sets: str) -> Matrix:
    left, right = getattr(a, sets), getattr(b, sets)
    return either_way(left, a.followed(table, sets), right, b.followed(table, sets))


def wordnet_and_paraphrases(a: Side, b: Side) -> Features:
    """A paraphrase counts as a synonym, so a PPDB file needs no weights of its own."""
    paraphrases = _related(a, b, "paraphrases", "entries")
    yield "synonym", np.maximum(overlap(a.senses, b.senses), paraphrases)
    yield "derivation", _related(a, b, "relatives", "senses")
    yield "hypernym", _related(a, b, "hypernyms", "senses")
    yield "antonym", _related(a, b, "antonyms", "senses")
    yield "same hypernym", overlap(*(side.followed("hypernyms", "senses") for side in (a, b)))
    fields = [side.followed("fields", "entries") for side in (a, b)]
    yield "same field", cosine(*fields)
    saying = ([bool(own & _SAYING_AND_THINKING) for own in side] for side in fields)
    yield from both_and_one("saying", *saying)


def wordnet_at_one_remove(a: Side, b: Side) -> Features:
    """From "murder" to "killed" and from "heist" to "robbery" there is no single pointer."""
    yield "same family", overlap(a.families, b.families)
    yield "family's hypernym", _related(a, b, "hypernyms", "families")
    for name, senses in (("definition", "senses"), ("family's definitions", "families")):
        left, right = (side.followed("definitions", senses) for side in (a, b))
        yield f"in the {name}", either_way(a.stems, left, b.stems, right)
        yield f"alike {name}", np.sqrt(cosine(left, right))


def framenet(a: Side, b: Side) -> Features:
    yield "same frame", cosine(a.frames, b.frames)
    yield "related frame", _related(a, b, "related_frames", "frames")


def word_vectors(a: Side, b: Side) -> Features:
    heads = a.head_vectors @ b.head_vectors.T
    yield "head vectors", heads
    yield "close head vectors", np.clip(heads * 2.5 - 0.5, 0, 1)
    yield "phrase vectors", by_vectors(a, b, "tokens")


def agreement(a: Side, b: Side) -> Features:
    yield "same gender", overlap(a.genders, b.genders)
    yield "other gender", clash(a.genders, b.genders)
    yield "other number", clash(a.plurality, b.plurality)


def word_classes(a: Side, b: Side) -> Features:
    for name, tags in _WORD_CLASSES.items():
        left, right = ([s.tags[head].startswith(tags) for head in s.first] for s in (a, b))
        yield from both_and_one(name, left, right)
    yield from both_and_one("long", *([len(own) > 1 for own in s.tokens] for s in (a, b)))


def extracted_types(a: Side, b: Side) -> Features:
    """For an extractor's events, whose participants are known by name."""
    types = [[{item.type} - {""} for item in side.items] for side in (a, b)]
    same_names = cosine(a.participant_names, b.participant_names) > 0.999
    yield "same type", overlap(*types)
    yield "same participants", overlap(*types) * same_names


WORD_FACTORS = (
    strings,
    names,
    wordnet_and_paraphrases,
    wordnet_at_one_remove,
    framenet,
    word_vectors,
    agreement,
    word_classes,
    extracted_types,
)
