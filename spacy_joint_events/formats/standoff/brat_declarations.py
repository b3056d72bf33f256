"""The syntax of brat's configuration files: sections, macros, and a type with arguments a line."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...data.schema import MANY
from ...errors import DocumentError, InputError
from ..files import numbered_lines

_SECTIONS = {"entities": "entities", "spans": "entities"} | {
    name: name for name in ("relations", "events", "attributes")
}
_RESERVED = set(
    "<ANY> <ENTITY> <RELATION> <EVENT> <NONE> <EMPTY> <REL-TYPE> <URL> <URLBASE> <GLYPH-POS> "
    "<DEFAULT> <NORM> <OVERLAP> <OVL-TYPE> <INHERIT>".split()
)
_MACRO = r"<[\w-]+>"
_ARGUMENT = re.compile(
    r"([^\s:?*+{}]+)([?*+]?|\{(\d{1,3})(?:-(\d{1,3}))?\}):([^\s|]+(?:\|[^\s|]+)*)"
)
# Other names may follow the first, as in "Binding|GO:0005515|protein binding".
_NAMES_AND_REST = re.compile(r"([^\s|]*)(?:\|[^,]*?(?:\t|  )|\|\S*)?(.*)")
_COUNTS = {"": (1, 1), "?": (0, 1), "*": (0, MANY), "+": (1, MANY)}
_MAX_BYTES = 1_000_000


@dataclass(frozen=True)
class Argument:
    """`Theme+:Protein|Complex`"""

    role: str
    least: int
    most: int
    fillers: Sequence[str]


@dataclass(frozen=True)
class Declaration:
    """One that is not `in_use` has a ! before it, and is only a heading in brat's menus."""

    section: str
    name: str
    in_use: bool
    arguments: Sequence[Argument]
    line: int
    symmetric: bool = False


def read_declarations(path: Path) -> list[Declaration]:
    """Raises one error that has all the problems."""
    reader, declarations, problems = _Reader(), [], []
    for number, line in _logical_lines(path):
        try:
            declarations += reader.read(line, number)
        except ValueError as error:
            problems.append(InputError(path, str(error), number))
    if problems:
        raise DocumentError(problems)
    return declarations


def _logical_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Without comments and rules, and joined where one ends in a backslash."""
    lines = numbered_lines(path, max_bytes=_MAX_BYTES)
    for number, line in lines:
        if not re.match(r"\s*(#|-*\s*$)", line):
            while line.rstrip().endswith("\\"):
                line = f"{line.rstrip()[:-1]} {next(lines, (0, ''))[1].strip()}"
            yield number, line.rstrip()


class _Reader:
    def __init__(self) -> None:
        self._section: str | None = None
        self._macros: dict[str, str] = {}
        # The indentation and arguments of the lines that a deeper one would be a child of.
        self._ancestors: list[tuple[int, Sequence[Argument]]] = []

    def read(self, line: str, number: int) -> list[Declaration]:
        if heading := re.fullmatch(r"\s*\[\s*(.*?)\s*\]", line):
            self._section, self._ancestors = _SECTIONS.get(heading[1].lower(), "other"), []
            if self._section == "other":
                raise ValueError(f"{line.strip()} is not one of [{'], ['.join(_SECTIONS)}]")
        elif macro := re.fullmatch(rf"\s*({_MACRO})\s*=\s*(.*)", line):
            self._macros[macro[1]] = self._expanded(macro[2])
        elif self._section is None:
            self._section = "other"
            raise ValueError(f"expected a section such as [entities], not {line.strip()[:40]!r}")
        elif self._section != "other":
            return [self._declaration(self._section, line, number)]
        return []

    def _declaration(self, section: str, line: str, number: int) -> Declaration:
        indentation = len(line) - len(line.lstrip())
        self._ancestors = [each for each in self._ancestors if each[0] < indentation]
        name, rest = _NAMES_AND_REST.findall(self._expanded(line).strip())[0]
        arguments: list[Argument] = []
        for text in filter(None, map(str.strip, rest.split(","))):
            if text == "<INHERIT>":
                arguments += self._ancestors[-1][1] if self._ancestors else ()
            elif not text.startswith("<"):  # Those that do say how to draw the type.
                arguments.append(_argument(text))
        self._ancestors.append((indentation, arguments))
        symmetric = bool(re.search(r"<REL-TYPE>\s*:[^,]*\bsymmetric", rest))
        in_use = not name.startswith("!")
        return Declaration(section, name.lstrip("!"), in_use, arguments, number, symmetric)

    def _expanded(self, text: str) -> str:
        for name in re.findall(_MACRO, text):
            if name not in self._macros and name not in _RESERVED:
                raise ValueError(f"the macro {name} is not defined above this line")
        if sum(len(self._macros.get(name, "")) for name in re.findall(_MACRO, text)) > _MAX_BYTES:
            raise ValueError(f"its macros come to more than {_MAX_BYTES:,} characters")
        return re.sub(_MACRO, lambda found: self._macros.get(found[0], found[0]), text)


def _argument(text: str) -> Argument:
    match = _ARGUMENT.fullmatch(re.sub(r"\s*([:|])\s*", r"\1", text))
    if not match:
        raise ValueError(f"expected ROLE:TYPE|TYPE, with commas between roles, not {text[:60]!r}")
    role, mark, low, high, fillers = match.groups()
    least, most = _COUNTS.get(mark) or (int(low), int(high or low))
    if most < max(least, 1):
        raise ValueError(f"no number of fillers fits {role}{mark}")
    return Argument(role, least, most, fillers.split("|"))
