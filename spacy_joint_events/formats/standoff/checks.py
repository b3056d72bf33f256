"""What can be wrong between lines: repeated ids, dangling references, cycles."""

from collections.abc import Collection, Iterator, Mapping

from ...errors import InputError
from ...events.annotation import MAX_DEPTH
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
    if is_event and (count := len(line.fields) - 1) > MAX_ARGUMENTS:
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
