"""When an answer's span, filler or event counts as the gold one."""

from collections.abc import Sequence

from ..data.document import Document, Entity
from ..text.offsets import Offsets
from .normalise import GoldEntities, Node, NodeArgument, Target
from .rules import THEME, Rules

_STOPS = frozenset(" .!?,\"'")


class Matcher:
    """Matches answers to the gold events of one document."""

    def __init__(self, gold: Document, rules: Rules) -> None:
        self.rules, self.entities = rules, GoldEntities(gold, rules)
        self._stops = bytearray(character in _STOPS for character in gold.text)
        for mention in [*gold.entities, *gold.sites, *gold.triggers]:
            self._stops[mention.start : mention.end] = b"\1" * (mention.end - mention.start)
        # Events that share their children would otherwise cost time exponential in their depth.
        self._nested: dict[tuple[Node, Node], bool] = {}

    def event(self, answer: Node, gold: Node) -> bool:
        return self.head(answer, gold) and self._same(answer.arguments, gold.arguments)

    def nested_event(self, answer: Node, gold: Node) -> bool:
        """Approximate recursion: below the top, only the themes have to agree."""
        if (answer, gold) not in self._nested:
            sides = (
                [
                    argument
                    for argument in node.arguments
                    if self.rules.strict or argument[0] == THEME
                ]
                for node in (answer, gold)
            )
            self._nested[answer, gold] = self.head(answer, gold) and self._same(*sides)
        return self._nested[answer, gold]

    def head(self, answer: Node, gold: Node) -> bool:
        return answer.type == gold.type and self._span(answer.trigger, gold.trigger)

    def target(self, answer: Target, gold: Target) -> bool:
        if isinstance(answer, Node) and isinstance(gold, Node):
            return self.nested_event(answer, gold)
        if isinstance(answer, Entity) and isinstance(gold, Entity):
            return self._span(answer, gold)
        if isinstance(answer, Entity) and isinstance(gold, str) and not self.rules.official:
            # The answer's entity is none of gold's, so it was not given.
            return any(self._span(answer, entity) for entity in self.entities.group(gold))
        return answer == gold

    def extended(self, gold: Entity) -> Offsets:
        """One character joins on each side, and more until a stop."""
        start = self._stops.rfind(1, 0, max(gold.start - 1, 0)) + 1
        end = self._stops.find(1, gold.end + 1)
        return start, len(self._stops) if end < 0 else end

    def _span(self, answer: Entity, gold: Entity) -> bool:
        if answer.type != gold.type:
            return False
        if self.rules.strict:
            return (answer.start, answer.end) == (gold.start, gold.end)
        start, end = self.extended(gold)
        return start <= answer.start and answer.end <= end

    def argument(self, answer: NodeArgument, gold: NodeArgument) -> bool:
        return answer[0] == gold[0] and self.target(answer[1], gold[1])

    def _same(self, answer: Sequence[NodeArgument], gold: Sequence[NodeArgument]) -> bool:
        if len(answer) != len(gold):
            return False
        # The official rules go position by position; the general ones allow any order.
        if self.rules.official or len(gold) == 1:
            return all(map(self.argument, answer, gold))
        return _all_pair_off(
            [[i for i, other in enumerate(gold) if self.argument(one, other)] for one in answer]
        )


def _all_pair_off(options: Sequence[Sequence[int]]) -> bool:
    """Whether each row can have one of its options to itself, by augmenting paths."""
    owners: dict[int, int] = {}

    def settle(row: int, tried: set[int]) -> bool:
        for option in sorted(options[row], key=owners.__contains__):
            if option not in tried:
                tried.add(option)
                if option not in owners or settle(owners[option], tried):
                    owners[option] = row
                    return True
        return False

    return all(settle(row, set()) for row in range(len(options)))
