"""Count matches by document and type, and sum them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass

from ..events.annotation import Annotation
from .matching import Matcher
from .normalise import Node, normalise, representatives, with_gold_ids
from .rules import EVENT_TYPES, MODIFICATIONS, SUBTOTALS, Rules, follows_2009_schema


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

    rules: Rules
    rows: dict[str, Counts]

    @property
    def total(self) -> Counts:
        return [*self.rows.values()][-1]


def score_events(
    pairs: Sequence[tuple[Annotation, Annotation]], *, task: int = 1, strict: bool = False
) -> Table:
    """Score (gold, answer) pairs. Task 3 scores the modifications in place of the events."""
    rules = Rules(task, strict, official=follows_2009_schema(gold for gold, _ in pairs))
    by_type: dict[str, Counts] = defaultdict(Counts)
    for gold, answer in pairs:
        # The official scorer skips a document that has no proteins.
        if gold.entities or not rules.official:
            for kind, counts in _score_document(gold, answer, rules).items():
                by_type[kind] += counts

    rows = {}
    usual = (MODIFICATIONS if task == 3 else EVENT_TYPES) if rules.official else ()
    for kind in [*usual, *sorted(by_type.keys() - usual)]:
        rows[kind] = by_type[kind]
        for name, members in SUBTOTALS.items():
            if rules.official and kind == members[-1]:
                rows[name] = sum((by_type[member] for member in members), Counts())
    rows["MOD-TOTAL" if task == 3 else "ALL-TOTAL"] = sum(by_type.values(), Counts())
    return Table(rules, rows)


def _score_document(gold: Annotation, answer: Annotation, rules: Rules) -> dict[str, Counts]:
    aliases = representatives(gold)
    matcher = Matcher(gold, rules)
    sides = normalise(gold, rules, aliases), normalise(with_gold_ids(answer, gold), rules, aliases)
    if rules.task == 3:
        expected, found = (_by_type(side.modifications) for side in sides)
    else:
        expected, found = (_by_type((node.type, node) for node in side.events) for side in sides)
    matches = matcher.nested_event if rules.task == 3 else matcher.event
    return {kind: _count(expected[kind], found[kind], matches) for kind in [*expected, *found]}


def _by_type(items: Iterable[tuple[str, Node]]) -> dict[str, list[Node]]:
    groups = defaultdict(list)
    for kind, node in items:
        groups[kind].append(node)
    return groups


def _count(gold: list[Node], answers: list[Node], matches: Callable[[Node, Node], bool]) -> Counts:
    hits = [(answer, item) for answer in answers for item in gold if matches(answer, item)]
    gold_matched = len({item for _, item in hits})
    answers_matched = len({answer for answer, _ in hits})
    # Several answers for one gold item are neither rewarded nor punished.
    surplus = max(0, answers_matched - gold_matched)
    return Counts(len(gold), gold_matched, len(answers) - surplus, answers_matched - surplus)
