"""Word's documents, as they read with all tracked changes accepted."""

import re
from collections.abc import Iterator, Mapping

from ...data.document import Citation, Document
from ...text.characters import from_symbol_font
from ..streams import Stream
from .builder import TABLES, DocumentBuilder
from .packages import library, opening, read_package
from .paragraphs import BODY, CAPTION, HEADING, REFERENCE, TITLE, Paragraph, joined, paper
from .xml_records import Element
from .xml_text import name_of

MAX_UNPACKED_BYTES = 50_000_000

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# By a word in the name of its style.
_ROLES = {"bibliography": REFERENCE, "heading": HEADING, "caption": CAPTION, "title": TITLE}
_CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
# A text box is there twice, the second time as a Fallback.
_LEFT_OUT = {"del", "moveFrom", "Fallback", "pPr", "rPr"}
_COUNTED = {"footnoteReference": "footnotes", "endnoteReference": "footnotes"}


def read_word(stream: Stream, name: str) -> Document:
    docx = library("docx", stream)
    file = read_package(stream, MAX_UNPACKED_BYTES)
    with opening(stream, "a Word document"):
        document = docx.Document(file)
        styles = {style.style_id: (style.name or "").lower() for style in document.styles}
    builder = DocumentBuilder(stream.path, None)
    return paper(_paragraphs(document.element.body, styles, builder), builder, name, Citation())


def _paragraphs(
    node: Element, styles: Mapping[str, str], builder: DocumentBuilder
) -> Iterator[Paragraph]:
    """python-docx's own text lacks insertions, fields, text boxes and symbols."""
    for child in node:
        name = name_of(child)
        if name == "p":
            style = styles.get(_value(child, "pPr", "pStyle"), "")
            role = next((role for word, role in _ROLES.items() if word in style), BODY)
            if not re.match(r"toc \d", style):
                yield Paragraph(joined(_runs(child, builder)), role)
        if name == "tbl" and len(child.findall(f"{_W}tr/{_W}tc")) > 1:
            builder.unused[TABLES] += 1
        elif name not in _LEFT_OUT:
            yield from _paragraphs(child, styles, builder)


def _value(node: Element, group: str, name: str, attribute: str = "val") -> str:
    found = node.find(f"{_W}{group}/{_W}{name}")
    return "" if found is None else found.get(_W + attribute, "")


def _runs(node: Element, builder: DocumentBuilder) -> Iterator[tuple[str, bool]]:
    for child in node:
        name = name_of(child)
        if name in _COUNTED:
            builder.unused[_COUNTED[name]] += 1
        elif (text := _text(child, node)) is not None:
            yield text, _value(node, "rPr", "vertAlign") == "superscript"
        elif name not in _LEFT_OUT and name != "txbxContent":
            yield from _runs(child, builder)


def _text(node: Element, run: Element) -> str | None:
    """Many authors still write α as an "a" in the Symbol font."""
    name = name_of(node)
    if name == "sym":
        character = chr(int(node.get(f"{_W}char", "20"), 16))
        return from_symbol_font(character) if node.get(f"{_W}font") == "Symbol" else " "
    if name == "t":
        is_symbol = _value(run, "rPr", "rFonts", "ascii") == "Symbol"
        return from_symbol_font(node.text or "", only_private=not is_symbol)
    return _CHARACTERS.get(name)
