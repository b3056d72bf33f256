"""What the scorer did not match, each with its likely cause."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum

from ..data.document import Document, Entity
from .counts import Comparison, Nearby, compare
from .matching import Matcher
from .normalise import Item, Node, NodeArgument, Target
from .rules import Rules


class Cause(Enum):
    TRIGGER_MISSED = "Trigger missed"
    SPURIOUS_TRIGGER = "Spurious trigger"
    WRONG_TYPE = "Wrong type"
    TRIGGER_SPAN = "Wrong trigger span"
    ARGUMENT_MISSED = "Argument missed"
    EXTRA_ARGUMENT = "Extra argument"
    WRONG_ARGUMENT = "Wrong argument"
    WRONG_ROLE = "Wrong role"
    WRONG_ENTITY = "Wrong entity span or type"
    NESTED = "Wrong nested event"
    ORDER = "Wrong order of arguments"
    MODIFICATION_MISSED = "Modification missed"
    SPURIOUS_MODIFICATION = "Spurious modification"


@dataclass(frozen=True)
class Difference:
    """With the arguments that only one side has."""

    cause: Cause
    gold: Sequence[NodeArgument] = ()
    answer: Sequence[NodeArgument] = ()


def differ(matcher: Matcher, answer: Node, gold: Node) -> Difference:
    """For two events on the same words that don't match."""
    missing, extra = list(gold.arguments), []
    for argument in answer.arguments:
        if same := next((other for other in missing if matcher.argument(argument, other)), None):
            missing.remove(same)
        else:
            extra.append(argument)
    if answer.type != gold.type:
        cause = Cause.WRONG_TYPE
    elif not matcher.head(answer, gold):
        cause = Cause.TRIGGER_SPAN
    elif missing and extra:
        cause = _why_replaced(matcher, extra, missing)
    else:
        cause = Cause.ARGUMENT_MISSED if missing else Cause.EXTRA_ARGUMENT if extra else Cause.ORDER
    return Difference(cause, missing, extra)


def _why_replaced(
    matcher: Matcher, extra: list[NodeArgument], missing: list[NodeArgument]
) -> Cause:
    for _, found in extra:
        for _, wanted in missing:
            if matcher.target(found, wanted):
                return Cause.WRONG_ROLE
            one, other = (mention_of(t, matcher.entities.by_id) for t in (found, wanted))
            if overlap(one, other) and isinstance(found, Node) == isinstance(wanted, Node):
                return Cause.NESTED if isinstance(found, Node) else Cause.WRONG_ENTITY
    return Cause.WRONG_ARGUMENT


def mention_of(target: Target, entities: Mapping[str, Entity]) -> Entity:
    if isinstance(target, Node):
        return target.trigger
    return entities[target] if isinstance(target, str) else target


def overlap(one: Entity, other: Entity) -> bool:
    return one.start < other.end and other.start < one.end


@dataclass(frozen=True)
class Mistake:
    """A `missed` item of gold, a `wrong` one of the answer, or one in place of the other.

    Beside a lone item, the other side's `closest` event is there to compare.
    """

    difference: Difference
    missed: Item | None = None
    wrong: Item | None = None
    closest: Node | None = None

    @property
    def items(self) -> list[Item]:
        return list(filter(None, [self.missed, self.wrong]))


@dataclass(frozen=True)
class Mistakes:
    """One document's, in the order of its text. `entities` has gold's, by id."""

    text: str
    entities: Mapping[str, Entity]
    found: Sequence[Mistake]


def find_mistakes(gold: Document, answer: Document, rules: Rules) -> Mistakes:
    comparison = compare(gold, answer, rules)
    judge = _Judge(comparison)
    found = [judge.missed(item) for item in comparison.gold if item not in comparison.gold_matched]
    found += [judge.spurious(item) for item in judge.unexplained]
    found.sort(key=lambda mistake: mistake.items[0][1].trigger.start)
    return Mistakes(gold.text, comparison.matcher.entities.by_id, found)


class _Judge:
    def __init__(self, comparison: Comparison) -> None:
        self._matcher = matcher = comparison.matcher
        self._modifications = matcher.rules.task == 3
        self._gold, self._answer = (Nearby(s.events, matcher.extended) for s in comparison.sides)
        # The wrong answers that stand in the place of no missed item yet.
        self.unexplained = dict.fromkeys(
            item for item in comparison.answers if item not in comparison.answers_matched
        )

    def missed(self, item: Item) -> Mistake:
        kind, gold = item
        near = [node for node in self._answer.around(gold.trigger) if self._meet(node, gold)]
        if not near:
            return Mistake(Difference(Cause.TRIGGER_MISSED), missed=item)
        if self._modifications and any(self._matcher.nested_event(node, gold) for node in near):
            return Mistake(Difference(Cause.MODIFICATION_MISSED), missed=item)
        items = [(kind if self._modifications else node.type, node) for node in near]
        wrong = [each for each in items if each in self.unexplained]
        chosen = min(wrong or items, key=lambda each: self._distance(each[1], gold))
        difference = differ(self._matcher, chosen[1], gold)
        if wrong:
            del self.unexplained[chosen]
            return Mistake(difference, missed=item, wrong=chosen)
        return Mistake(_lone(difference, Cause.ARGUMENT_MISSED), missed=item, closest=chosen[1])

    def spurious(self, item: Item) -> Mistake:
        _, answer = item
        near = [node for node in self._gold.around(answer.trigger) if self._meet(answer, node)]
        if not near:
            return Mistake(Difference(Cause.SPURIOUS_TRIGGER), wrong=item)
        if self._modifications and any(self._matcher.nested_event(answer, node) for node in near):
            return Mistake(Difference(Cause.SPURIOUS_MODIFICATION), wrong=item)
        closest = min(near, key=lambda node: self._distance(answer, node))
        difference = _lone(differ(self._matcher, answer, closest), Cause.EXTRA_ARGUMENT)
        return Mistake(difference, wrong=item, closest=closest)

    def _meet(self, answer: Node, gold: Node) -> bool:
        return overlap(answer.trigger, gold.trigger) or self._matcher.head(answer, gold)

    def _distance(self, answer: Node, gold: Node) -> tuple[bool, int, bool]:
        difference = differ(self._matcher, answer, gold)
        return (
            answer.type != gold.type,
            len(difference.gold) + len(difference.answer),
            difference.cause is Cause.WRONG_ARGUMENT,
        )


def _lone(difference: Difference, cause: Cause) -> Difference:
    """In "expression of A and B", with only A's event found, B is missed and A is not wrong."""
    is_other_event = difference.cause is Cause.WRONG_ARGUMENT
    return replace(difference, cause=cause) if is_other_event else difference
