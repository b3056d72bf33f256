"""From the lines of annotation files to a Document, with the checks between lines."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from string import digits

from ...data.document import Argument, Document, Entity, Event, Relation
from ...data.nesting import MAX_DEPTH
from ...errors import InputError
from .lines import Kind, Line, Parsed

MAX_ARGUMENTS = 200


def check_lines(parsed: Parsed) -> Iterator[InputError]:
    defined: dict[str, Line] = {}
    for line in parsed.lines:
        first = defined.setdefault(line.id, line)
        if first is not line and line.id not in ("*", "#"):
            yield line.error(f"{line.id} is already defined at {first.path}:{first.number}")
    kinds = {name: line.kind for name, line in defined.items()}
    for line in parsed.lines:
        yield from _check_references(line, kinds, parsed.malformed)
    yield from _check_nesting({n: line for n, line in defined.items() if line.kind is Kind.EVENT})


def _check_references(
    line: Line, kinds: Mapping[str, Kind], malformed: Collection[str]
) -> Iterator[InputError]:
    is_event = line.kind is Kind.EVENT
    if line.kind in (Kind.EVENT, Kind.RELATION) and (count := len(line.fields) - 1) > MAX_ARGUMENTS:
        yield line.error(f"{count:,} arguments, and the limit is {MAX_ARGUMENTS}")
    for i, name in enumerate(line.references):
        subject = f"the {'argument' if i else 'trigger'} {name}" if is_event else name
        if name not in kinds:
            # A line that can't be read has its own message.
            if name not in malformed:
                yield line.error(f"{subject} is not defined")
        elif is_event and kinds[name] not in (Kind.SPAN, Kind.EVENT if i else Kind.SPAN):
            yield line.error(f"{subject} is not a span{' or an event' if i else ''}")


def _check_nesting(events: Mapping[str, Line]) -> Iterator[InputError]:
    """Depth first with a stack of our own, since a file may nest deeper than Python can."""
    children = {name: [c for c in e.references[1:] if c in events] for name, e in events.items()}
    depths: dict[str, int] = {}
    for root in events:
        path = {} if root in depths else {root: iter(children[root])}
        stack = list(path)
        while stack:
            name = stack[-1]
            child = next(path[name], None)
            if child is None:
                depths[name] = 1 + max((depths.get(c, 0) for c in children[name]), default=0)
                del path[stack.pop()]
                if depths[name] == MAX_DEPTH + 1:
                    yield events[name].error(f"events nest past the limit of {MAX_DEPTH} levels")
            elif child in path:
                yield events[child].error(f"events contain each other: {_cycle(stack, child)}")
            elif child not in depths:
                path[child] = iter(children[child])
                stack.append(child)


def _cycle(stack: list[str], first: str) -> str:
    recent = stack[-8:]
    members = recent[recent.index(first) :] if first in recent else [first, "...", *recent]
    return f"the cycle is {' > '.join([*members, first])}"


# The shared tasks number these roles even in an event that lacks the first.
_NUMBERED_ROLES = {"Theme", "Cause", "Site", "CSite", "Participant", "Instrument"}


def build_annotation(
    text: str, lines: Sequence[Line], mentions: Mapping[str, Entity], given: Collection[str] | None
) -> Document:
    """Without the ids of the `given` entities, they are all the spans but triggers."""
    modifications = defaultdict(list)
    for line in lines:
        if line.kind is Kind.ATTRIBUTE:
            name, _, *value = line.fields
            modifications[line.references[0]].append(f"{name}={' '.join(value)}" if value else name)
    events = [
        Event(
            line.id,
            line.fields[0].partition(":")[0],
            mentions[line.references[0]],
            _arguments(line),
            tuple(dict.fromkeys(modifications[line.id])),
        )
        for line in lines
        if line.kind is Kind.EVENT
    ]
    triggers = {event.trigger.id: event.id for event in reversed(events)}
    given = mentions.keys() - triggers if given is None else given
    spans = [
        replace(span, attributes=tuple(dict.fromkeys(own)))
        if (own := modifications.get(name))
        else span
        for name, span in mentions.items()
    ]
    # A relation that names a trigger holds of its event.
    targets = triggers | {name: name for name in mentions if name in given or name not in triggers}
    targets |= {event.id: event.id for event in events}
    relations = [
        Relation(
            line.id,
            line.fields[0],
            tuple(replace(a, target=targets[a.target]) for a in _arguments(line)),
        )
        for line in lines
        if _is_relation(line, targets)
    ]
    return Document(
        text,
        entities=[span for span in spans if span.id in given],
        sites=[span for span in spans if span.id not in given and span.id not in triggers],
        events=events,
        equivalences=[tuple(line.references) for line in lines if _is_equiv(line, mentions)],
        relations=tuple(relations),
    )


def database_ids(lines: Sequence[Line]) -> dict[str, list[str]]:
    """By the id of what they normalise."""
    ids = defaultdict(list)
    for line in lines:
        if line.kind is Kind.NORMALISATION:
            ids[line.references[0]].append(line.fields[2])
    return dict(ids)


def count_unused(lines: Sequence[Line]) -> Counter[str]:
    """What a Document has no place for, by a name for people to read."""
    ids = {kind: {line.id for line in lines if line.kind is kind} for kind in Kind}
    targets = ids[Kind.SPAN] | ids[Kind.EVENT]
    triggers = {line.references[0] for line in lines if line.kind is Kind.EVENT}
    unused: Counter[str] = Counter()
    for line in lines:
        if line.kind is Kind.SPAN:
            unused["gaps in discontinuous spans"] += len(line.fragments) - 1
        elif line.kind is Kind.ATTRIBUTE:
            owner = line.references[0]
            unused["attributes of triggers and relations"] += (
                owner in triggers or owner not in targets
            )
        elif line.kind is Kind.EQUIVALENCE:
            unused["relations written with a star"] += not _is_equiv(line, ids[Kind.SPAN])
        elif line.kind is Kind.RELATION:
            unused["relations that join no two entities or events"] += not _is_relation(
                line, targets
            )
        elif line.kind is not Kind.EVENT:
            unused[line.kind.value] += 1
    return +unused


def _is_relation(line: Line, targets: Collection[str]) -> bool:
    names = line.references
    return line.kind is Kind.RELATION and len(names) > 1 and all(name in targets for name in names)


def _is_equiv(line: Line, spans: Collection[str]) -> bool:
    """brat writes every symmetric and transitive relation with a star, not only Equiv."""
    return (
        line.kind is Kind.EQUIVALENCE
        and line.fields[0].casefold().startswith("equiv")
        and all(name in spans for name in line.references)
    )


def _arguments(line: Line) -> tuple[Argument, ...]:
    """`Party2` beside `Party` is a second one, while `Arg1` and `Arg2` are roles of their own."""
    names, _, targets = zip(*(field.partition(":") for field in line.fields), strict=True)
    stems = _NUMBERED_ROLES.union(names[1:])
    taken: dict[str, set[int]] = defaultdict(set)
    fillers = []
    for name, target in zip(names[1:], targets[1:], strict=True):
        stem = name.rstrip(digits)
        role = stem if stem in stems and len(name) - len(stem) < 4 else name
        number = int(name[len(role) :] or 1)
        while number in taken[role]:
            number += 1
        taken[role].add(number)
        fillers.append(Argument(role, target, number))
    return tuple(fillers)
