"""Which items of one document's gold and answer match."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ..events.annotation import Annotation, Mention
from ..text.offsets import Offsets
from .matching import Matcher
from .normalise import Item, Normalised, normalise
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
    """Finds items by where their triggers are, so that not every pair has to be compared."""

    def __init__(self, items: Iterable[Item], reach: Callable[[Mention], Offsets]) -> None:
        self._buckets = defaultdict(list)
        for item in items:
            for bucket in _buckets(*reach(item[1].trigger)):
                self._buckets[bucket].append(item)

    def around(self, start: int, end: int) -> list[Item]:
        """All the items that reach into the span, and a few more."""
        found = (item for bucket in _buckets(start, end) for item in self._buckets.get(bucket, ()))
        return list(dict.fromkeys(found))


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
    nearby = Nearby(expected, matcher.extended)
    hits = [
        (item, (kind, node))
        for kind, node in found
        for item in nearby.around(node.trigger.start, node.trigger.end)
        if kind == item[0] and matches(node, item[1])
    ]
    return Comparison(matcher, sides, expected, found, {g for g, _ in hits}, {a for _, a in hits})
