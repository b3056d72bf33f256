"""The output formats, and what their files are called."""

import re
from enum import Enum
from pathlib import Path

JOINED, FAILURES = "events.jsonl", "failures.log"


class Format(str, Enum):
    jsonl = "jsonl"
    parquet = "parquet"
    a2 = "a2"
    brat = "brat"
    pubannotation = "pubannotation"
    bioc = "bioc"
    docbin = "docbin"


SHARD_SUFFIXES = {Format.jsonl: ".jsonl", Format.bioc: ".xml", Format.docbin: ".spacy"}
SHARD_PATTERN = "events-[0-9]*-[0-9]*"

_OUTPUT = re.compile(r"events(-\d{6}-\d{6})?\.(jsonl|xml|spacy)|events-\d{6}-\d{6}\.parquet")


def shard_name(group: int, part: int) -> str:
    """Names sort in the order of the input."""
    return f"events-{group:06}-{part:06}"


def is_output(path: Path) -> bool:
    return bool(_OUTPUT.fullmatch(path.name))
