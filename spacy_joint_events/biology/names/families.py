"""The members of protein families and complexes, from FamPlex."""

import gzip
import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from .lexicon import BUNDLED

# For each family's id, the names and ids of its members at every depth.
FAMILIES = BUNDLED.with_name("families.json.gz")


def write_families(members: Mapping[str, list[tuple[str, str]]], path: Path) -> None:
    path.write_bytes(gzip.compress(json.dumps(members).encode(), mtime=0))


@cache
def _families() -> dict[str, list[list[str]]]:
    return json.loads(gzip.decompress(FAMILIES.read_bytes()))


def members_of(db_id: str) -> list[tuple[str, str]]:
    found = _families().get(db_id, ()) if db_id.startswith("FPLX:") else ()
    return [(name, member) for name, member in found]
