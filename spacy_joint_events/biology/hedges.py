"""Whether the words around two related mentions deny their relation, or only wonder about it.

Events have a classifier for this, and relations have no labels to learn one from.
"""

import re

from ..text.offsets import Offsets

_CLAUSE_END = re.compile(
    r"[;:.]\s|\b(?:but|whereas|while|although|though|because|which|suggesting|indicating)\b"
    r"|\b(?:found|show\w*|observed|demonstrate\w*|reveal\w*) that\b|, (?:and|we)\b"
)
_DENIAL = re.compile(
    r"\b(?:not(?! only| just)|cannot|never|neither|nor|no(?! longer)|fail(?:s|ed)? to|unable to"
    r"|without \w+ing|independent(?:ly)?|unaffected|unchanged|unaltered|dispensable)\b|n['’]t\b"
)
_DENIED_SUBJECT = re.compile(r"\b(?:[Nn]either|nor|not(?: by| of)?|[Nn]o)(?: [\w-]+){0,3} $")
_DENIED_AFTER = re.compile(
    r"[\w -]{0,25} (?:(?:is|are|was|were|did|does|do|could) not"
    r"|(?:was|were|remained) un(?:aff|ch|alt))"
)
_EXCEPTION = re.compile(r"^ not (?:[^,)]+[,)]|(?:\S+ ){3})")
_MODAL = re.compile(r"\b(?:may|might|could(?! not)|would|possibly|potentially|perhaps|whether)\b")
_QUESTION = re.compile(
    r"\b(?:whether|hypothesi[sz]\w+|speculate\w*|postulate\w*|possibility|possible that"
    r"|(?:ask|test|examin|determin|investigat|explor|assess|evaluat|stud[yi])\w* "
    r"(?:if|how|the (?:\w+ )?"
    r"(?:effects?|role|impact|influence|ability|relationship|association)))\b",
    re.I,
)
# "The mTOR inhibitor rapamycin" holds whatever is asked or denied of rapamycin.
_DESCRIBES = re.compile(
    r"[\w -]{0,20}(?:inhibitor|agonist|activator|blocker)s?[ ,(]+(?:[\w-]+ \()?"
)
_REACH = 200


def hedges(text: str, sentence: Offsets, one: Offsets, other: Offsets) -> tuple[bool, bool]:
    """Whether it is negated, and whether it is speculated."""
    (start, end), (first, second) = sentence, sorted([one, other])
    if _DESCRIBES.fullmatch(text, first[1], second[0]):
        return False, False
    before = _CLAUSE_END.split(text[max(first[0] - _REACH, start) : first[0]])[-1]
    *earlier, last = _CLAUSE_END.split(text[max(first[1], second[0] - _REACH) : second[0]])
    after = _CLAUSE_END.split(text[second[1] : min(second[1] + _REACH, end)])[0]
    # In "A, but not B, raised C", the denial is B's.
    between = _EXCEPTION.sub("", last) if earlier else last
    is_coordinated = bool(re.fullmatch(r",? (?:and|or|with) ", between))
    negated = (
        _DENIAL.search(between)
        or _DENIED_SUBJECT.search(before)
        or after.startswith("-independent")
        or (is_coordinated and _DENIED_AFTER.match(after))
    )
    speculated = _MODAL.search(between) or (_QUESTION.search(before + between) and not earlier)
    return bool(negated), bool(speculated)
