"""The word vectors of the `literature` pipeline."""

import json
import lzma
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import srsly

from ...entities.word_table import WordTable
from .bundled_vectors import english_vectors
from .count_vectors import count_vectors


def make_tables(
    papers: Path, texts: Iterable[str], *, counted_width: int, english_width: int, unseen_every: int
) -> list[WordTable]:
    """One is counted from the papers and the training `texts`. The other knows plain English."""
    with lzma.open(papers, "rt", encoding="utf-8") as file:
        seen = [json.loads(line)["text"] for n, line in enumerate(file) if n % unseen_every]
    return [count_vectors([*seen, *texts], counted_width), english_vectors(english_width)]


def write_tables(path: Path, tables: Sequence[WordTable]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_msgpack(path, [table.to_record() for table in tables])


def read_tables(path: Path) -> list[WordTable]:
    records: Any = srsly.read_msgpack(path)
    return list(map(WordTable.from_record, records))
