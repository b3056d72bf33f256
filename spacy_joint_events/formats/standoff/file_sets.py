"""A text with the annotation files beside it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from ...data.document import Document, Origin
from ...errors import DocumentError, InputError, UnannotatedError
from ..files import companion, read_text
from .annotation import build_annotation, check_lines, database_ids
from .lines import Kind, Line, read_lines
from .spans import Counting, Ruler, fit_spans
from .stars import is_starred_relation, spelled_out

# spaCy's own limit, and some twenty times a full paper.
MAX_CHARACTERS = 1_000_000


@dataclass(frozen=True, kw_only=True)
class FileSet(Origin):
    """`saved` is the text as its file has it, and `lines` is all that the `files` say.

    The document's offsets are in characters, however the files count theirs. `encoding` is that
    of `--encoding`. The relations of the `starred` types were spelled out from lines with a star.
    """

    saved: str
    files: Sequence[Path] = ()
    lines: Sequence[Line] = ()
    counting: Counting = field(default_factory=Counting)
    encoding: str | None = None
    starred: frozenset[str] = frozenset()

    @cached_property
    def ruler(self) -> Ruler:
        """From the document's offsets to those of the files."""
        # Any CR that the files don't count is gone from the document's text.
        text = Counting(cr=self.counting.cr).counted(self.saved)
        return Ruler(text, replace(self.counting, cr=True))

    @cached_property
    def line_of(self) -> dict[str, Line]:
        """By id. `line_of["E1"].error(cause)` names the file and the line."""
        return {line.id: line for line in self.lines}


def standoff_of(document: Document) -> FileSet | None:
    return document.origin if isinstance(document.origin, FileSet) else None


def files_of(document: Document) -> FileSet:
    """For a document that is known to have been read from standoff files."""
    assert isinstance(document.origin, FileSet)
    return document.origin


def read_standoff(
    text_path: Path, files: Sequence[Path], encoding: str | None = None, *, stars: bool = False
) -> Document:
    """Raises one error that has all the problems. With `stars`, such lines give relations too."""
    saved = read_text(text_path, encoding, max_bytes=4 * MAX_CHARACTERS, keep_bom=True)
    if len(saved) > MAX_CHARACTERS:
        cause = f"{len(saved):,} characters, and the limit is {MAX_CHARACTERS:,}: split it"
        raise InputError(text_path, cause)
    parsed = read_lines(files, encoding)
    fit = fit_spans(parsed.lines, saved, Counting())
    if problems := [*parsed.problems, *fit.problems, *check_lines(parsed)]:
        raise DocumentError(problems)
    cr = fit.counting.cr
    text, mentions = Counting(cr=cr).counted(saved), fit.mentions(saved, cr=cr)
    starred = frozenset(e.fields[0] for e in parsed.lines if stars and is_starred_relation(e))
    lines = list(spelled_out(parsed.lines)) if starred else parsed.lines
    document = build_annotation(text, lines, mentions, given_ids(files, lines))
    lines = [fit.requoted(line, saved) for line in lines]
    origin = FileSet(
        path=str(text_path),
        saved=saved,
        files=files,
        lines=lines,
        counting=fit.counting,
        encoding=encoding,
        starred=starred,
    )
    return replace(document, is_raw=not files, origin=origin)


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


def read_gold(text_path: Path, encoding: str | None = None) -> Document:
    """A text that has to have its events."""
    if files := event_files(text_path):
        return read_standoff(text_path, files, encoding, stars=True)
    missing = ".a2" if companion(text_path, ".a1") else ".ann or .a2"
    cause = f"no {missing} file beside it (an empty one stands for no events)"
    raise UnannotatedError(text_path, cause)


def read_document(text_path: Path, *, with_events: bool = True) -> Document:
    """A text with whatever annotation is beside it."""
    files = event_files(text_path) if with_events else []
    return read_standoff(text_path, files or entity_files(text_path))


def read_given(
    text_path: Path,
    site_types: Collection[str],
    relation_types: Collection[str] = (),
    *,
    encoding: str | None = None,
) -> Document:
    """The text's .a1 or .ann without its events. The lines that go with those count as unused.

    The extractor finds events anew, with their triggers and their sites of `site_types`, and
    relations of `relation_types` too.
    """
    document = read_standoff(text_path, entity_files(text_path), encoding)
    origin = files_of(document)
    targets = {argument.target for event in document.events for argument in event.arguments}
    replaced = {name for event in document.events for name in (event.id, event.trigger.id)}
    replaced |= {e.id for e in document.entities if e.type in site_types and e.id in targets}
    replaced |= {e.id for e in document.entities if document.quote(e).isspace()}
    replaced |= {each.id for each in document.relations if each.type in relation_types}
    kept = [
        line
        for line in _without(origin.lines, replaced)
        if not (is_starred_relation(line) and line.fields[0] in relation_types)
    ]
    ids = database_ids(kept)
    entities = {
        entity.id: replace(entity, db_ids=tuple(ids.get(entity.id, ())))
        for entity in document.entities
        if entity.id not in replaced
    }
    return replace(
        build_annotation(document.text, kept, entities, None),
        is_raw=document.is_raw,
        origin=replace(origin, lines=kept, unused=_count(origin.lines) - _count(kept)),
    )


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
