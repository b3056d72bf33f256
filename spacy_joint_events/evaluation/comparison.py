"""Which items of one document's gold and answer match."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from ..events.annotation import Annotation, Mention
from ..text.offsets import Offsets
from .matching import Matcher
from .normalise import Item, Node, Normalised, normalise
from .rules import Rules

_BUCKET = 32


@dataclass(frozen=True)
class Comparison:
    """`gold` and `answers` are what the task counts, of the two `sides`."""

    matcher: Matcher
    sides: tuple[Normalised, Normalised]
    gold: Sequence[Item]
    answers: Sequence[Item]
    gold_matched: set[Item]
    answers_matched: set[Item]


class Nearby:
    """Finds events by where their triggers are, so that not every pair has to be compared."""

    def __init__(self, items: Iterable[Item], reach: Callable[[Mention], Offsets]) -> None:
        self._buckets = defaultdict(list)
        for _, node in items:
            for bucket in _buckets(*reach(node.trigger)):
                self._buckets[bucket].append(node)

    def around(self, span: Mention) -> list[Node]:
        """All the events that reach into the span, and a few more."""
        buckets = (self._buckets.get(bucket, ()) for bucket in _buckets(span.start, span.end))
        return list(dict.fromkeys(chain.from_iterable(buckets)))


def _buckets(start: int, end: int) -> range:
    return range(start // _BUCKET, end // _BUCKET + 1)


def compare(gold: Annotation, answer: Annotation, rules: Rules) -> Comparison:
    matcher = Matcher(gold, rules)
    # The official scorer skips a document that has no proteins.
    if rules.official and not matcher.entities.by_id:
        gold = answer = Annotation(gold.text)
    sides = normalise(gold, rules, matcher.entities), normalise(answer, rules, matcher.entities)
    expected, found = (side.modifications if rules.task == 3 else side.events for side in sides)
    matches = matcher.nested_event if rules.task == 3 else matcher.event
    nearby, wanted = Nearby(expected, matcher.extended), set(expected)
    hits = [
        ((kind, other), (kind, node))
        for kind, node in found
        for other in nearby.around(node.trigger)
        if (kind, other) in wanted and matches(node, other)
    ]
    return Comparison(matcher, sides, expected, found, {g for g, _ in hits}, {a for _, a in hits})
