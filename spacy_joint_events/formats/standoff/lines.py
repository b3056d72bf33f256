"""The lines of an annotation file, each parsed alone."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum
from pathlib import Path

from ...errors import InputError
from ...text.offsets import Offsets
from ..decoding import BOM
from ..files import numbered_lines

MAX_BYTES = 50_000_000
_LONGEST_BROKEN_QUOTE = 5_000


class Kind(Enum):
    """The value is what messages call such lines."""

    SPAN = "spans"
    EVENT = "events"
    ATTRIBUTE = "attributes"
    RELATION = "relations"
    EQUIVALENCE = "equivalences"
    NORMALISATION = "normalisations"
    NOTE = "notes"


_ID = re.compile(r"[TEAMRN]\S{1,99}|\*\d*|#\S*")
_USUAL_ID = re.compile(r"[TEAMRN][^\W\d]*\d\w*|\*")
_SPAN = r"[0-9]{1,12}\s+[0-9]{1,12}"
_PAIR = r"[^\s:]+:\S+"


def _form(kind: Kind, fields: str, expected: str) -> tuple[Kind, re.Pattern[str], str]:
    return kind, re.compile(rf"({fields})(?:\s+(.*))?"), expected


# By an id's first character: the line's fields, which free text may follow.
_FORMS = {
    "T": _form(Kind.SPAN, rf"\S+\s+{_SPAN}(?:\s*;\s*{_SPAN})*(?!\s+;\s*\d)", "TYPE START END"),
    "E": _form(Kind.EVENT, rf"{_PAIR}(?:\s+{_PAIR})*$", "TYPE:TRIGGER ROLE:ID ..."),
    "A": _form(Kind.ATTRIBUTE, r"\S+\s+\S.*", "TYPE ID"),
    "M": _form(Kind.ATTRIBUTE, r"\S+\s+\S.*", "TYPE ID"),
    "R": _form(Kind.RELATION, rf"\S+(?:\s+{_PAIR})+", "TYPE ROLE:ID ROLE:ID"),
    "*": _form(Kind.EQUIVALENCE, r"\S+\s+\S.*", "Equiv ID ID"),
    "N": _form(Kind.NORMALISATION, r"\S+\s+\S+\s+\S+", "TYPE ID DATABASE:KEY"),
    "#": _form(Kind.NOTE, r"(?:\S+(?:\s+\S+)?)?", "TYPE ID"),
}


@dataclass(frozen=True)
class Line:
    """`ID<tab>FIELD FIELD ...<tab>TEXT`, however it was spaced."""

    path: Path
    number: int
    id: str
    fields: tuple[str, ...]
    text: str = ""

    @property
    def kind(self) -> Kind:
        return _FORMS[self.id[0]][0]

    @property
    def fragments(self) -> list[Offsets]:
        """A span's parts, in the file's own way of counting."""
        numbers = [int(number) for field in self.fields[1:] for number in field.split(";")]
        return list(zip(numbers[::2], numbers[1::2], strict=True))

    @property
    def references(self) -> list[str]:
        """The ids that this line points at. An event's trigger comes first."""
        match self.kind:
            case Kind.EVENT:
                return [field.partition(":")[2] for field in self.fields]
            case Kind.RELATION:
                # Its type may have a colon too, as in `RO:0002436`.
                return [field.partition(":")[2] for field in self.fields[1:]]
            case Kind.EQUIVALENCE:
                return list(self.fields[1:])
            case Kind.ATTRIBUTE | Kind.NORMALISATION:
                # Some tasks write the target as `Annotation:T1`.
                return [self.fields[1].rpartition(":")[2]]
            case Kind.NOTE if self.id != "#":
                return [field for field in self.fields[1:] if _USUAL_ID.fullmatch(field)]
        return []

    def error(self, cause: str) -> InputError:
        return InputError(self.path, cause, self.number)

    def __str__(self) -> str:
        return "\t".join(filter(None, [self.id, " ".join(self.fields), self.text]))


def quote(text: str, parts: Iterable[Offsets]) -> str:
    """The text of a span's line. A line break or tab in it would break that line up."""
    return re.sub(r"[\t-\r\x1c-\x1e\x85\u2028\u2029]", " ", " ".join(text[a:b] for a, b in parts))


@dataclass(frozen=True)
class Parsed:
    """`malformed` has the ids of lines that are among the `problems`."""

    lines: list[Line]
    problems: list[InputError]
    malformed: set[str]


def read_lines(paths: Iterable[Path], encoding: str | None = None) -> Parsed:
    parsed = Parsed([], [], set())
    for path in paths:
        for number, content in numbered_lines(path, encoding, max_bytes=MAX_BYTES):
            # Files that were joined with `cat` have a byte order mark at each seam.
            if not (content := content.lstrip(BOM).strip()):
                continue
            try:
                parsed.lines.append(_parse(path, number, content))
            except InputError as error:
                if (
                    parsed.lines
                    and (last := parsed.lines[-1]).path == path
                    and _ends(content, last)
                ):
                    parsed.lines[-1] = replace(last, text=f"{last.text} {content}")
                else:
                    parsed.problems.append(error)
                    parsed.malformed.add(content.split()[0])
    return parsed


def _parse(path: Path, number: int, content: str) -> Line:
    name = content.split(maxsplit=1)[0]
    body = content[len(name) :].lstrip()
    if _ID.fullmatch(name):
        kind, form, expected = _FORMS[name[0]]
        if match := form.fullmatch(body):
            fields = match[1].split()
            if kind is Kind.SPAN:
                fields[1:] = re.sub(" ?; ?", ";", " ".join(fields[1:])).split()
            return Line(path, number, name, tuple(fields), match[2] or "")
        if _USUAL_ID.fullmatch(name):
            raise InputError(path, f"expected '{expected}' after {name}, not {body[:60]!r}", number)
    raise InputError(path, f"a line starts with an id such as T1 or E1, not {name[:30]!r}", number)


def _ends(content: str, line: Line) -> bool:
    """Whether this can be the rest of a quote that was written with its line break."""
    if line.kind is not Kind.SPAN or not 0 < len(line.text) < _LONGEST_BROKEN_QUOTE:
        return False
    return len(line.text) + len(content) < sum(end - start for start, end in line.fragments)
