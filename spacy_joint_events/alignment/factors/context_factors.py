"""Section 3: how alike two items are by what stands around them in their sentences."""

import numpy as np

from ..documents.english import OTHER_OCCASION
from ..documents.grammar import TO_COME, objects, subjects, tense_of
from .sides import Side
from .similarities import (
    Features,
    both_and_one,
    both_and_one_way,
    by_lemmas,
    by_vectors,
    clash,
    coverage,
    overlap,
    tree_edit_distances,
)


def dates_and_numbers(a: Side, b: Side) -> Features:
    places = {"mention": (a.tokens, b.tokens), "participants": (a.participants, b.participants)}
    for place, (left, right) in places.items():
        for name, find in (("numbers", Side.numbers_in), ("dates", Side.dates_in)):
            values = find(a, left), find(b, right)
            yield f"same {name} in {place}", overlap(*values)
            yield f"other {name} in {place}", clash(*values)


def context(a: Side, b: Side) -> Features:
    yield "sentence words", by_lemmas(a, b, lambda side: side.sentences)
    yield "sentence vectors", by_vectors(a, b, lambda side: side.sentences)
    yield "nearby words", by_lemmas(a, b, lambda side: side.window(4))
    yield "nearby vectors", by_vectors(a, b, lambda side: side.window(2))
    yield "clause vectors", by_vectors(a, b, lambda side: side.clauses)


def paraphrased_context(a: Side, b: Side) -> Features:
    """How much of what is said around one item is said around the other, in whatever words."""
    places = {
        "sentence": (a.sentences, b.sentences),
        "window": (a.window(4), b.window(4)),
        "participants": (a.participants, b.participants),
    }
    for place, (left, right) in places.items():
        yield from both_and_one_way(f"echoed {place}", *coverage(a.article, left, b.article, right))


def syntax(a: Side, b: Side) -> Features:
    yield "participant words", by_lemmas(a, b, lambda side: side.participants)
    yield "participant vectors", by_vectors(a, b, lambda side: side.participants)
    for name, find in (("subject", subjects), ("object", objects)):
        tokens = {s: s.around(lambda head: find(s.article, head)) for s in (a, b)}  # noqa: B023
        yield f"{name} vectors", by_vectors(a, b, tokens.__getitem__)
        yield f"other {name}", clash(a.lemmas_of(tokens[a]), b.lemmas_of(tokens[b]))
    yield (
        "governor vectors",
        by_vectors(a, b, lambda s: s.around(lambda h: [s.article.parse.heads[h]])),
    )


def tree_edits(a: Side, b: Side) -> Features:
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


def standing(a: Side, b: Side) -> Features:
    """Whether an item is the news, or its background, its source or its outlook."""

    def tests(side: Side, head: int, clause: list[int]) -> dict[str, bool]:
        article, label = side.article, side.article.parse.labels[head]
        return {
            "main verb": label == "ROOT",
            "modifier": label in ("compound", "amod"),
            "reporting": bool(article.dependents(head, "ccomp")),
            "to come": tense_of(article, head) in TO_COME,
            "another occasion": any(article.words[t] in OTHER_OCCASION for t in clause),
        }

    left, right = (
        [tests(s, *item) for item in zip(s.first, s.clauses, strict=True)] for s in (a, b)
    )
    for name in left[0]:
        yield from both_and_one(name, [own[name] for own in left], [own[name] for own in right])


CONTEXT_FACTORS = (dates_and_numbers, context, paraphrased_context, syntax, tree_edits, standing)
