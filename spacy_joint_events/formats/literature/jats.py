"""PMC's articles in JATS: the title, abstracts, sections and captions."""

import re
from collections.abc import Iterator
from itertools import groupby

from ...data.dates import date_of_parts
from ...data.document import Citation, Failure, Outcome
from ..streams import Stream
from .builder import DocumentBuilder
from .xml_records import Element, name_of, text_of, xml_records

_LEFT_OUT = set("table array table-wrap-foot ref-list fn fn-group disp-formula media".split())
_CAPTIONED = {"fig", "fig-group", "table-wrap", "table-wrap-group", "supplementary-material"}
# These may stand within a paragraph, even within a sentence, and are read after it.
_BLOCKS = _CAPTIONED | {"list", "def-list", "boxed-text", "disp-quote"}
_NUMBERS, _BETWEEN = re.compile(r"\d{1,3}(\W+\d{1,3})*"), re.compile(r"\s*[,;\u2013\u2212-]\s*")

# A section's type and label, and the text.
Paragraph = tuple[tuple[str, str | None], str]


def read_jats(stream: Stream, name: str) -> Iterator[Outcome]:
    """`name` is for an article that has no id."""
    for number, found in enumerate(xml_records(stream, ["article"]), start=1):
        own = name if number == 1 else f"{name}:{number}"
        yield found if isinstance(found, Failure) else _article(found[1], own, stream, found[0])


def _article(article: Element, name: str, stream: Stream, line: int) -> Outcome:
    builder, meta = DocumentBuilder(stream.path, line), "{*}front/{*}article-meta/{*}"
    _join_marks(article)
    title = article.find(meta + "title-group/{*}article-title")
    builder.add_section("title", text_of(title, builder.unused, _is_apart))
    parts = [("abstract", part) for part in article.findall(meta + "abstract")]
    for path in ("{*}body", "{*}back/{*}app-group", "{*}floats-group", "{*}floats-wrap"):
        parts += [("body", part) for part in article.findall(path)]
    for kind, part in parts:
        paragraphs = _paragraphs(part, kind, None, builder)
        for (own_kind, label), run in groupby(paragraphs, key=lambda each: each[0]):
            builder.add_section(own_kind, "\n\n".join(text for _, text in run if text), label)

    ids = {
        e.get("pub-id-type"): (e.text or "").strip() for e in article.findall(meta + "article-id")
    }
    if pmc := ids.get("pmc") or ids.get("pmcid"):
        name = "PMC" + pmc.removeprefix("PMC")
    else:
        name = ids.get("pmid") or ids.get("doi") or name
    dates = (
        date_of_parts(*(date.findtext("{*}" + part) for part in ("year", "month", "day")))
        for date in article.findall(meta + "pub-date")
    )
    # The earliest, where 2012 is not earlier than a day of that year.
    date = min(filter(None, dates), key=lambda each: each + "~", default=None)
    return builder.finish(name, Citation(date=date))


def _paragraphs(
    node: Element, kind: str, label: str | None, builder: DocumentBuilder
) -> Iterator[Paragraph]:
    name = name_of(node)
    if name in _LEFT_OUT or not name:
        return
    if name in ("p", "title"):
        yield (kind, label), text_of(node, builder.unused, _is_apart)
        children = list(_blocks(node))
    else:
        children = list(node)
        if name in _CAPTIONED:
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
    if name == "sup":
        return any(map(_is_mark, node))
    if _is_mark(node):
        # A raised or glued citation number would make IL-212 of IL-2.
        previous, parent = node.getprevious(), node.getparent()
        assert parent is not None
        before = (parent.text if previous is None else previous.tail or "x") or " "
        is_glued = before[-1].isalnum() and (node.text or " ")[0].isalnum()
        # As in "rose.5 Then", but not in "[4,5]".
        is_in_list = previous is not None and _is_mark(previous) and _BETWEEN.fullmatch(before)
        ends_clause = (
            before[-1] in ".,;:)" and not is_in_list and _NUMBERS.fullmatch(node.text or "")
        )
        return bool(is_glued or ends_clause) or node.find("{*}sup") is not None
    return name in _LEFT_OUT or name in _BLOCKS


def _join_marks(article: Element) -> None:
    """Where the first of a list of citation numbers is left out, the rest go too, with commas."""
    for mark in filter(_is_mark, article.iter("{*}xref")):
        following = mark.getnext()
        is_listed = following is not None and _is_mark(following)
        if is_listed and _BETWEEN.fullmatch(mark.tail or "") and _is_apart(mark):
            mark.tail = None


def _is_mark(node: Element) -> bool:
    return name_of(node) == "xref" and node.get("ref-type") in ("bibr", "fn")
