"""Bring gold and answer into one form before they are compared."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ..events.annotation import Annotation, EventRecord, Filler, Mention, children_first
from .rules import ROLES, SITE, THEME, Rules


@dataclass(frozen=True, eq=False)
class Node:
    """An event. A filler is a given entity's id, a found site, or another event."""

    type: str
    trigger: Mention
    arguments: tuple[tuple[str, "str | Mention | Node"], ...]


@dataclass(frozen=True)
class Normalised:
    events: list[Node]
    modifications: list[tuple[str, Node]]


def normalise(annotation: Annotation, rules: Rules, aliases: Mapping[str, str]) -> Normalised:
    mentions = {mention.id: mention for mention in [*annotation.triggers, *annotation.sites]}
    nodes: dict[str, Node] = {}
    distinct: dict[object, Node] = {}
    for event in children_first(annotation.events):
        arguments = tuple(
            (role, nodes.get(target) or mentions.get(target) or aliases.get(target, target))
            for role, target in _arguments(event, rules)
        )
        key = (event.type, event.trigger.id, arguments if rules.official else frozenset(arguments))
        nodes[event.id] = distinct.setdefault(key, Node(event.type, event.trigger, arguments))
    modifications = dict.fromkeys(
        (kind, nodes[event.id]) for event in annotation.events for kind in event.modifications
    )
    return Normalised(list(distinct.values()), list(modifications))


def _arguments(event: EventRecord, rules: Rules) -> list[tuple[str, str]]:
    """Filtered by task, and in the official order: each site follows its theme's place."""
    fillers = [filler for filler in event.arguments if rules.keeps(filler.role)]
    if not rules.official:
        return [(filler.role, filler.target) for filler in fillers]
    themes = sorted((filler for filler in fillers if filler.role == THEME), key=_id_number)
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


def _id_number(filler: Filler) -> int:
    return int(re.sub(r"\D", "", filler.target) or 0)


def representatives(gold: Annotation) -> dict[str, str]:
    """For each entity in an Equiv group, the member that stands for it."""
    used = {filler.target for event in gold.events for filler in event.arguments}
    aliases = {}
    for group in gold.equivalences:
        in_events = [member for member in group if member in used]
        representative = in_events[-1] if in_events else group[0]
        aliases.update({member: representative for member in group if member not in used})
    return aliases


def with_gold_ids(answer: Annotation, gold: Annotation) -> Annotation:
    """The answer with its entities renamed to the gold ones of the same type and span."""
    if list(answer.entities) == list(gold.entities):
        return answer
    gold_ids = {(entity.type, entity.start, entity.end): entity.id for entity in gold.entities}
    names = {
        entity.id: gold_ids.get((entity.type, entity.start, entity.end), f"wrong {entity.id}")
        for entity in answer.entities
    }
    # A gold id may be one that the answer gave to a trigger or site.
    names.update({m.id: f"found {m.id}" for m in [*answer.sites, *answer.triggers]})
    events = [
        replace(
            event,
            trigger=replace(event.trigger, id=names[event.trigger.id]),
            arguments=tuple(
                replace(filler, target=names.get(filler.target, filler.target))
                for filler in event.arguments
            ),
        )
        for event in answer.events
    ]
    sites = [replace(site, id=names[site.id]) for site in answer.sites]
    return replace(answer, entities=gold.entities, sites=sites, events=events)
