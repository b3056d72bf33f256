"""How a piece of evidence stands to the finding or merged edge that it belongs to."""

from collections import Counter
from collections.abc import Iterable

STANCES = "supporting", "negated", "speculated", "opposite"
SUPPORTING, NEGATED, SPECULATED, OPPOSITE = STANCES


def stance(sign: int, negated: bool, speculated: bool, leading: int) -> str:
    if negated or speculated:
        return NEGATED if negated else SPECULATED
    return SUPPORTING if sign == leading else OPPOSITE


def leading_sign(evidence: Iterable[tuple[object, int, bool]]) -> int:
    """From (document, sign, is plainly stated): that of most documents, and of equals the first."""
    votes = dict.fromkeys(evidence)
    plain = [sign for _, sign, is_plain in votes if is_plain]
    return Counter(plain or [sign for _, sign, _ in votes]).most_common(1)[0][0]
