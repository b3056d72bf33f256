"""Lists with a tag on each line: PubMed's own, RIS, Web of Science's and EndNote's."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import ClassVar

from rispy import RisParser

from ...data.dates import date_of_parts
from ...data.document import Citation, Failure, Outcome
from ...errors import InputError
from ...text.characters import plain_marks
from ..streams import Stream
from .abstracts import date_in, listed_paper
from .builder import DocumentBuilder
from .line_records import line_records
from .paper_ids import PMC_NAMES, ids_in, with_ids

Fields = Mapping[str, list[str]]


class _Dialect(RisParser):
    """`FIELDS` has the tags of each field, best first. `FILLER` is a line with an unknown tag."""

    TAG: ClassVar[re.Pattern[str]]
    FIELDS: ClassVar[Mapping[str, str]]
    FILLER: ClassVar[str]
    HAS_END_TAG = True

    def __init__(self) -> None:
        tags = [self.START_TAG, *" ".join(self.FIELDS.values()).split()]
        mapping = {tag: tag for tag in tags}
        super().__init__(
            mapping=mapping, list_tags=tags[1:], delimiter_tags_mapping={}, skip_unknown_tags=True
        )

    def parse_line(self, line: str) -> tuple[str, str] | tuple[None, str]:
        if line == self.END_TAG:
            return line, ""
        found = self.TAG.match(plain_marks(line[:8]))
        return (found[1], line[found.end() :].strip()) if found else (None, line.strip())

    def starts_record(self, line: str) -> bool:
        return self.parse_line(line)[0] == self.START_TAG

    def fields(self, lines: list[str]) -> Fields:
        """The lines of each field, from the best of its tags that the record has."""
        lines = [lines[0], *(line for line in lines[1:] if line.strip()), self.END_TAG]
        # rispy fails on a line that goes on from the first.
        lines.insert(1, self.FILLER)
        (record,) = self.parse_lines(iter(lines))[:1]
        record[self.START_TAG] = [record[self.START_TAG]]
        found: dict[str, list[str]] = defaultdict(list)
        for field, tags in self.FIELDS.items():
            values = [[*filter(None, record.get(tag, ()))] for tag in tags.split()]
            is_pooled = field in ("ids", "links", "database")
            found[field] = [*chain(*values)] if is_pooled else next(filter(None, values), [])
        return found


class Medline(_Dialect):
    START_TAG, HAS_END_TAG, FILLER = "PMID", False, "XX  -"
    TAG = re.compile(r"(?=.{4}-)([A-Z]{2,4}) *-(?: |$)")
    FIELDS: ClassVar = {
        **{"title": "TI TT BTI", "abstract": "AB", "translation": "OAB", "language": "OABL"},
        **{"date": "DP", "revised": "LR", "pmid": "PMID", "pmcid": "PMC", "ids": "LID AID"},
    }


class Ris(_Dialect):
    FILLER = "XX  -"
    TAG = re.compile(r"([A-Z][A-Z0-9]) {1,2}-(?: |$)")
    FIELDS: ClassVar = {
        **{"title": "TI T1 CT BT", "abstract": "AB N2", "date": "DA Y1", "year": "PY Y1"},
        **{"doi": "DO", "accession": "AN", "database": "DB DP", "custom": "C2", "pmid": "PM"},
        "links": "UR L2 M3 N1",
    }


class WebOfScience(_Dialect):
    START_TAG, FILLER = "PT", "XX "
    TAG = re.compile(r"([A-Z][A-Z0-9])(?: |$)")
    FIELDS: ClassVar = {
        **{"title": "TI", "abstract": "AB", "year": "PY", "day": "PD"},
        **{"doi": "DI", "pmid": "PM", "accession": "UT"},
    }


class EndNote(_Dialect):
    START_TAG, HAS_END_TAG, FILLER = "%0", False, "%- "
    TAG = re.compile(r"(%\S)(?: |$)")
    FIELDS: ClassVar = {
        **{"title": "%T", "abstract": "%X", "year": "%D", "day": "%8", "doi": "%R"},
        **{"accession": "%M", "database": "%~ %W", "custom": "%2", "links": "%U"},
    }


def read_tagged(stream: Stream, name: str, dialect: type[_Dialect]) -> Iterator[Outcome]:
    """A record with no id gets `name` and its line."""
    parser = dialect()
    for found in line_records(stream, parser.starts_record):
        if isinstance(found, Failure):
            yield found
            continue
        line, lines = found
        tags = [parser.parse_line(each)[0] for each in lines]
        ends = tags.count(parser.END_TAG) if parser.HAS_END_TAG else 0
        if tags[0] != parser.START_TAG:
            # Databases put a few lines about the search before the records.
            if not {*tags}.isdisjoint(f"{parser.FIELDS['title']} {parser.END_TAG}".split()):
                yield Failure(InputError(stream.path, _lacks(parser.START_TAG), line))
        elif parser.HAS_END_TAG and not ends:
            yield Failure(InputError(stream.path, _lacks(parser.END_TAG) + ": is it cut?", line))
        else:
            yield _paper(parser.fields(lines), f"{name}:{line}", DocumentBuilder(stream.path, line))
            if ends > 1:
                at = line + tags.index(parser.END_TAG) + 1
                yield Failure(InputError(stream.path, _lacks(parser.START_TAG), at))


def _lacks(tag: str) -> str:
    return f"a record with no {tag} line"


def _paper(fields: Fields, name: str, builder: DocumentBuilder) -> Outcome:
    def text(field: str) -> str:
        return " ".join(fields[field])

    dates = [date_in(text("date")), date_in(f"{text('year')} {text('day')}")]
    # EndNote's DA is a month and a day, with no year.
    dates.append(date_in(f"{text('year')[:4]} {text('date')}"))
    revised = re.fullmatch(r"(\d{4})(\d\d)(\d\d)", text("revised"))
    citation = Citation(
        date=max(filter(None, dates), key=len, default=None),
        revised=date_of_parts(*revised.groups()) if revised else None,
    )
    citation = _with_ids(citation, fields)
    abstract = text("abstract")
    if not abstract and fields["language"] in ([], ["eng"]):
        abstract = text("translation")
    elif fields["translation"]:
        builder.unused["second abstracts and translations"] += 1
    accession = text("accession")
    if accession.isdecimal():
        accession = f"{next(iter(fields['database']), 'accession')}:{accession}"
    name = citation.pmid or citation.pmcid or citation.doi or accession or name
    return listed_paper(builder, name, citation, [("title", text("title")), ("abstract", abstract)])


def _with_ids(citation: Citation, fields: Fields) -> Citation:
    """An accession number is a PMID only where no other database is named."""
    accession, database = " ".join(fields["accession"]), " ".join(fields["database"]).lower()
    links, custom = " ".join(fields["links"]), " ".join(fields["custom"])
    marked = re.search(r"(\S+) \[doi\]", " ".join(fields["ids"]))
    citation = with_ids(
        citation,
        " ".join(fields["pmid"]),
        " ".join(fields["pmcid"]),
        marked[1] if marked else " ".join(fields["doi"]),
    )
    if any(each in database for each in PMC_NAMES):
        citation = with_ids(citation, pmcid=accession)
    elif (re.search("pubmed|medline|nlm", database) and "embase" not in database) or (
        not database and len(accession) <= len("99999999")
    ):
        citation = with_ids(citation, pmid=accession)
    elif re.search("scopus|embase", database):
        citation = with_ids(citation, pmid=custom)
    return with_ids(citation, *ids_in(f"{accession} {custom} {links}"))
