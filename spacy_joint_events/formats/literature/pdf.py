"""A PDF's characters as lines, in the order in which the file has them."""

import ctypes
import math
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import Any, NamedTuple

from ...data.document import Citation, Document
from ...errors import InputError
from ...text.characters import from_symbol_font
from ..streams import Stream
from .builder import DocumentBuilder
from .packages import MAX_FILE_BYTES, library, opening
from .page_layout import Line, paragraphs_of
from .paper_ids import DOI, with_ids
from .paragraphs import check_size, joined, paper

MAX_PAGES = 1_000
# A scanned page may have a stamp, such as that of the library that it came from.
_LEAST_ON_A_PICTURE = 200
# PDFium has these for a hyphen at the end of a line.
_SPELLING = str.maketrans(
    {"\2": "-", "\ufffe": "-", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)


class _Character(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    size: float


def read_pdf(stream: Stream, name: str) -> Document:
    pdfium, builder = library("pypdfium2", stream), DocumentBuilder(stream.path, None)
    data = stream.whole(MAX_FILE_BYTES)
    with opening(stream, "a PDF"), closing(pdfium.PdfDocument(data)) as document:
        if len(document) > MAX_PAGES:
            cause = f"{len(document):,} pages, and the limit is {MAX_PAGES:,}: split it"
            raise InputError(stream.path, cause)
        pages = list(_pages(document, pdfium.raw, builder))
        about = " ".join(document.get_metadata_value(key) for key in ("doi", "Subject"))
    if not any(pages):
        raise InputError(stream.path, "a scanned PDF, which has no text: run OCR on it first")
    text = " ".join(line.text for page in pages for line in page)
    if sum(map(str.isalpha, text)) < len(text) / 5:
        cause = "a PDF whose fonts don't say what their letters are: run OCR on it first"
        raise InputError(stream.path, cause)
    citation = with_ids(with_ids(Citation(), doi=about), doi=_running_doi(pages))
    return paper(paragraphs_of(pages), builder, name, citation)


def _running_doi(pages: list[list[Line]]) -> str | None:
    """One that is on most pages. Any other may be that of a paper that is cited."""
    each_page = ({*DOI.findall(" ".join(line.text for line in page))} for page in pages)
    counts = Counter(doi for own in each_page for doi in sorted(own))
    return next((doi for doi, n in counts.most_common(1) if n > max(1, len(pages) / 2)), None)


def _pages(document: Any, raw: Any, builder: DocumentBuilder) -> Iterator[list[Line]]:
    size = 0
    for number in range(len(document)):
        with closing(document[number]) as page, closing(page.get_textpage()) as text:
            count = text.count_chars()
            check_size(size := size + count, builder.path)
            if count < _LEAST_ON_A_PICTURE and _is_picture(page, raw):
                builder.unused["pages that are pictures"] += 1
                yield []
            else:
                yield list(_lines(_characters(text.raw, count, raw, builder), number))


def _is_picture(page: Any, raw: Any) -> bool:
    images = page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE])
    areas = ((r - left) * (top - b) for left, b, r, top in (e.get_bounds() for e in images))
    return sum(areas) > 0.7 * math.prod(page.get_size())


def _characters(page: Any, count: int, raw: Any, builder: DocumentBuilder) -> list[_Character]:
    """Those that run in the page's main direction, as if that were from left to right."""
    x, y, matrix, box = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX(), raw.FS_RECTF()
    found: list[tuple[int, _Character]] = []
    for index in range(count):
        code = raw.FPDFText_GetUnicode(page, index)
        text = chr(code).translate(_SPELLING) if 0 < code < 0x110000 else "\ufffd"
        if text.isspace():
            if found and text not in "\r\n":
                turn, last = found[-1]
                found[-1] = turn, last._replace(text=last.text.rstrip() + " ")
            continue
        if text < " " or text == "\ufffd":
            builder.unused["characters that a PDF's fonts don't name"] += 1
            text = "\ufffd"
        raw.FPDFText_GetCharOrigin(page, index, x, y)
        raw.FPDFText_GetMatrix(page, index, matrix)
        raw.FPDFText_GetLooseCharBox(page, index, box)
        turn = round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4
        size = abs(raw.FPDFText_GetFontSize(page, index) * (matrix.c if turn % 2 else matrix.d))
        along, across = ((x.value, y.value), (y.value, -x.value))[turn % 2]
        along, across = (-along, -across) if turn > 1 else (along, across)
        width = abs(box.top - box.bottom if turn % 2 else box.right - box.left)
        text = from_symbol_font(text, only_private=True)
        found.append((turn, _Character(text, along, along + width, across, size or 1)))
    # Notes in the margin, such as "Downloaded from", run another way.
    main = max(turns := Counter(turn for turn, _ in found), key=turns.__getitem__, default=0)
    return [character for turn, character in found if turn == main]


def _lines(characters: list[_Character], page: int) -> Iterator[Line]:
    run: list[_Character] = []
    is_number = True
    for character in characters:
        if run:
            last = run[-1]
            size, gap = max(last.size, character.size), character.left - last.right
            # A manuscript's line numbers stand apart in the margin.
            is_far = gap > (0.7 if is_number else 4) * size or gap < -3 * size
            if is_far or abs(character.baseline - last.baseline) > 0.7 * size:
                yield _line(run, page)
                run, is_number = [], True
            elif gap > 0.2 * size and abs(character.baseline - last.baseline) > 0.1 * size:
                run[-1] = last._replace(text=last.text.rstrip() + " ")
        run.append(character)
        is_number = is_number and character.text.strip().isdecimal()
    if run:
        yield _line(run, page)


def _line(run: list[_Character], page: int) -> Line:
    ((size, baseline), _), *_ = Counter(
        (round(c.size, 1), round(c.baseline)) for c in run
    ).most_common(1)
    text = joined(
        (c.text, c.size < 0.9 * size and c.baseline > baseline + 0.15 * size) for c in run
    )
    # `joined` drops a soft hyphen, which here stands for a word that goes on.
    text += "\u00ad" * run[-1].text.startswith("\u00ad")
    # Surrogates come one at a time.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return Line(text, page, run[0].left, run[-1].right, baseline, size)
