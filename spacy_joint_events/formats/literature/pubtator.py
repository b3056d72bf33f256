"""PubTator: `ID|t|title`, `ID|a|abstract`, and a line with tabs for each entity or relation."""

import re
from collections.abc import Iterator
from itertools import product

from ...data.document import Citation, Entity, Failure, Outcome
from ...errors import InputError
from ..standoff.spans import Counting, Ruler, Unit
from ..streams import Stream
from .builder import MISFITS, DocumentBuilder, split_ids
from .paper_ids import with_ids

_PASSAGE = re.compile(r"([^\s|]+)\|(\w+)\|(.*)", re.S)
_SECTIONS = {"t": "title", "a": "abstract"}


def read_pubtator(stream: Stream) -> Iterator[Outcome]:
    for block in _blocks(stream):
        passages = [m for _, line in block if isinstance(line, str) and (m := _PASSAGE.match(line))]
        name = passages[0][1] if passages else None
        if damaged := [line for _, line in block if isinstance(line, InputError)]:
            yield Failure(damaged[0], name)
        elif name is None:
            yield Failure(InputError(stream.path, "no ID|t|TITLE line", block[0][0]))
        else:
            lines = [line for _, line in block if isinstance(line, str)]
            rows = [line.split("\t") for line in lines if not _PASSAGE.match(line)]
            citation = with_ids(Citation(), name, name.startswith("PMC") and name)
            yield _document(passages, rows, stream.path, block[0][0]).finish(name, citation)


def _document(
    passages: list[re.Match[str]], rows: list[list[str]], path: str, line: int
) -> DocumentBuilder:
    """Editors add and strip spaces at the end of a title, and tools count bytes or characters.

    Both move all that follows, and the quotes tell how.
    """
    tries: list[tuple[int, int, DocumentBuilder]] = []
    units = [Unit.CHARACTERS] if all(each[3].isascii() for each in passages) else Unit
    for unit, respace in product(units, (str, str.rstrip, lambda text: text.rstrip() + " ")):
        builder = DocumentBuilder(path, line)
        for number, passage in enumerate(passages):
            # Offsets count one character between passages.
            builder.text += "\n" if number else ""
            text = passage[3] if passage is passages[-1] else respace(passage[3])
            builder.append(_SECTIONS.get(passage[2], passage[2]), text)
        ruler = Ruler(builder.text, Counting(unit))
        loose = sum(_add_line(builder, passages[0][1], [*map(str.strip, r)], ruler) for r in rows)
        if not builder.unused[MISFITS] and not loose:
            return builder
        tries.append((builder.unused[MISFITS], loose, builder))
    return min(tries, key=lambda each: each[:2])[2]


def _blocks(stream: Stream) -> Iterator[list[tuple[int, str | InputError]]]:
    """Each document's lines. Blank lines can't be relied on: files lack them, or double them."""
    block: list[tuple[int, str | InputError]] = []
    name, after_blank = None, False
    for number, line in stream.lines():
        if isinstance(line, InputError):
            if after_blank and block:
                yield block
                block, name = [], None
        elif not line.strip():
            after_blank = True
            continue
        elif passage := _PASSAGE.match(line):
            if name and (passage[2] == "t" or passage[1] != name):
                yield block
                block = []
            name = passage[1]
        block.append((number, line))
        after_blank = False
    if block:
        yield block


def _add_line(builder: DocumentBuilder, name: str, fields: list[str], ruler: Ruler) -> bool:
    """Whether it is an entity whose quote is not the very text at its offsets."""
    if fields[0] != name or len(fields) < 4:
        builder.unused["PubTator lines that are not understood"] += 1
    elif not fields[1].isdecimal():
        builder.unused["relations"] += 1
    elif len(fields) < 5 or not all(re.fullmatch(r"[0-9]{1,12}", each) for each in fields[1:3]):
        builder.unused["PubTator lines that are not understood"] += 1
    else:
        _, start, end, quote, kind, *rest = fields
        ids = split_ids(rest[0]) if rest else []
        place = (int(start) < int(end) <= ruler.length and ruler.places(int(start), int(end))) or (
            0,
            0,
        )
        builder.add_entity(Entity("", kind, *place), ids, quote)
        return builder.text[slice(*place)] != quote
    return False
