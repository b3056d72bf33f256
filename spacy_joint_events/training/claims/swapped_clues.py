"""Made-up sentences: "A cleaves B" from a training sentence's "A phosphorylates B".

The corpora have a handful of enzymes for most modifications, and none for some. All modifications
are written about alike, so a sentence keeps its parse and its links when its verb is swapped.
"""

import random
import re
from collections.abc import Iterator
from dataclasses import replace

from ...events.links import GoldSentence
from .wide_schema import MODIFICATIONS

_VERBS = {
    **{kind.lower().removesuffix("ion"): kind for kind in MODIFICATIONS if kind.endswith("ation")},
    "ubiquitylat": "Ubiquitination",
    "cleav": "Cleavage",
}
_ROOTS = sorted(root for root in _VERBS if "_" not in root)
_WORD = re.compile(rf"({'|'.join(_ROOTS)})(ion|es?|ed|ing)")


def swapped_copies(gold: GoldSentence, copies: int, rng: random.Random) -> Iterator[GoldSentence]:
    """None unless the sentence has a modification with its enzyme."""
    words = gold.sentence.words
    roots = {
        match[1]
        for event in gold.events
        if (match := _WORD.fullmatch(words[event.clue]))
        and event.type == _VERBS[match[1]]
        and any(argument.role == "Cause" for argument in event.arguments)
    }
    for old in sorted(roots)[:1]:
        for new in rng.sample([root for root in _ROOTS if root != old], copies):
            yield _swapped(gold, old, new)


def _swapped(gold: GoldSentence, old: str, new: str) -> GoldSentence:
    def respelled(word: str) -> str:
        match = _WORD.fullmatch(word)
        if not match or match[1] != old:
            return word
        return (new + match[2]).replace("cleavion", "cleavage")

    before = gold.sentence.words
    words = list(map(respelled, before))
    events = [
        replace(each, type=_VERBS[new])
        if each.type == _VERBS[old] and words[each.clue] != before[each.clue]
        else each
        for each in gold.events
    ]
    return replace(gold, sentence=replace(gold.sentence, words=words), events=events)
