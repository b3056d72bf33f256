"""A paper from its paragraphs, as PDF, Word and HTML have them: in sections, with no references."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ...data.document import Citation, Document
from ...errors import InputError
from ...text.characters import visible
from ..standoff.file_sets import MAX_CHARACTERS
from .abstracts import is_prose
from .builder import DocumentBuilder

TITLE, HEADING, CAPTION, REFERENCE, BODY = "title", "heading", "caption", "reference", "body"
REFERENCE_PARAGRAPHS = "paragraphs of reference lists"

_NUMBERED = r"(?:\W*(?:\d{1,2}|[IVX]{1,4})(?:\.\d)*\W+|\W+)?"
_REFERENCES = re.compile(
    _NUMBERED + r"(?:(?:supplementa\w+|methods|selected|additional) )?(?:references?(?: cited| list"
    r"| and notes)?|notes and references|bibliography|(?:literature|works) cited)\W*",
    re.I,
)
_SECTION = re.compile(
    _NUMBERED + r"(abstract|summary|introduction|background|results(?: and discussion)?|discussion"
    r"|conclusions?|(?:materials? and |online |star\W*)?methods|experimental (?:procedures|section)"
    r"|acknowledge?ments?|(?:figure )?(?:legends|captions)|figures|tables|appendix(?: \w{1,3})?"
    r"|(?:supplementa\w+|supporting|extended) (?:information|materials?|data|methods|figures))\W*",
    re.I,
)
_CAPTION = re.compile(
    r"((?:Supplementa\w+ |Extended Data )?(?:Fig(?:ure|\.)?|FIG(?:URE|\.)?|Table|TABLE) ?S?\d+)"
    r"(?:[.:|—–]| [|A-Z]|$)"
)
_YEAR = re.compile(r"\b(?:19|20)\d\d[a-z]?\b")
_NAME = r"(?:[a-z]{2,3} ){0,2}[^\W\da-z][\w'’-]+(?: [A-Z][\w'’-]+)?"
# Any number, and then "Name, A.", "Name AB," or "A. B. Name,".
_AUTHORS = re.compile(
    rf"(?P<number>\[?\d{{1,3}}[.)\]]? ?)?"
    rf"(?:{_NAME}, [A-Z]\.|{_NAME} [A-Z]{{1,3}}(?:[,.:]| \(| et al)"
    rf"|(?:[A-Z]\.[ -]?){{1,3}}{_NAME}(?:,| et al))"
)
_WORDS_OF_PROSE = 60
_CITED = re.compile(r"\d+(?:[,;–−-] ?\d+)*,?")
_HAS_POWER = re.compile(r"(?:(?<![\w-])(?:10|[cmnµμk]?m|[Rrχ])|\d[cmnµμk]?m)$")


class Paragraph(NamedTuple):
    text: str
    role: str = BODY


def joined(runs: Iterable[tuple[str, bool]]) -> str:
    """Each run is a text and whether it is raised. Raised citations would make IL-212 of IL-2."""
    merged = [("".join(t for t, _ in own), up) for up, own in groupby(runs, lambda run: run[1])]
    parts = [""]
    for place, (text, is_raised) in enumerate(merged):
        before, after = parts[-1][-10:], "".join(t[:1] for t, _ in merged[place + 1 : place + 2])
        # As in 32P, which has nothing before it.
        is_isotope = after.isupper() and not before[-1:].isalnum() and before[-1:] != "."
        if is_raised and _CITED.fullmatch(text.strip()) and not is_isotope:
            is_power = _HAS_POWER.search(before)
            text = f"^{text}" if is_power else " " * (text[-1].isspace() or after.isalnum())
        parts += [text] if text else []
    return " ".join(visible("".join(parts)).split())


def paper(
    paragraphs: Iterable[Paragraph], builder: DocumentBuilder, name: str, citation: Citation
) -> Document:
    kept: list[Paragraph] = []
    size = 0
    for paragraph in paragraphs:
        kept += [paragraph] if paragraph.text else []
        check_size(size := size + len(paragraph.text), builder.path)
    placed = _placed(_without_references(kept, builder))
    for (kind, label), run in groupby(placed, key=lambda each: each[0]):
        builder.add_section(kind, "\n\n".join(text for _, text in run), label)
    if not builder.text:
        raise InputError(builder.path, "it has no text, outside any tables and references")
    return builder.finish(name, citation)


def check_size(characters: int, path: str) -> None:
    if characters > MAX_CHARACTERS:
        raise InputError(path, f"over the limit of {MAX_CHARACTERS:,} characters: split it")


def is_heading(text: str) -> bool:
    """Whether it is one of those that most papers have."""
    return len(text) < 50 and bool(_SECTION.fullmatch(text) or _REFERENCES.fullmatch(text))


def is_caption(text: str) -> bool:
    return bool(_CAPTION.match(text))


def _without_references(
    paragraphs: Sequence[Paragraph], builder: DocumentBuilder
) -> Iterator[Paragraph]:
    """Methods and legends may come after a list of references, and some lists have no heading."""
    in_list = is_past_heading = False

    def is_entry(place: int) -> bool:
        """One with no number may be a sentence about cyclin B, unless a list has begun."""
        own = [each.text for each in paragraphs[place : place + 2]]
        found = own and _AUTHORS.match(own[0])
        return bool(found and (found["number"] or is_past_heading) and any(map(_YEAR.search, own)))

    for place, paragraph in enumerate(paragraphs):
        text, following = paragraph.text, paragraphs[place + 1 : place + 6]
        if len(text) < 50 and _REFERENCES.fullmatch(text):
            # In a table of contents, no references follow.
            in_list = any(e.role == REFERENCE or _YEAR.search(e.text) for e in following)
            is_past_heading |= in_list
            continue
        if is_entry(place) and any(map(is_entry, range(place + 1, place + 6))):
            in_list = True
        elif in_list and _ends_list(paragraph):
            in_list = False
        if in_list or paragraph.role == REFERENCE:
            builder.unused[REFERENCE_PARAGRAPHS] += 1
        else:
            yield paragraph


def _ends_list(paragraph: Paragraph) -> bool:
    text = paragraph.text
    if paragraph.role in (HEADING, CAPTION) or is_heading(text) or is_caption(text):
        return True
    # A reference has a year, and a paragraph that cites has its years in brackets with names.
    uncited = re.sub(r"\([^()]{0,200}[a-z][^()]{0,200}\)|et al\.,? \(\d{4}\)", "", text)
    return is_prose(text, _WORDS_OF_PROSE) and not _YEAR.search(uncited)


def _placed(paragraphs: Iterable[Paragraph]) -> Iterator[tuple[tuple[str, str | None], str]]:
    """Each text with the type and label of its section."""
    kind, label = BODY, None
    for text, role in paragraphs:
        if role == TITLE:
            yield (TITLE, None), text
        elif (caption := _CAPTION.match(text)) or role == CAPTION:
            yield (CAPTION, caption[1] if caption else None), text
        else:
            if role == HEADING or is_heading(text):
                is_abstract = text.strip(" .:").lower() == "abstract"
                kind, label = ("abstract" if is_abstract else BODY), text
            yield (kind, label), text
