"""BioNLP and brat standoff: a text, with its annotation in .a1, .a2 or .ann files."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from graphlib import CycleError
from pathlib import Path

from ..errors import InputError
from ..events.annotation import Annotation, EventRecord, Filler, Mention, children_first, fresh_ids
from .files import companion, numbered_lines, read_text

_MENTION = re.compile(r"(\S+)\s+(\d+\s+\d+(?:\s*;\s*\d+\s+\d+)*)(?:\s+(.*))?")
_FILLER = re.compile(r"([^:]+?)(\d*):(\S+)")
# Relations, normalisations and notes say nothing about events.
_OTHER_KINDS = "RN#"


@dataclass(frozen=True)
class _Line:
    path: Path
    number: int
    id: str
    body: str

    def error(self, cause: str) -> InputError:
        return InputError(self.path, cause, self.number)


def read_document(text_path: Path, *, with_events: bool = True) -> Annotation:
    """A .txt file with the .a1 and .a2 files beside it."""
    text = read_text(text_path)
    paths = companion(text_path, ".a1"), companion(text_path, ".a2") if with_events else None
    try:
        return read_annotation(text, *paths)
    except InputError as error:
        if "\r\n" not in text:
            raise
        # A checkout on Windows adds CRs that the offsets don't count. The quotes tell.
        try:
            return read_annotation(text.replace("\r\n", "\n"), *paths)
        except InputError as other:
            raise max(error, other, key=lambda each: (str(each.path), each.line or 0)) from None


def read_gold(text_path: Path) -> Annotation:
    annotation = read_document(text_path)
    if companion(text_path, ".a2") is None:
        raise InputError(text_path, "no .a2 file beside it (an empty one stands for no events)")
    return annotation


def read_annotation(text: str, entity_path: Path | None, event_path: Path | None) -> Annotation:
    lines = _without_repeats([*_lines(entity_path), *_lines(event_path)])
    mentions = {line.id: _mention(line, text) for line in lines if line.id[0] == "T"}
    event_ids = {line.id for line in lines if line.id[0] == "E"}
    known = event_ids | mentions.keys()
    modifications = defaultdict(list)
    for line in lines:
        if line.id[0] in "MA":
            kind, target = _modification(line, known)
            modifications[target].append(kind)
    events = [
        replace(_event(line, mentions, event_ids), modifications=tuple(modifications[line.id]))
        for line in lines
        if line.id in event_ids
    ]
    try:
        children_first(events)
    except CycleError as error:
        cycle = error.args[1]
        line = next(line for line in lines if line.id in cycle)
        raise line.error(f"events contain each other: {' in '.join(cycle)}") from None

    triggers = {event.trigger.id for event in events}
    given = {line.id for line in lines if line.path == entity_path}
    return Annotation(
        text,
        entities=[mention for name, mention in mentions.items() if name in given],
        sites=[m for name, m in mentions.items() if name not in given and name not in triggers],
        events=events,
        equivalences=[_equivalence(line, mentions) for line in lines if line.id == "*"],
    )


def _lines(path: Path | None) -> Iterator[_Line]:
    if path is None:
        return
    for number, content in numbered_lines(path):
        if not content.strip():
            continue
        name, *body = content.split(maxsplit=1)
        line = _Line(path, number, name, "".join(body).strip())
        if name[0] in _OTHER_KINDS and re.match(r"#|.\d", name):
            continue
        if not re.fullmatch(r"[TEMA]\w*\d\w*|\*", name):
            raise line.error(f"a line starts with an id such as T1 or E1, not {name[:30]!r}")
        yield line


def _without_repeats(lines: list[_Line]) -> list[_Line]:
    first: dict[str, _Line] = {}
    for line in lines:
        earlier = first.setdefault(line.id, line)
        if earlier is not line and line.id != "*":
            raise line.error(f"{line.id} is already defined at {earlier.path}:{earlier.number}")
    return lines


def _mention(line: _Line, text: str) -> Mention:
    match = _MENTION.fullmatch(line.body)
    if not match:
        raise line.error(f"expected 'TYPE START END' and the text, not {line.body[:60]!r}")
    kind, offsets, quoted = match.groups()
    numbers = [int(number) for number in re.findall(r"\d+", offsets)]
    fragments = list(zip(numbers[::2], numbers[1::2], strict=True))
    for start, end in fragments:
        if start >= end:
            raise line.error(f"the span {start} {end} is empty or backwards")
        if end > len(text):
            raise line.error(f"the span {start} {end} ends past the text ({len(text)} characters)")
    found = " ".join(text[start:end] for start, end in fragments)
    if quoted and quoted.split() != found.split():
        raise line.error(f"the text at {offsets} is {found[:60]!r}, not {quoted[:60]!r}")
    return Mention(line.id, kind, min(numbers), max(numbers))


def _event(line: _Line, mentions: dict[str, Mention], event_ids: set[str]) -> EventRecord:
    head, *pairs = line.body.split() or [""]
    kind, _, trigger = head.rpartition(":")
    if not kind:
        raise line.error(f"expected 'TYPE:TRIGGER', not {head!r}")
    if trigger not in mentions:
        raise line.error(f"the trigger {trigger} is not defined")
    fillers = []
    seen: Counter[str] = Counter()
    for pair in pairs:
        match = _FILLER.fullmatch(pair)
        if not match:
            raise line.error(f"expected 'ROLE:ID', not {pair!r}")
        role, number, target = match.groups()
        if target not in mentions and target not in event_ids:
            raise line.error(f"the argument {target} is not defined")
        seen[role] += 1
        fillers.append(Filler(role, target, int(number or seen[role])))
    return EventRecord(line.id, kind, mentions[trigger], tuple(fillers))


def _modification(line: _Line, known: set[str]) -> tuple[str, str]:
    words = line.body.split()
    if len(words) < 2:
        raise line.error(f"expected 'TYPE ID', not {line.body!r}")
    if words[1] not in known:
        raise line.error(f"{words[1]} is not defined")
    return words[0], words[1]


def _equivalence(line: _Line, mentions: dict[str, Mention]) -> tuple[str, ...]:
    members = line.body.split()[1:]
    if not members:
        raise line.error(f"expected 'Equiv ID ID', not {line.body!r}")
    for member in members:
        if member not in mentions:
            raise line.error(f"{member} is not defined")
    return tuple(members)


def format_entities(annotation: Annotation) -> str:
    """The content of an .a1 file."""
    return "".join(_mention_lines(annotation, annotation.entities))


def format_events(annotation: Annotation) -> str:
    """The content of an .a2 file."""
    lines = [f"*\tEquiv {' '.join(group)}\n" for group in annotation.equivalences]
    lines += _mention_lines(annotation, [*annotation.triggers, *annotation.sites])
    for event in annotation.events:
        arguments = "".join(f" {each.numbered_role}:{each.target}" for each in event.arguments)
        lines.append(f"{event.id}\t{event.type}:{event.trigger.id}{arguments}\n")
    ids = fresh_ids("M")
    for event in annotation.events:
        lines += [f"{next(ids)}\t{kind} {event.id}\n" for kind in event.modifications]
    return "".join(lines)


def _mention_lines(annotation: Annotation, mentions: Iterable[Mention]) -> Iterator[str]:
    for mention in mentions:
        # A line break inside a span would end the line.
        quoted = re.sub(r"[^\S ]", " ", annotation.quote(mention))
        yield f"{mention.id}\t{mention.type} {mention.start} {mention.end}\t{quoted}\n"
