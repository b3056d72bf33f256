"""The records of an XML file, each parsed alone: memory stays flat, and a bad one costs itself."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from lxml import etree

from ...data.document import Failure
from ...errors import InputError
from ..streams import MAX_RECORD_BYTES, READ_ERRORS, Stream

Element: TypeAlias = etree._Element

_CLOSERS = {b"<!--": b"-->", b"<![CDATA[": b"]]>"}
_LONGEST_TAG = 32
_ID = re.compile(rb"<(?:PMID|id)\b[^>]*>\s*([\w.-]+)\s*<")


def xml_records(stream: Stream, tags: Sequence[str]) -> Iterator[tuple[int, Element] | Failure]:
    """Each element with one of these tags, and the line that it starts on."""
    stream, names = stream.as_utf8(), "|".join(tags).encode()
    opening = re.compile(rb"<(?:%s)[\s>/]" % names)
    closing = re.compile(rb"</(?:%s)\s*>" % names)
    # What comes before the first record has the encoding and the namespaces of them all.
    prolog = b""
    for found_piece in _pieces(stream, names):
        if isinstance(found_piece, Failure):
            yield found_piece
            continue
        line, piece, is_last = found_piece
        is_record = opening.match(piece)
        if not is_record:
            prolog = piece.removeprefix(b"\xef\xbb\xbf").lstrip()
            if not is_last or not prolog:
                continue
        before, piece = (prolog, piece) if is_record else (b"", prolog)
        ends = [found.end() for found in closing.finditer(piece)] or [len(piece)]
        parser, record, fed = _parser(tags, stream), None, 0
        try:
            parser.feed(before)
            # The record goes in apart from what follows: after a fault, unfinished elements end.
            for end in [*ends, len(piece)]:
                parser.feed(piece[fed:end])
                fed = end
                for _, record in parser.read_events():
                    yield line, record
            if is_last or record is None:
                parser.close()
        except etree.XMLSyntaxError as error:
            if record is not None and _lacks_only_namespaces(parser):
                continue
            at = line + max(0, (error.lineno or 1) - 1 - before.count(b"\n"))
            cause = re.sub(r",? line \d+(?:, column \d+)?", "", error.msg).strip()
            name = _ID.search(piece, 0 if record is None else fed)
            fault = InputError(stream.path, f"malformed or truncated XML: {cause}", at)
            yield Failure(fault, name[1].decode() if name else None)


def _parser(tags: Sequence[str], stream: Stream) -> etree.XMLPullParser:
    """No DTD is read and no entity is expanded, so a file can't reach beyond itself."""
    return etree.XMLPullParser(
        tag=[f"{{*}}{tag}" for tag in tags],
        encoding="utf-8" if stream.is_recoded else None,
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )


def _lacks_only_namespaces(parser: etree.XMLPullParser) -> bool:
    """A valid file may leave xlink and mml for its DTD to declare."""
    errors = parser.feed_error_log.filter_from_errors()
    return {error.type_name for error in errors} == {"NS_ERR_UNDEFINED_NAMESPACE"}


def _pieces(stream: Stream, names: bytes) -> Iterator[tuple[int, bytes, bool] | Failure]:
    """The file cut before each record and each joined file, and whether a piece ends a file."""
    marks = re.compile(rb"<(?:!--|!\[CDATA\[|!DOCTYPE|\?xml\s|(?:%s)[\s>/])" % names)
    buffer, at, line = bytearray(), 0, 1
    is_too_long = False
    try:
        for chunk in stream.chunks():
            buffer += chunk
            while mark := marks.search(buffer, at):
                start, text = mark.start(), bytes(mark[0])
                if text == b"<!DOCTYPE" and not re.match(rb"<\w", buffer):
                    at = start + 1
                elif text not in _CLOSERS:
                    piece = bytes(buffer[:start])
                    if not is_too_long:
                        yield line, piece, text.startswith((b"<?", b"<!"))
                    is_too_long = False
                    del buffer[:start]
                    at, line = 1, line + piece.count(b"\n")
                elif (at := buffer.find(_CLOSERS[text], start + len(text))) < 0:
                    at = start
                    break
            else:
                at = max(at, len(buffer) - _LONGEST_TAG)
            if len(buffer) > MAX_RECORD_BYTES:
                if not is_too_long:
                    cause = f"a record of over {MAX_RECORD_BYTES:,} bytes"
                    yield Failure(InputError(stream.path, cause, line))
                is_too_long, at = True, 0
                line += buffer.count(b"\n", 0, -_LONGEST_TAG)
                del buffer[:-_LONGEST_TAG]
    except READ_ERRORS:
        if not is_too_long and re.search(rb"</(?:%s)>" % names, buffer):
            yield line, bytes(buffer), False
        raise
    if not is_too_long:
        yield line, bytes(buffer), True
