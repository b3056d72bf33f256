"""Copies of labelled texts in the notation of today's papers, which the corpora seldom have."""

import random
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from spacy.lang.en.stop_words import STOP_WORDS

from ...biology.entity_types import PROTEIN
from ...entities.piece_features import Match
from ..corpora.entity_labels import LabelledText
from .literature_labels import GENE

_PREFIXES = "p- p- p sh si sh- si- sg anti- phospho- Δ oe- rh".split()
_SUFFIXES = "-/- -/- +/- −/− fl/fl f/f -KO -cKO -OE -WT -Cre -null -KD Δ".split()
_SYMBOL = re.compile(r"(?<![^\s(])[A-Z][A-Za-z\d-]{2,7}(?![^\s,.)])")
_DECORATED_GENES, _CAPITALISED_WORDS = 0.07, 0.2


def respelled(text: LabelledText, matches: Sequence[Match], rng: random.Random) -> LabelledText:
    """Some genes become "shMYC" or "Myd88-/-", and some words that spell a gene get capitals.

    The latter stay unlabelled, so that the recogniser learns to read the words around a symbol.
    """
    characters = list(text.text)
    for start, end in _plain_words(text, matches):
        if rng.random() < _CAPITALISED_WORDS:
            characters[start:end] = text.text[start:end].upper()
    added = sorted(_decorations(text, rng))
    for offset, affix in reversed(added):
        characters.insert(offset, affix)
    offsets, shifts = [at for at, _ in added], [0, *accumulate(len(affix) for _, affix in added)]
    labels = tuple(
        replace(
            label,
            start=label.start + shifts[bisect_right(offsets, label.start)],
            end=label.end + shifts[bisect_right(offsets, label.end - 1)],
        )
        for label in text.labels
    )
    return replace(text, text="".join(characters), labels=labels)


def _decorations(text: LabelledText, rng: random.Random) -> Iterator[tuple[int, str]]:
    symbols = {match.span() for match in _SYMBOL.finditer(text.text)}
    for label in text.labels:
        is_symbol = label.types <= GENE and (label.start, label.end) in symbols
        if is_symbol and rng.random() < _DECORATED_GENES:
            before, after = (label.start, rng.choice(_PREFIXES)), (label.end, rng.choice(_SUFFIXES))
            yield rng.choice([before, after])


def _plain_words(text: LabelledText, matches: Sequence[Match]) -> list[tuple[int, int]]:
    labelled = {i for label in text.labels for i in range(label.start, label.end)}
    words = {m.span() for m in re.finditer(r"\b[a-z]{3,6}\b", text.text) if m[0] not in STOP_WORDS}
    genes = {(start, end) for start, end, label in matches if label.startswith(PROTEIN)}
    return sorted(span for span in words & genes if span[0] not in labelled)
