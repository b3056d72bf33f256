"""What the page of a store shows: its largest stories or findings."""

from collections.abc import Callable, Sequence
from functools import partial

from ..alignment.documents.items import PREDICATE
from .findings.findings_page import findings_page, ranked_findings
from .store.contents import STORY, Store
from .stories.stories_page import stories_page

LIMIT = 200
_MOST_BYTES, _MOST_LINES, _FEWEST_LINES = 4_900_000, 200, 3


def format_collection(store: Store, limit: int = LIMIT, ids: Sequence[str] | None = None) -> str:
    """Those with most documents, of all or of those that the documents with `ids` are in."""
    with store.reading():
        wanted = {label for name in ids for label in store.labels_of(name)} if ids else None
        if store.has_findings():
            total, ranked = store.count(PREDICATE), ranked_findings(store, wanted, limit)
            page = partial(findings_page, store)
        else:
            query = """SELECT id FROM clusters JOIN items ON cluster = id WHERE kind = ?
                GROUP BY id ORDER BY count(DISTINCT document) DESC, id"""
            total = len(ranked := store.column(query, STORY))
            ranked = [story for story in ranked if wanted is None or story in wanted][:limit]
            page = partial(stories_page, store)
        return _within_size(partial(page, total=total), ranked, _MOST_BYTES * max(limit / LIMIT, 1))


def _within_size(
    page: Callable[[Sequence[int], int], str], ranked: Sequence[int], size: float
) -> str:
    """Each story or finding gets fewer lines, and then the last ones go, until the page fits."""
    lines = _MOST_LINES
    while (excess := len((html := page(ranked, lines)).encode()) / size) > 1:
        if lines > _FEWEST_LINES:
            lines = max(int(lines / 2 / excess), _FEWEST_LINES)
        else:
            ranked = ranked[: int(len(ranked) * 0.9 / excess)]
    return html
