"""Telling a list of papers' ids, which has no text to read."""

import re

from .paper_ids import is_paper_id

_HEADERS = {"pmid", "pmids", "pmcid", "pmcids", "doi", "dois", "id", "ids"}
_SHORTEST = 5


def is_id_list(opening: str) -> bool:
    words = [word for word in re.split(r"[\s,;\"]+", opening[:2_000]) if word][:50]
    words = [word for word in words if word.lower().rstrip(":") not in _HEADERS]
    # The last one may be cut.
    whole = words[:-1] if len(opening) > 2_000 else words
    return all(map(is_paper_id, whole)) and any(len(word) >= _SHORTEST for word in whole)
