"""Stores of format 1, which gain an index for searches when they are first written to."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from tqdm import tqdm

from ..biology.edges import edges_and_unused
from ..data.codec import from_record
from .graph.index import add_edges
from .store.contents import Store
from .story_search import index_article


def upgrade(store: Store) -> None:
    """Within a transaction, so a store that is killed meanwhile stays as it was."""
    if store.is_current:
        return
    # It brings the aligner along, which no search of a current store should wait for.
    from .stories.claims import add_claims

    store.add_later_tables()
    has_findings = store.has_findings()
    numbers = store.column("SELECT number FROM documents")
    for number in tqdm(numbers, "Indexing", unit=" documents", leave=False, disable=None):
        if has_findings:
            document = from_record(store.content(number, "record"))
            add_edges(store, number, document, *edges_and_unused(document))
        else:
            add_claims(store, number)
            index_article(store, number)


def upgraded_copy(store: Store, copy: Store) -> Store:
    """To search a store without changing it."""
    with store.reading():
        store.size()  # This takes the lock, with the usual wait and message.
        store.connection.backup(copy.connection)
    with copy.writing():
        upgrade(copy)
    return copy


@contextmanager
def indexed(store: Store) -> Iterator[Store]:
    """The store itself, or else a temporary copy that has the index."""
    if store.is_current:
        yield store
    else:
        with closing(Store(None)) as copy:
            yield upgraded_copy(store, copy)
