"""DrugProt (Krallinger et al. 2021): a folder of tables of abstracts and their entities."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from ...data.document import Document, Entity
from ..files import read_text


def read_drugprot(folder: Path) -> Iterator[Document]:
    entities = defaultdict(list)
    for pmid, name, kind, start, end, _ in _rows(folder / "entities.tsv"):
        entities[pmid].append(Entity(name, kind, int(start), int(end)))
    for pmid, title, abstract in _rows(folder / "abstracts.tsv"):
        yield Document(f"{title}\n{abstract}", entities[pmid], id=pmid)


def _rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in read_text(path).split("\n") if line]
