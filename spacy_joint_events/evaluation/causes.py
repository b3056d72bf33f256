"""How an answer differs from the gold event that is most like it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum

from ..events.annotation import Mention
from .matching import Matcher
from .normalise import Argument, Node, Target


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
    gold: Sequence[Argument] = ()
    answer: Sequence[Argument] = ()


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


def _why_replaced(matcher: Matcher, extra: list[Argument], missing: list[Argument]) -> Cause:
    for _, found in extra:
        for _, wanted in missing:
            if matcher.target(found, wanted):
                return Cause.WRONG_ROLE
            one, other = (mention_of(t, matcher.entities.by_id) for t in (found, wanted))
            if overlap(one, other) and isinstance(found, Node) == isinstance(wanted, Node):
                return Cause.NESTED if isinstance(found, Node) else Cause.WRONG_ENTITY
    return Cause.WRONG_ARGUMENT


def mention_of(target: Target, entities: Mapping[str, Mention]) -> Mention:
    if isinstance(target, Node):
        return target.trigger
    return entities[target] if isinstance(target, str) else target


def overlap(one: Mention, other: Mention) -> bool:
    return one.start < other.end and other.start < one.end
