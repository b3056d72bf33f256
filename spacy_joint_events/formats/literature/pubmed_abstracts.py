"""PubMed's "Abstract (text)": for each paper, paragraphs from its journal down to its PMID."""

import re
from collections.abc import Iterator

from ...data.document import Citation, Failure, Outcome
from ...errors import InputError
from ..streams import Stream
from .abstracts import date_in, is_prose
from .builder import DocumentBuilder
from .line_records import line_records
from .paper_ids import ids_in, with_ids

_PMID = re.compile(r"PMID: (\d+)(?: +\[.*\])?\s*$")
_NUMBER = re.compile(r"\d+[.:] ")
_SOURCE = re.compile(r"\. ((?:1[6-9]|20)\d\d\b(?: [A-Z][a-z]+(?: \d\d?\b)?)?)")
_AUTHOR = re.compile(r"(?:\S+ ){1,4}[A-Z]{1,4}(?: Jr| \d\w\w)?(?:\([\d#]+\))*(?:[,;] |\.$)")
_NOTE = re.compile(
    r"Author information:|Collaborators:|Contributors:|In: |\[(?:Article in|No authors listed)"
    r"|RETRACTED ARTICLE|Free (?:PMC article|Books)|(?:DOI|PMCID|PMID): "
    # As in "Comment in" and "Erratum for", above other papers' citations.
    r"|[A-Z][A-Za-z ]{3,40}\n {2,}\S"
)
_COPYRIGHT = re.compile(
    r"(?:Crown )?Copyright\b|©|\([Cc]\) ?\d{4}|Published (?:by|\d{4})|This article is protected"
    r"|.{0,200}All rights reserved\W*$",
    re.S,
)
_TRANSLATION = re.compile(r"Publisher: |Plain Language Summary: ")
_LABEL = re.compile(r"^([A-Z][A-Z ,/&-]{2,60}): ", re.M)


def read_abstracts(stream: Stream) -> Iterator[Outcome]:
    is_closed = after_blank = True

    def starts_record(line: str) -> bool:
        """The first paragraph after a PMID, but for a statement of conflicts of interest."""
        nonlocal is_closed, after_blank
        opens, after_blank = is_closed and after_blank and bool(line.strip()), not line.strip()
        if opens and line.startswith("Conflict of interest"):
            return False
        is_closed = bool(_PMID.match(line)) or (is_closed and not opens)
        return opens

    for found in line_records(stream, starts_record):
        if isinstance(found, Failure):
            yield found
        elif "".join(found[1]).strip():
            yield _paper(found[1], DocumentBuilder(stream.path, found[0]))


def _paper(lines: list[str], builder: DocumentBuilder) -> Outcome:
    end = next((n for n, line in enumerate(lines) if _PMID.match(line)), None)
    paragraphs = re.split(r"\n\s*\n", "\n".join(lines[: (end or 0) + 1]).strip())
    if end is None or len(paragraphs) < 2:
        cause = "a paper with no title or no PMID line: is it cut?"
        return Failure(InputError(builder.path, cause, builder.line))
    *paragraphs, ids = paragraphs
    if number := _NUMBER.match(paragraphs[0]):
        paragraphs[0] = paragraphs[0][number.end() :]
    # A book's chapter starts with its title, and names its source further down.
    book = next((each for each in paragraphs[1:] if each.startswith("In: ")), None)
    source = _SOURCE.search(_unwrapped(book.replace(";", ".") if book else paragraphs[0]))
    parts = [each for each in paragraphs[bool(source and not book) :] if not _NOTE.match(each)]
    builder.add_section("title", _unwrapped(parts.pop(0)) if parts else "")
    if parts and (_AUTHOR.match(first := _unwrapped(parts[0])) or not is_prose(first, 1)):
        del parts[0]
    for part in parts:
        if _TRANSLATION.match(part):
            builder.unused["second abstracts and translations"] += 1
        elif not _COPYRIGHT.match(part):
            unlabelled, *labelled = _LABEL.split(part)
            for label, text in zip(
                [None, *labelled[::2]], [unlabelled, *labelled[1::2]], strict=True
            ):
                builder.add_section("abstract", _unwrapped(text), label)
    citation = with_ids(Citation(date=date_in(source[1]) if source else None), *ids_in(ids))
    return builder.finish(citation.pmid or "", citation)


def _unwrapped(text: str) -> str:
    """Lines are broken at spaces, and after the hyphens of compounds."""
    return " ".join(re.sub(r"(?<=\w-)\n(?!(?:and|or|to)\b)", "", text).split())
