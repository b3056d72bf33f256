"""The plain texts of PMC's bulk packages, with a mark before the front, body and references."""

import re

from ...data.document import Citation, Document
from ..standoff.file_sets import MAX_CHARACTERS
from ..streams import Stream
from .builder import REFERENCES, DocumentBuilder
from .paper_ids import DOI, with_ids

_MARK = re.compile(r"(?<![^\r\n]) *==== (Front|Body|Refs) *(?![^\r\n])")


def read_pmc_text(stream: Stream, name: str) -> Document:
    """Each line is a paragraph. The front has the ids, title and abstract among much else."""
    builder, citation = DocumentBuilder(stream.path, None), Citation()
    _, *parts = _MARK.split(stream.text(4 * MAX_CHARACTERS))
    for mark, part in zip(parts[::2], parts[1::2], strict=True):
        lines = [line.strip() for line in part.splitlines() if line.strip()]
        if mark == "Refs":
            builder.unused[REFERENCES] += len(lines)
            continue
        if mark == "Front":
            citation = with_ids(citation, doi=next(filter(DOI.fullmatch, lines), None))
            lines = [line for line in lines if not DOI.fullmatch(line)]
        builder.add_section(mark.lower(), "\n\n".join(lines))
    return builder.finish(name, with_ids(citation, pmcid=name.startswith("PMC") and name))
