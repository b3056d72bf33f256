"""Section 3: how alike two items are by their own words.

Each factor yields named features, with a value near 0 to 1 for every pair of items. None
reads a particular content word, so none can learn a topic.
"""

from operator import or_

import numpy as np
from rapidfuzz.distance import JaroWinkler
from rapidfuzz.process import cdist

from ..documents.article import Matrix
from ..documents.lexical_resources import STEM, follow
from .sides import Sets, Side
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
    inside = a.lemmas_of(a.tokens), a.head_lemmas, b.lemmas_of(b.tokens), b.head_lemmas
    yield "same lemma", overlap(a.head_lemmas, b.head_lemmas)
    yield "same phrase", overlap(a.phrases, b.phrases)
    yield "shared words", by_lemmas(a, b, lambda side: side.tokens)
    yield "head inside", either_way(*inside)
    yield "same prefix", overlap(*([{word[:STEM]} for word in s.first_lemmas] for s in (a, b)))
    yield "spelling", cdist(a.first_lemmas, b.first_lemmas, scorer=JaroWinkler.similarity) ** 4


def learned_edits(a: Side, b: Side, edits: EditModel) -> Features:
    yield "learned edits", edits.similarity(a.first_lemmas, b.first_lemmas)


def names(a: Side, b: Side) -> Features:
    def initials(side: Side) -> Sets:
        return [{"".join(w[0] for w in p.split()) for p in own if " " in p} for own in side.phrases]

    left, right = ([{name.replace(".", "") for name in own} for own in s.names] for s in (a, b))
    yield "shared names", cosine(left, right)
    yield "other names", clash(left, right)
    yield "acronym", either_way(left, initials(a), right, initials(b))
    kinds = [
        [{side.article.names[h] for h in heads} - {""} for heads in side.heads] for side in (a, b)
    ]
    yield "same kind of name", overlap(*kinds)
    yield "other kind of name", clash(*kinds)


def wordnet_and_paraphrases(a: Side, b: Side) -> Features:
    """A paraphrase counts as a synonym, so a PPDB file needs no weights of its own."""
    lexicon = a.lexicon

    def related(table_name: str, left: Sets, right: Sets) -> Matrix:
        table = getattr(lexicon, table_name)
        return either_way(left, follow(table, left), right, follow(table, right))

    paraphrases = related("paraphrases", a.entries, b.entries)
    yield "synonym", np.maximum(overlap(a.senses, b.senses), paraphrases)
    yield "derivation", related("relatives", a.senses, b.senses)
    yield "hypernym", related("hypernyms", a.senses, b.senses)
    yield "antonym", related("antonyms", a.senses, b.senses)
    yield "same hypernym", overlap(*(follow(lexicon.hypernyms, s.senses) for s in (a, b)))
    fields = {side: follow(lexicon.fields, side.entries) for side in (a, b)}
    yield "same field", cosine(fields[a], fields[b])
    saying = ([bool(own & _SAYING_AND_THINKING) for own in fields[side]] for side in (a, b))
    yield from both_and_one("saying", *saying)


def wordnet_at_one_remove(a: Side, b: Side) -> Features:
    """From "murder" to "killed" and from "heist" to "robbery" there is no single pointer."""
    lexicon = a.lexicon
    families = [[*map(or_, s.senses, follow(lexicon.relatives, s.senses))] for s in (a, b)]
    above = [follow(lexicon.hypernyms, family) for family in families]
    yield "same family", overlap(*families)
    yield "family's hypernym", either_way(families[0], above[0], families[1], above[1])
    stems = [[{word[:STEM] for word in own} for own in side.head_lemmas] for side in (a, b)]
    for name, senses in (("definition", (a.senses, b.senses)), ("family's definitions", families)):
        left, right = (follow(lexicon.definitions, own) for own in senses)
        yield f"in the {name}", either_way(stems[0], left, stems[1], right)
        yield f"alike {name}", np.sqrt(cosine(left, right))


def framenet(a: Side, b: Side) -> Features:
    left, right = (follow(a.lexicon.frames, side.entries) for side in (a, b))
    near = [follow(a.lexicon.related_frames, frames) for frames in (left, right)]
    yield "same frame", cosine(left, right)
    yield "related frame", either_way(left, near[0], right, near[1])


def word_vectors(a: Side, b: Side) -> Features:
    heads = a.head_vectors @ b.head_vectors.T
    yield "head vectors", heads
    yield "close head vectors", np.clip(heads * 2.5 - 0.5, 0, 1)
    yield "phrase vectors", by_vectors(a, b, lambda side: side.tokens)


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
