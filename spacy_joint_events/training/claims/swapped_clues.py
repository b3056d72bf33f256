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

VERBS = {
    **{kind.lower().removesuffix("ion"): kind for kind in MODIFICATIONS if kind.endswith("ation")},
    "ubiquitylat": "Ubiquitination",
    "cleav": "Cleavage",
    "degrad": "Degradation",
}
ROOTS = sorted(root for root in VERBS if "_" not in root)
_WORD = re.compile(rf"({'|'.join(ROOTS)})(ion|es?|ed|ing)")


def verb_root(word: str) -> str:
    """Empty for a word that names no modification."""
    return match[1] if (match := _WORD.fullmatch(word)) else ""


def respelled_verb(root: str, ending: str) -> str:
    return (root + ending).replace("cleavion", "cleavage").replace("degradion", "degradation")


def swapped_copies(gold: GoldSentence, copies: int, rng: random.Random) -> Iterator[GoldSentence]:
    """None unless the sentence has a modification with its enzyme."""
    words = gold.sentence.words
    roots = {
        root
        for event in gold.events
        if (root := verb_root(words[event.clue]))
        and event.type == VERBS[root]
        and any(argument.role == "Cause" for argument in event.arguments)
    }
    for old in sorted(roots)[:1]:
        for new in rng.sample([root for root in ROOTS if root != old], copies):
            yield _swapped(gold, old, new)


def _swapped(gold: GoldSentence, old: str, new: str) -> GoldSentence:
    def respelled(word: str) -> str:
        match = _WORD.fullmatch(word)
        if not match or match[1] != old:
            return word
        return respelled_verb(new, match[2])

    before = gold.sentence.words
    words = list(map(respelled, before))
    events = [
        replace(each, type=VERBS[new])
        if each.type == VERBS[old] and words[each.clue] != before[each.clue]
        else each
        for each in gold.events
    ]
    return replace(gold, sentence=replace(gold.sentence, words=words), events=events)
