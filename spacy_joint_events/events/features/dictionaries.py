"""The dictionaries of Table 1, and each word's precision as a clue, from the training corpus."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..links import GoldSentence
from ..sentences import Sentence


@lru_cache(maxsize=2**16)
def stem(word: str) -> str:
    """The Porter stem, with "up-regulated" and "upregulation" alike."""
    import snowballstemmer  # Late, because it loads the stemmers of all languages.

    # A stemmer keeps state, so threads can't share one.
    return snowballstemmer.stemmer("porter").stemWord(word.replace("-", "")) or word


def after_hyphen(word: str) -> str:
    return word.rpartition("-")[2] or word


# Beside the event types, a stem's counts have these two. A site's type follows its mark.
_SEEN, _SITE = "(seen)", "(site)"
# Before a stem, for its uses as a twin.
_TWIN = "(twin) "
# A word that was seen this often, and never as a clue or site, is no matter for guessing.
_WELL_KNOWN = 3
_SHORTEST_ENDING, _LONGEST_PREFIX = 5, 8


class Entry(NamedTuple):
    """`like` is the stem that the entry is borrowed from, if the word has none of its own."""

    clue_precision: float = 0.0
    site_precision: float = 0.0
    usual_type: str = ""
    clue_count: int = 0
    usual_site_type: str = ""
    types: frozenset[str] = frozenset()
    like: str = ""


@dataclass(frozen=True)
class Lexicon:
    """`counts[stem]` says how often the stem was seen, and a site or clue of each type.

    One that `guesses` takes a new word for a known one with other digits, as "Lys27" for
    "Lys9", or with no prefix, as "hypoacetylation" for "acetylation".
    """

    counts: Mapping[str, Mapping[str, int]]
    guesses: bool = False
    left_out: Mapping[str, Mapping[str, int]] | None = None

    @classmethod
    def read(cls, gold: Iterable[GoldSentence], *, guesses: bool) -> "Lexicon":
        def matters(key: str, uses: Counter[str]) -> bool:
            is_well_known = uses[_SEEN] >= _WELL_KNOWN and not key.startswith(_TWIN)
            return len(uses) > 1 or (guesses and is_well_known)

        counts = sorted(cls({}, guesses)._count(gold).items())
        return cls({key: dict(uses) for key, uses in counts if matters(key, uses)}, guesses)

    def without(self, document: Iterable[GoldSentence]) -> "Lexicon":
        """The lexicon as if this training document had not been in the corpus.

        A document that saw its own labels would teach the model to trust rare clues blindly.
        """
        return replace(self, left_out=self._count(document))

    @cached_property
    def clues(self) -> int:
        """How many the corpus has."""
        uses = (each for own in self.counts.values() for each in own.items())
        return sum(count for use, count in uses if not use.startswith((_SEEN, _SITE)))

    def look_up(self, word: str, twin: bool = False) -> Entry:
        """Falls back on what follows the last hyphen, as in "PMA-induced"."""
        mark = _TWIN if twin else ""
        if entry := self._entry(mark + stem(word)) or self._entry(mark + stem(after_hyphen(word))):
            return entry
        if self.guesses and self._sightings(stem(word)) < _WELL_KNOWN:
            for key in _likenesses(stem(word)):
                if entry := self._entry(mark + key):
                    return entry._replace(like=key)
        return Entry()

    def add_twins(self, sentence: Sentence) -> Sentence:
        """A twin for each word that has been two things at once, unless it has one to spare."""
        twins = enumerate(sentence.hosts, sentence.length)
        spare = {host for twin, host in twins if twin not in sentence.entities}
        words = enumerate(sentence.words[: sentence.length])
        return sentence.with_twins(
            [i for i, word in words if _TWIN + stem(word) in self.counts and i not in spare]
        )

    def _sightings(self, key: str) -> int:
        own = self.left_out.get(key, {}).get(_SEEN, 0) if self.left_out else 0
        return self.counts.get(key, {}).get(_SEEN, 0) - own

    def _uses(self, key: str) -> Counter[str]:
        uses = Counter(self.counts.get(key))
        return uses - Counter(self.left_out.get(key)) if self.left_out else uses

    def _entry(self, key: str) -> Entry | None:
        if key not in self.counts:
            return None
        if key not in self._entries:
            self._entries[key] = self._read_entry(key)
        return self._entries[key]

    @cached_property
    def _entries(self) -> dict[str, Entry | None]:
        return {}

    def _read_entry(self, key: str) -> Entry | None:
        uses = self._uses(key)
        seen = uses.pop(_SEEN, 0)
        if not seen or not uses:
            return None
        sites = Counter({use: count for use, count in uses.items() if use.startswith(_SITE)})
        clues = uses - sites
        # One more sighting in the divisor keeps a single lucky one from looking certain.
        precisions = clues.total() / (seen + 1), sites.total() / (seen + 1)
        site_type = _usual(sites).removeprefix(_SITE)
        return Entry(*precisions, _usual(clues), clues.total(), site_type, frozenset(clues))

    def _count(self, gold: Iterable[GoldSentence]) -> dict[str, Counter[str]]:
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for each in gold:
            sentence = each.sentence
            stems = [stem(word) for word in sentence.words]
            for key in stems[: sentence.length]:
                counts[_TWIN + key][_SEEN] += 1
            uses = [(i, _SEEN) for i in range(sentence.length) if i not in sentence.entities]
            uses += {event.clue: event.type for event in each.events}.items()
            uses += [(i, _SITE + kind) for i, kind in each.sites.items()]
            for i, use in uses:
                key = _TWIN + stems[i] if i >= sentence.length else stems[i]
                for form in {key, _digitless(key)} if self.guesses else [key]:
                    counts[form][use] += 1
        return dict(counts)


def _likenesses(key: str) -> Iterator[str]:
    yield _digitless(key)
    for cut in range(2, min(len(key) - _SHORTEST_ENDING, _LONGEST_PREFIX) + 1):
        yield key[cut:]


def _digitless(key: str) -> str:
    return re.sub(r"\d+", "#", key)


def _usual(uses: Counter[str]) -> str:
    return max(sorted(uses), key=uses.__getitem__, default="")
