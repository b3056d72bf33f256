"""The dictionaries of Table 1, and each word's precision as a clue, from the training corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from .links import GoldSentence
from .words import after_hyphen, stem

# Beside the event types, a stem's counts have these two.
_SEEN, _SITE = "(seen)", "(site)"


class Entry(NamedTuple):
    clue_precision: float = 0.0
    site_precision: float = 0.0
    usual_type: str = ""
    clue_count: int = 0


@dataclass(frozen=True)
class Lexicon:
    """`counts[stem]` says how often the stem was seen, a site, and a clue of each type."""

    counts: Mapping[str, Mapping[str, int]]
    left_out: Mapping[str, Mapping[str, int]] | None = None

    @classmethod
    def read(cls, gold: Iterable[GoldSentence]) -> "Lexicon":
        counts = _count(gold)
        return cls({word: dict(uses) for word, uses in sorted(counts.items()) if len(uses) > 1})

    def without(self, document: Iterable[GoldSentence]) -> "Lexicon":
        """The lexicon as if this training document had not been in the corpus.

        A document that saw its own labels would teach the model to trust rare clues blindly.
        """
        return Lexicon(self.counts, _count(document))

    def look_up(self, word: str) -> Entry:
        """Falls back on what follows the last hyphen, as in "PMA-induced"."""
        return self._entry(stem(word)) or self._entry(stem(after_hyphen(word))) or Entry()

    def _entry(self, key: str) -> Entry | None:
        if key not in self.counts:
            return None
        uses = Counter(self.counts[key])
        if self.left_out:
            uses -= Counter(self.left_out.get(key))
        seen, sites = uses.pop(_SEEN, 0), uses.pop(_SITE, 0)
        if not seen or not (uses or sites):
            return None
        clues = uses.total()
        # One more sighting in the divisor keeps a single lucky one from looking certain.
        usual_type = max(sorted(uses), key=uses.__getitem__, default="")
        return Entry(clues / (seen + 1), sites / (seen + 1), usual_type, clues)


def _count(gold: Iterable[GoldSentence]) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for each in gold:
        words, entities = each.sentence.words, each.sentence.entities
        types = {event.clue: event.type for event in each.events}
        uses = [(token, _SEEN) for token in range(len(words)) if token not in entities]
        uses += [*types.items(), *((token, _SITE) for token in each.sites)]
        for token, use in uses:
            counts[stem(words[token])][use] += 1
    return dict(counts)
