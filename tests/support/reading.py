"""Reading small files, and ways to look at what comes of them."""

import io
import tarfile
import zipfile
from pathlib import Path

from spacy_joint_events.batch.reading import read_sources
from spacy_joint_events.data.document import Failure
from spacy_joint_events.formats.reading_options import ReadingOptions

from .collections import write

FAULTS = Path(__file__).parents[1] / "faults"


def read(content, name="input", **options):
    return list(read_sources([write(name, content)], options=ReadingOptions(**options)))


def fault(name, **options):
    return read((FAULTS / name).read_bytes(), name, **options)


def sections(source):
    return [(s.type, s.label, source.text[s.start : s.end]) for s in source.sections]


def entities(source):
    return [(e.type, source.text[e.start : e.end], list(e.db_ids) or None) for e in source.entities]


def outline(items):
    return [str(item.error) if isinstance(item, Failure) else item.id for item in items]


def ids(document):
    return document.citation.pmid, document.citation.pmcid, document.citation.doi


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def tarred(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, content in files.items():
            data = content if isinstance(content, bytes) else content.encode()
            header = tarfile.TarInfo(name)
            header.size = len(data)
            archive.addfile(header, io.BytesIO(data))
    return packed.getvalue()
