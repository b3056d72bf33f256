"""When an answer's span, filler or event counts as the gold one."""

from collections.abc import Sequence

from ..events.annotation import Annotation, Mention
from .normalise import Node
from .rules import THEME, Rules

_STOPS = frozenset(" .!?,\"'")

Target = str | Mention | Node


class Matcher:
    """Matches answers to the gold events of one document."""

    def __init__(self, gold: Annotation, rules: Rules) -> None:
        self._rules = rules
        self._stops = bytearray(character in _STOPS for character in gold.text)
        for mention in [*gold.entities, *gold.sites, *gold.triggers]:
            self._stops[mention.start : mention.end] = b"\1" * (mention.end - mention.start)

    def event(self, answer: Node, gold: Node) -> bool:
        return self._same_head(answer, gold) and self._same(answer.arguments, gold.arguments)

    def nested_event(self, answer: Node, gold: Node) -> bool:
        """Approximate recursion: below the top, only the themes have to agree."""
        if self._rules.strict:
            return self.event(answer, gold)
        return self._same_head(answer, gold) and self._same(
            [argument for argument in answer.arguments if argument[0] == THEME],
            [argument for argument in gold.arguments if argument[0] == THEME],
        )

    def _same_head(self, answer: Node, gold: Node) -> bool:
        return answer.type == gold.type and self._span(answer.trigger, gold.trigger)

    def _same(
        self, answer: Sequence[tuple[str, Target]], gold: Sequence[tuple[str, Target]]
    ) -> bool:
        if len(answer) != len(gold):
            return False
        if not answer:
            return True
        role, target = answer[0]
        # The official rules go position by position; the general ones allow any order.
        for i in range(1 if self._rules.official else len(gold)):
            if (
                role == gold[i][0]
                and self._target(target, gold[i][1])
                and self._same(answer[1:], [*gold[:i], *gold[i + 1 :]])
            ):
                return True
        return False

    def _target(self, answer: Target, gold: Target) -> bool:
        if isinstance(answer, Node) and isinstance(gold, Node):
            return self.nested_event(answer, gold)
        if isinstance(answer, Mention) and isinstance(gold, Mention):
            return self._span(answer, gold)
        return answer == gold

    def _span(self, answer: Mention, gold: Mention) -> bool:
        if answer.type != gold.type:
            return False
        if self._rules.strict:
            return (answer.start, answer.end) == (gold.start, gold.end)
        # One character joins on each side, and more until a stop.
        start = self._stops.rfind(1, 0, max(gold.start - 1, 0)) + 1
        end = self._stops.find(1, gold.end + 1)
        return start <= answer.start and (end < 0 or answer.end <= end)
