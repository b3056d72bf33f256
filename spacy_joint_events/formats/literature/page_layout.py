"""Paragraphs from the lines of printed pages, without running heads, page and line numbers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from ...text.split_words import unwrapped
from .paragraphs import BODY, HEADING, TITLE, Paragraph, is_caption, is_heading

_STOP = re.compile(r"[.!?:][\"”’)\]]*$")
_LISTED = re.compile(r"(?:\[\d{1,3}\]|\d{1,3}\.) ?[^\W\da-z]|•")
# So many lines from a page's top or bottom may be its head or foot.
_EDGE = 3
_LEAST_LINE_NUMBERS = 8


class Line(NamedTuple):
    """In points, and `baseline` falls down the page."""

    text: str
    page: int
    left: float
    right: float
    baseline: float
    size: float


def paragraphs_of(pages: Sequence[Sequence[Line]]) -> Iterator[Paragraph]:
    lines = _without_running_heads([_without_line_numbers(page) for page in pages])
    if not lines:
        return
    sizes = Counter[float]()
    for line in lines:
        sizes[line.size] += len(line.text)
    usual = sizes.most_common(1)[0][0]
    blocks = _rejoined(_blocks(lines, usual), usual)
    texts = ["\n".join(line.text for line in block) for block in blocks]
    words = {*re.findall(r"\w+(?:-\w+)*", "\n".join(texts).lower())}
    first = [
        b
        for b, t in zip(blocks, texts, strict=True)
        if b[0].page == lines[0].page and t.count(" ") > 1
    ]
    largest = max(first, key=lambda block: block[0].size, default=None)
    for block, text in zip(blocks, texts, strict=True):
        is_large = block[0].size > 1.1 * usual and len(block) <= 4
        role = BODY if not is_large else TITLE if block is largest else HEADING
        role = BODY if role == HEADING and (_STOP.search(text) or len(text) > 200) else role
        text = re.sub(r"(?<=\w[–—/])\n", "", text)
        yield Paragraph(" ".join(unwrapped(text, words).split()), role)


def _without_line_numbers(page: Sequence[Line]) -> list[Line]:
    numbers = {line: int(line.text) for line in page if re.fullmatch(r"[0-9]{1,5}", line.text)}
    known = {*numbers.values()}
    running = {line for line, n in numbers.items() if known & {n - 1, n + 1}}
    is_numbered = len(running) >= min(_LEAST_LINE_NUMBERS, max(2, len(page) // 3))
    return [line for line in page if line.text and not (is_numbered and line in running)]


def _without_running_heads(pages: Sequence[Sequence[Line]]) -> list[Line]:
    """They are at the same height on many pages, and differ only in their numbers."""

    def key(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "0", line.text), round(line.baseline / 5)

    edges = []
    for page in pages:
        heights = sorted({line.baseline for line in page})
        outer = {*heights[:_EDGE], *heights[-_EDGE:]}
        edges.append([line for line in page if line.baseline in outer])
    counts = Counter(each for edge in edges for each in {*map(key, edge)})
    # Left and right pages may each have their own.
    least = max(2, len(pages) // 3)
    heads = {e for edge in edges for e in edge if counts[key(e)] >= least or e.text.isdecimal()}
    lines = [line for page in pages for line in page]
    return [line for line in lines if line not in heads] or lines


def _blocks(lines: Sequence[Line], usual: float) -> list[list[Line]]:
    steps = [
        (a.baseline - b.baseline) / a.size
        for a, b in pairwise(lines)
        if a.size == b.size == usual and a.page == b.page and a.baseline > b.baseline
    ]
    # Manuscripts have double spacing.
    leading = min(2.6, median(steps)) if steps else 1.2
    blocks = [[lines[0]]]
    for place, (before, line) in enumerate(pairwise(lines)):
        near = lines[max(0, place - 4) : place + 5]
        column = [
            each
            for each in near
            if each.size == before.size and abs(each.left - before.left) < 4 * before.size
        ]
        if _starts_paragraph(before, line, max(each.right for each in column), leading):
            blocks.append([])
        blocks[-1].append(line)
    return blocks


def _starts_paragraph(before: Line, line: Line, margin: float, leading: float) -> bool:
    size, step = before.size, before.baseline - line.baseline
    has_stop, goes_on = bool(_STOP.search(before.text)), line.text[0].islower()
    if abs(line.size - size) > 0.06 * size:
        return True
    if any(
        is_heading(each.text) and each.text[0].isupper() and each.text[-1] != "."
        for each in (before, line)
    ):
        return True
    if line.page != before.page or step < 0:
        return not (goes_on and not has_stop)
    # A superscript may push a line down.
    if step > (1.3 if has_stop else 1.75) * max(leading, 1.2) * size:
        return True
    if goes_on and not has_stop:
        return False
    first_word = (line.right - line.left) * (len(line.text.split()[0]) + 1) / len(line.text)
    is_short = before.right + 1.3 * first_word + size < margin
    is_indented = 0.7 * size < line.left - before.left < 5 * size
    return is_short or (has_stop and (is_indented or bool(_LISTED.match(line.text))))


def _rejoined(blocks: Sequence[list[Line]], usual: float) -> list[list[Line]]:
    """A sentence goes on in the next column or page, past any figure or footnote between."""
    found: list[list[Line]] = []
    unfinished: list[Line] | None = None
    for block in blocks:
        first = block[0]
        if first.size != usual or is_caption(first.text):
            found.append(block)
            # A heading ends it.
            unfinished = None if first.size > 1.1 * usual else unfinished
            continue
        last = unfinished[-1] if unfinished else None
        is_elsewhere = last and (
            first.page == last.page + 1
            or (first.page == last.page and first.baseline > last.baseline)
        )
        if unfinished and is_elsewhere and not is_heading(first.text):
            unfinished += block
            block = unfinished
        else:
            found.append(block)
        is_open = not _STOP.search(block[-1].text) and len(block[-1].text.split()) > 3
        unfinished = block if is_open else None
    return found
