"""Whether a mention stands for a loss or a gain of its entity's function, by the words around it.

"Knockdown of A raised B" reports an experiment, and claims that A decreases B.
"""

import re
from collections.abc import Sequence

from ..data.document import Document, Entity, Event
from ..text.characters import plain_marks

LOSS, GAIN = "loss", "gain"

_RNAI = r"(?:si|sh|sg|ds) ?RNAs?|RNAi|morpholinos?|antisense(?: oligo\w+)?"
_LOSSES = (
    r"knock[- ]?(?:down|out)s?|silencing|depletion|deletion|ablation|deficiency|loss|inactivation"
    r"|inhibition|blockade|neutrali[sz]ation|deprivation|withdrawal|haploinsufficiency"
    r"|inhibitors?|antagonists?|blockers?"
)
_DEAD = (
    r"dominant[- ](?:negative|inhibitory|interfering)|loss[- ]of[- ]function"
    r"|(?:kinase|phosphatase|catalytic(?:ally)?|enzymatically)[- ]"
    r"(?:dead|inactive|deficient|defective)"
)
_ACTIVE = r"constitutive(?:ly)?[- ]activ(?:e|ated)|gain[- ]of[- ]function|hyperactive"
_GAINS = r"over-?expression|(?:ectopic|forced|enforced|transgenic) expression|agonists?"
_FORM = (
    r"(?: (?:mutants?|forms?|constructs?|versions?|alleles?|variants?|mutations?))*(?: (?:of|in))?"
)
_MODIFIERS = r" (?:(?:the|a|an|both|either|endogenous|human|mouse|murine|wild-type|functional) )*"

# Each cue ends where the mention starts, or starts where it ends.
_BEFORE = {
    LOSS: (
        rf"\b(?i:(?:{_DEAD}){_FORM}(?: \(\w+\))?|(?:{_RNAI}) (?:against|targeting|for|to|of)"
        rf"|(?:neutrali[sz]ing|blocking) antibod(?:y|ies) (?:against|to)|antisense"
        rf"|(?:{_LOSSES}|absence|lack) of|deficien(?:t|cy) (?:in|for)|lacking"
        rf"|knock(?:ing|ed)[- ](?:down|out)|silencing|depleting|deleting|inhibiting|blocking"
        rf"|neutrali[sz]ing){_MODIFIERS}(?:anti-)?$|\b(?:si|sh|sg|dn|DN|siRNA|shRNA)-?$|\bDN $"
    ),
    GAIN: rf"\b(?i:(?:{_ACTIVE}){_FORM}|(?:{_GAINS}) of|over-?express(?:ing|ed)){_MODIFIERS}$",
}
_AFTER = {
    LOSS: (
        rf" ?[(\[]?(?:-/-|\+/-)|-(?:KO|KD|DN)\b| KO\b|(?i:(?: gene|-specific|-targeting)?[- ]"
        rf"(?:{_RNAI}|{_DEAD}|null|deficient|depleted|silenced|(?:{_LOSSES})(?! of\b)"
        rf"|(?:neutrali[sz]ing|blocking) antibod(?:y|ies))\b)"
    ),
    GAIN: rf"(?i:[- ](?:{_GAINS}|over-?expressing|transgenic)\b)",
}
_CUES = [(kind, re.compile(_BEFORE[kind]), re.compile(_AFTER[kind])) for kind in (LOSS, GAIN)]
# In "inhibitors of A-induced B" and "by blocking A, which raises B", A is itself at work.
_AT_WORK = re.compile(
    r"[- ](?:induc|mediat|dependent|driven|stimulat|trigger)|,? which\b|, (?:an?|the) "
)
# A mention that names the reagent is not that of its target.
_REAGENT = re.compile(r"^anti-|antibod(?:y|ies)$|^antibod", re.I)
_AND = re.compile(r"/|, ?|,? (?:and|or|and/or) ")
_PHRASE = re.compile(r"\b(?:in|on|upon|after|following|with)\s+(?:\S+\s+){1,3}$", re.I)
_REACH = 80


def perturbation_of(document: Document, entity: Entity, events: Sequence[Event]) -> str:
    """LOSS, GAIN or nothing. A word that triggers one of the `events` has been counted already."""
    if _REAGENT.search(document.quote(entity)):
        return ""
    first, last = _conjuncts(document, entity)
    before = plain_marks(document.text[max(first - _REACH, 0) : first])
    after = plain_marks(document.text[last : last + _REACH])
    before, after = (re.sub(r"\s", " ", words) for words in (before, after))
    for kind, leading, trailing in _CUES:
        cues = [(last, last + found.end())] if (found := trailing.match(after)) else []
        if (found := leading.search(before)) and not _AT_WORK.match(after):
            cues.append((first - len(found[0]), first))
        if any(not any(a < e.end and e.start < b for e in events) for a, b in cues):
            return kind
    return ""


def _conjuncts(document: Document, entity: Entity) -> tuple[int, int]:
    """The start and end of the list that it is in, as in "knockdown of A and B"."""
    text = document.text
    near = [each for each in document.entities if abs(each.start - entity.start) < _REACH]
    first, last = entity.start, entity.end
    for each in sorted(near, key=lambda each: abs(each.start - entity.start)):
        if each.end <= first and _AND.fullmatch(text, each.end, first):
            first = each.start
        elif last <= each.start and _AND.fullmatch(text, last, each.start):
            last = each.end
    # A comma may end a phrase instead: "In the absence of A, B and C raised D".
    is_list = re.search(r"/|\b(?:and|or)\b", text[first:last]) and not (
        "," in text[first:last] and _PHRASE.search(text, max(first - _REACH, 0), first)
    )
    return (first, last) if is_list else (entity.start, entity.end)
