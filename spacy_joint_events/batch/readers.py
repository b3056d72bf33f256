"""The reader of each kind of file."""

from collections.abc import Iterable, Iterator

from ..data.document import Failure, Outcome
from ..errors import InputError
from ..formats.kinds import UNREAD, Kind, suffix_of
from ..formats.literature import tagged
from ..formats.literature.bibtex import read_bibtex
from ..formats.literature.bioc import read_bioc_xml
from ..formats.literature.excel import read_excel
from ..formats.literature.feeds import read_feed
from ..formats.literature.jats import read_jats
from ..formats.literature.json_files import read_json, read_jsonl
from ..formats.literature.pdf import read_pdf
from ..formats.literature.plain_texts import read_lines, read_plain_text
from ..formats.literature.pmc_text import read_pmc_text
from ..formats.literature.pubmed import read_pubmed
from ..formats.literature.pubmed_abstracts import read_abstracts
from ..formats.literature.pubtator import read_pubtator
from ..formats.literature.tables import read_table
from ..formats.literature.web_pages import read_web_page
from ..formats.literature.word import read_word
from ..formats.reading_options import ReadingOptions
from ..formats.streams import READ_ERRORS, Stream, read_error
from ..pipeline.doc_bins import read_doc_bin
from .selection import DATA_SUFFIXES

_MAX_DOC_BIN_BYTES = 2**31
_DIALECTS = {
    Kind.MEDLINE: tagged.Medline,
    Kind.RIS: tagged.Ris,
    Kind.WEB_OF_SCIENCE: tagged.WebOfScience,
    Kind.ENDNOTE: tagged.EndNote,
}
_OF_MANY = {
    Kind.JATS: read_jats,
    Kind.BIOC: read_bioc_xml,
    Kind.JSON: read_json,
    Kind.JSONL: read_jsonl,
    Kind.BIBTEX: read_bibtex,
    Kind.FEED: read_feed,
}
_OF_ONE = {
    Kind.TEXT: read_plain_text,
    Kind.PMC_TEXT: read_pmc_text,
    Kind.PDF: read_pdf,
    Kind.WORD: read_word,
    Kind.HTML: read_web_page,
}


def read_stream(
    stream: Stream, kind: Kind, name: str, options: ReadingOptions
) -> Iterator[Outcome]:
    """`name` is for documents that have no id."""
    is_misnamed = kind in (Kind.TEXT, Kind.LINES) and suffix_of(stream.path) in DATA_SUFFIXES
    if kind in UNREAD or is_misnamed or (kind is not Kind.TEXT and not stream.head):
        # A cut archive is the likelier cause, and reading on tells.
        stream.skip_rest()
        cause = "not in any format that its name suggests" if is_misnamed else kind.value
        raise InputError(stream.path, cause if stream.head else "the file is empty")
    yield from verified(_outcomes(stream, kind, name, options), stream)


def _outcomes(stream: Stream, kind: Kind, name: str, options: ReadingOptions) -> Iterable[Outcome]:
    match kind:
        case Kind.PUBMED:
            return read_pubmed(stream)
        case Kind.PUBTATOR:
            return read_pubtator(stream)
        case Kind.ABSTRACTS:
            return read_abstracts(stream)
        case Kind.TABLE:
            return read_table(stream, name, options)
        case Kind.EXCEL:
            return read_excel(stream, name, options)
        case Kind.LINES:
            return read_lines(stream.lines(), stream.path, name)
        case Kind.DOCBIN:
            return read_doc_bin(stream.whole(_MAX_DOC_BIN_BYTES), stream.path, name)
        case _ if kind in _DIALECTS:
            return tagged.read_tagged(stream, name, _DIALECTS[kind])
    return _OF_MANY[kind](stream, name) if kind in _OF_MANY else [_OF_ONE[kind](stream, name)]


def verified(items: Iterable[Outcome], stream: Stream) -> Iterator[Outcome]:
    """Nothing comes of a file whose checksum is wrong, since any word of it may have changed.

    A file that gives nothing is an error too.
    """
    item = None
    for item in items:
        stream.verify()
        yield item
    if item is None:
        raise InputError(stream.path, "it has no documents")


def guarded(items: Iterator[Outcome], path: str) -> Iterator[Outcome]:
    try:
        yield from items
    except InputError as error:
        yield Failure(error)
    except READ_ERRORS as error:
        yield Failure(read_error(path, error))
    except Exception as error:
        # One strange file must not end a run of days.
        yield Failure(InputError(path, f"reading it raised {type(error).__name__}: {error}"))
