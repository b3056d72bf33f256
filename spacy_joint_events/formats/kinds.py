"""Telling the formats apart by their content."""

import re
import zlib
from enum import Enum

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
    OTHER_XML = "XML, but not PubMed, JATS or BioC"
    OTHER_JSON = 'JSON with no "text" or "passages"'
    OTHER_ARCHIVE = "compressed, but not with gzip: unpack it, or pipe it in"


UNKNOWN = (Kind.OTHER_XML, Kind.OTHER_JSON, Kind.OTHER_ARCHIVE)
OTHER_ARCHIVES = {".bz2", ".xz", ".zst", ".zip", ".7z"}

_ROOTS = {
    **dict.fromkeys(
        "PubmedArticleSet PubmedBookArticleSet MedlineCitationSet PubmedArticle "
        "PubmedBookArticle MedlineCitation".split(),
        Kind.PUBMED,
    ),
    **dict.fromkeys(["article", "pmc-articleset", "OAI-PMH"], Kind.JATS),
    "collection": Kind.BIOC,
}
_BEFORE_ROOT = re.compile(r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>[]*(?:\[.*?\]\s*)?>)*", re.S)
_ROOT = re.compile(r"<([\w.:-]+)[\s>/]")
_JSON = re.compile(r'(?:\[\s*)?\{\s*"[^"\n]*"\s*:')
_JSON_KEY = re.compile(r'"(?:text|title|abstract|passages|documents|PubTator3|deleted)"\s*:', re.I)
_COLLECTION = re.compile(r'"(?:documents|PubTator3)"\s*:\s*\[')
_PUBTATOR = re.compile(r"(?:[^\r\n]+[\r\n]+){0,3}?[^\s|]+\|t\|")


def kind_of(stream: Stream) -> Kind:
    """The name only decides where the content can't: "[1]" or "<b>" may start a text."""
    if stream.head[257:263] in (b"ustar\0", b"ustar "):
        return Kind.TAR
    if _is_docbin(stream.head):
        return Kind.DOCBIN
    suffix = suffix_of(stream.path)
    kind = _text_kind(stream.opening, suffix)
    if kind is Kind.TEXT and suffix in OTHER_ARCHIVES:
        return Kind.OTHER_ARCHIVE
    return Kind.TEXT if kind in UNKNOWN and suffix == ".txt" else kind


def _text_kind(opening: str, suffix: str) -> Kind:
    if opening.startswith("<"):
        prolog = _BEFORE_ROOT.match(opening)
        root = _ROOT.match(opening, prolog.end() if prolog else 0)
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
