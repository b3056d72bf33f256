"""A store's stories or findings as one page, which needs no other file and runs no script."""

from collections.abc import Sequence
from importlib.resources import files

from ..alignment.items import PREDICATE
from ..linking.listing import Listing
from ..linking.store import STORY, Store
from .clusters import ClusterWriter, counted

LIMIT = 200


def format_collection(store: Store, limit: int = LIMIT, ids: Sequence[str] | None = None) -> str:
    """Those with most documents, of all or of those that the documents with `ids` are in."""
    with store.reading():
        listing = Listing(store)
        writer = ClusterWriter(listing)
        kind, write = (PREDICATE, writer.finding) if listing.has_findings else (STORY, writer.story)
        names = ("finding", "findings") if listing.has_findings else ("story", "stories")
        query = """SELECT id FROM clusters JOIN items ON cluster = id WHERE kind = ?
            GROUP BY id ORDER BY count(DISTINCT document) DESC, id"""
        ranked = store.column(query, kind)
        summary = f"{counted(len(ranked), *names)} in {counted(store.size(), 'document')}."
        shown = ranked
        if ids:
            wanted = {label for name in ids for label in store.labels_of(name)}
            shown = [cluster for cluster in ranked if cluster in wanted]
        if len(shown := shown[:limit]) < len(ranked):
            summary += f" This page has {len(shown):,}, those with most documents first."
        articles = "\n".join(map(write, shown))
    style = files(__package__).joinpath("collection.css").read_text(encoding="utf-8")
    title = names[1].title()
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">'
        f'<meta name="viewport" content="width=device-width"><title>{title}</title>'
        f"<style>{style}</style><body><header><h1>{title}</h1><p>{summary}</p></header>\n"
        f"{articles}</body></html>\n"
    )
