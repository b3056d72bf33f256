"""BibTeX, as reference managers and databases export it."""

import logging
import re
from collections.abc import Iterator, Mapping

from ...data.document import Citation, Failure, Outcome
from ...errors import InputError
from ..streams import Stream
from .abstracts import date_in, listed_paper
from .builder import DocumentBuilder
from .line_records import line_records
from .paper_ids import ids_in, with_ids
from .tex import from_tex

_ENTRY = re.compile(r"\s*@\w+\s*[{(]")

# It would log what becomes a Failure here.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())


def read_bibtex(stream: Stream, name: str) -> Iterator[Outcome]:
    """An entry with no id and no key gets `name` and its line."""
    # Here, so that other commands start sooner.
    import bibtexparser

    for found in line_records(stream, _ENTRY.match):
        if isinstance(found, Failure):
            yield found
            continue
        line, lines = found
        library = bibtexparser.parse_string("\n".join(lines))
        entries = list(library.entries)
        for block in library.failed_blocks:
            # Exports repeat fields such as `keywords`, which does no harm.
            if isinstance(block.ignore_error_block, bibtexparser.model.Entry):
                entries.append(block.ignore_error_block)
            else:
                cause = "malformed or truncated BibTeX: do its braces match?"
                yield Failure(InputError(stream.path, cause, line + (block.start_line or 0)))
        for entry in entries:
            fields = {field.key.lower(): _bare(str(field.value)) for field in entry.fields}
            yield _paper(fields, entry.key or f"{name}:{line}", DocumentBuilder(stream.path, line))


def _bare(value: str) -> str:
    """Web of Science puts a value in two pairs of braces."""
    found = re.fullmatch(r'\{+([^{}]*)\}+|"([^"]*)"', value)
    return found[1] or found[2] or "" if found else value


def _paper(fields: Mapping[str, str], key: str, builder: DocumentBuilder) -> Outcome:
    def text(*names: str) -> str:
        return " ".join(next(filter(None, map(fields.get, names)), "").split())

    date = date_in(text("date")) or date_in(f"{text('year')} {text('month')} {text('day')}")
    is_from_pubmed = text("eprinttype", "archiveprefix").lower() in ("pubmed", "pmid")
    pmid = text("pmid", "pubmed_id", "pubmed") or (is_from_pubmed and text("eprint"))
    doi = re.sub(r"[\\{}]", "", text("doi"))
    citation = with_ids(Citation(date=date), pmid, text("pmcid", "pmc"), doi)
    citation = with_ids(citation, *ids_in(f"{text('url')} {text('note')}"))
    parts = [(kind, from_tex(text(kind))) for kind in ("title", "abstract")]
    return listed_paper(
        builder, citation.pmid or citation.pmcid or citation.doi or key, citation, parts
    )
