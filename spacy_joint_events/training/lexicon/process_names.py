"""The biological processes of the Gene Ontology."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from ...biology.entity_types import PROCESS
from ...biology.names.lexicon import Concept, Entry, Standing

# These are events over other things, which the extractor finds.
_COMPOSED = re.compile(r"regulation of|(activation|inhibition|stimulation) of|involved in|,")
_MOST_WORDS = 5


def process_entries(resources: Path) -> Iterator[Entry]:
    for term in json.loads((resources / "go.json").read_bytes()):
        if term["namespace"] == "biological_process" and not _COMPOSED.search(term["name"]):
            concept = Concept(PROCESS, term["name"], (term["id"],))
            for name in [term["name"], *term.get("synonyms", ())]:
                if len(name.split()) <= _MOST_WORDS and not _COMPOSED.search(name):
                    is_official = name == term["name"]
                    yield Entry(name, concept, Standing(not is_official))
