"""Which items of gold and answer match, counted by document and type, and summed."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from itertools import chain
from typing import Any

from ..data.document import Document, Entity
from ..text.offsets import Offsets
from .matching import Matcher
from .normalise import Item, Node, Normalised, normalise
from .rules import EVENT_TYPES, MODIFICATIONS, SUBTOTALS, Rules, follows_2009_schema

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

    def __init__(self, items: Iterable[Item], reach: Callable[[Entity], Offsets]) -> None:
        self._buckets = defaultdict(list)
        for _, node in items:
            for bucket in _buckets(*reach(node.trigger)):
                self._buckets[bucket].append(node)

    def around(self, span: Entity) -> list[Node]:
        """All the events that reach into the span, and a few more."""
        buckets = (self._buckets.get(bucket, ()) for bucket in _buckets(span.start, span.end))
        return list(dict.fromkeys(chain.from_iterable(buckets)))


def _buckets(start: int, end: int) -> range:
    return range(start // _BUCKET, end // _BUCKET + 1)


def compare(gold: Document, answer: Document, rules: Rules) -> Comparison:
    matcher = Matcher(gold, rules)
    # The official scorer skips a document that has no proteins.
    if rules.official and not matcher.entities.by_id:
        gold = answer = Document(gold.text)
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


@dataclass(frozen=True)
class Counts:
    gold: int = 0
    gold_matched: int = 0
    predicted: int = 0
    predicted_matched: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.gold + other.gold,
            self.gold_matched + other.gold_matched,
            self.predicted + other.predicted,
            self.predicted_matched + other.predicted_matched,
        )

    @property
    def precision(self) -> float:
        return self.predicted_matched / self.predicted if self.predicted else 0.0

    @property
    def recall(self) -> float:
        return self.gold_matched / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        both = self.precision + self.recall
        return 2 * self.precision * self.recall / both if both else 0.0

    def to_record(self) -> dict[str, float]:
        """The counts, and the three measures in percent, as the task reports them."""
        measures = {"precision": self.precision, "recall": self.recall, "f1": self.f1}
        return asdict(self) | {name: 100 * value for name, value in measures.items()}


@dataclass(frozen=True)
class Table:
    """Counts by type, with the task's subtotals in their places. The last row is the total."""

    title: str
    rows: dict[str, Counts]

    @property
    def total(self) -> Counts:
        return [*self.rows.values()][-1]

    def to_record(self) -> dict[str, Any]:
        types = {kind: counts.to_record() for kind, counts in self.rows.items()}
        return self.total.to_record() | {"types": types}


@dataclass(frozen=True)
class EventTable(Table):
    rules: Rules


def score_events(
    pairs: Sequence[tuple[Document, Document]],
    *,
    task: int = 1,
    strict: bool = False,
    official: bool | None = None,
) -> EventTable:
    """Score (gold, answer) pairs. Task 3 scores the modifications in place of the events.

    Unless `official` says, the 2009 rules apply just if gold follows the 2009 schema.
    """
    if official is None:
        official = follows_2009_schema(gold for gold, _ in pairs)
    rules = Rules(task, strict, official)
    by_type: dict[str, Counts] = defaultdict(Counts)
    for gold, answer in pairs:
        for kind, counts in _count(compare(gold, answer, rules)).items():
            by_type[kind] += counts

    rows = {}
    usual = (MODIFICATIONS if task == 3 else EVENT_TYPES) if rules.official else ()
    for kind in [*usual, *sorted(by_type.keys() - usual)]:
        rows[kind] = by_type[kind]
        for name, members in SUBTOTALS.items():
            if rules.official and kind == members[-1]:
                rows[name] = sum((by_type[member] for member in members), Counts())
    rows["MOD-TOTAL" if task == 3 else "ALL-TOTAL"] = sum(by_type.values(), Counts())
    return EventTable(str(rules), rows, rules)


def _count(comparison: Comparison) -> dict[str, Counts]:
    gold, answers, gold_matched, answers_matched = (
        Counter(kind for kind, _ in items)
        for items in (
            comparison.gold,
            comparison.answers,
            comparison.gold_matched,
            comparison.answers_matched,
        )
    )
    # Several answers for one gold item are neither rewarded nor punished.
    surplus = answers_matched - gold_matched
    return {
        kind: Counts(
            gold[kind],
            gold_matched[kind],
            answers[kind] - surplus[kind],
            answers_matched[kind] - surplus[kind],
        )
        for kind in gold + answers
    }
