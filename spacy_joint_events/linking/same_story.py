"""Whether two articles tell one story: the features of a logistic regression.

Look-alike stories have their words in common, and differ in who, where, when and how many.
"""

from collections.abc import Iterator

import numpy as np

from ..alignment.similarities import dot
from .profiles import Profile, Weights


def story_features(a: Profile, b: Profile) -> dict[str, float]:
    """They are the same in either order."""
    return dict(_features(a, b))


def _features(a: Profile, b: Profile) -> Iterator[tuple[str, float]]:
    yield "bias", 1
    yield "alike meaning", float(np.dot(a.meaning, b.meaning))
    yield "alike leads", dot(a.lead["words"], b.lead["words"]) ** 0.5
    for kind in ("words", "people", "years"):
        yield f"alike {kind}", dot(a.whole[kind], b.whole[kind]) ** 0.5
    for kind in ("people", "places", "numbers", "months", "days"):
        found = (_share(one.lead[kind], other, True) for one, other in ((a, b), (b, a)))
        yield f"the leads' {kind} are shared", min(found)
    # That one text says more than the other is no contradiction, so both have to differ.
    for kind in ("people", "places", "bodies", "rare names", "years", "months", "days"):
        missing = (_share(one.whole[kind], other, False) for one, other in ((a, b), (b, a)))
        yield f"other {kind}", min(missing)
    missing = (_share(one.lead["numbers"], other, False) for one, other in ((a, b), (b, a)))
    yield "other numbers in the leads", min(missing)


def _share(words: Weights, other: Profile, is_there: bool) -> float:
    """The share of some words that the other text has, or lacks."""
    known = other.whole["words"]
    return sum(weight**2 for word, weight in words.items() if (word in known) == is_there)
