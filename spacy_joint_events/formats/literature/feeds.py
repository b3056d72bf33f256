"""News feeds in RSS and Atom, with a document for each entry."""

import hashlib
import io
import re
import time
import warnings
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping
from typing import Any
from xml.sax import SAXParseException

from ...data.dates import iso_date
from ...data.document import Citation, Failure, Outcome
from ...errors import InputError
from ..files import encodable
from ..streams import Stream
from .builder import DocumentBuilder
from .web_pages import paragraphs_of_html

_MAX_BYTES = 50_000_000


def read_feed(stream: Stream, name: str) -> Iterator[Outcome]:
    """A bare "&" or the like is mended, with a warning. A cut feed gives its whole entries."""
    # It takes a tenth of a second to import, which runs with no feed are spared.
    import feedparser

    stream = stream.as_utf8()
    data = stream.whole(_MAX_BYTES).removeprefix(BOM_UTF8).lstrip()
    is_cut = not re.search(rb"</(?:rss|(?:atom:)?feed|rdf:RDF)\s*>", data)
    if is_cut:
        ends = [found.end() for found in re.finditer(rb"</(?:item|(?:atom:)?entry)\s*>", data)]
        last_line, data = data.count(b"\n") + 1, data[: max(ends, default=0)]
    headers = {"content-type": "application/xml; charset=utf-8"} if stream.is_recoded else {}
    # Given anything but a file, it would take that for an address.
    feed = feedparser.parse(io.BytesIO(data), response_headers=headers)
    for entry in feed.entries:
        yield _article(entry, _plain(feed.feed.get("title_detail")), name, stream.path)
    if is_cut:
        raise InputError(stream.path, "not well-formed RSS or Atom: it has no end", last_line)
    if isinstance(fault := feed.get("bozo_exception"), SAXParseException):
        place = f"{stream.path}:{fault.getLineNumber()}"
        warnings.warn(f"{place}: not well-formed XML, and read as best it can be.", stacklevel=2)


def _paragraphs(content: Mapping[str, str] | None) -> list[str]:
    if content and "html" in content["type"]:
        return paragraphs_of_html(content["value"])
    return [content["value"].strip()] if content else []


def _plain(content: Mapping[str, str] | None) -> str:
    return " ".join(" ".join(_paragraphs(content)).split())


def _date(entry: Mapping[str, Any], key: str) -> str | None:
    """As it is written where we can read that, since its time zone says which day is "today"."""
    written, parsed = entry.get(key), entry.get(f"{key}_parsed")
    if parsed and len(iso_date(written)) < len("YYYY-MM-DD"):
        return time.strftime("%Y-%m-%dT%H:%M:%SZ", parsed)
    return encodable(written) if written else None


def _article(entry: Any, source: str, name: str, path: str) -> Outcome:
    builder = DocumentBuilder(path, None)
    title = _plain(entry.get("title_detail"))
    builder.add_section("title", title)
    versions = [*entry.get("content", ()), entry.get("summary_detail")]
    for paragraph in max(map(_paragraphs, versions), key=lambda own: sum(map(len, own))):
        if paragraph != title:
            builder.add_section("body", paragraph)
    # An entry's place in its feed changes from day to day, so that is no id.
    mark = hashlib.sha256(builder.text.encode()).hexdigest()[:12]
    link, own = entry.get("link", ""), entry.get("id", "")
    if own.isdecimal():  # Other feeds count their entries too.
        own = f"{source or name}:{own}"
    own = own or link or f"{name}:{mark}"
    if not builder.text:
        return Failure(InputError(path, f"the entry {own!r} has no title or text"), own)
    fields = {"url": link, "source": entry.get("source", {}).get("title") or source}
    builder.fields = {"id": own, **fields}
    return builder.finish(own, Citation(date=_date(entry, "published") or _date(entry, "updated")))
