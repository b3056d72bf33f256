"""Relations between sentences, such as one step of a recipe and the next.

The ILP is of one sentence. These are decided afterwards, a pair at a time, given what it found.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...data.schema import Schema
from ...learning.hashing import FeatureRows, Observed, keys_of
from ...learning.weights import Scores
from ..features.observed import TokenTable
from ..features.observed_mentions import MentionPairs
from ..formulae.templates import Templates
from ..links import GoldSentence, TokenEvent, TokenRelation
from ..sentences import Sentence

DISTANT = "distant"
MAX_REACH, MAX_PARTNERS = 5, 20
# A type that crosses more seldom does so where a sentence was cut wrongly.
_FEWEST_CROSSINGS, _LEAST_SHARE = 5, 0.05

# By type of relation, how many sentences apart its arguments may be.
Reach = Mapping[str, int]


def read_reach(gold: Iterable[GoldSentence]) -> dict[str, int]:
    """For the types that often cross sentences: far enough for 19 in 20 of those that do."""
    gaps = defaultdict(list)
    for each in gold:
        for found in each.relations:
            gaps[found.type].append(abs(found.gap))
    reach = {}
    for kind, own in sorted(gaps.items()):
        crossing = sorted(filter(None, own))
        if len(crossing) >= max(_FEWEST_CROSSINGS, _LEAST_SHARE * len(own)):
            reach[kind] = min(crossing[len(crossing) * 19 // 20], MAX_REACH)
    return reach


class Mention(NamedTuple):
    """An entity or a clue. They sort by their place in the text."""

    sentence: int
    place: int
    token: int
    type: str


class DistantPairs:
    """The pairs of mentions in a document, the earlier one first, that could be so related.

    `labels` has each type from the earlier to the later, and then the other way if that differs.
    """

    def __init__(
        self,
        sentences: Sequence[Sentence],
        events: Sequence[Sequence[TokenEvent]],
        schema: Schema,
        reach: Reach,
    ) -> None:
        self.labels = [(r, True) for r in reach]
        self.labels += [(r, False) for r in reach if not schema.relations[r].symmetric]
        columns: dict[tuple[str, str, int], list[int]] = defaultdict(list)
        for column, (r, forwards) in enumerate(self.labels):
            for ends in schema.relations[r].joins:
                s, t = ends if forwards else ends[::-1]
                for gap in range(1, reach[r] + 1):
                    columns[s, t, gap].append(column)
        wanted = {kind for key in columns for kind in key[:2]}
        self.mentions = [
            [each for each in _mentions(n, *own) if each.type in wanted]
            for n, own in enumerate(zip(sentences, events, strict=True))
        ]
        self.pairs: list[tuple[Mention, Mention]] = []
        for a in chain.from_iterable(self.mentions):
            later = chain.from_iterable(self.mentions[a.sentence + 1 : a.sentence + 1 + MAX_REACH])
            fitting = (b for b in later if (a.type, b.type, b.sentence - a.sentence) in columns)
            self.pairs += [(a, b) for b in islice(fitting, MAX_PARTNERS)]
        self.possible = np.zeros((len(self.pairs), len(self.labels)), bool)
        for row, (a, b) in zip(self.possible, self.pairs, strict=True):
            row[columns[a.type, b.type, b.sentence - a.sentence]] = True

    def relation(self, row: int, column: int) -> tuple[int, TokenRelation]:
        """With the number of its source's sentence."""
        kind, forwards = self.labels[column]
        a, b = self.pairs[row] if forwards else self.pairs[row][::-1]
        return a.sentence, TokenRelation(a.token, b.token, kind, b.sentence - a.sentence)

    def truth(self, gold: Sequence[GoldSentence]) -> NDArray[np.bool_]:
        """By pair and label."""
        truth = self.possible.copy()
        for row, column in np.argwhere(self.possible).tolist():
            sentence, found = self.relation(row, column)
            truth[row, column] = found in gold[sentence].relations
        return truth

    def best(self, scores: Scores) -> Iterator[tuple[int, TokenRelation, float]]:
        """Each pair's best label, if it scores above zero."""
        for row, own in enumerate(np.where(self.possible, scores, 0)):
            if own.max() > 0:
                yield *self.relation(row, int(own.argmax())), float(own.max())

    def ground(self, table: TokenTable, found: Sequence[Collection[TokenRelation]]) -> FeatureRows:
        """`found` has each sentence's relations, of which only those within it are seen."""
        return distant_templates.ground(DISTANT, Crossings(table, self, found), [DISTANT])


def _mentions(number: int, sentence: Sentence, events: Sequence[TokenEvent]) -> list[Mention]:
    types = {event.clue: event.type for event in events}
    types |= {token: entity.type for token, entity in sentence.entities.items()}
    return sorted(Mention(number, sentence.host(i), i, kind) for i, kind in types.items())


class Crossings:
    """The observed side of some distant pairs."""

    def __init__(
        self, table: TokenTable, distant: DistantPairs, found: Sequence[Collection[TokenRelation]]
    ) -> None:
        pairs = distant.pairs
        sides = [[pair[side] for pair in pairs] for side in (0, 1)]
        tokens = (
            np.array([table.starts[m.sentence] + m.token for m in own], np.intp) for own in sides
        )
        self.pair = MentionPairs(table, *tokens)
        self.types = Observed(keys_of(f"{a.type} {b.type}" for a, b in pairs))
        self.gap = Observed.of([b.sentence - a.sentence for a, b in pairs])
        self.opening = table.tokens(table.starts[[b.sentence for _, b in pairs]])

        by_type = defaultdict(list)
        for mention in chain.from_iterable(distant.mentions):
            by_type[mention.type].append(mention)

        def count(kind: str, a: Mention, b: Mention) -> int:
            return min(bisect_left(by_type[kind], b) - bisect_left(by_type[kind], a), 4)

        # How many of each one's type there are from the first up to the second.
        self.alike = Observed.of([5 * count(a.type, a, b) + count(b.type, a, b) for a, b in pairs])
        parts = defaultdict(set)
        for number, own in enumerate(found):
            for each in (each for each in own if not each.gap):
                parts[number, each.source].add(f"{each.type} from")
                parts[number, each.target].add(f"{each.type} to")
        # The parts that each of the two plays within its sentence.
        self.parts = []
        for mentions in sides:
            played = [sorted(parts[m.sentence, m.token]) or [""] for m in mentions]
            rows = np.repeat(np.arange(len(pairs)), [len(own) for own in played])
            self.parts.append(Observed(keys_of(chain.from_iterable(played)), rows))

    def __len__(self) -> int:
        return len(self.pair)


distant_templates: Templates[Crossings] = Templates()


@distant_templates.formula(DISTANT)
def how_far_apart(both: Crossings) -> Iterator[Observed]:
    yield both.types
    for premise in (both.gap, both.alike, both.alike & both.gap, both.pair.same_name):
        yield premise
        yield both.types & premise
    yield both.alike & both.opening.stem
    yield both.pair.same_name & both.alike


@distant_templates.formula(DISTANT)
def each_in_its_sentence(both: Crossings) -> Iterator[Observed]:
    """A step that has its next one already needs no other."""
    pair = both.pair
    for end, parts in zip((pair.source, pair.target), both.parts, strict=True):
        yield from (end.name, end.pos, end.label(0), parts, both.alike & parts)
        yield from (end.neighbour(-1).stem, end.neighbour(1).stem)
        yield end.window(-4, 4).stem.scaled(0.3)
    yield from pair.whole_names
    yield pair.source.name & pair.target.name
