"""PubMed's XML, as in its baseline and update files and from E-utilities."""

import re
from collections.abc import Iterator

from ...data.dates import date_of_parts
from ...data.document import Citation, Deletion, Failure, Outcome
from ...errors import InputError
from ..streams import Stream
from .builder import DocumentBuilder
from .paper_ids import with_ids
from .xml_records import Element, xml_records
from .xml_text import text_of

_DELETIONS = ("DeleteCitation", "DeleteDocument")
_TITLES = ("ArticleTitle", "VernacularTitle", "Book/BookTitle")
_DATES = ("Journal/JournalIssue/PubDate", "ContributionDate", "Book/PubDate")


def read_pubmed(stream: Stream) -> Iterator[Outcome]:
    stream = stream.as_utf8()
    # Before 2017, the files had no wrapper around a citation, and a set of books has none.
    is_wrapped = re.search("<Pubmed(Book)?Article", stream.opening)
    bare = ["MedlineCitation", "BookDocument"]
    tags = ["PubmedArticle", "PubmedBookArticle"] if is_wrapped else bare
    for found in xml_records(stream, [*tags, *_DELETIONS]):
        if isinstance(found, Failure):
            yield found
            continue
        line, record = found
        record = next(record.iterchildren("MedlineCitation", "BookDocument"), record)
        pmids = [
            (each.text.strip(), _version(each)) for each in record.findall("PMID") if each.text
        ]
        if record.tag in _DELETIONS:
            yield from (Deletion(*pmid) for pmid in pmids)
        elif pmids:
            yield _citation(record, *pmids[0], DocumentBuilder(stream.path, line))
        else:
            yield Failure(InputError(stream.path, "a citation with no PMID", line))


def _citation(record: Element, pmid: str, version: int, builder: DocumentBuilder) -> Outcome:
    article = next(iter(record.findall("Article")), record)
    titles = (text_of(article.find(path), builder.unused) for path in _TITLES)
    builder.add_section("title", next((t for t in titles if t and t != "[Not Available]."), ""))
    others = record.findall("OtherAbstract")
    english = (other for other in others if other.get("Language", "eng") == "eng")
    abstract = next(iter([*article.findall("Abstract"), *english]), None)
    builder.unused["second abstracts and translations"] += sum(o is not abstract for o in others)
    for part in [] if abstract is None else abstract.findall("AbstractText"):
        label = part.get("Label")
        builder.add_section(
            "abstract", text_of(part, builder.unused), None if label == "UNLABELLED" else label
        )
    date = next(filter(None, (_date(article.find(path)) for path in _DATES)), None)
    citation = Citation(version, date, _date(record.find("DateRevised")), pmid)
    ids = {each.get("EIdType"): each.text for each in article.findall("ELocationID")}
    # Those of its references are deeper down.
    listed = record.xpath("(. | ../PubmedData)/ArticleIdList/ArticleId")
    ids |= {each.get("IdType"): each.text for each in listed}
    return builder.finish(pmid, with_ids(citation, pmcid=ids.get("pmc"), doi=ids.get("doi")))


def _version(pmid: Element) -> int:
    version = pmid.get("Version", "")
    return int(version) if re.fullmatch(r"[0-9]{1,9}", version) else 1


def _date(date: Element | None) -> str | None:
    if date is None:
        return None
    # A range, such as "1998 Dec-1999 Jan", gives its start.
    if free := re.search(r"(\d{4})(?: ([A-Za-z]+))?", date.findtext("MedlineDate") or ""):
        return date_of_parts(*free.groups())
    return date_of_parts(*map(date.findtext, ("Year", "Month", "Day")))
