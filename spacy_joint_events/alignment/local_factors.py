"""Section 3: how alike two items are, apart from any other link.

Each factor yields named features, with a value near 0 to 1 for every pair of items. None
reads a particular content word, so none can learn a topic.
"""

from collections.abc import Callable, Iterator

import numpy as np
from rapidfuzz.distance import JaroWinkler
from rapidfuzz.process import cdist

from . import structure
from .article import Matrix
from .lexicon import STEM, follow
from .sides import Sets, Side
from .similarities import clash, cosine, either_way, overlap, tree_edit_distances
from .string_edits import EditModel

Features = Iterator[tuple[str, Matrix]]
LocalFactor = Callable[[Side, Side, EditModel], Features]

LOCAL_FACTORS: list[LocalFactor] = []

# WordNet's lexicographer files verb.communication and verb.cognition.
_SAYING_AND_THINKING = {"32", "31"}


def local_factor(factor: LocalFactor) -> LocalFactor:
    LOCAL_FACTORS.append(factor)
    return factor


def _both(a: Side, b: Side, values: Callable[[Side], Matrix]) -> Matrix:
    return np.minimum.outer(values(a), values(b))


def _either(a: Side, b: Side, values: Callable[[Side], Matrix]) -> Matrix:
    return np.maximum.outer(values(a), values(b))


def _by_vectors(a: Side, b: Side, tokens: Callable[[Side], list[list[int]]]) -> Matrix:
    return a.vectors_of(tokens(a)) @ b.vectors_of(tokens(b)).T


def _by_lemmas(a: Side, b: Side, tokens: Callable[[Side], list[list[int]]]) -> Matrix:
    return cosine(a.lemmas_of(tokens(a)), b.lemmas_of(tokens(b)))


@local_factor
def strings(a: Side, b: Side, edits: EditModel) -> Features:
    left, right = ([side.article.lemmas[head] for head in side.first] for side in (a, b))
    yield "same lemma", overlap(a.head_lemmas, b.head_lemmas)
    yield "same phrase", overlap(a.phrases, b.phrases)
    yield "shared words", _by_lemmas(a, b, lambda side: side.tokens)
    yield (
        "head inside",
        either_way(a.lemmas_of(a.tokens), a.head_lemmas, b.lemmas_of(b.tokens), b.head_lemmas),
    )
    yield (
        "same prefix",
        overlap([{word[:STEM]} for word in left], [{word[:STEM]} for word in right]),
    )
    yield "spelling", cdist(left, right, scorer=JaroWinkler.similarity) ** 4
    yield "learned edits", edits.similarity(left, right)


@local_factor
def names(a: Side, b: Side, edits: EditModel) -> Features:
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


@local_factor
def wordnet_and_paraphrases(a: Side, b: Side, edits: EditModel) -> Features:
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
    saying = {
        s: np.array([bool(f & _SAYING_AND_THINKING) for f in fields[s]], np.float32) for s in fields
    }
    yield "both saying", _both(a, b, saying.__getitem__)
    yield "one saying", _either(a, b, saying.__getitem__)


@local_factor
def wordnet_at_one_remove(a: Side, b: Side, edits: EditModel) -> Features:
    """From "murder" to "killed" and from "heist" to "robbery" there is no single pointer."""
    lexicon = a.lexicon
    families = [
        [
            own | derived
            for own, derived in zip(s.senses, follow(lexicon.relatives, s.senses), strict=True)
        ]
        for s in (a, b)
    ]
    above = [follow(lexicon.hypernyms, family) for family in families]
    yield "same family", overlap(*families)
    yield "family's hypernym", either_way(families[0], above[0], families[1], above[1])
    stems = [[{word[:STEM] for word in own} for own in side.head_lemmas] for side in (a, b)]
    for name, senses in (("definition", (a.senses, b.senses)), ("family's definitions", families)):
        left, right = (follow(lexicon.definitions, own) for own in senses)
        yield f"in the {name}", either_way(stems[0], left, stems[1], right)
        yield f"alike {name}", np.sqrt(cosine(left, right))


@local_factor
def framenet(a: Side, b: Side, edits: EditModel) -> Features:
    left, right = (follow(a.lexicon.frames, side.entries) for side in (a, b))
    near = [follow(a.lexicon.related_frames, frames) for frames in (left, right)]
    yield "same frame", cosine(left, right)
    yield "related frame", either_way(left, near[0], right, near[1])


@local_factor
def word_vectors(a: Side, b: Side, edits: EditModel) -> Features:
    heads = a.head_vectors @ b.head_vectors.T
    yield "head vectors", heads
    yield "close head vectors", np.clip(heads * 4 - 2, 0, 1)
    yield "phrase vectors", _by_vectors(a, b, lambda side: side.tokens)


@local_factor
def agreement(a: Side, b: Side, edits: EditModel) -> Features:
    yield "same gender", overlap(a.genders, b.genders)
    yield "other gender", clash(a.genders, b.genders)
    yield "other number", clash(a.plurality, b.plurality)
    yield "one pronoun", _either(a, b, lambda s: s.flags(lambda h: not s.article.is_content(h)))
    yield "both verbs", _both(a, b, lambda s: s.flags(lambda h: s.tags[h].startswith("V")))
    yield "one verb", _either(a, b, lambda s: s.flags(lambda h: s.tags[h].startswith("V")))


@local_factor
def dates_and_numbers(a: Side, b: Side, edits: EditModel) -> Features:
    places = {"mention": (a.tokens, b.tokens), "participants": (a.participants, b.participants)}
    for place, (left, right) in places.items():
        for name, find in (("numbers", Side.numbers_in), ("dates", Side.dates_in)):
            values = find(a, left), find(b, right)
            yield f"same {name} in {place}", overlap(*values)
            yield f"other {name} in {place}", clash(*values)


@local_factor
def context(a: Side, b: Side, edits: EditModel) -> Features:
    yield "sentence words", _by_lemmas(a, b, lambda side: side.sentences)
    yield "sentence vectors", _by_vectors(a, b, lambda side: side.sentences) ** 4
    yield "nearby words", _by_lemmas(a, b, lambda side: side.window(4))
    yield "nearby vectors", _by_vectors(a, b, lambda side: side.window(2))


@local_factor
def syntax(a: Side, b: Side, edits: EditModel) -> Features:
    yield "participant words", _by_lemmas(a, b, lambda side: side.participants)
    yield "participant vectors", _by_vectors(a, b, lambda side: side.participants)
    for name, find in (("subject", structure.subjects), ("object", structure.objects)):
        tokens = {s: s.around(lambda head: find(s.article, head)) for s in (a, b)}  # noqa: B023
        yield f"{name} vectors", _by_vectors(a, b, tokens.__getitem__)
        yield f"other {name}", clash(a.lemmas_of(tokens[a]), b.lemmas_of(tokens[b]))
    yield (
        "governor vectors",
        _by_vectors(a, b, lambda s: s.around(lambda h: [s.article.parse.heads[h]])),
    )


@local_factor
def tree_edits(a: Side, b: Side, edits: EditModel) -> Features:
    """Between the two heads with their dependents, by dependency label and by lemma."""
    for name, columns in (
        ("tree shape", (a.article.parse.labels, b.article.parse.labels)),
        ("tree words", (a.article.lemmas, b.article.lemmas)),
    ):
        left, right = (
            [
                (column[head], [column[t] for t in side.article.children[head]])
                for head in side.first
            ]
            for side, column in zip((a, b), columns, strict=True)
        )
        largest = np.maximum.outer([len(c) for _, c in left], [len(c) for _, c in right]) + 1
        yield name, 1 - tree_edit_distances(left, right) / largest.astype(np.float32)


@local_factor
def prominence(a: Side, b: Side, edits: EditModel) -> Features:
    """What a story is about comes early and often, and is what two articles share."""

    def earliness(side: Side) -> Matrix:
        return np.exp(-np.array([min(heads) for heads in side.heads], np.float32) / 60)

    def frequency(side: Side, counted: Side) -> Matrix:
        counts = [max(map(counted.lemma_counts.__getitem__, own)) for own in side.head_lemmas]
        return np.minimum(np.log1p(np.array(counts, np.float32)) / 2.5, 1)

    def chain_length(side: Side) -> Matrix:
        return np.minimum(np.log(np.array([*map(len, side.heads)], np.float32)) / 2, 1)

    def centrality(side: Side) -> Matrix:
        lead = [t for t in range(min(len(side.tags), 60)) if side.article.is_content(t)]
        return side.head_vectors @ side.vectors_of([lead])[0]

    measures: dict[str, Callable[[Side], Matrix]] = {
        "early": earliness,
        "frequent": lambda side: frequency(side, side),
        "in the other text": lambda side: frequency(side, b if side is a else a),
        "long chains": chain_length,
        "central": centrality,
        "rare": lambda side: side.article.rarity[side.first],
    }
    for name, measure in measures.items():
        values = {side: measure(side) for side in (a, b)}
        yield f"both {name}", _both(a, b, values.__getitem__)
        yield f"one {name}", _either(a, b, values.__getitem__)


@local_factor
def extracted_types(a: Side, b: Side, edits: EditModel) -> Features:
    """For an extractor's events, whose participants are known by name."""
    types = [[{item.type} - {""} for item in side.items] for side in (a, b)]
    participants = [[set(map(str, item.participants or ())) for item in s.items] for s in (a, b)]
    yield "same type", overlap(*types)
    yield "same participants", overlap(*types) * (cosine(*participants) > 0.999)
