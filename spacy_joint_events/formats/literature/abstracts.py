"""A paper as a list has it: a title and an abstract, which often have markup left in them."""

import html
import re
from collections.abc import Iterable, Iterator, Mapping
from html.entities import html5
from typing import Any

from ...data.dates import date_of_parts, iso_date
from ...data.document import Citation, Failure, Outcome
from ...errors import InputError
from ...text.characters import visible
from .builder import DocumentBuilder

# A parser of HTML would take "p<0.05 and n>3" for a tag, so only those that abstracts use count.
_INLINE = "a b bold em font i inf it italic sc scp small span strong sub sup u underline xref"
_BLOCKS = "abstract abstracttext br div li list list-item ol p sec ul"
_HEADINGS = "h1 h2 h3 h4 h5 h6 title".split()
_TAG = re.compile(
    rf"<(/?)(?:(?:jats|ns\d):)?({'|'.join([*_INLINE.split(), *_BLOCKS.split(), *_HEADINGS])}"
    r"|(?<=:)[\w-]+|mml:\w+)(?:\s+[\w:-]+=(?:\"[^\"<>]*\"|'[^'<>]*'|[^\s\"'<>]+))*\s*/?>",
    re.I,
)
_CHARACTER = re.compile(r"&(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|\w{2,31});")
_NOTHING = {"na", "n/a", "#n/a", "nan", "null", "none", "-", "[no abstract available]"}


def is_blank(value: str) -> bool:
    """Tables spell an empty cell in many ways."""
    return not value.strip() or value.strip().lower() in _NOTHING


def is_prose(text: str, least_words: int) -> bool:
    """Names, addresses and keywords have few words in lower case, or have many semicolons."""
    words = text.split(maxsplit=500)
    is_listed = text.count(";") > len(words) / 6
    lower = sum(word[0].islower() for word in words)
    return len(words) >= least_words and lower > len(words) / 2 and not is_listed


def unmarked(marked: str) -> Iterator[tuple[str | None, str]]:
    """Each paragraph with its heading. A text with no markup is one paragraph, as it is."""
    # Europe PMC escapes the tags in its titles.
    marked = _CHARACTER.sub(_character, marked)
    first, *rest = _TAG.split(marked)
    if not rest:
        yield None, visible(marked)
        return
    label, parts = None, [first]
    for closes, name, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        if (name := name.lower()) in _HEADINGS or name in _BLOCKS.split():
            text, parts = " ".join(visible("".join(parts)).split()), []
            if closes and name in _HEADINGS:
                label = text.removesuffix(":")
            elif text:
                yield label, text
        parts.append(after)
    if text := " ".join(visible("".join(parts)).split()):
        yield label, text


def _character(match: re.Match[str]) -> str:
    return html.unescape(match[0]) if match[1][0] == "#" else html5.get(match[0][1:], match[0])


def from_inverted_index(index: Mapping[str, Any]) -> str:
    """OpenAlex has an abstract as the places of each word."""
    lists = ((word, places) for word, places in index.items() if isinstance(places, list))
    numbers = ((str(n).removesuffix(".0"), word) for word, places in lists for n in places)
    return " ".join(word for _, word in sorted((int(n), w) for n, w in numbers if n.isdecimal()))


def date_in(field: str) -> str | None:
    """As much as is beyond doubt, so 03/04/2019 is 2019."""
    field = field.strip().rstrip("/")[:100]
    if parts := re.match(r"(\d{4})[-/. ]+(\d\d?|[A-Za-z]+)\b(?:[-/. ]+(\d\d?)\b)?", field):
        return date_of_parts(*parts.groups())
    if parts := re.match(r"(?:(\d\d?)[-. ]+)?([A-Za-z]+)[-. ]+(?:(\d\d?),? )?(\d{4})\b", field):
        return date_of_parts(parts[4], parts[2], parts[1] or parts[3])
    year = re.search(r"\b(?:1[6-9]|20)\d\d\b", field)
    return year[0] if year else iso_date(field)[:10] or None


def listed_paper(
    builder: DocumentBuilder, name: str, citation: Citation, parts: Iterable[tuple[str, str]]
) -> Outcome:
    """`parts` has the type and text of each section."""
    for kind, marked in parts:
        for label, text in () if is_blank(marked) else unmarked(marked):
            builder.add_section(kind, text.strip(), label)
    if not builder.text:
        return Failure(InputError(builder.path, "a paper with no text", builder.line), name)
    return builder.finish(name, citation)
