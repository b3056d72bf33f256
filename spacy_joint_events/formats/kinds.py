"""Telling the formats apart by their content."""

import re
import zlib
from enum import Enum

from .literature.id_lists import is_id_list
from .literature.packages import OLE
from .literature.tables import is_table
from .reading_options import DEFAULTS, ReadingOptions
from .streams import Stream


class Kind(Enum):
    TEXT = "plain text"
    PUBMED = "PubMed XML"
    JATS = "JATS"
    BIOC = "BioC XML"
    PUBTATOR = "PubTator"
    JSON = "JSON"
    JSONL = "JSON lines"
    DOCBIN = "DocBin"
    TAR = "tar"
    ZIP = "zip"
    LINES = "lines of text"
    MEDLINE = "PubMed's format"
    ABSTRACTS = "PubMed's abstracts"
    RIS = "RIS"
    WEB_OF_SCIENCE = "Web of Science"
    ENDNOTE = "EndNote"
    BIBTEX = "BibTeX"
    TABLE = "CSV or TSV"
    EXCEL = "Excel"
    PDF = "PDF"
    WORD = "Word"
    HTML = "HTML"
    PMC_TEXT = "PMC's text"
    FEED = "RSS or Atom"
    # These are not read. Each has its name, and after a colon what to do.
    OTHER_XML = "XML, but not PubMed, JATS, BioC, RSS or Atom"
    OTHER_JSON = 'JSON with no "text" or "passages"'
    OTHER_ARCHIVE = "compressed, but not with gzip or zip: unpack it, or pipe it in"
    IDS = "a list of ids, which has no text: save those papers from PubMed in its own format"
    SUMMARIES = "PubMed's summaries, which have no abstracts: save the papers in PubMed's format"
    RTF = "RTF, which is not read: save it as .docx"
    OLD_OFFICE = "a Word 97 file or an Office file with a password: save it as .docx or .xlsx"
    OPEN_DOCUMENT = "OpenDocument, which is not read: save it as .docx or .xlsx"
    POWERPOINT = "PowerPoint, which is not read: save it as PDF"
    EPUB = "EPUB, which is not read: save it as PDF"
    POSTSCRIPT = "PostScript, which is not read: save it as PDF"
    LATEX = "LaTeX, which is not read: give the PDF that it makes"
    WEB_ARCHIVE = "a web archive (MHTML or Safari's), which is not read: save the page as HTML"
    PARQUET = "Parquet, which is not read as input: save it as CSV or JSONL"
    PICTURE = "a picture, which has no text: run OCR on it first"
    STRAY_PAGE = "a web page, and not what its name says: did its download fail?"


UNREAD = tuple(Kind)[tuple(Kind).index(Kind.OTHER_XML) :]
_OTHER_ARCHIVES = {".bz2", ".xz", ".zst", ".7z", ".rar"}
_TABLES = {".csv", ".tsv", ".tab", ".xls"}
# A file with one of these that is not of its kind is an error, and no plain text.
_BY_SUFFIX = {
    **{".nbib": Kind.MEDLINE, ".ris": Kind.RIS, ".bib": Kind.BIBTEX, ".bibtex": Kind.BIBTEX},
    **{".pdf": Kind.PDF, ".docx": Kind.WORD, ".xlsx": Kind.EXCEL, ".zip": Kind.ZIP},
    **dict.fromkeys([".html", ".htm", ".xhtml"], Kind.HTML),
    **dict.fromkeys(_TABLES, Kind.TABLE),
    **dict.fromkeys([".rss", ".atom"], Kind.FEED),
}
_SIGNATURES = {
    Kind.PDF: rb"(?:\xef\xbb\xbf)?\s*%PDF-\d",
    Kind.RTF: rb"\{\\rtf",
    Kind.POSTSCRIPT: rb"%!PS",
    Kind.PARQUET: rb"PAR1\x15",
    Kind.PICTURE: rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP",
    Kind.OTHER_ARCHIVE: rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a",
    Kind.WEB_ARCHIVE: rb"From: <Saved by|bplist00",
    Kind.EPUB: rb"PK\x03\x04.{26}mimetypeapplication/epub",
    Kind.OPEN_DOCUMENT: rb"PK\x03\x04.{26}mimetypeapplication/vnd.oasis",
}
_OFFICE = re.compile(rb"PK\x03\x04.{26}(?:\[Content_Types]|_rels/|docProps/|word/|xl/|ppt/)", re.S)
_OFFICE_PARTS = {b"word/": Kind.WORD, b"xl/": Kind.EXCEL, b"ppt/": Kind.POWERPOINT}
# Databases put a few lines about the search before the first record.
_PREAMBLE = r"(?:[^\n]{0,300}\n){0,20}?"
_OPENINGS = {
    Kind.MEDLINE: r"PMID- *\d+ *\n\s*[A-Z]{2,4} *- ",
    Kind.RIS: _PREAMBLE + r"TY {1,2}- \w+ *\n\s*[A-Z][A-Z0-9] {1,2}-",
    Kind.WEB_OF_SCIENCE: r"FN [^\n]*\nVR 1|PT [JBCSP] *\n[A-Z]{2} ",
    Kind.ENDNOTE: r"%0 \w[^\n]*\n\s*%\S ",
    Kind.BIBTEX: _PREAMBLE + r"@[A-Za-z]+ *[{(][^\n,]{0,200},\s*[\w-]+\s*=",
    Kind.PMC_TEXT: r"==== (?:Front|Body) *\n",
    Kind.ABSTRACTS: r"(?=\d+[.:] |[^\n]{1,200}\. (?:1[6-9]|20)\d\d\b)"
    r"(?s:.*?)\n *\n *(?:Author information: *\n *\(1\)"
    r"|(?:DOI:\s+\S+\s+)?(?:PMCID: \S+\s+)?PMID: \d+(?: +\[.*\])? *(?:\n|$))",
    Kind.SUMMARIES: r"\d+: (?:[^\n]+\n){0,30}?[^\n]*PMID:\s\d+[.;]",
    Kind.LATEX: r"(?:%[^\n]*\s+){0,100}\\documentclass\b",
}

_ROOTS = {
    **dict.fromkeys(
        "PubmedArticleSet PubmedBookArticleSet MedlineCitationSet PubmedArticle "
        "PubmedBookArticle MedlineCitation BookDocumentSet BookDocument".split(),
        Kind.PUBMED,
    ),
    **dict.fromkeys(["article", "pmc-articleset", "OAI-PMH"], Kind.JATS),
    "collection": Kind.BIOC,
    **dict.fromkeys(["rss", "feed", "atom:feed"], Kind.FEED),
    **dict.fromkeys(["html", "HTML"], Kind.HTML),
}
_BEFORE_ROOT = re.compile(r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>[]*(?:\[.*?\]\s*)?>)*", re.S)
_ROOT = re.compile(r"<([\w.:-]+)[\s>/]")
_JSON = re.compile(r'(?:\[\s*)?\{\s*"[^"\n]*"\s*:')
_JSON_KEY = re.compile(
    r'"(?:text|title|abstract\w*|passages|documents|PubTator3|deleted)"\s*:', re.I
)
_COLLECTION = re.compile(r'"(?:documents|PubTator3|results?)"\s*:\s*\[')
_PUBTATOR = re.compile(r"(?:[^\r\n]+[\r\n]+){0,3}?[^\s|]+\|t\|")


def kind_of(stream: Stream, options: ReadingOptions = DEFAULTS) -> Kind:
    """The name only decides where the content can't: "[1]" or "<b>" may start a text."""
    if stream.head[257:263] in (b"ustar\0", b"ustar "):
        return Kind.TAR
    if _is_docbin(stream.head):
        return Kind.DOCBIN
    suffix = suffix_of(stream.path)
    if kind := _binary_kind(stream.head, suffix):
        return kind
    opening = stream.opening
    kind = _text_kind(opening, suffix)
    if kind is Kind.HTML and suffix in (".xml", ".nxml", ".json", ".jsonl", *_BY_SUFFIX):
        return kind if _BY_SUFFIX.get(suffix) is kind else Kind.STRAY_PAGE
    if kind is Kind.TEXT or (kind in UNREAD and suffix == ".txt"):
        return _list_kind(re.sub(r"\r\n?", "\n", opening), suffix, options)
    return kind


def _binary_kind(head: bytes, suffix: str) -> Kind | None:
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, head, re.S):
            return kind
    if head.startswith(OLE):
        return Kind.EXCEL if suffix == ".xls" else Kind.OLD_OFFICE
    if _OFFICE.match(head) and (part := re.search(b"|".join(_OFFICE_PARTS), head)):
        by_suffix = _BY_SUFFIX.get(suffix)
        return by_suffix if by_suffix in (Kind.WORD, Kind.EXCEL) else _OFFICE_PARTS[part[0]]
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _BY_SUFFIX[suffix] if suffix in (".docx", ".xlsx") else Kind.ZIP
    return None


def _list_kind(opening: str, suffix: str, options: ReadingOptions) -> Kind:
    """Of a text that is no XML, JSON or PubTator."""
    if suffix not in _TABLES:
        for kind, pattern in _OPENINGS.items():
            if re.match(pattern, opening):
                return kind
    if is_id_list(opening):
        return Kind.IDS
    if suffix in _OTHER_ARCHIVES:
        return Kind.OTHER_ARCHIVE
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    if is_table(opening, options):
        return Kind.TABLE
    return Kind.LINES if options.lines else Kind.TEXT


def _text_kind(opening: str, suffix: str) -> Kind:
    if opening.startswith("<"):
        prolog = _BEFORE_ROOT.match(opening)
        root = _ROOT.match(opening, prolog.end() if prolog else 0)
        if re.match(r"<!DOCTYPE html\b", opening, re.I) or suffix in (".html", ".htm"):
            return Kind.HTML
        if root and root[1] == "rdf:RDF" and "purl.org/rss/1.0" in opening:
            return Kind.FEED
        if root and root[1] in _ROOTS:
            return _ROOTS[root[1]]
        if suffix in (".xml", ".nxml") or opening.startswith("<?xml"):
            return Kind.OTHER_XML
    if suffix in (".xml", ".nxml") and "<?xml" in opening:
        return Kind.OTHER_XML
    if _PUBTATOR.match(opening) and not _JSON.match(opening):
        return Kind.PUBTATOR
    if suffix in (".jsonl", ".ndjson"):
        return Kind.JSONL if not _JSON.match(opening) else _json_kind(opening)
    if _JSON.match(opening) or (suffix == ".json" and opening.startswith(("{", "["))):
        return _json_kind(opening) if _JSON_KEY.search(opening) else Kind.OTHER_JSON
    if suffix == ".json" and _JSON_KEY.search(opening):
        return Kind.JSON
    second_line = opening.partition("\n")[2]
    is_damaged_jsonl = opening.startswith("{") and _JSON.match(second_line)
    return Kind.JSONL if is_damaged_jsonl else Kind.TEXT


def suffix_of(path: str) -> str:
    """In lower case, and without a .gz after it."""
    found = re.search(r"\.\w+$", path.lower().removesuffix(".gz"))
    return found[0] if found else ""


def _json_kind(opening: str) -> Kind:
    first, _, rest = opening.replace("\r\n", "\n").replace("\r", "\n").partition("\n")
    if opening.startswith("[") or (_COLLECTION.search(first) and not rest.strip()):
        return Kind.JSON
    is_line = first.rstrip().endswith("}") or rest.startswith("{") or not rest.strip()
    return Kind.JSONL if is_line else Kind.JSON


def _is_docbin(head: bytes) -> bool:
    try:
        return zlib.decompressobj().decompress(head, 9)[1:] == b"\xa7version"
    except zlib.error:
        return False
