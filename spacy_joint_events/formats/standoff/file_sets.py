"""A text with the annotation files beside it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from ...data.document import Document
from ...errors import DocumentError, InputError, UnannotatedError
from ..files import companion, read_text
from .annotation import build_annotation, check_lines
from .lines import Kind, Line, read_lines
from .spans import Counting, Ruler, fit_spans

# spaCy's own limit, and some twenty times a full paper.
MAX_CHARACTERS = 1_000_000


@dataclass(frozen=True)
class FileSet:
    """`saved` is the text as its file has it, and `lines` is all that the `files` say.

    The annotation's offsets are in characters, however the files count theirs.
    """

    path: Path
    saved: str
    files: Sequence[Path]
    lines: Sequence[Line]
    counting: Counting
    annotation: Document

    @classmethod
    def of_text(cls, text: str) -> "FileSet":
        return cls(Path(), text, [], [], Counting(), Document(text))

    @cached_property
    def ruler(self) -> Ruler:
        """From the annotation's offsets to those of the files."""
        # Any CR that the files don't count is gone from the annotation's text.
        return Ruler(self.annotation.text, replace(self.counting, cr=True))

    @cached_property
    def line_of(self) -> dict[str, Line]:
        """By id. `line_of["E1"].error(cause)` names the file and the line."""
        return {line.id: line for line in self.lines}


def read_standoff(text_path: Path, files: Sequence[Path]) -> FileSet:
    """Raises one error that has all the problems."""
    saved = read_text(text_path, max_bytes=4 * MAX_CHARACTERS, keep_bom=True)
    if len(saved) > MAX_CHARACTERS:
        cause = f"{len(saved):,} characters, and the limit is {MAX_CHARACTERS:,}: split it"
        raise InputError(text_path, cause)
    parsed = read_lines(files)
    fit = fit_spans(parsed.lines, saved, Counting())
    if problems := [*parsed.problems, *fit.problems, *check_lines(parsed)]:
        raise DocumentError(problems)
    cr = fit.counting.cr
    text, mentions = Counting(cr=cr).counted(saved), fit.mentions(saved, cr=cr)
    document = build_annotation(text, parsed.lines, mentions, given_ids(files, parsed.lines))
    lines = [fit.requoted(line, saved) for line in parsed.lines]
    return FileSet(text_path, saved, files, lines, fit.counting, document)


def given_ids(files: Sequence[Path], lines: Sequence[Line]) -> set[str] | None:
    """The spans of the .a1. An .ann doesn't tell what is given."""
    if any(file.suffix.lower() == ".ann" for file in files):
        return None
    a1 = {file for file in files if file.suffix.lower() == ".a1"}
    return {line.id for line in lines if line.kind is Kind.SPAN and line.path in a1}


def event_files(text_path: Path) -> list[Path]:
    """The .a2 with any .a1, or else the .ann. Empty if no file has a place for events."""
    a1, a2, ann = (companion(text_path, suffix) for suffix in (".a1", ".a2", ".ann"))
    return list(filter(None, [a1, a2] if a2 else [ann]))


def entity_files(text_path: Path) -> list[Path]:
    """The .a1, or else the .ann."""
    return list(filter(None, [companion(text_path, ".a1") or companion(text_path, ".ann")]))


def read_annotated(text_path: Path) -> FileSet:
    """A text that has to have its events."""
    if files := event_files(text_path):
        return read_standoff(text_path, files)
    missing = ".a2" if companion(text_path, ".a1") else ".ann or .a2"
    cause = f"no {missing} file beside it (an empty one stands for no events)"
    raise UnannotatedError(text_path, cause)


def read_gold(text_path: Path) -> Document:
    return read_annotated(text_path).annotation


def read_document(text_path: Path, *, with_events: bool = True) -> Document:
    """A text with whatever annotation is beside it."""
    files = event_files(text_path) if with_events else []
    return read_standoff(text_path, files or entity_files(text_path)).annotation


def read_given(text_path: Path, site_types: Collection[str]) -> tuple[FileSet, Counter[str]]:
    """The text's .a1 or .ann without its events, and counts of the lines that went with them.

    The extractor finds events anew, with their triggers and their sites of `site_types`.
    """
    document = read_standoff(text_path, entity_files(text_path))
    annotation = document.annotation
    fillers = {filler.target for event in annotation.events for filler in event.arguments}
    replaced = {name for event in annotation.events for name in (event.id, event.trigger.id)}
    replaced |= {e.id for e in annotation.entities if e.type in site_types and e.id in fillers}
    replaced |= {e.id for e in annotation.entities if annotation.quote(e).isspace()}
    kept = _without(document.lines, replaced)
    entities = {entity.id: entity for entity in annotation.entities if entity.id not in replaced}
    given = build_annotation(annotation.text, kept, entities, None)
    left_out = _count(document.lines) - _count(kept)
    return replace(document, lines=kept, annotation=given), left_out


def _without(lines: Sequence[Line], ids: Collection[str]) -> list[Line]:
    """Less these lines, and those that would be left pointing at nothing."""
    dependants = defaultdict(list)
    for i, line in enumerate(lines):
        for name in line.references:
            dependants[name].append(i)
    gone = {i for i, line in enumerate(lines) if line.id in ids}
    waiting = list(gone)
    while waiting:
        found = set(dependants.pop(lines[waiting.pop()].id, ())) - gone
        gone |= found
        waiting += found
    return [line for i, line in enumerate(lines) if i not in gone]


def _count(lines: Sequence[Line]) -> Counter[str]:
    return Counter(line.kind.value for line in lines)
