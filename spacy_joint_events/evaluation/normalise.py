"""Bring gold and answer into one form before they are compared."""

import re
from collections import Counter, defaultdict
from collections.abc import Container
from dataclasses import dataclass, replace
from string import digits

from ..data.document import Document, Entity, Event
from ..data.nesting import MAX_DEPTH, children_first, nesting_depths
from ..errors import JointEventsError
from .rules import PROTEIN, ROLES, SITE, SITE_TYPE, THEME, Rules


class GoldEntities:
    def __init__(self, gold: Document, rules: Rules) -> None:
        given = list(gold.entities)
        if rules.official:
            # The task gives the proteins and not the sites, whichever file they are in.
            given = [entity for entity in given if entity.type != SITE_TYPE]
            given += [site for site in gold.sites if site.type == PROTEIN]
        self.by_id = {entity.id: entity for entity in given}
        self._by_span = {(entity.type, entity.start, entity.end): entity.id for entity in given}
        self._aliases = _aliases(gold, self.by_id)
        self._groups = defaultdict(list)
        for entity in given:
            self._groups[self.representative(entity.id)].append(entity)

    def id_of(self, mention: Entity) -> str | None:
        """The id of the gold entity with this type and span."""
        if self.by_id.get(mention.id) == mention:
            return mention.id
        return self._by_span.get((mention.type, mention.start, mention.end))

    def representative(self, name: str) -> str:
        return self._aliases.get(name, name)

    def group(self, representative: str) -> list[Entity]:
        return self._groups.get(representative, [])


def _aliases(gold: Document, given: Container[str]) -> dict[str, str]:
    """For each entity in an Equiv group, the member that stands for it."""
    used = {filler.target for event in gold.events for filler in event.arguments}
    aliases = {}
    groups = ([member for member in group if member in given] for group in gold.equivalences)
    for group in filter(None, groups):
        in_events = [member for member in group if member in used]
        representative = in_events[-1] if in_events else group[0]
        aliases.update({member: representative for member in group if member not in used})
    return aliases


@dataclass(frozen=True, eq=False)
class Node:
    """An event. A filler is a gold entity's id, a span that was found, or another event."""

    type: str
    trigger: Entity
    arguments: tuple[tuple[str, "str | Entity | Node"], ...]
    id: str


Target = str | Entity | Node
NodeArgument = tuple[str, Target]
# What is counted: an event under its type, or under a modification that it has.
Item = tuple[str, Node]


@dataclass(frozen=True)
class Normalised:
    events: list[Item]
    modifications: list[Item]


def normalise(document: Document, rules: Rules, entities: GoldEntities) -> Normalised:
    if max(nesting_depths(document.events).values(), default=0) > MAX_DEPTH:
        raise JointEventsError(f"Events nest past the limit of {MAX_DEPTH} levels.")
    mentions = [*document.triggers, *document.sites, *document.entities]
    gold_ids = {m.id: name for m in mentions if (name := entities.id_of(m))}
    targets: dict[str, Target] = {mention.id: mention for mention in mentions}
    targets |= {own: entities.representative(name) for own, name in gold_ids.items()}
    nodes: dict[str, Node] = {}
    distinct: dict[object, Node] = {}
    for event in children_first(document.events):
        arguments = tuple(
            (role, nodes.get(name) or targets.get(name) or entities.representative(name))
            for role, name in _arguments(event, rules, gold_ids)
        )
        content = arguments if rules.official else frozenset(Counter(arguments).items())
        # Events of two types may share a trigger, whose line can name only one of them.
        trigger = event.trigger if rules.official else replace(event.trigger, type=event.type)
        node = Node(event.type, trigger, arguments, event.id)
        nodes[event.id] = distinct.setdefault((event.type, event.trigger.id, content), node)
    modifications = dict.fromkeys(
        (kind, nodes[event.id]) for event in document.events for kind in event.modifications
    )
    return Normalised([(node.type, node) for node in distinct.values()], list(modifications))


def _arguments(event: Event, rules: Rules, gold_ids: dict[str, str]) -> list[tuple[str, str]]:
    """Filtered by task, and in the official order: each site follows its theme's place."""
    fillers = [filler for filler in event.arguments if rules.keeps(filler.role)]
    if not rules.official:
        return [(filler.role.rstrip(digits), filler.target) for filler in fillers]
    themes = [filler for filler in fillers if filler.role == THEME]
    themes.sort(key=lambda theme: _id_number(gold_ids.get(theme.target, theme.target)))
    place = {theme.number: number for number, theme in enumerate(themes, start=1)}
    others = [
        replace(filler, number=place.get(filler.number, filler.number))
        if filler.role == SITE
        else filler
        for filler in fillers
        if filler.role != THEME
    ]
    others.sort(key=lambda filler: ((*ROLES, filler.role).index(filler.role), filler.number))
    return [(THEME, theme.target) for theme in themes] + [
        (filler.numbered_role, filler.target) for filler in others
    ]


def _id_number(name: str) -> int:
    return int(re.sub(r"\D", "", name) or 0)
