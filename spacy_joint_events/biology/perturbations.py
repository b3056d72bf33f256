"""Whether a mention stands for a loss or a gain of its entity's function, by the words around it.

"Knockdown of A raised B" reports an experiment, and claims that A decreases B.
"""

import re
from collections.abc import Sequence
from functools import cached_property

from ..data.document import Document, Entity, Event
from ..text.characters import plain_marks
from ..text.offsets import Offsets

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
        rf"|(?:{_LOSSES}|absence|lack) of|deficien(?:t|cy) (?:in|for)|lacking|depleted (?:of|for)"
        rf"|knock(?:ing|ed)[- ](?:down|out)|silencing|depleting|deleting|inhibiting|blocking"
        rf"|neutrali[sz]ing){_MODIFIERS}(?:anti-)?$|\b(?:si|sh|sg|dn|DN|siRNA|shRNA)-?$|\bDN $"
    ),
    GAIN: rf"\b(?i:(?:{_ACTIVE}){_FORM}|(?:{_GAINS}) of|over-?express(?:ing|ed)){_MODIFIERS}$",
}
_AFTER = {
    LOSS: (
        rf" ?[(\[]?(?:-/-|\+/-)|-DN\b|[- ]?(?:[cCdD]?KO|KD)s?\b"
        rf"|(?i:(?: gene|-specific|-targeting)?[- ]"
        rf"(?:{_RNAI}|{_DEAD}|null|deficient|depleted|silenced|deleted|knocked[- ](?:down|out)"
        rf"|(?:{_LOSSES})(?! of\b)"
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
_AND = re.compile(r"/|-?, ?|-?,? (?:and|or|and/or) ")
_PHRASE = re.compile(r"\b(?:in|on|upon|after|following|with)\s+(?:\S+\s+){1,3}$", re.I)
_REACH, _SURELY_A_LIST = 80, 3


class Perturbations:
    """Of one document's mentions."""

    def __init__(self, document: Document) -> None:
        self._document = document

    def of(self, entity: Entity, events: Sequence[Event] = ()) -> str:
        """LOSS, GAIN or nothing. A word that triggers one of the `events` is counted already."""
        text = self._document.text
        if _REAGENT.search(self._document.quote(entity)):
            return ""
        first, last = self._lists.get((entity.start, entity.end), (entity.start, entity.end))
        before = plain_marks(text[max(first - _REACH, 0) : first])
        after = plain_marks(text[last : last + _REACH])
        before, after = (re.sub(r"\s", " ", words) for words in (before, after))
        for kind, leading, trailing in _CUES:
            cues = [(last, last + found.end())] if (found := trailing.match(after)) else []
            if (found := leading.search(before)) and not _AT_WORK.match(after):
                cues.append((first - len(found[0]), first))
            if any(not any(a < e.end and e.start < b for e in events) for a, b in cues):
                return kind
        return ""

    @cached_property
    def _lists(self) -> dict[Offsets, Offsets]:
        """The extent of the list that each mention is in, as in "knockdown of A and B"."""
        text, runs = self._document.text, list[list[Offsets]]()
        for span in sorted({(each.start, each.end) for each in self._document.entities}):
            if runs and _AND.fullmatch(text, runs[-1][-1][1], span[0]):
                runs[-1].append(span)
            elif not runs or runs[-1][-1][1] <= span[0]:
                runs.append([span])
        extents = ((run, (run[0][0], run[-1][1])) for run in runs if _is_list(text, run))
        return {span: extent for run, extent in extents for span in run}


def _is_list(text: str, run: Sequence[Offsets]) -> bool:
    """A comma may end a phrase instead: "In the absence of A, B and C raised D"."""
    first, words = run[0][0], text[run[0][0] : run[-1][1]]
    has_conjunction = len(run) > _SURELY_A_LIST or re.search(r"/|\b(?:and|or)\b", words)
    ends_phrase = "," in words and _PHRASE.search(text, max(first - _REACH, 0), first)
    return bool(has_conjunction and not ends_phrase)
