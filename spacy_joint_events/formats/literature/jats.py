"""PMC's articles in JATS: the title, abstracts, sections and captions."""

import re
from collections.abc import Iterator
from itertools import groupby

from ...data.dates import date_of_parts
from ...data.document import Citation, Failure, Outcome
from ...errors import InputError
from ..streams import Stream
from .abstracts import date_in
from .builder import REFERENCES, TABLES, DocumentBuilder
from .paper_ids import with_ids
from .xml_records import Element, xml_records
from .xml_text import name_of, text_of

# What is left out and counted, by its name for people.
_COUNTED = {
    "ref": REFERENCES,
    **dict.fromkeys(["table", "array"], TABLES),
    "fn": "footnotes",
    "disp-formula": "displayed formulae",
    "trans-abstract": "second abstracts and translations",
    **dict.fromkeys(["ack", "notes", "bio", "glossary"], "acknowledgements, notes and glossaries"),
}
_LEFT_OUT = set(
    """table array table-wrap-foot ref-list fn fn-group disp-formula disp-formula-group alt-text
    long-desc index-term object-id permissions""".split()
)
_CAPTIONED = {"fig", "fig-group", "table-wrap", "table-wrap-group", "supplementary-material"}
# These may stand within a paragraph, even within a sentence, and are read after it.
_BLOCKS = _CAPTIONED | {"list", "def-list", "boxed-text", "disp-quote", "media", "graphic"}
_BODY = ("body", "back/{*}sec", "back/{*}app-group", "floats-group", "floats-wrap")
_THANKS = re.compile(r"acknowledge?ments?$", re.I)
_REVIEW = re.compile(r"review(?!-article)|referee|letter|reply|comment|report|translation")
_NOT_PUBLICATION = re.compile(r"submitted|received|accepted|release|retracted|corrected|update")
_NUMBERS, _BETWEEN = re.compile(r"\d{1,3}(\W+\d{1,3})*"), re.compile(r"\s*[,;\u2013\u2212-]\s*")

# A section's type and label, and the text.
Paragraph = tuple[tuple[str, str | None], str]


def read_jats(stream: Stream, name: str) -> Iterator[Outcome]:
    """`name` is for an article that has no id."""
    for number, found in enumerate(xml_records(stream, ["article", "error"]), start=1):
        if isinstance(found, Failure):
            yield found
        elif name_of(found[1]) == "error":
            cause = " ".join("".join(found[1].itertext()).split())[:200]
            yield Failure(InputError(stream.path, f"no article, but an error: {cause}", found[0]))
        else:
            own = name if number == 1 else f"{name}:{number}"
            yield _article(found[1], own, DocumentBuilder(stream.path, found[0]))


def _article(article: Element, name: str, builder: DocumentBuilder) -> Outcome:
    _join_marks(article)
    _add_text(article, builder)
    meta = "{*}front/{*}article-meta/{*}"
    ids = {
        e.get("pub-id-type"): (e.text or "").strip() for e in article.findall(meta + "article-id")
    }
    if pmc := ids.get("pmc") or ids.get("pmcid"):
        name = "PMC" + pmc.removeprefix("PMC")
    else:
        name = ids.get("pmid") or ids.get("doi") or name
    dates = map(_published, article.findall(meta + "pub-date"))
    # The earliest, where 2012 is not earlier than a day of that year.
    date = min(filter(None, dates), key=lambda each: each + "~", default=None)
    return builder.finish(name, with_ids(Citation(date=date), ids.get("pmid"), pmc, ids.get("doi")))


def _published(date: Element) -> str | None:
    if _NOT_PUBLICATION.search(date.get("pub-type", "") + date.get("date-type", "")):
        return None
    parts = (date.findtext("{*}" + part) for part in ("year", "month", "day"))
    spelled = date.get("iso-8601-date") or date.findtext("{*}string-date") or ""
    return date_of_parts(*parts) or date_in(spelled)


def _add_text(article: Element, builder: DocumentBuilder) -> None:
    """Of an article, and of those within it that are its authors' own work."""
    fronts = [*article.findall("{*}front/{*}article-meta"), *article.findall("{*}front-stub")]
    for front in fronts:
        for name in ("article-title", "subtitle"):
            for title in front.findall("{*}title-group/{*}" + name):
                builder.add_section("title", text_of(title, builder.unused, _is_apart))
    parts = [("abstract", part) for front in fronts for part in front.findall("{*}abstract")]
    parts += [("body", part) for path in _BODY for part in article.findall("{*}" + path)]
    for kind, part in parts:
        paragraphs = _paragraphs(part, kind, None, builder)
        for (own_kind, label), run in groupby(paragraphs, key=lambda each: each[0]):
            builder.add_section(own_kind, "\n\n".join(text for _, text in run if text), label)
    for child in article:
        if name_of(child) not in ("sub-article", "response"):
            left_out = child.iter(*("{*}" + name for name in _COUNTED)) if name_of(child) else ()
            builder.unused.update(_COUNTED[name_of(each)] for each in left_out)
        elif name_of(child) == "response" or _REVIEW.search(child.get("article-type", "")):
            builder.unused["reviews, replies and translations within articles"] += 1
        else:
            _add_text(child, builder)


def _paragraphs(
    node: Element, kind: str, label: str | None, builder: DocumentBuilder
) -> Iterator[Paragraph]:
    name = name_of(node)
    if name in _LEFT_OUT or not name:
        return
    if name == "sec" and _THANKS.match(node.findtext("{*}title") or ""):
        builder.unused[_COUNTED["ack"]] += 1
        return
    if name in ("p", "title", "term"):
        if not (text := text_of(node, builder.unused, _is_apart)).startswith("Click here for"):
            yield (kind, label), text
        children = list(_blocks(node))
    else:
        children = list(node)
        if name in _CAPTIONED or (name in ("media", "graphic") and kind != "caption"):
            kind, label = "caption", text_of(node.find("{*}label"), builder.unused)
        elif name in ("sec", "app"):
            label = text_of(node.find("{*}title"), builder.unused, _is_apart) or label
    for child in children:
        yield from _paragraphs(child, kind, label, builder)


def _blocks(node: Element) -> Iterator[Element]:
    for child in node:
        if name_of(child) in _BLOCKS:
            yield child
        elif name_of(child) not in _LEFT_OUT:
            yield from _blocks(child)


def _is_apart(node: Element) -> bool:
    """Whether it is no part of the sentence around it."""
    name = name_of(node)
    if name == "sup" and any(map(_is_mark, node.iter("{*}xref"))):
        # The charge in Ca<sup>2+,<xref>4</xref></sup> is a part of the name.
        return not _has_charge(node)
    if _is_mark(node):
        # A raised or glued citation number would make IL-212 of IL-2.
        own, (before, previous) = "".join(node.itertext()), _before(node)
        is_glued = before[-1].isalnum() and (own or " ")[0].isalnum()
        # As in "rose.5 Then", but not in "[4,5]".
        is_in_list = previous is not None and _is_mark(previous) and _BETWEEN.fullmatch(before)
        ends_clause = before[-1] in ".,;:)" and not is_in_list and _NUMBERS.fullmatch(own)
        is_raised = any(name_of(e) == "sup" for e in [*node.iter(), *node.iterancestors()])
        return bool(is_glued or ends_clause) or is_raised
    return name in _LEFT_OUT or name in _BLOCKS


def _has_charge(raised: Element) -> bool:
    return bool(re.fullmatch(r"\d?[+\u2212-]|[+\u2212-]/[+\u2212-]", raised.text or ""))


def _before(node: Element) -> tuple[str, Element | None]:
    """The text just before it, outside any markup that it starts, and the element before that."""
    previous, parent = node.getprevious(), node.getparent()
    if previous is not None:
        return previous.tail or "x", previous
    if parent is None or parent.text or name_of(parent) in ("p", "title", "article-title"):
        return (parent is not None and parent.text) or " ", None
    return _before(parent)


def _join_marks(article: Element) -> None:
    """Where the first of a list of citation numbers is left out, the rest go too, with commas."""
    for mark in filter(_is_mark, article.iter("{*}xref")):
        parent, following = mark.getparent(), mark.getnext()
        if name_of(parent) == "sup" and parent.text:
            parent.text = parent.text.rstrip(", ")
        is_listed = following is not None and _is_mark(following)
        if is_listed and _BETWEEN.fullmatch(mark.tail or "") and _is_apart(mark):
            mark.tail = None


def _is_mark(node: Element) -> bool:
    """One with no type is a citation if it is a number."""
    if name_of(node) != "xref":
        return False
    if kind := node.get("ref-type"):
        return kind in ("bibr", "fn")
    return bool(_NUMBERS.fullmatch("".join(node.itertext())))
