"""CoNLL-U and CoNLL-X dependency parses."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ...errors import InputError
from ...text.parses import ROOT, Parse
from ..files import numbered_lines

_PENN_ESCAPES = {
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
    "-LCB-": "{",
    "-RCB-": "}",
    "\\/": "/",
    "``": '"',
    "''": '"',
}
_PENN_ESCAPE = re.compile("|".join(map(re.escape, _PENN_ESCAPES)))
_NEXT_CHARACTER = re.compile(r"\S|\Z")
_COLUMNS = 10


@dataclass(frozen=True)
class Row:
    form: str
    tag: str
    head: int
    label: str
    space_after: bool
    line: int

    @property
    def word(self) -> str:
        """The form without Penn Treebank escapes."""
        return _PENN_ESCAPE.sub(lambda match: _PENN_ESCAPES[match.group()], self.form)


def read_conllu(path: Path) -> Iterator[list[Row]]:
    """The sentences of a file. Multiword ranges and empty nodes carry no arc: skip them."""
    rows: list[Row] = []
    for number, line in [*numbered_lines(path), (0, "")]:
        if not line.strip():
            if rows:
                yield _checked(rows, path)
            rows = []
        elif not line.startswith("#"):
            cells = line.strip().split("\t")
            if len(cells) != _COLUMNS:
                cells = line.split()
            if len(cells) != _COLUMNS:
                raise InputError(path, f"expected {_COLUMNS} columns, not {len(cells)}", number)
            index, form, _, upos, xpos, _, head, label, _, misc = cells
            if re.fullmatch(r"\d+[-.]\d+", index):
                continue
            if index != str(len(rows) + 1):
                raise InputError(path, f"expected word {len(rows) + 1}, not {index!r}", number)
            if not head.isdecimal():
                raise InputError(path, f"the head {head!r} is not a number", number)
            tag = upos if xpos == "_" else xpos
            rows.append(Row(form, tag, int(head), label, "SpaceAfter=No" not in misc, number))


def _checked(rows: list[Row], path: Path) -> list[Row]:
    for row in rows:
        if row.head > len(rows):
            raise InputError(path, f"the head {row.head} is outside the sentence", row.line)
    for row in rows:
        ancestor = row.head
        for _ in rows:
            if not ancestor:
                break
            ancestor = rows[ancestor - 1].head
        else:
            raise InputError(path, "the heads form a cycle", row.line)
    return rows


def text_of(sentences: Iterable[list[Row]]) -> str:
    """A text for a parse that came without one."""
    return "".join(
        row.word + " " * (row.space_after or row is rows[-1]) for rows in sentences for row in rows
    ).rstrip()


def locate(sentences: Iterable[list[Row]], text: str, path: Path) -> Parse:
    """The parse, with each word at its offsets in `text`. `path` is for messages."""
    tokens: list[tuple[int, int]] = []
    tags, heads, labels = [], [], []
    position = 0
    for rows in sentences:
        first = len(tokens)
        for row in rows:
            start = next(_NEXT_CHARACTER.finditer(text, position)).start()
            spellings = [row.form, row.word, *("“”" if row.word == '"' else "")]
            spelling = next((word for word in spellings if text.startswith(word, start)), None)
            if spelling is None:
                found = text[start : start + len(row.word) + 10]
                cause = f"the word {row.form!r} is not next in the text, which has {found!r}"
                raise InputError(path, cause, row.line)
            position = start + len(spelling)
            heads.append(first + row.head - 1 if row.head else len(tokens))
            labels.append(row.label if row.head else ROOT)
            tags.append(row.tag)
            tokens.append((start, position))
    if rest := text[position:].strip():
        raise InputError(path, f"the parse ends before the text does, at {rest[:30]!r}")
    return Parse(tokens, tags, heads, labels)
