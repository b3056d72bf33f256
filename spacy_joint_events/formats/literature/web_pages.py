"""A paper saved as a web page: its main text, and the ids in its <meta> tags."""

import re
from collections.abc import Iterator

from lxml import etree, html

from ...data.document import Citation, Document
from ...errors import InputError
from ..streams import Stream
from .abstracts import date_in
from .builder import TABLES, DocumentBuilder
from .paper_ids import with_ids
from .paragraphs import BODY, CAPTION, HEADING, REFERENCE, TITLE, Paragraph, joined, paper
from .xml_records import Element

MAX_BYTES = 50_000_000

# More characters than a table's cell or a page's menu has.
_LONG_CELL = 500
_NO_TEXT = set(
    """head script style noscript template svg nav footer aside button select textarea iframe
    dialog annotation annotation-xml""".split()
)
_AROUND = re.compile(
    r"navigation|banner|contentinfo|complementary|search|dialog|sr-only|visually-?hidden"
    r"|cookie[\w-]*|similar(?:-articles)?|cited-?by(?:-articles)?|related(?:-articles|-content)",
    re.I,
)
_REFERENCES = re.compile(
    r"(?:.*[-_])?(?:ref-?list|references|reference-list|bibliography|cit-list)\d*", re.I
)
_BLOCKS = set(
    """p div section article main header body html li ul ol dl dt dd blockquote pre figure
    figcaption caption table tr td th hr address details summary form center h1 h2 h3 h4 h5
    h6""".split()
)
_ROLES = {"figcaption": CAPTION, "caption": CAPTION, **{f"h{n}": HEADING for n in range(1, 7)}}

# A text and whether it is raised, or the end of a paragraph with its role.
_Piece = tuple[str, bool] | str


def read_web_page(stream: Stream, name: str) -> Document:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(stream.text(MAX_BYTES).encode(), parser)
    if root is None or parser.error_log.filter_from_fatals():
        raise InputError(stream.path, "a web page that is empty, or nested too deep")
    meta = {e.get("name", "").lower(): e.get("content", "") for e in root.iter("meta")}
    dates = (meta.get(f"citation_{kind}date", "") for kind in ("publication_", "", "online_"))
    citation = Citation(date=next(filter(None, map(date_in, dates)), None))
    citation = with_ids(citation, *(meta.get(f"citation_{k}") for k in ("pmid", "pmcid", "doi")))
    builder = DocumentBuilder(stream.path, None)
    paragraphs = [each for each in _paragraphs(_main(root), builder) if each.text]
    headings = (" ".join(each.text_content().split()) for each in root.iter("h1"))
    title = " ".join(meta.get("citation_title", "").split()) or next(headings, "")
    if title and paragraphs:
        paragraphs = [Paragraph(title, TITLE), *(e for e in paragraphs if e.text != title)]
    return paper(paragraphs, builder, name, citation)


def paragraphs_of_html(fragment: str) -> list[str]:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(f"<div>{fragment}</div>".encode(errors="replace"), parser)
    return [each.text for each in _paragraphs(root, DocumentBuilder("", None)) if each.text]


def _main(root: Element) -> Element:
    """The innermost part that is marked as the content, and has most of the page's text."""
    main = root
    for path in ("descendant::*[self::main or @role='main']", "descendant::article"):
        parts = [(_length(each), each) for each in main.xpath(path)[:100]]
        length, part = max(parts, key=lambda each: each[0], default=(0, main))
        main = part if length > _length(main) / 2 else main
    return main


def _length(node: Element) -> int:
    return sum(len(each.text_content()) for each in node.iter("p"))


def _paragraphs(node: Element, builder: DocumentBuilder) -> Iterator[Paragraph]:
    runs: list[tuple[str, bool]] = []
    for piece in [*_pieces(node, BODY, False, builder), BODY]:
        if isinstance(piece, str):
            yield Paragraph(joined(runs), piece)
            runs = []
        else:
            runs.append(piece)


def _pieces(
    node: Element, role: str, is_raised: bool, builder: DocumentBuilder
) -> Iterator[_Piece]:
    tag = str(node.tag)
    marks = " ".join(node.get(key, "") for key in ("class", "id", "role")).split()
    is_hidden = re.search(r"display: *none", node.get("style", "")) or "hidden" in node.attrib
    is_around = tag not in ("html", "body") and any(map(_AROUND.fullmatch, marks))
    if tag in _NO_TEXT or is_hidden or is_around:
        if (is_hidden or tag == "aside") and _length(node) > _LONG_CELL:
            builder.unused["hidden parts and sidebars of web pages"] += 1
        return
    if tag == "table" and _has_data(node):
        builder.unused[TABLES] += 1
        for caption in node.findall("caption"):
            yield from _pieces(caption, role, False, builder)
        return
    is_block = tag in _BLOCKS
    if is_block or (tag == "br" and _follows_break(node)):
        yield role
    if role != REFERENCE:
        is_list = (
            is_block and tag not in ("html", "body") and any(map(_REFERENCES.fullmatch, marks))
        )
        role = REFERENCE if is_list else _ROLES.get(tag, role)
    # A link that is glued on to a word is a citation, which a style sheet raises.
    is_raised = is_raised or tag == "sup" or (tag == "a" and _is_glued(node))
    in_math = tag == "math" or next(node.iterancestors("math"), None) is not None
    own = str.strip if in_math else str
    yield own(node.text or "") + " " * (tag == "br"), is_raised
    for child in node:
        yield from _pieces(child, role, is_raised, builder)
        if child.tail:
            yield own(child.tail), is_raised
    if is_block:
        yield role


def _has_data(table: Element) -> bool:
    """Old pages are laid out with tables, whose cells hold whole paragraphs."""
    return not any(len(cell.text_content()) > _LONG_CELL for cell in table.iter("td"))


def _follows_break(node: Element) -> bool:
    previous = node.getprevious()
    return previous is not None and previous.tag == "br" and not (previous.tail or "").strip()


def _is_glued(link: Element) -> bool:
    previous, parent = link.getprevious(), link.getparent()
    before = parent.text if previous is None else previous.tail or "x"
    return "#" in link.get("href", "") and (before or " ")[-1].isalnum()
