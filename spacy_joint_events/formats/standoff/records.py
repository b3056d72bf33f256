"""From lines that are checked to an Annotation."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from string import digits

from ...events.annotation import Annotation, EventRecord, Filler, Mention
from .lines import Kind, Line

# The shared tasks number these roles even in an event that lacks the first.
_NUMBERED_ROLES = {"Theme", "Cause", "Site", "CSite", "Participant", "Instrument"}


def build_annotation(
    text: str, lines: Sequence[Line], mentions: Mapping[str, Mention], given: Collection[str] | None
) -> Annotation:
    """Without the ids of the `given` entities, they are all the spans but triggers."""
    modifications = defaultdict(list)
    for line in lines:
        if line.kind is Kind.ATTRIBUTE:
            name, _, *value = line.fields
            modifications[line.references[0]].append(f"{name}={' '.join(value)}" if value else name)
    events = [
        EventRecord(
            line.id,
            line.fields[0].partition(":")[0],
            mentions[line.references[0]],
            _fillers(line),
            tuple(dict.fromkeys(modifications[line.id])),
        )
        for line in lines
        if line.kind is Kind.EVENT
    ]
    triggers = {event.trigger.id for event in events}
    given = mentions.keys() - triggers if given is None else given
    return Annotation(
        text,
        entities=[mention for name, mention in mentions.items() if name in given],
        sites=[m for name, m in mentions.items() if name not in given and name not in triggers],
        events=events,
        equivalences=[tuple(line.references) for line in lines if _is_equiv(line, mentions)],
    )


def count_unused(lines: Sequence[Line]) -> Counter[str]:
    """What an Annotation has no place for, by a name for people to read."""
    ids = {kind: {line.id for line in lines if line.kind is kind} for kind in Kind}
    unused: Counter[str] = Counter()
    for line in lines:
        if line.kind is Kind.SPAN:
            unused["gaps in discontinuous spans"] += len(line.fragments) - 1
        elif line.kind is Kind.ATTRIBUTE:
            unused["attributes of entities"] += line.references[0] not in ids[Kind.EVENT]
        elif line.kind is Kind.EQUIVALENCE:
            unused[Kind.RELATION.value] += not _is_equiv(line, ids[Kind.SPAN])
        elif line.kind is not Kind.EVENT:
            unused[line.kind.value] += 1
    return +unused


def _is_equiv(line: Line, spans: Collection[str]) -> bool:
    """brat writes every symmetric and transitive relation with a star, not only Equiv."""
    return (
        line.kind is Kind.EQUIVALENCE
        and line.fields[0].casefold().startswith("equiv")
        and all(name in spans for name in line.references)
    )


def _fillers(line: Line) -> tuple[Filler, ...]:
    """`Party2` beside `Party` is a second one, while `Arg1` and `Arg2` are roles of their own."""
    names = [field.partition(":")[0] for field in line.fields[1:]]
    stems = _NUMBERED_ROLES.union(names)
    taken: dict[str, set[int]] = defaultdict(set)
    fillers = []
    for name, target in zip(names, line.references[1:], strict=True):
        stem = name.rstrip(digits)
        role = stem if stem in stems and len(name) - len(stem) < 4 else name
        number = int(name[len(role) :] or 1)
        while number in taken[role]:
            number += 1
        taken[role].add(number)
        fillers.append(Filler(role, target, number))
    return tuple(fillers)
